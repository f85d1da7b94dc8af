"""One spot of `solve_many`, as it is solved here or on a worker."""

import io
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic
from typing import Any, BinaryIO, NamedTuple

from pokereval._cards.cards import format_cards
from pokereval._checks.errors import PokerError, errors_of
from pokereval._executors import SentinelFile
from pokereval.solver._solution.files import read_solution, write_solution
from pokereval.solver._solution.header import Contents
from pokereval.solver._solution.postflop.strategies import Game, Strategies
from pokereval.solver._solution.solution import solution_of, strategies_of
from pokereval.solver._solution.work import TooLargeError, check_fits
from pokereval.solver._solving.folder import Figures
from pokereval.solver._solving.solve import Options, solve_with
from pokereval.solver._spots.locks import read_locks
from pokereval.solver._spots.spot import Spot


class Task(NamedTuple):
    """All that a worker needs. It is sent no path: files go both ways as bytes."""

    file: str
    number: int
    spot: Spot
    locks: dict[str, Any]
    options: Options
    threads: int
    contents: Contents
    earlier: Figures | None = None  # of the file that it goes on from


def improving_on(earlier: Figures, task: Task) -> Task:
    """The task that goes on from a file if it can, and else aims to be at least as good."""
    state, options = earlier.state, task.options
    options = options._replace(target=min(options.target, state.exploitability))
    contents = Contents(*map(max, task.contents, state.contents))
    task = task._replace(options=options, contents=contents)
    if not all(state.contents) or state.method != options.method:
        return task
    return task._replace(earlier=earlier)


def run_task(job: tuple[Task, bytes | None], sentinel: SentinelFile | None) -> tuple[bytes, bool]:
    """What a worker runs. Returns the new file, and whether the earlier one was damaged."""
    (task, earlier), check = job, sentinel.watch() if sentinel else None
    if check:
        check()
    try:
        if all(task.contents):  # or else solving makes the same check
            check_task_fits(task, is_sent=True)
        solved = solve_task(task, lambda: io.BytesIO(earlier or b""), check)
        write_solution(stream := io.BytesIO(), solved.strategies, task.contents, solved.seconds)
    except KeyboardInterrupt:
        # A terminal's Ctrl-C reaches workers too, and `Interrupted` would carry a whole solution.
        raise KeyboardInterrupt from None
    return stream.getvalue(), solved.was_damaged


class Solved(NamedTuple):
    strategies: Strategies
    seconds: float  # over all runs
    was_damaged: bool  # the file that it should have gone on from


def solve_task(
    task: Task, open_file: Callable[[], BinaryIO], check: Callable[[], None] | None = None
) -> Solved:
    began, options = monotonic(), task.options
    with naming(task.number, task.spot):
        if task.earlier and (start := _read_earlier(task, open_file)):
            options = options._replace(
                iterations=options.iterations - task.earlier.state.iterations,
                seconds=options.seconds - task.earlier.seconds,
                max_memory=None,
            )
            solve_with(solution_of(start), None, options, task.threads, check=check)
            return Solved(start, task.earlier.seconds + monotonic() - began, False)
        solution = solve_with(task.spot, task.locks, options, task.threads, check=check)
    return Solved(strategies_of(solution), monotonic() - began, task.earlier is not None)


def _read_earlier(task: Task, open_file: Callable[[], BinaryIO]) -> Strategies | None:
    try:
        with open_file() as stream:
            return strategies_of(solution_of(read_solution(stream, task.file)))
    except TooLargeError:
        raise
    except PokerError:
        return None


def check_task_fits(task: Task, is_sent: bool) -> int:
    """Returns the bytes that solving takes. A file that is sent back is first made in memory."""
    with naming(task.number, task.spot):
        game = Game(task.spot, read_locks(task.locks, task.spot), task.options.method)
        size = game.memory(task.threads)
        check_fits(
            size, task.options.max_memory, game.too_large, 1 + (is_sent and all(task.contents))
        )
    return size


def naming(number: int, spot: Spot) -> AbstractContextManager[None]:
    return errors_of(f"spot {number} ({format_cards(spot.board)})")
