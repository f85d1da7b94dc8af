"""The flops that differ by more than suits, and small sets that stand for them all."""

import json
from importlib.resources import files
from itertools import combinations, permutations

import numpy as np

from pokereval._cards.cards import JOKER, format_cards
from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking, as_ranking, wild_ids

SUBSETS_FILE = "flop-subsets.json"  # which tools/flop_subsets.py writes


def flops(ranking: Ranking | str = "high", *, count: int | None = None) -> list[tuple[str, int]]:
    """Each flop that differs by more than suits, and how many of all the flops it stands for.

    They run from the highest cards down. One stands for the others only against ranges that treat
    all suits alike. A `count` of 25, 50, 100 or 200 gives so many, weighted to stand for them all.

    >>> from pokereval import solver
    >>> flops = solver.flops()
    >>> len(flops), flops[:2]
    (1755, [('As Ah Ad', 4), ('As Ah Ks', 12)])
    >>> sum(weight for _, weight in solver.flops(count=25))
    22100
    """
    ranking = as_ranking(ranking)
    if count is not None:
        return _subset(whole_number("count", count, 1, 10**9), ranking)
    if ranking.decks > 1:
        raise PokerError("the solver needs a ranking with one deck")
    dealt = np.array(list(combinations(map(int, ranking.deck), 3)))
    wild, cards = sorted(wild_ids(ranking) - {JOKER + 1}), np.arange(JOKER + 2)
    shape = (len(cards),) * 3
    highest = np.zeros(len(dealt), np.intp)  # of each flop's renamings, as one number
    for suits in permutations(range(4)):
        renamed = np.where(cards < JOKER, cards - cards % 4 + np.take(suits, cards % 4), JOKER)
        if sorted(renamed[wild]) == wild:
            falling = np.sort(renamed[dealt])[:, ::-1]
            highest = np.maximum(highest, np.ravel_multi_index(tuple(falling.T), shape))
    numbers, weights = np.unique(highest, return_counts=True)
    boards = np.transpose(np.unravel_index(numbers, shape)).tolist()
    return list(zip(map(format_cards, boards), weights.tolist(), strict=True))[::-1]


def _subset(count: int, ranking: Ranking) -> list[tuple[str, int]]:
    if ranking != as_ranking("high"):
        raise PokerError("the small sets of flops are for the plain high ranking")
    subsets = json.loads(files(__package__).joinpath(SUBSETS_FILE).read_bytes())
    if str(count) not in subsets:
        raise PokerError(f"count must be one of {', '.join(subsets)}, not {count}")
    return list(subsets[str(count)].items())
