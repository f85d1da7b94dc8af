"""A set of Omaha hands, and the plain functions by which equity reads one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from textwrap import shorten
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import CARDS, Card, Cards
from pokereval._checks.arguments import flag, wrong_type
from pokereval._checks.errors import counted
from pokereval._pickling import Recipe, recipe
from pokereval._ranges.omaha import grid
from pokereval._ranges.omaha.contents import Contents, combine
from pokereval._ranges.omaha.lists import hand_size, mask_of, read_list
from pokereval._ranges.omaha.terms import has_percentage, words_for

_HANDS_AT_ONCE = 4096
_LONGEST_READING = 600


class OmahaRange:
    """A set of Omaha hands, in ProPokerTools' generic syntax. `len` counts them.

    `cards` is the size of a hand: 4, 5 or 6. `|`, `&` and `-` make new ranges. Text that people
    mean in two ways, such as "AAxx", is refused with a spelling for each.

    A percentage, such as "15%", is for four cards. It goes by equity against a random hand in Omaha
    high, or with `hi_lo=True` in hi-lo.

    >>> import pokereval as pe
    >>> aces = pe.OmahaRange("AA:xxyy")
    >>> len(aces), "As Ah Ks 2h" in aces
    (864, True)
    >>> aces | pe.OmahaRange("KK")
    OmahaRange('AA:xxyy,KK')
    """

    __module__ = "pokereval"
    __slots__ = ("_contents",)

    def __init__(self, text: str = "", cards: int = 4, *, hi_lo: bool = False) -> None:
        if not isinstance(text, str):
            raise wrong_type("a range", "text", text)
        self._contents = Contents.read(str(text), hand_size(cards), flag("hi_lo", hi_lo), True)

    @classmethod
    def from_hands(
        cls, hands: NDArray[Any] | Iterable[Cards], weights: Any = None, cards: int | None = None
    ) -> OmahaRange:
        """Make a range from a list or an array of hands.

        `weights` has a number from 0 to 1 for each hand, and defaults to 1 for all. `cards` is the
        size of a hand, which only an empty list needs.

        >>> import pokereval as pe
        >>> mixed = pe.OmahaRange.from_hands(["As Ah Ks Kh", "9c 8c 7d 6d"], [1, 0.25])
        >>> mixed.weight("6d 7d 8c 9c")
        0.25
        """
        return cls._holding(Contents.of_list(*read_list(hands, weights, cards)))

    @classmethod
    def _restore(cls, text: str, cards: int, hi_lo: bool) -> OmahaRange:
        return cls._holding(Contents.read(text, cards, hi_lo, False))

    @classmethod
    def _holding(cls, contents: Contents) -> OmahaRange:
        made = cls.__new__(cls)
        made._contents = contents
        return made

    @property
    def cards(self) -> int:
        """How many cards each hand has."""
        return self._contents.cards

    def weight(self, hand: Cards) -> float:
        """The weight of a hand, which is 0 if it is not in the range."""
        return float(self._contents.weights_of(mask_of(hand, self.cards))[0])

    def __len__(self) -> int:
        return self._contents.count

    def __iter__(self) -> Iterator[tuple[Card, ...]]:
        for bits, rows in self._contents.blocks():
            masks = grid.masks_in(bits, self.cards, rows)
            for first in range(0, len(masks), _HANDS_AT_ONCE):
                hands = grid.cards_of(masks[first : first + _HANDS_AT_ONCE], self.cards)
                for hand in hands[:, ::-1].tolist():
                    yield tuple([CARDS[card] for card in hand])

    def __contains__(self, hand: Cards) -> bool:
        return self.weight(hand) > 0

    def __or__(self, other: OmahaRange) -> OmahaRange:
        return self._combined(",", other) if isinstance(other, OmahaRange) else NotImplemented

    def __and__(self, other: OmahaRange) -> OmahaRange:
        return self._combined(":", other) if isinstance(other, OmahaRange) else NotImplemented

    def __sub__(self, other: OmahaRange) -> OmahaRange:
        return self._combined("!", other) if isinstance(other, OmahaRange) else NotImplemented

    def _combined(self, sign: str, other: OmahaRange) -> OmahaRange:
        return self._holding(combine(self._contents, sign, other._contents))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OmahaRange):
            return NotImplemented
        return self is other or self._contents.equals(other._contents)

    def __hash__(self) -> int:
        return hash((self.cards, len(self)))

    def __str__(self) -> str:
        return repr(self) if self._contents.text is None else self._contents.text

    def __repr__(self) -> str:
        if self._contents.text is None:
            kind = "weighted" if is_weighted(self) else "listed"
            return f"<OmahaRange of {counted(len(self), kind + ' hand')} of {self.cards} cards>"
        cards = f", cards={self.cards}" * (self.cards != 4)
        return f"OmahaRange({self._contents.text!r}{cards}{', hi_lo=True' * self._contents.hi_lo})"

    def __reduce__(self) -> Recipe:
        held = self._contents
        if held.text is not None:
            return recipe("OmahaRange", text=held.text, cards=held.cards, hi_lo=held.hi_lo)
        hands = grid.cards_of(held.masks(), held.cards)
        return recipe("OmahaRange.from_hands", hands=hands, weights=held.weights, cards=held.cards)


@lru_cache(maxsize=32)
def read_omaha_range(text: str, cards: int, hi_lo: bool = False) -> OmahaRange:
    """Programs ask about the same few ranges again and again, so the latest are kept."""
    return OmahaRange(text, cards, hi_lo=hi_lo)


def members(hands: OmahaRange) -> NDArray[np.uint8]:
    """Read-only bits, lowest first, by the colex index of a hand: the sum of C(card_i, i + 1)."""
    return hands._contents.members


def listed(hands: OmahaRange) -> tuple[NDArray[np.uint64], NDArray[np.float64] | None]:
    """The 52-bit mask of each hand, in rising order, and the weights unless they are all 1."""
    return hands._contents.masks(), hands._contents.weights


def is_weighted(hands: OmahaRange) -> bool:
    return hands._contents.weights is not None


def uses_percentages(hands: OmahaRange) -> bool:
    """Whether the text relies on an order of hands, which holds only for the usual ranking."""
    return has_percentage(hands._contents.term)


def is_ordered_for_hi_lo(hands: OmahaRange) -> bool:
    return hands._contents.hi_lo


def reading_of(hands: OmahaRange) -> str:
    """What the range was read as, in words, cut short if there are very many."""
    return shorten(
        words_for(hands._contents.term, hands.cards), _LONGEST_READING, placeholder=" ..."
    )
