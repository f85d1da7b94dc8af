"""Every combo against a range: its value at a showdown, and how its equity is spread."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval import _core
from pokereval._cards.cards import Cards, format_cards, parse_cards
from pokereval._checks.arguments import whole_number
from pokereval._checks.arrays import real_array
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval._ranges.combos import PAIRS
from pokereval._ranking.ranking import Ranking, as_ranking, capsule_of, check_in_deck, deck_without

_MOST_BINS = 10_000


class Showdown:
    """Each combo's value against a range on a five-card board, allowing for card removal.

    A reach is a weight for each combo that the opponent may hold, with the shape [..., 1326]. The
    result has the same shape. It is float32 if the reach is, and otherwise float64. Combos that the
    board blocks count for nothing, and their values are 0. A reach of NaN is 0.

    >>> import pokereval as pe
    >>> from pokereval import solver
    >>> showdown = solver.Showdown("2c 7d 9h 3s 4d")
    >>> float(showdown.values(pe.Range("KK").weights)[-1])  # the last combo is Ah As
    6.0
    """

    def __init__(self, board: Cards, ranking: Ranking | str = "high") -> None:
        self._board, self._ranking = parse_cards(board), as_ranking(ranking)
        if len(self._board) != 5:
            raise PokerError(f"a showdown needs a board of 5 cards, not {len(self._board)}")
        if self._ranking.decks > 1:
            raise PokerError("a solver's combos come from one deck")
        check_in_deck(self._board, self._ranking)
        self._native = _core.Showdown(capsule_of(self._ranking), self._board)

    def values(self, reach: ArrayLike) -> NDArray[Any]:
        """For each combo, the reach that it beats less the reach that beats it."""
        found = self._native.values(reach, False) if type(reach) is np.ndarray else None
        return self._after_converting(reach, False) if found is None else found

    def fold_values(self, reach: ArrayLike) -> NDArray[Any]:
        """For each combo, the reach that it does not block."""
        found = self._native.values(reach, True) if type(reach) is np.ndarray else None
        return self._after_converting(reach, True) if found is None else found

    def __repr__(self) -> str:
        return f"Showdown({format_cards(self._board)!r}, {self._ranking!r})"

    def __reduce__(self) -> Recipe:
        return recipe("solver.Showdown", board=format_cards(self._board), ranking=self._ranking)

    def _after_converting(self, reach: ArrayLike, folding: bool) -> NDArray[Any]:
        array = real_array("reach", reach)
        if array.shape[-1:] != (len(PAIRS),):
            raise PokerError(f"reach must have the shape [..., 1326], not {list(array.shape)}")
        single = array.dtype.kind == "f" and array.dtype.itemsize <= 4
        array = np.where(np.isnan(array), 0, array)
        array = np.require(array, np.float32 if single else np.float64, ["C", "A"])
        if (found := self._native.values(array, folding)) is not None:
            return found
        place = np.unravel_index(np.abs(array).argmax(), array.shape)
        raise PokerError(f"reach{list(map(int, place))} is {array[place]}, which cannot be summed")


def equity_histograms(board: Cards, bins: int = 50) -> NDArray[np.float32]:
    """For each combo, how its river equity against a random hand is spread over the run-outs.

    Returns float32[1326, bins]. Bin k holds equities from k / bins, and the last also holds 1. A
    row sums to 1, or is 0 where the board blocks the combo.

    >>> from pokereval import solver
    >>> solver.equity_histograms("2h 7h Jc Jd", bins=20).shape
    (1326, 20)
    """
    shared, bins = parse_cards(board), whole_number("bins", bins, 1, _MOST_BINS)
    if not 3 <= len(shared) <= 5:
        raise PokerError(f"the board must have 3 to 5 cards, not {len(shared)}")
    counts, everyone = np.zeros((len(PAIRS), bins), np.int32), np.ones(len(PAIRS))
    for rest in combinations(deck_without(shared, as_ranking("high")), 5 - len(shared)):
        showdown = Showdown([*shared, *rest])
        rivals, margins = showdown.fold_values(everyone), showdown.values(everyone)
        live = np.flatnonzero(rivals)
        # These are whole numbers, so an equity on the edge of a bin is placed exactly.
        places = (rivals + margins)[live] * bins // (2 * rivals[live])
        counts[live, np.minimum(places.astype(np.intp), bins - 1)] += 1
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1), np.float32)
