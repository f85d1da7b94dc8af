"""A weighted set of two-card hands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import CARDS, Card, Cards, format_cards
from pokereval._checks.arguments import real_number, whole_number, wrong_type
from pokereval._checks.arrays import is_array, real_array, weight_array
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval._ranges.combos import (
    HOLDEM_ORDER,
    HOLDEM_TIERS,
    PAIRS,
    HandOrder,
    Tiers,
    combo_index,
)
from pokereval._ranges.holdem.reader import read_range
from pokereval._ranges.holdem.writer import grid_html, grid_text, write_for_solvers, write_range


class Range:
    """A weight from 0 to 1 for each of the 1,326 two-card combos. `len` counts those above 0.

    `text` is such as "QQ+, A5s-A2s, AQo:50%" or "15%". For each combo, `|` takes the larger of two
    weights, `&` the smaller, and `-` the difference. `str` gives text that reads back the same.

    Tools disagree on "T9s+", so it needs `connectors="fixed"` (T9s alone) or `"climb"` (up to AKs).
    A percentage goes by hold'em's order, so other games refuse the range. Give them the text.

    >>> import pokereval as pe
    >>> pe.Range("QQ+, A5s-A2s") | pe.Range("AQo:50%")
    Range('QQ+,A5s-A2s,AQo:0.5')
    """

    __module__ = "pokereval"
    __slots__ = ("_bytes", "_is_holdems")

    def __init__(self, text: str = "", connectors: str | None = None) -> None:
        if not isinstance(text, str):
            raise wrong_type("a range", "text", text)
        self._is_holdems = False  # whether hold'em's order of hands went into it

        def tiers() -> Tiers:
            self._is_holdems = True
            return HOLDEM_TIERS

        self._bytes = np.array(read_range(text, connectors, HandOrder(tiers))).tobytes()

    @classmethod
    def from_weights(cls, weights: Any) -> Range:
        """Make a range from 1,326 weights, in the order of `COMBOS`.

        NaN, which other calls give for a combo that is not held, counts as 0.
        """
        weights = real_array("weights", weights)
        weights = np.where(np.isnan(weights), 0, weights)
        array = weight_array(weights, len(PAIRS), lambda at: f"{at} ({format_cards(PAIRS[at])})")
        made = cls.__new__(cls)
        made._bytes, made._is_holdems = array.tobytes(), False
        return made

    @staticmethod
    def _of(weights: Any, is_holdems: bool) -> Range:
        made = Range.from_weights(weights)
        made._is_holdems = is_holdems
        return made

    @staticmethod
    def _restore_holdems(text: str) -> Range:
        return Range._of(Range(text).weights, True)

    def _joined(self, other: Range, weights: NDArray[np.float64]) -> Range:
        return self._of(weights, self._is_holdems or other._is_holdems)

    @classmethod
    def top(cls, fraction: float) -> Range:
        """Hold'em's best `fraction` of combos, from 0 to 1, by equity against a random hand.

        The cut falls at the nearest starting hand.

        >>> import pokereval as pe
        >>> pe.Range.top(0.02)
        Range('JJ+')
        """
        weights = np.zeros(len(PAIRS))
        weights[HOLDEM_ORDER.between(0, real_number("the fraction", fraction, 0, 1))] = 1
        return cls._of(weights, 0 < fraction < 1)

    @property
    def weights(self) -> NDArray[np.float64]:
        """The 1,326 weights, in the order of `COMBOS`. The array is read-only."""
        return np.frombuffer(self._bytes, np.float64)

    def weight(self, hand: Cards) -> float:
        """The weight of two cards, which is 0 if they are not in the range.

        >>> import pokereval as pe
        >>> pe.Range("QQ+, AKo:0.5").weight("Ah Kd")
        0.5
        """
        return float(self.weights[combo_index(hand)])

    def text(self, digits: int | None = 2) -> str:
        """The range as PioSOLVER writes one, with weights rounded to so many decimal places.

        A hand whose weight rounds to 0 is left out. With `digits=None`, nothing is rounded.

        >>> import pokereval as pe
        >>> pe.Range("QQ+, AK, AhQh:0.666, 72o:0.001").text()
        'AA,AK,AhQh:0.67,KK,QQ'
        """
        weights = self.weights.tolist()
        if digits is not None:
            digits = whole_number("digits", digits, 0, 30)
            weights = [round(weight, digits) for weight in weights]
        return write_for_solvers(weights)

    def grid(self) -> str:
        """The 13 by 13 grid as text, with suited hands above the pairs.

        A star marks a hand that is only partly in the range.
        """
        return grid_text(self.weights.tolist())

    def __len__(self) -> int:
        return int(np.count_nonzero(self.weights))

    def __iter__(self) -> Iterator[tuple[Card, Card]]:
        pairs = (PAIRS[index] for index in np.flatnonzero(self.weights))
        return ((CARDS[high], CARDS[low]) for low, high in pairs)

    def __contains__(self, cards: Cards) -> bool:
        return self.weight(cards) > 0

    def __or__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return self._joined(other, np.maximum(self.weights, other.weights))

    def __and__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return self._joined(other, np.minimum(self.weights, other.weights))

    def __sub__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        left = self.weights - other.weights
        # What rounding leaves of 0.8 - 0.1 - 0.7 is not a combo.
        return self._joined(other, np.where(left > 1e-12 * self.weights, left, 0))

    def __eq__(self, other: object) -> bool:
        return self._bytes == other._bytes if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __str__(self) -> str:
        return write_range(self.weights.tolist())

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"

    def _repr_html_(self) -> str:
        return grid_html(self.weights.tolist())

    def __reduce__(self) -> Recipe:
        return recipe("Range._restore_holdems" if self._is_holdems else "Range", text=str(self))


def in_another_game(hands: Range) -> Range:
    """The range, for a game whose best hands are not hold'em's."""
    if hands._is_holdems:
        raise PokerError(
            "this Range was made from a percentage of hold'em's best hands, and this game has "
            'another order: give text such as "15%" for its own best, or str() of the range for '
            "these very hands"
        )
    return hands


def range_if_weights(given: Any) -> Any:
    """An array over combos stands for a range. Integers are left alone, as they may be cards."""
    if (
        is_array(given)
        and np.shape(given) == (len(PAIRS),)
        and np.asarray(given).dtype.kind in "fb"
    ):
        return Range.from_weights(given)
    return given
