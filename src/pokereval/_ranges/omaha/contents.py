"""What an Omaha range holds, and how two of them combine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import format_cards
from pokereval._checks.errors import PokerError
from pokereval._ranges.omaha import grid
from pokereval._ranges.omaha.lists import check_can_list
from pokereval._ranges.omaha.matching import blocks_of, holds
from pokereval._ranges.omaha.reader import read_term
from pokereval._ranges.omaha.terms import (
    NOTHING,
    Both,
    Either,
    Hands,
    Percentage,
    Term,
    has_percentage,
)

_MOST_HANDS_WRITTEN = 5000


@dataclass(frozen=True, eq=False)
class Contents:
    """Text and its term, or else listed hands. All that follows from them is found at need."""

    cards: int
    term: Term
    text: str | None = None
    hi_lo: bool = False  # only where there are percentages for it to bear on
    weights: NDArray[np.float64] | None = None  # of listed hands, unless they are all 1

    @classmethod
    def read(cls, text: str, cards: int, hi_lo: bool, strict: bool) -> Contents:
        term = read_term(text, cards, hi_lo, strict)
        return cls(cards, term, text, hi_lo and has_percentage(term))

    @classmethod
    def of_list(cls, cards: int, masks: grid.Masks, weights: NDArray[np.float64]) -> Contents:
        """The masks are distinct and rising."""
        masks, weights = masks[weights > 0], weights[weights > 0]
        check_can_list(len(masks))
        masks.flags.writeable = weights.flags.writeable = False
        return cls(cards, Hands(masks), weights=None if (weights == 1).all() else weights)

    def blocks(self) -> Iterator[tuple[grid.Bits, grid.Rows]]:
        return blocks_of(self.term, self.cards)

    @cached_property
    def count(self) -> int:
        if isinstance(self.term, Hands):
            return len(self.term.masks)
        return sum(int.from_bytes(bits.tobytes()).bit_count() for bits, _ in self.blocks())

    @cached_property
    def members(self) -> NDArray[np.uint8]:
        is_member = np.zeros(comb(52, self.cards), np.bool_)
        for bits, rows in self.blocks():
            is_member[grid.colex_indices_in(bits, self.cards, rows)] = True
        packed = np.packbits(is_member, bitorder="little")
        packed.flags.writeable = False
        return packed

    def masks(self) -> grid.Masks:
        """In rising order. They are not kept, as they may take 160 MB."""
        if isinstance(self.term, Hands):
            return self.term.masks
        masks = np.concatenate([grid.masks_in(b, self.cards, rows) for b, rows in self.blocks()])
        masks.sort()
        return masks

    def weights_of(self, masks: grid.Masks) -> NDArray[np.float64]:
        if not (isinstance(self.term, Hands) and self.count):
            return holds(self.term, self.cards, masks).astype(np.float64)
        nearest = np.searchsorted(self.term.masks, masks).clip(max=self.count - 1)
        weights = 1.0 if self.weights is None else self.weights[nearest]
        return np.where(self.term.masks[nearest] == masks, weights, 0.0)

    def equals(self, other: Contents) -> bool:
        if self.cards != other.cards or self.count != other.count:
            return False
        if self.weights is None and other.weights is None:
            pairs = zip(self.blocks(), other.blocks(), strict=True)
            return all(np.array_equal(mine, theirs) for (mine, _), (theirs, _) in pairs)
        if self.weights is None or other.weights is None:
            return False
        return np.array_equal(self.weights, other.weights_of(self.masks()))


def combine(left: Contents, sign: str, right: Contents) -> Contents:
    """`sign` is one of the syntax's ",", ":" and "!". The result is text wherever that can be."""
    if left.cards != right.cards:
        raise PokerError(f"ranges of {left.cards} cards and of {right.cards} cannot be combined")
    orders = {side.hi_lo for side in (left, right) if has_percentage(side.term)}
    if len(orders) < 2 and (left.text is not None or right.text is not None):
        first = _text(left, () if sign == "," else (Either, Hands))
        bracketed = {",": (), "!": (Either, Hands, Both), ":": (Either, Hands, Both, Percentage)}
        second = _text(right, bracketed[sign])
        if first and second:
            with suppress(PokerError):  # past the limits of text
                return Contents.read(first + sign + second, left.cards, any(orders), False)
    return _combine_as_lists(left, sign, right)


def _text(side: Contents, needs_brackets: tuple[type, ...]) -> str | None:
    if side.term == NOTHING or (side.text is None and not side.count):
        return "0%"
    if side.text is not None:
        text = side.text
    elif side.weights is None and side.count <= _MOST_HANDS_WRITTEN:
        hands = grid.cards_of(side.masks(), side.cards).tolist()
        text = ",".join(format_cards(hand[::-1]).replace(" ", "") for hand in hands)
    else:
        return None
    return f"({text})" if isinstance(side.term, needs_brackets) else text


def _combine_as_lists(left: Contents, sign: str, right: Contents) -> Contents:
    smaller = min(left, right, key=lambda side: side.count)
    sources = {",": (left, right), ":": (smaller,), "!": (left,)}[sign]
    for side in sources:
        check_can_list(side.count)
    masks = np.unique(np.concatenate([side.masks() for side in sources]))
    first, second = left.weights_of(masks), right.weights_of(masks)
    if sign == "!":
        # What rounding leaves of 0.8 - 0.1 - 0.7 is not a hand.
        weights = np.where(first - second > 1e-12 * first, first - second, 0)
    else:
        weights = np.maximum(first, second) if sign == "," else np.minimum(first, second)
    return Contents.of_list(left.cards, masks, weights)
