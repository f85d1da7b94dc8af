"""The options of `pokereval match` for bots written as `acpc:COMMAND`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

import typer

import pokereval as pe
from pokereval._checks.errors import PokerError
from pokereval.cli._options.common import option
from pokereval.games import Bot

Listen = Annotated[
    str | None, option("HOST", "Where acpc: bots connect to us. [default: 127.0.0.1]")
]
Timeout = Annotated[
    float | None, option("SECONDS", "For an acpc: bot to connect, and to answer. [default: 60]")
]
Repair = Annotated[
    bool, typer.Option("--repair", help="Make an acpc: bot's illegal action legal, and play on.")
]


def with_options(
    bots: Sequence[Bot], listen: str | None, timeout: float | None, repair: bool
) -> list[Any]:
    given = {
        "host": listen,
        "timeout": timeout,
        "connect_timeout": timeout,
        "repair": repair or None,
    }
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if changes and not any(isinstance(bot, pe.arena.Program) for bot in bots):
        raise PokerError("--listen, --timeout and --repair need a bot written as acpc:COMMAND")
    return [replace(bot, **changes) if isinstance(bot, pe.arena.Program) else bot for bot in bots]
