"""Every Pai Gow hand, by pattern: hands of one pattern rank alike however they are set."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._ranking.ranking import Ranking
from pokereval.casino._house_way import house_ways
from pokereval.casino._setting import SettingStrengths, set_every_way


class Patterns(NamedTuple):
    ids: NDArray[np.intp]  # the core's numbers for those that occur
    rows: NDArray[np.uint32]  # by the core's number, the place in `ids`
    counts: NDArray[np.uint32]  # hands in a full deck
    examples: NDArray[np.uint8]
    house: SettingStrengths

    def rows_of(self, hands: NDArray[np.uint8]) -> NDArray[np.uint32]:
        return self.rows[_core.find_patterns(hands)]


@cache
def all_patterns(ranking: Ranking) -> Patterns:
    counts, examples = _core.count_patterns(ranking.deck, None)
    ids = np.flatnonzero(counts)
    rows = np.zeros(len(counts), np.uint32)
    rows[ids] = np.arange(len(ids))
    strengths = set_every_way(examples[ids], ranking)
    house = strengths.chosen(house_ways(examples[ids], strengths, ranking))
    return Patterns(ids, rows, counts[ids], examples[ids], house)


class BankerDistribution:
    """How many of the banker's hands lie below, at and above any front and back."""

    def __init__(self, bankers: SettingStrengths, counts: NDArray[np.uint32]) -> None:
        self._fronts, front_places = np.unique(bankers.fronts, return_inverse=True)
        self._backs, back_places = np.unique(bankers.backs, return_inverse=True)
        grid = np.zeros((len(self._fronts) + 1, len(self._backs) + 1), np.int64)
        np.add.at(grid, (front_places + 1, back_places + 1), counts.astype(np.int64))
        self._weaker = grid.cumsum(axis=0).cumsum(axis=1)

    def against(self, player: SettingStrengths) -> NDArray[np.int64]:
        """[hand, front, back], where the banker's is weaker (0), equal (1) or stronger (2)."""
        fronts, backs = _edges(self._fronts, player.fronts), _edges(self._backs, player.backs)
        return np.diff(np.diff(self._weaker[fronts[:, :, None], backs[:, None, :]], axis=1), axis=2)


def _edges(values: NDArray[np.uint16], strengths: NDArray[np.uint16]) -> NDArray[np.intp]:
    every = np.arange(int(strengths.max()) + 1)
    below, up_to = np.searchsorted(values, every, "left"), np.searchsorted(values, every, "right")
    return np.column_stack([0 * every, below, up_to, 0 * every + len(values)])[strengths]
