"""Solves many spots into a folder, here or on an executor."""

import io
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO, Literal, NamedTuple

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
from pokereval._checks.resources import available_memory
from pokereval._executors import SentinelFile, check_executor, dispatching, is_local
from pokereval._files import check_writable, writing
from pokereval.solver._postflop.files import add_seconds, read_solution, read_state
from pokereval.solver._postflop.folder import (
    SUMMARY,
    Entry,
    Figures,
    figures_of,
    file_name,
    is_own_summary,
    read_figures,
    write_summary,
)
from pokereval.solver._postflop.locks import as_given, read_locks
from pokereval.solver._postflop.solution import Solution, write_to
from pokereval.solver._postflop.solving import USUAL_TARGET, Options, read_options, solve_with
from pokereval.solver._postflop.spot import Spot, share_tree
from pokereval.solver._postflop.strategies import check_fits, locked_game

_MOST_SPOTS = 100_000
_IN_FLIGHT = 1024
_COPIES_ON_THE_WAY = 4  # of a file, between a worker and the disk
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
    goes_on: bool = False  # from its file
    seconds: float = 0  # that the file took


def solve_many(
    spots: Iterable[Spot],
    folder: str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    weights: Iterable[float] | None = None,
    rivers: bool = True,
    progress: Progress | None = None,
    exploitability: float | str = USUAL_TARGET,
    compress: bool = False,
    locks: Mapping[Any, Any] | None = None,
    threads: int | None = None,
    iterations: int | None = None,
    seconds: float | None = None,
    symmetry: bool = True,
    max_memory: float | None = None,
    overwrite: bool = False,
) -> list[dict[str, Any]]:
    """Solve each spot, save it in `folder`, and return a row of figures for each, in order.

    The rows also go to summary.csv in the folder. If you make the same call again, it skips the
    spots that are finished, and goes on with the others. No spot's file is replaced by one that is
    more exploitable, or that lacks its rivers.

    - `executor` is any `concurrent.futures.Executor`. Each spot then gets one thread, unless you
      set `threads`.
    - `weights` has a number for each spot, for the means in summary.csv.
    - `rivers=False` makes the files far smaller, as in `Solution.save`.
    - `progress(done, total)` counts spots.
    - `overwrite=True` replaces a summary.csv that is not from `solve_many`.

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
    summary = flag("overwrite", overwrite) or is_own_summary
    largest = 0
    if options.max_memory or is_local(executor):  # Other machines know their own memory.
        largest = max(_check_fits(task, is_sent=executor is not None) for task in tasks)
    entries = [
        Entry(task.spot, share, task.file) for task, share in zip(tasks, shares, strict=True)
    ]
    run = _Run(place, tasks, progress)
    check_writable(place / SUMMARY, summary)
    run.read_earlier_files()
    try:
        if executor is None:
            run.solve_here()
        else:
            run.solve_on(executor, largest if is_local(executor) else 0)
    finally:
        rows = write_summary(place, entries, run.finished, summary)
    return rows


class _Run:
    """Keeps each solution as it comes. A spot that is listed twice is solved once."""

    def __init__(self, folder: Path, tasks: list[_Task], progress: Progress | None) -> None:
        self.finished: dict[str, Figures] = {}
        self._earlier: dict[str, Figures] = {}
        self._folder, self._progress = folder, progress
        self._tasks = {task.file: task for task in tasks}
        self._copies = Counter(task.file for task in tasks)
        self._done, self._total = 0, len(tasks)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except ValueError as error:
            raise PokerError(f"{str(folder)!r} cannot name a folder: {error}") from None
        for file in self._tasks:
            check_writable(folder / file, True)

    def read_earlier_files(self) -> None:
        for file, task in self._tasks.items():
            figures = read_figures(self._folder / file)
            if figures and figures.is_enough(task.options, task.rivers):
                self.finished[file] = figures
                self._report(task)
            elif figures:
                self._earlier[file], self._tasks[file] = figures, _improving_on(figures, task)

    def solve_here(self) -> None:
        for task in self._unfinished():
            self._solve_here(task)
            self._report(task)

    def solve_on(self, executor: Executor, largest: int) -> None:
        """`largest` is the most memory that a spot takes on this machine."""
        tasks, dispatcher = self._unfinished(), None
        files = [(self._folder / task.file).stat().st_size for task in tasks if task.goes_on]
        files += [largest for task in tasks if task.rivers]
        each = max(1, largest, _COPIES_ON_THE_WAY * max(files, default=0))
        most = min(max(available_memory()[0] // each, 1), _IN_FLIGHT)
        jobs = ((task, task.goes_on and (self._folder / task.file).read_bytes()) for task in tasks)
        try:
            with dispatching(executor, _run_task, _WHY_WORKERS_DIE) as dispatcher:
                for (task, _), result in dispatcher.results(jobs, most, in_order=False):
                    self._keep_bytes(task, *result)
                    self._report(task)
        finally:
            for (task, _), result in dispatcher.unclaimed() if dispatcher else ():
                if task.file not in self.finished:
                    self._keep_bytes(task, *result)

    def _unfinished(self) -> list[_Task]:
        return [task for task in self._tasks.values() if task.file not in self.finished]

    def _solve_here(self, task: _Task) -> None:
        solution, figures = _solve(task, lambda: (self._folder / task.file).open("rb"))
        self._keep(task, figures, lambda stream: _write(stream, solution, figures))

    def _keep_bytes(self, task: _Task, figures: Figures, saved: bytes) -> None:
        self._keep(task, figures, lambda stream: stream.write(saved))

    def _keep(self, task: _Task, figures: Figures, write: Callable[[BinaryIO], object]) -> None:
        def is_no_better(path: Path) -> bool:
            return (saved := read_state(path)) is not None and figures.state.is_as_good_as(saved)

        earlier = self._earlier.get(task.file)
        if earlier and not figures.state.is_as_good_as(earlier.state):
            self.finished[task.file] = earlier
            return
        with writing(self._folder / task.file, is_no_better) as stream:
            write(stream)
        self.finished[task.file] = figures

    def _report(self, task: _Task) -> None:
        self._done += self._copies[task.file]
        if self._progress:
            self._progress(self._done, self._total)


def _improving_on(earlier: Figures, task: _Task) -> _Task:
    """The task that goes on from a file if it can, and else aims to be at least as good."""
    state, options = earlier.state, task.options
    options = options._replace(target=min(options.target, state.exploitability))
    if not state.rivers or state.storage != (options.compress, options.symmetry):
        return task._replace(options=options, rivers=task.rivers or state.rivers)
    options = options._replace(
        iterations=options.iterations - state.iterations, seconds=options.seconds - earlier.seconds
    )
    return task._replace(options=options, rivers=True, goes_on=True, seconds=earlier.seconds)


def _run_task(
    job: tuple[_Task, bytes | Literal[False]], sentinel: SentinelFile | None
) -> tuple[Figures, bytes]:
    """What a worker runs."""
    (task, earlier), check = job, sentinel.watch() if sentinel else None
    if check:
        check()
    try:
        _check_fits(task, is_sent=True)
        solution, figures = _solve(task, lambda: io.BytesIO(earlier or b""), check)
        _write(stream := io.BytesIO(), solution, figures)
    except KeyboardInterrupt:
        # A terminal's Ctrl-C reaches workers too, and `Interrupted` would carry a whole solution.
        raise KeyboardInterrupt from None
    return figures, stream.getvalue()


def _solve(
    task: _Task, open_file: Callable[[], BinaryIO], check: Callable[[], None] | None = None
) -> tuple[Solution, Figures]:
    began = monotonic()
    with _naming(task.number, task.spot):
        if task.goes_on:
            with open_file() as stream:
                start = Solution(*read_solution(stream, task.file))
            options = task.options._replace(max_memory=None)
            solution = solve_with(start, None, options, task.threads, check=check)
        else:
            solution = solve_with(task.spot, task.locks, task.options, task.threads, check=check)
    return solution, figures_of(solution, task.rivers, task.seconds + monotonic() - began)


def _write(stream: BinaryIO, solution: Solution, figures: Figures) -> None:
    write_to(stream, solution, figures.state.rivers)
    add_seconds(stream, figures.seconds)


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


def _check_fits(task: _Task, is_sent: bool) -> int:
    """Returns the bytes that solving takes. A file that is sent back is first made in memory."""
    options, copies = task.options, 1 + (is_sent and task.rivers)
    with _naming(task.number, task.spot):
        game = locked_game(task.spot, read_locks(task.locks, task.spot), options.symmetry)
        check_fits(game, options.compress, task.threads, options.max_memory, copies=copies)
    return game.bytes(options.compress, task.threads)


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
