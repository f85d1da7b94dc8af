"""The 169 starting hands, in the order of the range grid, and what is counted once for them."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.arguments import Progress
from pokereval._ranges.combos import GRID, MEMBERS, PAIRS
from pokereval._ranking.ranking import Ranking, capsule_of

NAMES = [name for row in GRID for name in row]
LANES = 176  # the core pads a row of starting hands to whole vectors

_CELLS = {combo: cell for cell, name in enumerate(NAMES) for combo in MEMBERS[name]}
CELL_OF = np.array([_CELLS[combo] for combo in range(len(PAIRS))])
_ONE_OF_EACH = [MEMBERS[name][0] for name in NAMES]


def by_hand(by_combo: NDArray[Any]) -> NDArray[Any]:
    """A row of the core's, from one in which the combos of a hand are alike."""
    found = np.zeros((*by_combo.shape[:-1], LANES), by_combo.dtype)
    found[..., : len(NAMES)] = by_combo[..., _ONE_OF_EACH]
    return found


def wins_of(ranking: Ranking, threads: int, progress: Progress | None = None) -> NDArray[np.uint32]:
    """[one hand, another]: the deals that the first wins. The first call takes seconds."""
    if "wins" not in (kept := kept_for(ranking)):
        kept["wins"] = _core.preflop_wins(capsule_of(ranking), threads, progress)
    elif progress is not None:
        progress(1, 1)
    wins: NDArray[np.uint32] = kept["wins"]
    return wins


def buckets_of(ranking: Ranking, threads: int) -> _core.Buckets:
    if "buckets" not in (kept := kept_for(ranking)):
        kept["buckets"] = _core.Buckets(capsule_of(ranking), threads)
    buckets: _core.Buckets = kept["buckets"]
    return buckets


@lru_cache(maxsize=4)
def kept_for(ranking: Ranking) -> dict[str, Any]:
    return {}
