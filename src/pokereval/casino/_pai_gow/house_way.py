"""How the house sets its Pai Gow hand, by the Foxwoods way, and all the hands that it may hold."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import ACE, RANKS
from pokereval._ranking.ranking import Ranking
from pokereval._ranking.strengths import RUNS, SUITED, category
from pokereval.casino._pai_gow.setting import FRONTS, SettingStrengths, is_foul, set_every_way

_SEVEN, _TEN, _JACK, _KING = map(RANKS.index, "7TJK")

Front = tuple[int, int]  # ranks, the higher first


def preferred_fronts(ranks: Sequence[int], made_front: Front | None) -> list[Front]:
    """The fronts that the house wants, of which it takes the first that is legal.

    `ranks` run from the highest, with the joker as an ace. `made_front` is the best front that
    leaves a straight, flush or straight flush behind, if any does.
    """
    by_count: list[list[int]] = [[] for _ in range(6)]
    for rank in dict.fromkeys(ranks):
        by_count[ranks.count(rank)].append(rank)
    _, singles, pairs, trips, quads, five_aces = by_count

    def pair_of(rank: int) -> list[Front]:
        return [(rank, rank)]

    if five_aces:
        return pair_of(_KING if pairs == [_KING] else ACE)
    if quads:
        if pairs or trips:
            return pair_of((pairs or trips)[0])
        keeps = quads[0] < _SEVEN or (quads[0] <= _TEN and singles[0] >= _KING)
        return [(singles[0], singles[1])] if keeps else pair_of(quads[0])
    if len(trips) == 2:
        return pair_of(trips[0])
    if trips and pairs:
        return [(rank, rank) for rank in sorted(trips + pairs, reverse=True)]
    if len(pairs) == 3:
        return pair_of(pairs[0])
    if len(pairs) == 2:
        keeps = pairs[0] < _JACK and singles[0] >= (ACE if pairs[0] >= _SEVEN else _KING)
        return [(singles[0], singles[1])] if keeps else pair_of(pairs[1])

    if trips == [ACE]:
        plain = (ACE, singles[0])
    else:
        plain = (singles[0], singles[1]) if pairs or trips else (singles[1], singles[2])
    if made_front is None or (trips and made_front[0] != made_front[1]):
        return [plain]
    high_pair_and_ace = pairs and _TEN <= pairs[0] <= _KING and singles[0] == ACE
    improves = made_front[0] != made_front[1] and plain > made_front
    return [plain if high_pair_and_ace and improves else made_front]


def house_ways(
    hands: NDArray[np.uint8], strengths: SettingStrengths, ranking: Ranking
) -> NDArray[np.intp]:
    """For each hand, the way that has the wanted front and, with it, the strongest back."""
    ranks = np.minimum(hands >> 2, ACE)
    pairs = ranks[:, FRONTS]
    fronts = 16 * pairs.max(axis=2) + pairs.min(axis=2)
    made = np.isin(category(strengths.backs, ranking), RUNS + SUITED)
    best_made = fronts[np.arange(len(hands)), (strengths.fronts * made).argmax(axis=1)]

    # Many hands share their ranks and their best made front, so each such kind is set once.
    kinds = np.column_stack([np.sort(ranks)[:, ::-1], np.where(made.any(axis=1), best_made, 255)])
    distinct, which = np.unique(np.ascontiguousarray(kinds).view(np.uint64), return_inverse=True)
    preferred = np.full((len(distinct), 3), 255, np.uint8)
    for row, (*held, made_front) in enumerate(distinct.view(np.uint8).reshape(-1, 8).tolist()):
        wanted = preferred_fronts(held, None if made_front == 255 else divmod(made_front, 16))
        preferred[row, : len(wanted)] = [16 * high + low for high, low in wanted]

    preference = np.zeros(fronts.shape, np.int32)
    for priority, front in enumerate(preferred[which.ravel()].T[::-1], 1):
        preference[fronts == front[:, None]] = priority << 16
    ways: NDArray[np.intp] = ((preference + strengths.backs) * ~is_foul(*strengths)).argmax(axis=1)
    return ways


class Patterns(NamedTuple):
    """Every hand, by pattern. Hands of one pattern rank alike however they are set."""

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
