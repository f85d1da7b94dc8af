"""The best five of eight to ten cards, and badugi in batches."""

from itertools import combinations

import numpy as np
import pytest

import pokereval as pe
from pokereval import games
from tests import oracle
from tests.hands import RANKINGS, every_hand, lively_hands

BADUGIS = [ranking for ranking in RANKINGS if ranking.kind == "badugi"]


@pytest.mark.slow
@pytest.mark.parametrize("ranking", RANKINGS, ids=repr)
@pytest.mark.parametrize("size", [8, 9, 10])
def test_a_hand_is_worth_its_best_five(kernel, ranking, size):
    hands = np.vstack([lively_hands(300, size, ranking), pe.random_hands(300, size, ranking, 1)])
    fives = hands[:, list(combinations(range(size), 5))].reshape(-1, 5)
    expected = pe.evaluate_many(fives, ranking).reshape(len(hands), -1).max(axis=1).tolist()
    assert pe.evaluate_many(hands, ranking).tolist() == expected
    assert [pe.evaluate(hand, ranking) for hand in hands.tolist()] == expected


@pytest.mark.parametrize("ranking", RANKINGS, ids=repr)
def test_ten_cards_against_the_oracle_and_explained(ranking):
    hands = lively_hands(60, 10, ranking)[::5]
    best = [pe.best_hand(hand, ranking) for hand in hands]
    values = [oracle.value(hand, ranking) for hand in hands]
    oracle.assert_same_order([each.strength for each in best], values)
    for hand, each in zip(hands.tolist(), best, strict=True):
        assert set(each.cards) <= set(hand)
        assert not each.cards or pe.evaluate(each.cards, ranking) == each.strength


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("Ah Kh 9h 5h 2h As Ad Kd", "Full house, aces over kings"),
        ("Ah Kh 9h 5h 2h 2s 2d 2c", "Four of a kind, twos"),
        ("Kh Qh 9h 5h 2h As 8s 6s 4s 3s", "Flush, ace high"),
    ],
)
def test_a_flush_may_be_beaten_by_other_cards_of_the_hand(cards, name):
    assert str(pe.best_hand(cards)) == name


@pytest.mark.parametrize("ranking", ["high", "joker", "deuce-to-seven", "badugi"])
def test_a_bad_card_is_found_in_any_place(kernel, ranking):
    for first, second in combinations(range(10), 2):
        hands = pe.random_hands(150, 10, seed=1)
        for card in (hands[140, first], 54, pe.NO_CARD):
            hands[140, second] = card
            with pytest.raises(pe.PokerError, match="row 140: "):
                pe.evaluate_many(hands, ranking)


@pytest.mark.slow
@pytest.mark.parametrize("ranking", [*BADUGIS, pe.Ranking("badugi", wild="2 K")], ids=repr)
def test_badugi_batches_agree_with_one_call(kernel, ranking):
    for hands in (every_hand(4, ranking), *(lively_hands(500, n, ranking) for n in range(1, 8))):
        expected = [pe.evaluate(hand, ranking) for hand in hands.tolist()]
        assert pe.evaluate_many(hands, ranking).tolist() == expected


def test_a_game_may_deal_ten_cards():
    rules = games.Rules("ten", [games.Street("a", 1, down=5), games.Street("b", 1, board=5)])
    hands, board = ["Ah Kh 9h 5h 2h", "3c 3d 4c 4d 8s"], "3s 4s 4h Jc Qd"
    state = rules.deal([100, 100], seed=1, hands=hands, board=board)
    while not state.done:
        state.apply(games.CALL)
    assert [seat for seat, _ in state.pots[0].won] == [1]
