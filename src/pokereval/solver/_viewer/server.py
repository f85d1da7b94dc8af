"""Serves the page and its figures to this machine's own browser, and to no other site in it."""

import asyncio
import json
import re
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from importlib.resources import files
from math import isfinite
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from pokereval._checks.arguments import Progress
from pokereval._checks.errors import PokerError
from pokereval.solver._viewer.line import Json
from pokereval.solver._viewer.screens import Query, cards_screen, flops_screen, node_screen
from pokereval.solver._viewer.study import Study

LOOPBACK = "127.0.0.1"

_Screen = Callable[[Study, Query, Progress], Iterator[Json]]

_SCREENS: dict[str, _Screen] = {"node": node_screen, "cards": cards_screen, "flops": flops_screen}
# Not by the system's table, which on Windows may call a script plain text.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _UnwantedError(Exception):
    """The page has moved on, or the server is stopping."""


class _OwnPageOnly:
    """Any site can make a browser ask loopback, or point a name of its own there."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        is_a_link = scope["path"] == "/"
        is_own = (
            _OWN_HOST.fullmatch(headers.get("host", ""))
            and headers.get("origin", own) == own
            and (is_a_link or headers.get("sec-fetch-site") in (None, "none", "same-origin"))
        )
        refusal = PlainTextResponse("The viewer answers only its own page.", 403)
        await (self._app if is_own else refusal)(scope, receive, send)


def new_server(study: Study) -> uvicorn.Server:
    page = {
        each.name: Response(each.read_bytes(), headers=_HEADERS, media_type=_TYPES[kind])
        for each in files(__package__).joinpath("page").iterdir()
        if (kind := each.name.rpartition(".")[2]) in _TYPES
    }
    missing = PlainTextResponse("There is no such page.", 404)

    async def page_file(request: Request) -> Response:
        return page.get(request.path_params.get("name", "index.html"), missing)

    async def about(_: Request) -> Response:
        return JSONResponse({"isFolder": study.folder is not None}, headers=_HEADERS)

    async def figures(request: Request) -> Response:
        if (screen := _SCREENS.get(request.path_params["name"])) is None:
            return missing
        lines = _messages(lambda tell: screen(study, request.query_params, tell), request, server)
        return StreamingResponse(lines, headers=_HEADERS, media_type="application/x-ndjson")

    routes = [Route("/api/study", about), Route("/api/{name}", figures)]
    routes += [Route("/", page_file), Route("/{name}", page_file)]
    app = Starlette(routes=routes, middleware=[Middleware(_OwnPageOnly)])
    server = uvicorn.Server(
        uvicorn.Config(app, lifespan="off", ws="none", proxy_headers=False, log_level="error")
    )
    return server


def listen(port: int) -> socket.socket:
    listener = socket.create_server((LOOPBACK, port))
    # Or the end of each answer would wait 40 ms for the browser to acknowledge its start.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _messages(
    work: Callable[[Progress], Iterator[Json]], request: Request, server: uvicorn.Server
) -> AsyncIterator[str]:
    """A line of JSON for each step of progress and each result. Work that nobody awaits stops."""
    loop, queue, is_wanted = asyncio.get_running_loop(), asyncio.Queue[str](), True

    def send(message: Json) -> None:
        if not is_wanted or server.should_exit:
            raise _UnwantedError
        loop.call_soon_threadsafe(queue.put_nowait, json.dumps(_finite(message)) + "\n")

    def run() -> None:
        try:
            try:
                for result in work(lambda done, total: send({"progress": [done, total]})):
                    send({"result": result})
            except (PokerError, OSError) as error:
                send({"error": str(error)})
        except _UnwantedError:
            pass
        finally:
            loop.call_soon_threadsafe(queue.put_nowait, "")

    running = loop.run_in_executor(None, run)
    try:
        while (line := await queue.get()) and not await request.is_disconnected():
            yield line
    finally:
        is_wanted = False
    await running  # so that a fault is logged


def _finite(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, float):
        return value if isfinite(value) else None
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    return list(map(_finite, value)) if isinstance(value, list | tuple) else value
