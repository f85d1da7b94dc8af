from collections import Counter
from fractions import Fraction

import pytest

import pokereval as pe
from pokereval import _core, casino

GAME = casino.LetItRide()


@pytest.mark.parametrize(
    ("player", "board", "ride", "net"),
    [
        ("9c 9d Ah", "Ks Qc", (True, True), -30),
        ("2c 4d 7h", "Ts Tc", (False, False), 10),
        ("3c 3d 2h", "2s Kc", (False, True), 40),
        ("As Ks Qs", "Js Ts", (True, False), 20_000),
    ],
)
def test_settle(player, board, ride, net):
    assert GAME.settle(player, board, bet=10, ride=ride) == net


def test_the_lowest_paying_pair_is_an_option():
    assert casino.LetItRide(min_pair="9").settle("9c 9d 2h", "3s 4c") == 30
    assert casino.LetItRide(min_pair="10") == GAME


def test_best_play_gives_the_published_edge():
    found = GAME.analyze()
    assert (found.deals, found.house_edge) == (51_979_200, Fraction(1_822_224, 51_979_200))


def hands_by_value(size):
    signs = Counter()
    for hand, copies in zip(*_core.suit_classes(size), strict=True):
        value = GAME.advise(hand)["ride"]
        signs[(value > 0) - (value < 0)] += int(copies)
    return signs


@pytest.mark.slow
def test_advice_gives_the_published_counts():
    first, second = hands_by_value(3), hands_by_value(4)
    assert (first[1], first.total()) == (1608, 22_100)
    assert (second[0], second.total()) == (2268, 270_725)


def test_advice_allows_for_cards_seen():
    assert GAME.advise("2h 5h 7h 9h")["ride"] == Fraction(9 * 8 - 39, 48)
    assert GAME.advise("2h 5h 7h 9h", seen="Ah Kh Qh Jh Th").best == "take-back"


@pytest.mark.slow
def test_a_user_s_strategy():
    counts = pe.census(5)
    counts[pe.Category.PAIR] = counts[pe.Category.PAIR] * 5 // 13
    wins = sum(counts[hand] * (odds + 1) for hand, odds in GAME.paytable.items())
    edge_of_one_bet = 1 - Fraction(wins, 2_598_960)
    assert GAME.analyze(lambda cards: True).house_edge == 3 * edge_of_one_bet
    assert GAME.analyze(lambda cards: len(cards) == 4).house_edge == 2 * edge_of_one_bet


@pytest.mark.slow
def test_bad_input():
    with pytest.raises(pe.PokerError, match="3 or 4 cards"):
        GAME.advise("As Ks")
    with pytest.raises(pe.PokerError, match="a choice for the first bet"):
        GAME.settle("As Ks Qs", "2c 3c", ride=[True])
    with pytest.raises(pe.PokerError, match="min_pair"):
        casino.LetItRide(min_pair="1")
    with pytest.raises(TypeError):
        GAME.analyze(lambda cards: None)


@pytest.mark.slow
@pytest.mark.parametrize("ace", ["Ac", "As"])
def test_a_user_s_strategy_may_prefer_a_suit(ace):
    card = pe.Card(ace)
    edge = pe.casino.LetItRide().analyze(lambda cards: card in cards).house_edge
    assert f"{float(edge):.4%}" == "39.9840%"
