"""A node's chart, with the words that say where it is and what a reader should beware of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pokereval._cards.cards import format_cards
from pokereval.solver._reports.chart import Chart, read_actions, read_cells
from pokereval.solver._reports.holding import Holding
from pokereval.solver._spots.either import AnyGame
from pokereval.solver._spots.preflop import Preflop, is_push_or_fold

if TYPE_CHECKING:
    from pokereval.solver._solution.node import Node

_RARE = 1e-3


def chart_at(node: Node, game: AnyGame | None, holding: Holding, show: str) -> Chart:
    """Of a player's whole range, or of a part of it."""
    line = ", ".join(filter(None, [getattr(game, "after", ""), node.path]))
    place = f"After {line}" if line else "The first decision"
    what = f"'s {show}" if show != "strategy" else " to act" if holding.actions else "'s range"
    facts = f"{place}. Pot {node.pot:,}, with {holding.reach.sum():,.4g} combos here."
    return Chart(
        f"{holding.position}{what} {street_of(node)}",
        " ".join([facts, *notes_on(node, game)]),
        show,
        read_actions(holding.frequencies()),
        read_cells(holding, show, node.board),
    )


def notes_on(node: Node, game: AnyGame | None) -> list[str]:
    # Or a chart that folds strong hands would pass for the solver's choice.
    lacks_call = "fold" in node.actions and "call" not in node.actions
    if isinstance(game, Preflop):
        lacks_call = lacks_call and "raise" in node.path
        if is_push_or_fold(game):
            lacks_call = len(node.actions) == 1  # going all-in is the call
    rarity = rarity_of(node)
    return [f"It is {rarity}."] * bool(rarity) + ["The tree has no call."] * lacks_call


def street_of(node: Node) -> str:
    return f"on {format_cards(node.board)}" if node.board else "before the flop"


def rarity_of(node: Node) -> str:
    if node.chance >= _RARE:
        return ""
    if node.chance < 1e-12:
        return "all but never reached" if node.chance else "never reached"
    return f"reached once in {float(f'{1 / node.chance:.2g}'):,.0f} hands"
