"""Solves many spots into a folder, here or on an executor."""

import io
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO, NamedTuple

from pokereval._cards.cards import format_cards
from pokereval._checks.arguments import (
    Progress,
    flag,
    progress_callback,
    real_number,
    short_list,
    thread_count,
    wrong_type,
)
from pokereval._checks.errors import PokerError
from pokereval._executors import SentinelFile, check_executor, dispatching, is_local
from pokereval._files import check_writable, replacing
from pokereval.solver._postflop.files import add_seconds
from pokereval.solver._postflop.folder import (
    SUMMARY,
    Entry,
    Figures,
    figures_of,
    file_name,
    read_finished,
    write_summary,
)
from pokereval.solver._postflop.locks import as_given, read_locks
from pokereval.solver._postflop.solution import write_to
from pokereval.solver._postflop.solving import Options, read_options, solve_with
from pokereval.solver._postflop.spot import Spot, share_tree
from pokereval.solver._postflop.strategies import check_fits, locked_game

_MOST_SPOTS = 100_000
_IN_FLIGHT = 1024
_WHY_WORKERS_DIE = (
    "it may have run out of memory, or the main script calls solve_many outside "
    '`if __name__ == "__main__":`. What was finished is saved: run again with a new pool to go on'
)


class _Task(NamedTuple):
    """All that a worker needs. It is sent no path, and sends the file's bytes back."""

    file: str
    number: int
    spot: Spot
    locks: dict[str, Any]
    options: Options
    threads: int
    rivers: bool


def solve_many(
    spots: Iterable[Spot],
    folder: str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    weights: Iterable[float] | None = None,
    rivers: bool = True,
    progress: Progress | None = None,
    exploitability: float | str = 0.003,
    compress: bool = False,
    locks: Mapping[Any, Any] | None = None,
    threads: int | None = None,
    iterations: int | None = None,
    seconds: float | None = None,
    symmetry: bool = True,
    max_memory: float | None = None,
) -> list[dict[str, Any]]:
    """Solve each spot, save it in `folder`, and return a row of figures for each, in order.

    The rows also go to summary.csv in the folder. If you make the same call again, it skips the
    spots that are finished.

    - `executor` is any `concurrent.futures.Executor`. Each spot then gets one thread, unless you
      set `threads`.
    - `weights` has a number for each spot, for the means in summary.csv.
    - `rivers=False` makes the files far smaller, as in `Solution.save`.
    - `progress(done, total)` counts spots.

    The other options are those of `solve`, and apply to each spot.

    >>> from pokereval import solver
    >>> from tempfile import TemporaryDirectory
    >>> spot = solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="pot")
    >>> with TemporaryDirectory() as folder:
    ...     [row] = solver.solve_many([spot], folder)
    >>> row["board"], round(row["ev_oop"])
    ('3c 4d 8h 9s Jd', 75)
    """
    check_executor(executor)
    options = read_options(exploitability, iterations, seconds, compress, symmetry, max_memory)
    threads = thread_count(1 if threads is None and executor is not None else threads)
    rivers, progress, place = flag("rivers", rivers), progress_callback(progress), Path(folder)
    listed = _read_spots(spots)
    shares = _read_weights(weights, len(listed))
    tasks = _plan(listed, locks, options, threads, rivers)
    if options.max_memory or is_local(executor):  # Other machines know their own memory.
        for task in tasks:
            _check_fits(task)
    entries = [
        Entry(task.spot, share, task.file) for task, share in zip(tasks, shares, strict=True)
    ]
    run = _Run(place, tasks, progress)
    run.skip_finished()
    try:
        if executor is None:
            run.solve_here()
        else:
            run.solve_on(executor)
    finally:
        rows = write_summary(place, entries, run.finished)
    return rows


class _Run:
    """Keeps each solution as it comes. A spot that is listed twice is solved once."""

    def __init__(self, folder: Path, tasks: list[_Task], progress: Progress | None) -> None:
        self.finished: dict[str, Figures] = {}
        self._folder, self._progress = folder, progress
        self._tasks = {task.file: task for task in tasks}
        self._copies = Counter(task.file for task in tasks)
        self._done, self._total = 0, len(tasks)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except ValueError as error:
            raise PokerError(f"{str(folder)!r} cannot name a folder: {error}") from None
        for file in (SUMMARY, *self._tasks):
            check_writable(folder / file)

    def skip_finished(self) -> None:
        for task in self._tasks.values():
            if figures := read_finished(self._folder / task.file, task.options, task.rivers):
                self.finished[task.file] = figures
                self._report(task)

    def solve_here(self) -> None:
        for task in self._unfinished():
            with replacing(self._folder / task.file) as stream:
                figures = _solve_into(stream, task)
            self.finished[task.file] = figures
            self._report(task)

    def solve_on(self, executor: Executor) -> None:
        dispatcher = None
        try:
            with dispatching(executor, _run_task, _WHY_WORKERS_DIE) as dispatcher:
                for task, result in dispatcher.results(
                    self._unfinished(), _IN_FLIGHT, in_order=False
                ):
                    self._keep(task, *result)
                    self._report(task)
        finally:
            for task, result in dispatcher.unclaimed() if dispatcher else ():
                if task.file not in self.finished:
                    self._keep(task, *result)

    def _unfinished(self) -> list[_Task]:
        return [task for task in self._tasks.values() if task.file not in self.finished]

    def _keep(self, task: _Task, figures: Figures, saved: bytes) -> None:
        with replacing(self._folder / task.file) as stream:
            stream.write(saved)
        self.finished[task.file] = figures

    def _report(self, task: _Task) -> None:
        self._done += self._copies[task.file]
        if self._progress:
            self._progress(self._done, self._total)


def _run_task(task: _Task, sentinel: SentinelFile | None) -> tuple[Figures, bytes]:
    """What a worker runs."""
    check = sentinel.watch() if sentinel else None
    if check:
        check()
    try:
        return _solve_into(stream := io.BytesIO(), task, check), stream.getvalue()
    except KeyboardInterrupt:
        # A terminal's Ctrl-C reaches workers too, and `Interrupted` would carry a whole solution.
        raise KeyboardInterrupt from None


def _solve_into(stream: BinaryIO, task: _Task, check: Callable[[], None] | None = None) -> Figures:
    began = monotonic()
    with _naming(task.number, task.spot):
        solution = solve_with(task.spot, task.locks, task.options, task.threads, check=check)
    seconds = monotonic() - began
    write_to(stream, solution, task.rivers)
    add_seconds(stream, seconds)
    return figures_of(solution)


def _plan(
    spots: list[Spot], locks: Mapping[Any, Any] | None, options: Options, threads: int, rivers: bool
) -> list[_Task]:
    tasks = []
    earlier: dict[str, Spot] = {}
    for number, spot in enumerate(spots):
        with _naming(number, spot):
            if not rivers and len(spot.board) == 5:
                raise PokerError("a spot on the river cannot be saved without it")
            share_tree(spot, earlier)
            fixed = read_locks(locks, spot)
        plain = {lock.route.text: as_given(lock.strategy) for lock in fixed}
        tasks.append(_Task(file_name(spot, fixed), number, spot, plain, options, threads, rivers))
    return tasks


def _check_fits(task: _Task) -> None:
    with _naming(task.number, task.spot):
        game = locked_game(task.spot, read_locks(task.locks, task.spot), task.options.symmetry)
        check_fits(game, task.options.compress, task.threads, task.options.max_memory)


@contextmanager
def _naming(number: int, spot: Spot) -> Iterator[None]:
    try:
        yield
    except PokerError as error:
        raise PokerError(f"spot {number} ({format_cards(spot.board)}): {error}") from None


def _read_spots(spots: Iterable[Spot]) -> list[Spot]:
    listed = short_list("spots", spots, _MOST_SPOTS)
    if not listed:
        raise PokerError("there are no spots to solve")
    for number, spot in enumerate(listed):
        if not isinstance(spot, Spot):
            raise wrong_type(f"spot {number}", "a Spot", spot)
    return listed


def _read_weights(weights: Iterable[float] | None, count: int) -> list[float]:
    given = [1] * count if weights is None else short_list("weights", weights, _MOST_SPOTS)
    if len(given) != count:
        raise PokerError(f"there are {count:,} spots, but {len(given):,} weights")
    shares = [real_number(f"weight {number}", each, 0, 1e15) for number, each in enumerate(given)]
    if not any(shares):
        raise PokerError("the weights are all 0")
    return shares
