from collections import Counter
from itertools import combinations, permutations
from math import comb

import pytest

import pokereval as pe
from pokereval import solver


def test_the_published_counts():
    assert Counter(weight for _, weight in solver.flops()) == {24: 286, 12: 1170, 4: 299}
    assert len(solver.flops("short-deck")) == 573
    assert solver.flops("deuces-wild") == solver.flops()


@pytest.mark.parametrize(
    ("ranking", "renamable"),
    [
        (pe.Ranking("short-deck"), ["cdhs"]),
        (pe.Ranking("short-deck", jokers=2), ["cdhs"]),
        (pe.Ranking("short-deck", wild="Js Jh"), ["cd", "hs"]),
    ],
)
def test_the_renamings_of_each_flop_make_up_the_deck(ranking, renamable):
    tables = [
        str.maketrans("cdhs", "".join(order))
        for order in permutations("cdhs")
        if all(order["cdhs".index(suit)] in group for group in renamable for suit in group)
    ]
    left = Counter(tuple(sorted(map(str, flop))) for flop in combinations(ranking.deck, 3))
    assert left.total() == comb(len(ranking.deck), 3)
    for flop, weight in solver.flops(ranking):
        alike = {tuple(sorted(flop.translate(table).split())) for table in tables}
        assert sum(left.pop(each) for each in alike) == weight
    assert not left


def test_two_decks_are_refused():
    with pytest.raises(pe.PokerError, match="one deck"):
        solver.flops(pe.Ranking(decks=2))
