import math
from fractions import Fraction
from itertools import combinations

import pytest

import pokereval as pe
from pokereval import casino
from pokereval.casino import Setting
from pokereval.casino._pai_gow.house_way import all_patterns
from tests.hands import lively_hands

GAME, SECOND = casino.PaiGow(), casino.PaiGow(wheel="second")


@pytest.mark.parametrize(
    ("player", "banker", "net"),
    [
        (("Ah Qd", "Kc Kd 8h 4s 2c"), ("As Jd", "9c 9d 7h 4c 2d"), 95),
        (("Ah Qd", "Kc Kd 8h 4s 2c"), ("As Qc", "9c 9d 7h 4c 2d"), 0),
        (("Ah Qd", "9c 9d 7h 4c 2d"), ("As Qc", "Kc Kd 8h 4s 2c"), -100),
        (("Jk Qd", "9c 9d 7h 4c 2d"), ("As Qc", "9h 9s 7c 4d 2c"), -100),
        (("3c 2c", "Ac Ad Ah As Jk"), ("3d 2d", "9h Kh Qh Jh Th"), 0),
    ],
)
def test_settle(player, banker, net):
    assert GAME.settle(Setting(*player), Setting(*banker), bet=100) == net


def test_commission_is_exact_and_the_wheel_has_two_places():
    wheel, king_high = Setting("Kc Qc", "As 2d 3c 4h 5s"), Setting("3d 2c", "9s Td Jc Qh Ks")
    assert (GAME.settle(wheel, king_high, 7), SECOND.settle(wheel, king_high, 7)) == (
        0,
        Fraction("6.65"),
    )
    assert casino.PaiGow(commission=0.05) == casino.PaiGow(commission="5%") == GAME


def test_fouls():
    with pytest.raises(pe.PokerError, match=r"foul: the back \(pair of fives\)"):
        Setting("Jc Jd", "5c 5d 9h 7s 2c")
    assert Setting("Ac Kd", "As Kh 7c 4d 2s").front == (48, 45)
    assert Setting("4c 4d", "4h 4s 7c 3d 2s").front == (9, 8)


@pytest.mark.parametrize(
    ("cards", "front"),
    [
        ("Ac Qd 9h 7s 5c 3d 2h", "Q9"),
        ("8c 8d Ah Js 5c 3d 2h", "AJ"),
        ("Jc Jd 4h 4s Ac 9d 2h", "44"),
        ("Tc Td 4h 4s Ac 9d 2h", "A9"),
        ("Tc Td 4h 4s Kc 9d 2h", "44"),
        ("6c 6d 4h 4s Kc 9d 2h", "K9"),
        ("6c 6d 4h 4s Qc 9d 2h", "44"),
        ("9c 9d 6h 6s 2c 2d Ah", "99"),
        ("Kc Kd Kh Qs 8c 5d 2h", "Q8"),
        ("Ac Ad Jk Qs 8c 6d 2h", "AQ"),
        ("9c 9d 9h 4s 4c 4d Ah", "99"),
        ("4c 5d 6h 7s 8c 9d Kh", "K9"),
        ("Ah Jh 9h 7h 4h 2h Kc", "AK"),
        ("5c 5d 6h 7s 8c 9d Kh", "K5"),
        ("5c 5d 6h 7s 8c 9d Th", "55"),
        ("Ac Kd Kh Qs Jc Td 3h", "AQ"),
        ("Ac Kd Kh Qs Jc Td 9h", "AK"),
        ("Jc Jd 9h 9s Tc 8d 7h", "99"),
        ("Jk Ac 9d 9h 5s 4c 2d", "99"),
        ("7c 7d 7h 8s 9c Td Jh", "77"),
        ("Kc Kd Kh 3s 3c 9d 5h", "33"),
        ("2c 2d 2h 9s 9c 5d 5h", "99"),
        ("Jc Jd Jh Js Ac Kd 2h", "JJ"),
        ("Tc Td Th Ts Kc 5d 2h", "K5"),
        ("7c 7d 7h 7s Qc 5d 2h", "77"),
        ("6c 6d 6h 6s 9c 5d 2h", "95"),
        ("Ac Ad Ah As 3c 3d 9h", "33"),
        ("Ac Ad Ah As Jk Qc Qd", "AA"),
        ("Ac Ad Ah As Jk Kc Kd", "KK"),
    ],
)
def test_the_house_way(cards, front):
    ranks = ["A" if card >= 52 else str(card)[0] for card in GAME.house_way(cards).front]
    assert "".join(ranks) == front


def test_with_its_front_chosen_the_house_keeps_the_best_back():
    assert str(GAME.house_way("Jk Ac 9d 9h 5s 4c 2d")) == "9h 9d / Jk Ac 5s 4c 2d"
    assert str(GAME.house_way("5h 5d 6h 7h 8h 9h Kc")) == "Kc 5d / 9h 8h 7h 6h 5h"


@pytest.mark.slow
@pytest.mark.parametrize("game", [GAME, SECOND], ids=["lowest", "second"])
def test_a_pattern_stands_for_each_of_its_hands(game):
    patterns, hands = all_patterns(game._ranking), lively_hands(2000, 7, game._ranking)
    assert patterns.counts.sum() == 154_143_080
    for hand, row in zip(hands, patterns.rows_of(hands), strict=True):
        setting = game.house_way(hand)
        assert pe.evaluate(setting.front, game._ranking) == patterns.house.fronts[row]
        assert pe.evaluate(setting.back, game._ranking) == patterns.house.backs[row]


@pytest.mark.slow
def test_advice_is_the_mean_over_the_banker_s_hands():
    cards = "As Ks Kd Qc Jh Td 3c"
    deck = pe.Deck("pai-gow", seed=3, without=f"{cards} Jk")
    seen, rest = deck.deal(36), [*deck.deal(9), 52]
    bankers = [GAME.house_way(seven) for seven in combinations(rest, 7)]
    advice = GAME.advise(cards, seen)
    assert len(advice) == 18
    for setting, value in advice.items():
        assert value == Fraction(sum(GAME.settle(setting, each, 1) for each in bankers), 120)


def test_advice_counts_all_of_the_banker_s_hands():
    advice = GAME.advise("As Ks Kd Qc Jh Td 3c")
    assert all((value * 20 * 53_524_680).denominator == 1 for value in advice.values())
    assert math.lcm(*(value.denominator for value in advice.values())) % (53_524_680 // 120) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "edge", "chances"),
    [
        ("house-way", 0.027212, (0.291195, 0.404958, 0.303847)),
        ("best", 0.025485, (0.292327, 0.404477, 0.303196)),
    ],
)
def test_twenty_million_deals_agree_with_the_published_figures(strategy, edge, chances):
    found = SECOND.analyze(strategy, seed=1)
    assert (found.deals, found.exact, round(found.stderr, 5)) == (20_000_000, False, 0.00017)
    assert found.house_edge == pytest.approx(edge, abs=3 * found.stderr)
    assert [each.deals / found.deals for each in found.outcomes] == pytest.approx(chances, abs=3e-4)


def test_a_user_s_strategy_meets_the_same_deals():
    assert GAME.analyze(GAME.house_way, samples=1000, seed=1) == GAME.analyze(samples=1000, seed=1)
    with pytest.raises(pe.PokerError, match="is not a setting of"):
        GAME.analyze(lambda cards: Setting("2c 3c", "As Ks Qs Js Ts"), samples=9, seed=1)
