"""Every starting hand against every other, before the flop."""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.arguments import Progress, progress_callback, thread_count
from pokereval._ranges.combos import COMBOS, GRID, MEMBERS

# The combos of each starting hand, in the order of the range grid.
HANDS = [MEMBERS[name] for row in GRID for name in row]

_BOARDS = comb(48, 5)
_KEPT: list[NDArray[np.float64]] = []


def preflop_equities(
    *, threads: int | None = None, progress: Progress | None = None
) -> NDArray[np.float64]:
    """Return float64[169, 169]: the exact equity of the row's starting hand against the column's.

    Hands are in the order of the range grid: AA, AKs, AQs and so on to A2s, then AKo, KK, KQs.
    The first call counts every deal, which takes seconds. Each call returns a copy of its own.
    """
    threads, progress = thread_count(threads), progress_callback(progress)
    if not _KEPT:
        wins = _core.preflop_wins(threads, progress).astype(np.float64)
        _KEPT[:] = [0.5 + (wins - wins.T) / (2 * _BOARDS * matchups())]
    elif progress is not None:
        progress(1, 1)
    return _KEPT[0].copy()


@cache
def matchups() -> NDArray[np.float64]:
    """[169, 169]: the ways to deal a combo of each hand, with no card in both."""
    cards = np.array([np.bincount(COMBOS[combos].ravel(), minlength=52) for combos in HANDS])
    sizes = np.array([len(combos) for combos in HANDS], np.float64)
    # A combo shares both of its cards with itself, and so is taken off twice.
    ways: NDArray[np.float64] = np.outer(sizes, sizes) - cards @ cards.T + np.diag(sizes)
    return ways
