"""`pokereval showdown`."""

from dataclasses import replace
from typing import Annotated

import typer

import pokereval as pe
from pokereval._checks.errors import counted
from pokereval._equity.layouts import final_layout
from pokereval._ranking.best_hand import cards_in_play
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._terminal.output import console, hand_json, new_table, with_suits, write_json


@with_ranking_options
def showdown(
    hands: Annotated[list[str], typer.Argument(metavar="HAND...", help="One hand a player.")],
    board: options.Board = "",
    game: options.Game = "holdem",
    *,
    ranking: RankingOptions,
    seat_wild: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="Wild for one seat alone. Give it once for each hand."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Say who wins, and what decided it.

    Example: pokereval showdown AhKh QsQd --board 2h7h9cJh3s

    Each seat may have its own wilds: pokereval showdown 3cKdKh 9sAh2d --game low-hole-wild
    --seat-wild 3 --seat-wild 9
    """
    rules = ranking.applied_to(final_layout(game).ranking)
    if seat_wild and len(seat_wild) != len(hands):
        raise pe.PokerError(
            f"give --seat-wild once for each hand: {counted(len(hands), 'time')}, "
            f"not {len(seat_wild)}"
        )
    by_seat = [replace(rules, wild=f"{rules.wild} {own}") for own in seat_wild or ()]
    result = pe.showdown(hands, board, game, by_seat or rules)
    if as_json:
        write_json(
            {
                "winners": result.winners,
                "shares": [float(share) for share in result.shares],
                "hands": [hand_json(hand) for hand in result.hands],
                "lows": [hand_json(hand) for hand in result.lows],
                "explanation": str(result),
            }
        )
        return
    table = new_table(">Seat", "Holds", "Hand", "Plays", ">Share")
    for seat, (hand, share) in enumerate(zip(result.hands, result.shares, strict=True)):
        holds, plays = with_suits(pe.format_cards(hands[seat])), with_suits(cards_in_play(hand))
        name = f"{hand} / {result.lows[seat]}" if result.lows else str(hand)
        table.add_row(str(seat), holds, name, plays, str(share))
    console().print(table, with_suits(f"\n{result}"))
