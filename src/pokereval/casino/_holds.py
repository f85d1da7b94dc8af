"""The cards that a video poker player keeps. As a number, bit n of a hold keeps card n."""

from collections.abc import Sequence
from fractions import Fraction

from pokereval._cards.cards import CARDS, JOKER, Card, Cards, format_cards, parse_cards
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval.casino._reports import Advice
from pokereval.casino._table import Hand


def every_hold(hand: Sequence[Card]) -> list[Hand]:
    """The 32 holds by their numbers, each with its cards in the hand's order."""
    holds: list[Hand] = [()]
    for card in hand:
        holds += [(*hold, card) for hold in holds]
    return holds


def read_hold(hand: Hand, held: Cards) -> int:
    hold = 0
    for card in parse_cards(held):
        try:
            place = hand.index(card if card < JOKER else CARDS[JOKER])
        except ValueError:
            message = f"cannot hold {card}: it is not in the hand {format_cards(hand)}"
            raise PokerError(message) from None
        if hold >> place & 1:
            raise PokerError(f"cannot hold {card} twice")
        hold |= 1 << place
    return hold


def cards_held(hand: Hand, held: Cards) -> Hand:
    """A hold in any form and order, as cards in the hand's order."""
    hold = read_hold(hand, held)
    return tuple(card for place, card in enumerate(hand) if hold >> place & 1)


class HoldAdvice(Advice[Hand]):
    """Advice whose keys are the cards held. They may be looked up in any form and order."""

    def __getitem__(self, held: Cards) -> Fraction:
        cards = parse_cards(held)
        try:
            return self._items[cards_held(max(self._items, key=len), cards)]
        except PokerError as error:  # `in` and `get` need a KeyError
            raise KeyError(str(error)) from None

    def __repr__(self) -> str:
        values = [f"{format_cards(held) or 'nothing'}: {float(self[held]):+.4f}" for held in self]
        return f"<Advice {', '.join(values[:3])}, and {len(values) - 3} more>"

    def __reduce__(self) -> Recipe:
        return recipe("casino.VideoPoker._restore_advice", items=self._items)
