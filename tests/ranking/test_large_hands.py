"""The best five of eight to ten cards, and badugi in batches."""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from tests import oracle
from tests.hands import OTHER_KINDS, RANKINGS, deck_of, every_hand, lively_hands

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


@cache
def every_pattern_of_ranks(size):
    """With up to two jokers. The suits take turns, so that natural cards make no flush."""
    ranks = np.array(list(combinations_with_replacement(range(14), size)), np.uint8)
    ranks = ranks[(ranks[:, 4:] != ranks[:, :-4]).all(axis=1) & (ranks[:, -3] != 13)]
    return np.minimum(4 * ranks + np.arange(size, dtype=np.uint8) % 4, 52)


@pytest.mark.slow
@pytest.mark.parametrize(
    "ranking",
    [
        pe.Ranking(),
        pe.Ranking(jokers=2, wild="2", wheel="second"),
        pe.Ranking(jokers=2, bug=True),
        pe.Ranking("short-deck", jokers=1, bug=True),
        *(pe.Ranking(kind, jokers=1) for kind in OTHER_KINDS if kind != "badugi"),
    ],
    ids=repr,
)
@pytest.mark.parametrize("size", [7, 8, 9, 10])
def test_every_pattern_of_ranks_is_worth_the_best_with_one_card_fewer(kernel, ranking, size):
    hands = every_pattern_of_ranks(size)
    hands = hands[(hands[:, 0] >= deck_of(ranking)[0]) & (hands[:, -1 - ranking.jokers] != 52)]
    smaller = [pe.evaluate_many(np.delete(hands, place, 1), ranking) for place in range(size)]
    expected = np.max(smaller, axis=0)
    shuffled = np.random.default_rng(1).permuted(hands, axis=1)
    assert np.array_equal(pe.evaluate_many(shuffled, ranking), expected)
    assert [pe.evaluate(hand, ranking) for hand in shuffled.tolist()] == expected.tolist()


@pytest.mark.slow
@seed(1)
@settings(max_examples=150, deadline=None)
@given(st.sampled_from(RANKINGS), st.integers(1, 10), st.integers(0, 2**32), st.data())
def test_any_hand_and_padded_board_against_the_oracle(ranking, size, deal, data):
    held = data.draw(st.integers(1, size))
    cards = lively_hands(35, size, ranking, deal)[::5]
    to_come = np.random.default_rng(deal).random(cards.shape) < data.draw(st.floats(0, 0.5))
    cards[:, held:][to_come[:, held:]] = pe.NO_CARD
    hands = [row[row != pe.NO_CARD].tolist() for row in cards]
    expected = [pe.evaluate(hand, ranking) for hand in hands]
    values = [oracle.value(hand, ranking) for hand in hands]
    for (one, its_value), (other, value) in combinations(zip(expected, values, strict=True), 2):
        assert (one < other, one == other) == (its_value < value, its_value == value)
    before = pe.kernel()
    try:
        for kernel in pe.kernels():
            pe.set_kernel(kernel)
            found = pe.evaluate_many(cards[:, :held], ranking, boards=cards[:, held:])
            assert found.tolist() == expected
    finally:
        pe.set_kernel(before)


@pytest.mark.parametrize("ranking", ["high", "deuces-wild", "badugi"])
@pytest.mark.parametrize("size", [3, 7, 10])
def test_padding_does_not_excuse_a_hand_that_lacks_a_card(kernel, ranking, size):
    cards = pe.random_hands(700, size, seed=1)
    cards[::2, -1] = cards[601, 0] = pe.NO_CARD
    with pytest.raises(pe.PokerError, match="row 601: "):
        pe.evaluate_many(cards[:, :2], ranking, boards=cards[:, 2:])
    cards[601] = pe.NO_CARD
    with pytest.raises(pe.PokerError, match="row 601: "):
        pe.evaluate_many(cards[:, :0], ranking, boards=cards)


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
