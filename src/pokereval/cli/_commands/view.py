"""`pokereval view`."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval.cli._options import common as options
from pokereval.cli._options.common import option

if TYPE_CHECKING:
    from pokereval.solver import Solution

_USUAL_PORT = 7462  # so that a link to a decision works again in the next run


def view(
    context: typer.Context,
    path: Annotated[
        str,
        typer.Argument(
            metavar="PATH", help="A saved solution, a file to solve, or a folder of solve_many."
        ),
    ],
    port: Annotated[
        int | None, option("N", f"The port. [default: {_USUAL_PORT}, or any that is free]")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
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
    import webbrowser  # which the other commands start without

    try:
        from pokereval.solver._viewer.server import LOOPBACK, listen, new_server
    except ModuleNotFoundError:
        raise PokerError(
            "view needs Starlette and uvicorn: pip install starlette uvicorn"
        ) from None
    from pokereval.solver._viewer.study import Study

    given = {key: each for key, each in context.params.items() if each is not None}
    for key in ("path", "port", "browser"):
        given.pop(key, None)
    try:
        listener = listen(_USUAL_PORT if port is None else whole_number("--port", port, 0, 65535))
    except OSError as error:
        if port is not None:
            raise PokerError(
                f"port {port} cannot be used: {os.strerror(error.errno or 0)}"
            ) from None
        listener = listen(0)
    with listener, suppress(KeyboardInterrupt):
        server = new_server(Study(Path(path), _solution_in(path, given)))
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The viewer is at {address} until you press Ctrl-C.", flush=True)
        if browser:  # which, if it runs in the terminal, returns only when it is closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])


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
