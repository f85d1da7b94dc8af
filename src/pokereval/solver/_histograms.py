"""Equity distributions, for card abstraction."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Cards, parse_cards
from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval._ranges.combos import PAIRS
from pokereval._ranking.ranking import as_ranking, deck_without
from pokereval.solver._showdown import Showdown

_MOST_BINS = 10_000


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
