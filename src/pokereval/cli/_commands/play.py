"""`pokereval play`."""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any

import typer

import pokereval as pe
from pokereval import games
from pokereval._checks.arguments import whole_number
from pokereval.cli._options import common as options
from pokereval.cli._options.bots import BUILT_IN, load_bot
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._readers.answers import PlayerLeftError, ask, choices, read_decision
from pokereval.cli._terminal.output import console, with_suits
from pokereval.cli._terminal.table_screen import explain_showdown, show_events, show_table
from pokereval.games._rules.actions import MOST_CHIPS

_HERO = 0


@with_ranking_options
def play(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help=options.GAME_HELP)] = "holdem",
    players: Annotated[int, typer.Option(metavar="N", help="Players, you included.")] = 4,
    bot: Annotated[
        str,
        options.option("BOT", f"Your opponents: {', '.join(BUILT_IN)} or FILE.py:NAME.", "--bot"),
    ] = "equity",
    stack: options.Stack = 1000,
    limit: options.Limit = None,
    blinds: options.Blinds = None,
    ante: options.Ante = None,
    rake: options.Rake = None,
    rake_cap: options.RakeCap = None,
    runs: options.Runs = 1,
    hands: Annotated[int | None, typer.Option(metavar="N", help="Stop after N hands.")] = None,
    seed: options.Seed = None,
    *,
    ranking: RankingOptions,
) -> None:
    """Play against bots. Type check, call, fold, raise 60, pot, all-in or quit.

    Example: pokereval play holdem --players 2 --bot solver

    In hold'em, hint tells what the solver's bot would do in your place.
    """
    rules = options.table_rules(
        game, blinds, ranking, limit=limit, ante=ante, rake=rake, rake_cap=rake_cap, runs=runs
    )
    source = context.get_parameter_source("players")
    if source and source.name == "DEFAULT":  # a small deck may seat fewer
        players = min(players, rules.max_players)
    players = whole_number("--players", players, 2, rules.max_players)
    most_hands = None if hands is None else whole_number("--hands", hands, 1, 10**9)
    table = games.Table(rules, [whole_number("--stack", stack, 1, MOST_CHIPS)] * players, seed)
    names = ["Hero", *(f"Bot {chair}" for chair in range(1, players))]

    @cache
    def seated(name: str, rules: games.Rules, seats: int) -> Any:
        """As players bust, the solver's bot needs a blueprint for those who are left."""
        return load_bot(name, rules, [stack] * seats)

    def opponent(view: games.View) -> games.Action:
        action: games.Action = seated(bot, view.rules, len(view.stacks))(view)
        return action

    def adviser(view: games.View) -> Any:
        return seated("solver", view.rules, len(view.stacks)).strategy(view)

    if isinstance(seated(bot, rules, players), pe.arena.Program):
        raise pe.PokerError("an acpc: bot can play only in pokereval match")

    print(f"This is {rules}, and you are Hero. A raise names your whole bet. Type quit to leave.")
    for cards in table.button_draw:
        drawn = ", ".join(f"{names[chair]} {card}" for chair, card in cards.items())
        console().print(with_suits(f"High card for the button: {drawn}"))
    try:
        while table.stacks[_HERO] and table.winner is None and table.hands_dealt != most_hands:
            state = table.deal()
            console().print(f"\n=== Hand {table.hands_dealt} ===", style="bold")
            hero, in_seats = table.seating.index(_HERO), [names[each] for each in table.seating]
            _play_hand(state, hero, in_seats, opponent, adviser)
    except (PlayerLeftError, KeyboardInterrupt):
        print()
    unfinished = table.hand and not table.hand.done
    print("You won the table." if table.winner == _HERO else "Thanks for playing.", end=" ")
    print(f"You leave with {table.stacks[_HERO]:,} chips", end="")
    print(", and the last hand does not count." if unfinished else ".")


def _play_hand(
    state: games.State,
    hero: int,
    names: list[str],
    opponent: games.Bot,
    adviser: Callable[[games.View], Any],
) -> None:
    shown = 0
    while True:
        view = state.view(hero)
        events = view.history[shown:]
        shown += len(events)
        if state.actor is None:
            payments = [event for event in events if event.kind in ("rake", "win")]
            show_events(events[: len(events) - len(payments)], state.rules, names)
            explain_showdown(view, names)
            show_events(payments, state.rules, names)
            return
        show_events(events, state.rules, names)
        if state.actor == hero:
            show_table(view, names)
            while not ask(choices(view), partial(_answer, state, view, adviser)):
                pass
        else:
            state.apply(opponent(state.view(state.actor)))


def _answer(
    state: games.State, view: games.View, adviser: Callable[[games.View], Any], answer: str
) -> bool:
    """Whether that was a decision."""
    if answer not in ("h", "hint"):
        state.apply(read_decision(answer, view))
        return True
    moves, shares = adviser(view)
    mix = sorted(zip(shares[:, pe.combo_index(view.cards)].tolist(), moves, strict=True))[::-1]
    told = (f"{_name(move, view)} ({share:.0%})" for share, move in mix if share)
    print(f"The solver would {' or '.join(told)}.")
    return False


def _name(move: games.Action, view: games.View) -> str:
    if move.kind == "raise":
        return f"{'raise to' if any(view.bets) else 'bet'} {move.amount}"
    return "check" if move == games.CALL and not view.legal.call else move.kind
