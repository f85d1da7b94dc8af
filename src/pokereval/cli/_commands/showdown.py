"""`pokereval showdown`."""

from typing import Annotated

import typer

import pokereval as pe
from pokereval._equity.layouts import layout_of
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
    as_json: options.Json = False,
) -> None:
    """Say who wins, and what decided it.

    Example: pokereval showdown AhKh QsQd --board 2h7h9cJh3s
    """
    rules = ranking.applied_to(layout_of(game).ranking)
    result = pe.showdown(hands, board, game, rules)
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
