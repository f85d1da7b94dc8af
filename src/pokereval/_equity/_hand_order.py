"""Orders the two-card hands under any ranking, so that "15%" means that game's best 15%."""

import numpy as np

from pokereval._combos import HOLDEM_ORDER, HandOrder, Tiers
from pokereval._range_reader import read_range
from pokereval._ranges import Range
from pokereval._ranking import Ranking

# Above rounding error, and below what one deal in all of them is worth.
_LEAST_DIFFERENCE = 1e-12

_HOLDEM = Ranking()
_TIERS: dict[Ranking, Tiers] = {}


def _hand_order(ranking: Ranking, threads: int | None) -> HandOrder:
    if ranking == _HOLDEM:
        return HOLDEM_ORDER
    return HandOrder(lambda: _tiers(ranking, threads), ranking._lowest_card)


def range_under(
    ranking: Ranking, text: str, connectors: str | None = None, threads: int | None = None
) -> Range:
    """Read a range whose percentages go by this ranking's deck and order."""
    return Range.from_weights(read_range(text, connectors, _hand_order(ranking, threads)))


def _tiers(ranking: Ranking, threads: int | None) -> Tiers:
    """By exact equity against one random combo. That can take seconds, so it is kept."""
    from pokereval._equity._calculate import equity  # which reads its players through this module

    if ranking not in _TIERS:
        players = [Range("random")] * 2
        equities = equity(players, ranking=ranking, method="exact", threads=threads).by_combo(0)
        in_deck = np.flatnonzero(~np.isnan(equities))
        best_first = in_deck[np.argsort(-equities[in_deck])]
        steps = np.flatnonzero(np.diff(equities[best_first]) < -_LEAST_DIFFERENCE)
        _TIERS[ranking] = [tier.tolist() for tier in np.split(best_first, steps + 1)]
    return _TIERS[ranking]
