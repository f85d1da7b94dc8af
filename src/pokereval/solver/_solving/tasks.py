"""One spot of `solve_many`, as it is solved here or on a worker."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, BinaryIO, Literal, NamedTuple

from pokereval._cards.cards import format_cards
from pokereval._checks.errors import PokerError
from pokereval._executors import SentinelFile
from pokereval.solver._solution.files import add_seconds, read_solution, write_solution
from pokereval.solver._solution.solution import Solution, solution_of, strategies_of
from pokereval.solver._solution.strategies import check_fits, locked_game
from pokereval.solver._solving.folder import (
    Figures,
    figures_of,
)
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
    rivers: bool
    goes_on: bool = False  # from its file
    seconds: float = 0  # that the file took


def improving_on(earlier: Figures, task: Task) -> Task:
    """The task that goes on from a file if it can, and else aims to be at least as good."""
    state, options = earlier.state, task.options
    options = options._replace(target=min(options.target, state.exploitability))
    if not state.rivers or state.storage != (options.compress, options.symmetry):
        return task._replace(options=options, rivers=task.rivers or state.rivers)
    options = options._replace(
        iterations=options.iterations - state.iterations, seconds=options.seconds - earlier.seconds
    )
    return task._replace(options=options, rivers=True, goes_on=True, seconds=earlier.seconds)


def run_task(
    job: tuple[Task, bytes | Literal[False]], sentinel: SentinelFile | None
) -> tuple[Figures, bytes]:
    """What a worker runs."""
    (task, earlier), check = job, sentinel.watch() if sentinel else None
    if check:
        check()
    try:
        if task.rivers:  # or else solving makes the same check
            check_task_fits(task, is_sent=True)
        solution, figures = solve_task(task, lambda: io.BytesIO(earlier or b""), check)
        write_result(stream := io.BytesIO(), solution, figures)
    except KeyboardInterrupt:
        # A terminal's Ctrl-C reaches workers too, and `Interrupted` would carry a whole solution.
        raise KeyboardInterrupt from None
    return figures, stream.getvalue()


def solve_task(
    task: Task, open_file: Callable[[], BinaryIO], check: Callable[[], None] | None = None
) -> tuple[Solution, Figures]:
    began = monotonic()
    with naming(task.number, task.spot):
        if task.goes_on:
            with open_file() as stream:
                start = solution_of(read_solution(stream, task.file))
            options = task.options._replace(max_memory=None)
            solution = solve_with(start, None, options, task.threads, check=check)
        else:
            solution = solve_with(task.spot, task.locks, task.options, task.threads, check=check)
    return solution, figures_of(solution, task.rivers, task.seconds + monotonic() - began)


def write_result(stream: BinaryIO, solution: Solution, figures: Figures) -> None:
    write_solution(stream, strategies_of(solution), figures.state.rivers)
    add_seconds(stream, figures.seconds)


def check_task_fits(task: Task, is_sent: bool) -> int:
    """Returns the bytes that solving takes. A file that is sent back is first made in memory."""
    options, copies = task.options, 1 + (is_sent and task.rivers)
    with naming(task.number, task.spot):
        game = locked_game(task.spot, read_locks(task.locks, task.spot), options.symmetry)
        check_fits(game, options.compress, task.threads, options.max_memory, copies=copies)
    return game.bytes(options.compress, task.threads)


@contextmanager
def naming(number: int, spot: Spot) -> Iterator[None]:
    try:
        yield
    except PokerError as error:
        raise PokerError(f"spot {number} ({format_cards(spot.board)}): {error}") from None
