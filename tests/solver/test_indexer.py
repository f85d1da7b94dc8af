import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval.solver import Indexer
from tests.hands import every_hand

HOLDEM = Indexer([2, 3, 1, 1])


def test_waugh_s_published_counts():
    assert list(map(HOLDEM.size, range(4))) == [169, 1_286_792, 55_190_538, 2_428_287_420]
    assert (Indexer([2, 4]).size(1), Indexer([2, 5]).size(1)) == (13_960_050, 123_156_254)
    assert [Indexer([size]).size(0) for size in (3, 4, 5)] == [1755, 16_432, 134_459]


def test_the_index_is_dense_and_has_an_inverse():
    every = np.arange(HOLDEM.size(1))
    assert (HOLDEM.index(HOLDEM.unindex(1, every)) == every).all()
    assert len(np.unique(Indexer([4]).index(every_hand(4, pe.Ranking())))) == 16_432


@pytest.mark.slow
@given(
    st.lists(st.integers(1, 3), min_size=1, max_size=4) | st.sampled_from([[26], [1] * 8, [51, 1]]),
    st.permutations(range(4)),
)
def test_only_renaming_suits_and_order_within_a_round_are_ignored(rounds, suits):
    indexer, cuts = Indexer(rounds), np.cumsum(rounds)[:-1]
    hands = pe.random_hands(50, sum(rounds), seed=len(rounds))
    renamed = hands // 4 * 4 + np.array(suits)[hands % 4]
    reordered = np.hstack([part[:, ::-1] for part in np.split(renamed, cuts, axis=1)])
    indices = indexer.index(hands)
    assert (indexer.index(reordered) == indices).all()

    def by_suit(hand):
        parts = np.split(hand, cuts)
        return sorted([sorted(part[part % 4 == suit] // 4) for part in parts] for suit in range(4))

    assert list(map(by_suit, indexer.unindex(len(rounds) - 1, indices))) == list(
        map(by_suit, hands)
    )


def test_indices_never_change():
    indices = HOLDEM.index(pe.random_hands(10_000, 7, seed=1))
    assert hashlib.sha256(indices.astype("<i8")).hexdigest()[:16] == "745dbc91b5d79006"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HOLDEM.index("As Ks Qs"), r"one of \[2, 5, 6, 7\]"),
        (lambda: HOLDEM.index(np.array([[0, 1], [5, 5]])), "row 1: 3d appears twice"),
        (lambda: HOLDEM.index([[0, 307]]), "307"),
        (lambda: HOLDEM.index("As Jk"), "joker"),
        (lambda: HOLDEM.unindex(0, [3, 169]), "at 1 must be from 0 to 168"),
        (lambda: HOLDEM.unindex(0, -1), "from 0 to 168"),
        (lambda: HOLDEM.size(4), "from 0 to 3"),
        (lambda: Indexer([]), "1 to 52"),
        (lambda: Indexer([5, 5, 5]), "limit"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(pe.PokerError, match=message):
        call()
