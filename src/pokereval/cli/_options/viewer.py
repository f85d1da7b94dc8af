"""Serves the viewer for a command, and opens the browser on it."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlencode

import typer

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval.cli._options.common import option

if TYPE_CHECKING:
    from pokereval.solver import Solution

_USUAL_PORT = 7462  # so that a link to a decision works again in the next run

Port = Annotated[
    int | None, option("N", f"The port. [default: {_USUAL_PORT}, or any that is free]")
]
Browser = Annotated[bool, typer.Option(help="Open the page in your browser.")]

# It takes a folder, or a solution with its name, and what the page is to show first.
Serve = Callable[[Path, "Solution | None", dict[str, str]], None]


@contextmanager
def viewer_on(port: int | None, browser: bool) -> Iterator[Serve]:
    """It takes the port at once, so that a refusal comes before any solving. Ctrl-C ends it."""
    import webbrowser  # which the other commands start without

    try:
        from pokereval.solver._viewer.server import LOOPBACK, listen, new_server
    except ModuleNotFoundError:
        raise PokerError(
            "view needs Starlette and uvicorn: pip install starlette uvicorn"
        ) from None
    from pokereval.solver._viewer.study import Study

    try:
        listener = listen(_USUAL_PORT if port is None else whole_number("--port", port, 0, 65535))
    except OSError as error:
        if port is not None:
            raise PokerError(
                f"port {port} cannot be used: {os.strerror(error.errno or 0)}"
            ) from None
        listener = listen(0)

    def serve(path: Path, solution: "Solution | None", shown: dict[str, str]) -> None:
        server = new_server(Study(path, solution))
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        address += f"#{urlencode(shown)}" * bool(shown)
        print(f"The viewer is at {address} until you press Ctrl-C.", flush=True)
        if browser:  # which, if it runs in the terminal, returns only when it is closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])

    with listener, suppress(KeyboardInterrupt):
        yield serve
