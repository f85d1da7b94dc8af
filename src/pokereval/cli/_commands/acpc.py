"""`pokereval acpc`."""

from typing import Annotated

import typer

import pokereval as pe
from pokereval._checks.arguments import one_of, whole_number
from pokereval._checks.errors import counted
from pokereval.cli._options import common as options
from pokereval.cli._options.bots import BUILT_IN, load_bot
from pokereval.cli._options.common import RankingOptions, option
from pokereval.cli._terminal.output import finite, write_json, write_note
from pokereval.games import Rules


def acpc(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help=f"{', '.join(BUILT_IN)} or FILE.py:NAME.")
    ],
    host: Annotated[str, typer.Argument(metavar="HOST", help="Where the dealer is.")],
    port: Annotated[int, typer.Argument(metavar="PORT", help="The dealer's port for this seat.")],
    gamedef: Annotated[str | None, option("FILE", "The dealer's game file.")] = None,
    limit: Annotated[str | None, option("NAME", "no or fixed. [default: no]")] = None,
    blinds: Annotated[
        str | None, option("SMALL/BIG", "[default: 50/100, or 5/10 in fixed limit]")
    ] = None,
    stack: Annotated[
        int | None, option("N", "Each player's chips. [default: 20000, or endless in fixed limit]")
    ] = None,
    seats: Annotated[int | None, option("N", "Players at the table. [default: 2]")] = None,
    timeout: Annotated[float, option("SECONDS", "The longest wait for the dealer.")] = 3600,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Seat a bot at an ACPC dealer of hold'em, and report what it won.

    Example: pokereval acpc my_bot.py:bot localhost 18791 --gamedef limit.game

    The dealer does not say what its game is, so give its game file, or the same options. If the
    match is cut short, this still reports the hands that were finished.
    """
    if gamedef is None:
        rules, stacks = _table(limit, blinds, stack, seats)
    elif (limit, blinds, stack, seats) == (None,) * 4:
        rules, stacks = pe.arena.read_gamedef(gamedef)
    else:
        raise pe.PokerError("--gamedef sets the limit, blinds, stack and seats: leave those out")
    player = load_bot(bot, rules, stacks)
    try:
        result = pe.arena.play_acpc(rules, player, host, port, stacks, seed, timeout=timeout)
    except BaseException as stop:
        if finished := getattr(stop, "result", None):
            write_note(f"note: the match stopped after {finished.hands:,} hands")
            _report(finished, rules, as_json)
        raise
    _report(result, rules, as_json)


def _table(
    limit: str | None, blinds: str | None, stack: int | None, seats: int | None
) -> tuple[Rules, tuple[int, ...]]:
    from pokereval.history._formats.acpc.game import MOST_SEATS, check_game, usual_game

    limit = one_of("limit", "no" if limit is None else limit, ("no", "fixed"))
    seats = whole_number("--seats", 2 if seats is None else seats, 2, MOST_SEATS)
    rules, stacks = usual_game(limit, seats)
    if blinds is not None:
        rules = options.table_rules("holdem", blinds, RankingOptions(), limit=limit)
    if stack is not None:
        stacks = (stack,) * seats
    check_game(rules, stacks)  # before a bot is loaded, which may be slow
    return rules, stacks


def _report(result: "pe.arena.AcpcResult", rules: Rules, as_json: bool) -> None:
    net = result.net if isinstance(result.net, int) else round(float(result.net), 6)
    if as_json:
        write_json(
            {
                "game": str(rules),
                "hands": result.hands,
                "seed": result.seed,
                "net": net,
                "bb_per_100": result.bb_per_100,
                "stderr": finite(result.stderr),
            }
        )
    else:
        print(
            f"Net {net:+,} chips: {result.bb_per_100:+,.1f} bb/100, "
            f"with a standard error of {result.stderr:,.1f}.\n"
            f"{counted(result.hands, 'hand')} of {rules}, with seed {result.seed}."
        )
