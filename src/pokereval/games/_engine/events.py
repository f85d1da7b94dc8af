"""What has happened in a hand, as values and as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from pokereval._pickling import Recipe, recipe
from pokereval.games._engine.card_source import Held

if TYPE_CHECKING:
    from pokereval.games._engine.position import Position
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
    street, a number of cards where they move, and otherwise the chips that moved.
    """

    kind: str
    seat: int | None
    amount: int = 0
    cards: Held = ()

    def __reduce__(self) -> Recipe:
        return recipe("games.Event", **self._asdict())


def events_of(position: Position) -> Iterator[Event]:
    """The public entries of the hand, with the cards that this position knows."""
    dealt = [iter(cards) for cards in position._dealt]
    discards = [iter(rounds) for rounds in position._discards]
    board, live = iter(position._board), list(range(len(dealt)))
    for kind, seat, amount in position._betting.all_entries():
        if kind == "deal":
            for each in live:
                yield Event(kind, each, amount, tuple(islice(dealt[each], amount)))
        elif seat is None:
            yield Event(kind, seat, amount, tuple(islice(board, amount)) if kind == "board" else ())
        elif kind == "draw":
            yield Event(kind, seat, amount, next(discards[seat]))
            if amount:
                yield Event("deal", seat, amount, tuple(islice(dealt[seat], amount)))
        else:
            yield Event(kind, seat, amount, position._shown[seat] if kind == "show" else ())
            if kind == "fold":
                live.remove(seat)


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
