"""Solves many spots into a folder, here or on an executor."""

import io
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, BinaryIO

from pokereval._checks.arguments import (
    Progress,
    flag,
    progress_callback,
    real_number,
    short_list,
    thread_count,
    wrong_type,
)
from pokereval._checks.errors import PokerError, errors_of
from pokereval._checks.resources import available_memory
from pokereval._executors import check_executor, dispatching, is_local
from pokereval._files import check_writable, free_name, writing
from pokereval.solver._solution.files import state_of, write_solution
from pokereval.solver._solution.header import (
    Contents,
    State,
    fingerprint,
    read_contents,
    read_state,
)
from pokereval.solver._solution.iterating import USUAL_TARGET
from pokereval.solver._solution.postflop.files import contents_for
from pokereval.solver._solution.solution import load, node_at, strategies_of
from pokereval.solver._solving.folder import (
    Figures,
    figures_in,
    file_name,
    read_figures,
)
from pokereval.solver._solving.solve import Options, read_options
from pokereval.solver._solving.summary import (
    SUMMARY,
    Decision,
    Entry,
    Result,
    is_own_summary,
    write_summary,
)
from pokereval.solver._solving.tasks import (
    Task,
    check_task_fits,
    improving_on,
    naming,
    run_task,
    solve_task,
)
from pokereval.solver._spots.arguments import read_lines, read_method
from pokereval.solver._spots.locks import as_given, read_locks
from pokereval.solver._spots.routes import route_in
from pokereval.solver._spots.spot import Spot, method_for, share_tree
from pokereval.solver._tree import paths

_MOST_SPOTS, _MOST_NODES = 100_000, 200
_IN_FLIGHT = 1024
_COPIES_ON_THE_WAY = 4  # of a file, between a worker and the disk
_WHY_WORKERS_DIE = (
    "it may have run out of memory, or the main script calls solve_many outside "
    '`if __name__ == "__main__":`. What was finished is saved: run again with a new pool to go on'
)


def solve_many(
    spots: Iterable[Spot],
    folder: str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    weights: Iterable[float] | None = None,
    nodes: Iterable[paths.Path] = (),
    rivers: bool = True,
    strategy_only: bool = False,
    progress: Progress | None = None,
    exploitability: float | str = USUAL_TARGET,
    compress: bool = False,
    locks: Mapping[Any, Any] | None = None,
    threads: int | None = None,
    sample_rivers: int | None = None,
    iterations: int | None = None,
    seconds: float | None = None,
    symmetry: bool = True,
    max_memory: float | None = None,
    overwrite: bool = False,
) -> list[dict[str, Any]]:
    """Solve each spot, save it in `folder`, and return a row of figures for each, in order.

    The rows also go to summary.csv in the folder. If you make the same call again, it skips the
    spots that are finished, and goes on with the others. No spot's file is replaced by one that is
    more exploitable, or that holds less.

    - `executor` is any `concurrent.futures.Executor`. Each spot then gets one thread, unless you
      set `threads`.
    - `weights` has a number for each spot, for the means in summary.csv.
    - `nodes` are paths to report on. For "check", the rows gain columns such as "check: bet 182",
      "check: equity_ip" and "check: eqr_ip". "" adds the equities and realisations at the root.
    - `rivers=False` and `strategy_only=True` make the files far smaller, as in `Solution.save`.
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
    method = read_method(compress, symmetry, sample_rivers)
    options = read_options(exploitability, iterations, seconds, method, max_memory)
    threads = thread_count(1 if threads is None and executor is not None else threads)
    contents = read_contents(rivers, strategy_only)
    progress, place = progress_callback(progress), Path(folder)
    listed = _read_spots(spots)
    shares = _read_weights(weights, len(listed))
    tasks = _plan(listed, locks, options, threads, contents)
    routes = _read_nodes(nodes, tasks)
    summary = flag("overwrite", overwrite) or is_own_summary
    largest = 0
    if options.max_memory or is_local(executor):  # Other machines know their own memory.
        largest = max(check_task_fits(task, is_sent=executor is not None) for task in tasks)
    entries = [
        Entry(task.spot, share, task.file) for task, share in zip(tasks, shares, strict=True)
    ]
    run = _Run(place, tasks, routes, progress)
    check_writable(place / SUMMARY, summary)
    run.read_earlier_files()
    try:
        if executor is None:
            run.solve_here()
        else:
            run.solve_on(executor, largest if is_local(executor) else 0)
    finally:
        rows = write_summary(place, entries, run.results(), summary)
    return rows


class _Run:
    """Keeps each solution as it comes. A spot that is listed twice is solved once."""

    def __init__(
        self,
        folder: Path,
        tasks: list[Task],
        routes: dict[str, list[paths.Route]],
        progress: Progress | None,
    ) -> None:
        self._decisions: dict[str, dict[str, Decision]] = {}
        self._routes = routes
        self._finished: dict[str, Figures] = {}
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
            figures = read_figures(self._folder / file, task.spot)
            if figures and figures.is_enough(task.spot, task.options, task.contents):
                self._finished[file] = figures
                self._report(task)
            elif figures:
                self._earlier[file], self._tasks[file] = figures, improving_on(figures, task)

    def solve_here(self) -> None:
        for task in self._unfinished():
            self._solve_here(task)
            self._report(task)

    def solve_on(self, executor: Executor, largest: int) -> None:
        """`largest` is the most memory that a spot takes on this machine."""
        tasks, dispatcher = self._unfinished(), None
        files = [(self._folder / task.file).stat().st_size for task in tasks if task.earlier]
        files += [largest for task in tasks if task.contents.rivers]
        each = max(1, largest, _COPIES_ON_THE_WAY * max(files, default=0))
        most = min(max(available_memory()[0] // each, 1), _IN_FLIGHT)
        jobs = (
            (task, (self._folder / task.file).read_bytes() if task.earlier else None)
            for task in tasks
        )
        try:
            with dispatching(executor, run_task, _WHY_WORKERS_DIE) as dispatcher:
                for (task, _), result in dispatcher.results(jobs, most, in_order=False):
                    self._keep_bytes(task, *result)
                    self._report(task)
        finally:
            for (task, _), end in dispatcher.unclaimed() if dispatcher else ():
                if task.file not in self._finished and not isinstance(end, BaseException):
                    self._keep_bytes(task, *end)

    def _unfinished(self) -> list[Task]:
        return [task for task in self._tasks.values() if task.file not in self._finished]

    def _solve_here(self, task: Task) -> None:
        solved, seconds, was_damaged = solve_task(
            task, lambda: (self._folder / task.file).open("rb")
        )
        state = state_of(solved, task.contents)
        self._keep(
            task,
            state,
            was_damaged,
            lambda stream: write_solution(stream, solved, task.contents, seconds),
        )

    def _keep_bytes(self, task: Task, saved: bytes, was_damaged: bool) -> None:
        figures = figures_in(io.BytesIO(saved))
        assert figures
        self._keep(task, figures.state, was_damaged, lambda stream: stream.write(saved))

    def _keep(
        self, task: Task, state: State, was_damaged: bool, write: Callable[[BinaryIO], object]
    ) -> None:
        def is_no_better(path: Path) -> bool:
            return (saved := read_state(path)) is not None and state.is_as_good_as(saved)

        path, earlier = self._folder / task.file, self._earlier.get(task.file)
        if was_damaged:
            path.rename(free_name(path))
        elif earlier and not state.is_as_good_as(earlier.state):
            self._finished[task.file] = earlier
            return
        with writing(path, is_no_better) as stream:
            write(stream)
        figures = figures_in(path)
        assert figures
        self._finished[task.file] = figures

    def results(self) -> dict[str, Result]:
        """Ctrl-C may leave a spot saved, but with its decisions unread."""
        return {
            file: Result(figures, self._decisions.get(file, {}))
            for file, figures in self._finished.items()
            if file in self._decisions or not self._routes[file]
        }

    def _report(self, task: Task) -> None:
        if routes := self._routes[task.file]:
            # From the file, so that a second run gives the same rows as the first.
            with naming(task.number, task.spot):
                solution = load(self._folder / task.file)
                strategies_of(solution).threads = task.threads
                decisions = {each.text: Decision.of(node_at(solution, each)) for each in routes}
            self._decisions[task.file] = decisions
        self._done += self._copies[task.file]
        if self._progress:
            self._progress(self._done, self._total)


def _plan(
    spots: list[Spot],
    locks: Mapping[Any, Any] | None,
    options: Options,
    threads: int,
    wanted: Contents,
) -> list[Task]:
    tasks = []
    earlier: dict[str, Spot] = {}
    for number, spot in enumerate(spots):
        with naming(number, spot):
            method = method_for(spot, options.method)
            contents = contents_for(spot, method, wanted)
            share_tree(spot, earlier)
            fixed = read_locks(locks, spot)
        plain = {lock.route.text: as_given(lock.strategy) for lock in fixed}
        file = file_name(spot, fingerprint(spot, fixed, method))
        own = options._replace(method=method)
        tasks.append(Task(file, number, spot, plain, own, threads, contents))
    return tasks


def _read_spots(spots: Iterable[Spot]) -> list[Spot]:
    listed = short_list("spots", spots, _MOST_SPOTS)
    if not listed:
        raise PokerError("there are no spots to solve")
    for number, spot in enumerate(listed):
        if not isinstance(spot, Spot):
            raise wrong_type(f"spot {number}", "a Spot", spot)
    return listed


def _read_nodes(nodes: Iterable[paths.Path], tasks: list[Task]) -> dict[str, list[paths.Route]]:
    """By file."""
    listed, routes = read_lines("nodes", nodes, _MOST_NODES), {}
    for task in tasks:
        with naming(task.number, task.spot), errors_of("nodes"):
            routes[task.file] = [route_in(task.spot, path) for path in listed]
    return routes


def _read_weights(weights: Iterable[float] | None, count: int) -> list[float]:
    given = [1] * count if weights is None else short_list("weights", weights, _MOST_SPOTS)
    if len(given) != count:
        raise PokerError(f"there are {count:,} spots, but {len(given):,} weights")
    shares = [real_number(f"weight {number}", each, 0, 1e15) for number, each in enumerate(given)]
    if not any(shares):
        raise PokerError("the weights are all 0")
    return shares
