import numpy as np
import pytest

import pokereval as pe
from tests.hands import RANKINGS, deck_of


@pytest.mark.parametrize("ranking", RANKINGS, ids=repr)
def test_a_deck_holds_the_ranking_s_cards(ranking):
    expected = sorted(deck_of(ranking))
    assert sorted(pe.Deck(ranking).deal(len(expected))) == expected
    assert sorted(pe.random_hands(1, len(expected), ranking)[0]) == expected


def test_without_takes_either_joker():
    deck = pe.Deck("joker", without=[53, "As"])
    assert sorted(deck.deal(len(deck))) == list(range(51))
    with pytest.raises(pe.PokerError, match="As appears twice"):
        pe.Deck(without="As As")


def test_dealing_too_many_changes_nothing():
    deck = pe.Deck(seed=7)
    with pytest.raises(pe.PokerError, match="from 0 to 52, not 53"):
        deck.deal(53)
    assert deck.deal(2) + deck.deal(3) == pe.Deck(seed=7).deal(5)


def test_a_seed_deals_the_same_everywhere():
    assert pe.format_cards(pe.Deck(seed=7).deal(5)) == "4s 4d 2c Qd 9d"
    assert pe.format_cards(pe.random_hands(40_000, 5, seed=7)[-1]) == "9d 3s 2d Ks Qc"
    assert (pe.random_hands(9, 7, seed=7) == pe.random_hands(40_000, 7, seed=7)[:9]).all()
    assert (pe.random_hands(9, 7) != pe.random_hands(9, 7)).any()


@pytest.mark.slow
@pytest.mark.parametrize(
    "deal",
    [
        lambda: pe.random_hands(60_000, 7, seed=1)[:, [0, 6]],
        lambda: np.array([pe.Deck(seed=seed).deal(52)[::51] for seed in range(30_000)]),
    ],
)
def test_pairs_of_cards_are_uniform(deal):
    first, second = deal().astype(int).T
    counts = np.bincount(52 * first + second, minlength=52 * 52).reshape(52, 52)
    counts = counts[~np.eye(52, dtype=bool)]
    chi_squared = ((counts - counts.mean()) ** 2).sum() / counts.mean()
    assert abs(chi_squared - 2651) < 4 * (2 * 2651) ** 0.5
