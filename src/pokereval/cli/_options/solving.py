"""Runs the solver for a command: from a saved solution or afresh, and through Ctrl-C."""

from typing import Any

from pokereval import solver
from pokereval._checks.errors import PokerError
from pokereval.cli._readers.settings import LIMITS, read_arguments
from pokereval.cli._terminal.solution_report import solving_progress
from pokereval.solver._solution.postflop.strategies import MOST_ITERATIONS
from pokereval.solver._solution.preflop.blueprint import MOST_PREFLOP_ITERATIONS
from pokereval.solver._solution.solution import work_of
from pokereval.solver._solving.preflop import goal_for
from pokereval.solver._solving.solve import check_can_go_on, read_target
from pokereval.solver._spots.either import AnyGame

INTERRUPTED = 130  # what a shell reports after Ctrl-C


def resume(
    path: str, settings: dict[str, Any], is_preflop: bool
) -> tuple[solver.Solution, dict[str, Any]]:
    """A saved solution, and the arguments to solve on with if there is a limit."""
    if fixed := [key for key in settings if key not in (*LIMITS, "threads")]:
        raise PokerError(
            f"a saved solution keeps its own settings, so --load takes no {', '.join(fixed)}"
        )
    arguments = read_arguments(
        settings, (), MOST_PREFLOP_ITERATIONS if is_preflop else MOST_ITERATIONS
    )
    solution = solver.load(path)
    if isinstance(solution.spot, solver.Preflop) != is_preflop:
        kind, command = ("a spot after", "solve") if is_preflop else ("a game before", "preflop")
        raise PokerError(f"{path} is {kind} the flop: open it with pokereval {command} --load")
    if not any(key in arguments for key in LIMITS):
        return solution, {}
    check_can_go_on(work_of(solution), path)
    # The usual target may be met already, and then a limit alone would do nothing.
    has_target = solution.exact or not is_preflop
    return solution, ({"exploitability": 0} if has_target else {}) | arguments


def run(
    start: solver.Spot | solver.Preflop | solver.Solution,
    arguments: dict[str, Any],
) -> tuple[solver.Solution, bool]:
    """The solution, and whether Ctrl-C cut it short."""
    try:
        with solving_progress(_figure_told(start, arguments)) as progress:
            return solver.solve(start, progress=progress, **arguments), False
    except solver.Interrupted as stop:
        return stop.solution, True


def _figure_told(start: AnyGame | solver.Solution, arguments: dict[str, Any]) -> str:
    game = start.spot if isinstance(start, solver.Solution) else start
    if isinstance(game, solver.Preflop):
        given, iterations, seconds = map(arguments.get, LIMITS)
        target = None if given is None else read_target(given)
        if goal_for(game, target, (iterations, seconds) != (None, None)).is_movement:
            return "Movement"
    return "Exploitability"
