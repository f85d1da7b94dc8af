"""What has happened in a hand, as values and as text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pokereval._pickling import Recipe, recipe
from pokereval.games._engine.card_source import Held
from pokereval.games._rules.rules import Rules

_PHRASES = {
    "ante": "antes {amount}",
    "blind": "posts {amount}",
    "deal": "gets {cards}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {amount}",
    "bring-in": "brings in for {amount}",
    "bet": "bets {amount}",
    "raise": "raises to {amount}",
    "draw": "discards {cards}",
    "return": "takes back {amount}",
    "show": "shows {cards}",
    "muck": "mucks",
    "win": "wins {amount}",
}


class Event(NamedTuple):
    """One step of a hand. A card that may not be seen is None.

    `kind` is street, ante, blind, deal, board, fold, check, call, bring-in, bet, raise, draw,
    reshuffle, return, show, muck or win. `amount` is the total for a bet or raise, the index for a
    street, a number of cards where they move, and otherwise the chips that moved. `seat` is None
    for a street, the board and a reshuffle. `cards` are those dealt, discarded or shown.
    """

    kind: str
    seat: int | None
    amount: int = 0
    cards: Held = ()

    def __reduce__(self) -> Recipe:
        return recipe("games.Event", **self._asdict())


def write_cards(cards: Held) -> str:
    return " ".join("??" if card is None else str(card) for card in cards)


def describe(event: Event, rules: Rules, names: Sequence[str]) -> str:
    if event.kind == "street":
        return f"-- {rules.streets[event.amount].name} --"
    if event.kind == "reshuffle":
        return "The discards are reshuffled"
    if event.seat is None:
        return f"The board gets {write_cards(event.cards)}"
    phrase = "stands pat" if event.kind == "draw" and not event.cards else _PHRASES[event.kind]
    return (
        f"{names[event.seat]} {phrase.format(amount=event.amount, cards=write_cards(event.cards))}"
    )
