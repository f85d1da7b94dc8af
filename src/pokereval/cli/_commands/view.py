"""`pokereval view`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pokereval._checks.errors import PokerError
from pokereval.cli._options import common as options
from pokereval.cli._options.common import option
from pokereval.cli._options.viewer import Browser, Port, viewer_on

if TYPE_CHECKING:
    from pokereval.solver import Solution


def view(
    context: typer.Context,
    path: Annotated[
        str,
        typer.Argument(
            metavar="PATH", help="A saved solution, a file to solve, or a folder of solve_many."
        ),
    ],
    port: Port = None,
    browser: Browser = True,
    board: Annotated[str | None, option("CARDS", "To solve: in place of the file's.")] = None,
    sample_rivers: Annotated[int | None, option("N", "To solve: rivers for a flop.")] = None,
    exploitability: Annotated[str | None, option("PART", "To solve: the target.")] = None,
    seconds: Annotated[float | None, option("N", "To solve: stop after this long.")] = None,
    threads: options.Threads = None,
) -> None:
    """Study a solution in the browser. It is served to this machine alone, until Ctrl-C.

    \b
    Example: pokereval view flop.solution

    A TOML file or a PioSOLVER tree is solved first. To keep a spot, save it with solve.
    """
    given = {key: each for key, each in context.params.items() if each is not None}
    for key in ("path", "port", "browser"):
        given.pop(key, None)
    with viewer_on(port, browser) as serve:
        serve(Path(path), _solution_in(path, given), {})


def _solution_in(path: str, given: dict[str, Any]) -> "Solution | None":
    """None for a folder."""
    from pokereval.cli._options.solving import run
    from pokereval.cli._readers import spot_file
    from pokereval.cli._readers.settings import has_key, is_saved_solution
    from pokereval.cli._terminal.solution_report import show_size
    from pokereval.solver import load

    if Path(path).is_dir() or is_saved_solution(path):
        if given:
            name = next(iter(given)).replace("_", "-")
            raise PokerError(f"--{name} is for a file to solve, and {path} is solved already")
        return None if Path(path).is_dir() else load(path)
    if has_key(path, "stacks"):
        return _solved_from_the_blinds(path, given)
    job, arguments = spot_file.read_job(spot_file.read_settings(path, given))
    show_size(job.spot, job.memory(1))
    return run(job.spot, arguments)[0]


def _solved_from_the_blinds(path: str, given: dict[str, Any]) -> "Solution":
    """It shares the cache of `pokereval preflop`."""
    from pokereval.cli._options.cache import from_cache, write_cached
    from pokereval.cli._options.solving import run
    from pokereval.cli._readers.preflop_file import read_job, read_settings
    from pokereval.cli._readers.settings import types_as_bad_input
    from pokereval.solver._spots.locks import read_locks

    if "board" in given or "sample_rivers" in given:
        raise PokerError("--board and --sample-rivers are for a spot after the flop")
    game, arguments = read_job(read_settings(path, given))
    with types_as_bad_input():
        locks = read_locks(arguments.get("locks"), game)
    solution, arguments, kept = from_cache(game, locks, arguments)
    if solution is None or arguments:
        solution, _ = run(solution or game, arguments)
        write_cached(kept, solution)
    return solution
