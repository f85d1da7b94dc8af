"""Gathers the commands, and turns errors into one plain message."""

import io
import os
import sys
import warnings
from collections.abc import Callable
from typing import Annotated

import typer

import pokereval as pe
from pokereval._signals import endings_as_interrupts
from pokereval.cli._commands.acpc import acpc
from pokereval.cli._commands.bench import bench
from pokereval.cli._commands.casino.command import casino
from pokereval.cli._commands.convert import convert
from pokereval.cli._commands.equity import equity
from pokereval.cli._commands.exploit import exploit
from pokereval.cli._commands.hands import census, rank, showdown
from pokereval.cli._commands.icm import icm
from pokereval.cli._commands.match import match
from pokereval.cli._commands.play import play
from pokereval.cli._commands.preflop import preflop
from pokereval.cli._commands.push_fold import push_fold
from pokereval.cli._commands.range import range_grid
from pokereval.cli._commands.replay import replay
from pokereval.cli._commands.review import review
from pokereval.cli._commands.solve import solve
from pokereval.cli._commands.stats import stats
from pokereval.cli._commands.view import view
from pokereval.cli._options.parsing import CardsCommand, PayoutsCommand, refuse_repeats
from pokereval.cli._terminal.output import printable, write_note

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "rank": rank,
    "showdown": showdown,
    "census": census,
    "bench": bench,
    "equity": equity,
    "range": range_grid,
    "solve": solve,
    "preflop": preflop,
    "view": view,
    "icm": icm,
    "push-fold": push_fold,
    "play": play,
    "casino": casino,
    "replay": replay,
    "stats": stats,
    "review": review,
    "convert": convert,
    "match": match,
    "exploit": exploit,
    "acpc": acpc,
}
for _name, _command in _COMMANDS.items():
    app.command(_name, cls=PayoutsCommand if _command in (icm, push_fold) else CardsCommand)(
        _command
    )


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"pokereval {pe.__version__} ({pe.kernel()} kernel)")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Rank poker hands and play poker, with or without wild cards.

    Example: pokereval rank "As Ks Qs Js Ts"
    """


def main() -> None:
    # Python leaves a stream that was closed as None.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(io.BytesIO()))
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    warnings.formatwarning = lambda message, *_, **__: f"note: {printable(str(message))}\n"
    try:
        with endings_as_interrupts():
            try:
                refuse_repeats(sys.argv[1:])
                app(prog_name="pokereval")
            finally:
                sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except pe.PokerError as error:
        _fail(str(error))


def _fail(message: str) -> None:
    write_note(f"error: {message}")
    sys.exit(2)
