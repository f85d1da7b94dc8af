from fractions import Fraction
from functools import lru_cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import Category, casino
from tests import oracle

GAME = casino.CaribbeanStud()
DEALS = 19_933_230_517_200


@pytest.mark.parametrize(
    ("player", "dealer", "play", "net"),
    [
        ("2c 3d 4h 5s 7c", "As Qd Jc Th 9s", True, 10),
        ("Ah Kh Qh Jh Th", "As Qd Jc Ts 9s", True, 10),
        ("9c 9d 5h 4s 2c", "As Kd 4c 3h 2s", True, 30),
        ("Ah 9h 5h 4h 2h", "Ks Kd 4c 3d 2s", True, 110),
        ("Ah Kh Jc 8c 4c", "As Kd Js 8d 4s", True, 0),
        ("Ah Kh Jc 8c 3c", "As Kd Js 8d 4s", True, -30),
        ("Ah Kh Jc 8c 5c", "As Kd Js 8d 4s", True, 30),
        ("2c 3d 4h 5s 7c", "As Qd Jc Th 9s", False, -10),
    ],
)
def test_settle(player, dealer, play, net):
    assert GAME.settle(player, dealer, ante=10, play=play) == net


@pytest.mark.slow
def test_a_play_bet_of_one_ante():
    game = casino.CaribbeanStud(play_multiple=1)
    assert game.settle("Ah 9h 5h 4h 2h", "Ks Kd 4c 3d 2s", "2.50") == 15
    assert game.analyze().net == 285_308_590_500


@pytest.mark.slow
@pytest.mark.sanitized
def test_best_play_gives_the_published_figures():
    calls = []
    found = GAME.analyze(progress=lambda *call: calls.append(call))
    assert found.house_edge == Fraction(1_041_372_912_372, DEALS)
    assert (found.exact, found.stderr, round(found.stdev, 2)) == (True, 0, 2.24)
    assert calls[-1][0] == calls[-1][1]
    deals = {outcome.name: outcome.deals for outcome in found.outcomes}
    assert deals["Fold"] == 9_523_005_974_460
    assert deals["Dealer does not qualify"] == 4_532_514_033_720
    assert deals["Dealer wins"] == 2_726_592_727_512
    assert (deals["Tie"], deals["Win with royal flush"]) == (321_623_100, 16_759_740)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "net"),
    [("pair-or-better", -1_090_272_101_460), ("always-play", -3_310_360_338_060)],
)
def test_other_published_strategies(strategy, net):
    assert GAME.analyze(strategy).net == net


@pytest.mark.slow
def test_a_user_s_strategy_may_prefer_a_suit():
    """By symmetry, it plays a quarter of each kind of deal and folds the rest."""
    spades = frozenset(pe.parse_cards([f"{rank}s" for rank in "23456789TJQKA"]))
    edge = GAME.analyze(lambda cards, up: up in spades).house_edge
    assert edge == (3 + GAME.analyze("always-play").house_edge) / 4
    assert f"{float(edge):.4%}" == "79.1518%"


@pytest.mark.slow
def test_a_user_s_strategy_gives_the_published_figure():
    pair = pe.evaluate("2c 2d")
    strong = lru_cache(64)(lambda cards: pe.evaluate(cards) > pair)
    assert GAME.analyze(lambda cards, up: strong(cards)).net == -1_090_272_101_460


def test_advice_is_the_mean_over_the_dealer_s_hands():
    player, up, high = pe.parse_cards("As Kd Jc 8h 3s"), pe.Card("Kc"), pe.Ranking()
    deck = pe.Deck(seed=1, without=[*player, up])
    seen, rest = deck.deal(30), deck.deal(16)
    mine, nets = oracle.value(player, high), []
    ace_king = oracle.value(pe.parse_cards("As Kd 4c 3h 2s"), high)
    for four in combinations(rest, 4):
        theirs = oracle.value([up, *four], high)
        nets.append(1 if theirs < ace_king else 3 * ((mine > theirs) - (mine < theirs)))
    advice = GAME.advise(player, up, seen)
    assert advice == {"play": Fraction(sum(nets), len(nets)), "fold": -1}
    assert GAME.advise(player, "Jd").best == "play"
    assert GAME.advise("As Kd 7c 4h 3s", "Qd").best == "fold"


def test_the_jackpot_breaks_even_at_the_published_meter():
    jackpot = casino.Jackpot()
    assert jackpot.break_even == (2_598_960 - 598_600) / Fraction("7.6")
    assert jackpot.expected_return(jackpot.break_even) == 1


@pytest.mark.parametrize(
    ("hands", "won", "meter"),
    [
        ("PAIR FLUSH FULL_HOUSE FOUR_OF_A_KIND", [0, 50, 75, 100], 1000),
        ("STRAIGHT_FLUSH STRAIGHT_FLUSH", [50, 50], 900),
        ("ROYAL_FLUSH", [1000], 300),
        ("ROYAL_FLUSH STRAIGHT_FLUSH ROYAL_FLUSH", [450, 100, 450], 300),
    ],
)
def test_the_meter_pays_is_shared_and_resets(hands, won, meter):
    hands = [Category[name] for name in hands.split()]
    assert casino.Jackpot(reset=300)._pay(hands, 1000) == (won, meter)


def test_the_meter_at_a_table():
    jackpot = casino.Jackpot(100, 40, "50%", {"two pair": "10%", "three of a kind": 1}, {"pair": 2})
    table, meter, hits = (
        casino.CaribbeanStud(jackpot=jackpot).table(2, seed=1),
        Fraction(100),
        set(),
    )
    for _ in range(200):
        table.deal(10, jackpot=[1])
        meter += Fraction(1, 2)
        assert table.meter == meter
        table.apply(0, "fold")
        table.apply(1, "fold")
        hand = pe.best_hand(table.view(1).cards).category
        prize = {1: 2, 2: meter / 10, 3: meter}.get(hand, 0)
        meter = {2: meter - prize, 3: 40}.get(hand, meter)
        assert (table.payoffs, table.meter) == ((-10, prize - 11), meter)
        hits.add(hand)
    assert {1, 2, 3} <= hits


@pytest.mark.slow
def test_a_small_frequent_share_is_paid_in_millionths():
    jackpot = casino.Jackpot(shares={"three of a kind": "0.1%"}, prizes={})
    table, millionths, won = casino.CaribbeanStud(jackpot=jackpot).table(seed=1), 10**10, 0
    for _ in range(10_000):
        table.deal(1, jackpot=True)
        table.apply(0, "fold")
        millionths += 700_000
        if pe.category(pe.evaluate(table.view(0).cards)) == Category.THREE_OF_A_KIND:
            prize = millionths // 1000
            millionths, won = millionths - prize, won + prize
    assert won
    assert table.meter == Fraction(millionths, 10**6)
    assert table.totals == (Fraction(won, 10**6) - 20_000,)
    assert str(table.totals[0]) in repr(table)
    assert casino.Jackpot(table.meter).start == table.meter


PARTS = st.fractions(Fraction(1, 1000), Fraction(999, 1000), max_denominator=10**6)


@pytest.mark.slow
@given(PARTS, PARTS, st.integers(1, 9))
def test_no_share_loses_money_or_makes_the_meter_ever_finer(share, contribution, winners):
    jackpot, meter = casino.Jackpot(shares={"pair": share}), 10_000
    for _ in range(50):
        before = meter + contribution
        won, meter = jackpot._pay([Category.PAIR] * winners, before)
        assert sum(won) + meter == before
        assert 0 <= before * share / winners - won[0] < Fraction(1, 10**6)
        assert won[0].denominator <= 10**6
    assert meter.denominator < 10**30


def test_what_needs_no_rounding_is_exact():
    thirds = casino.Jackpot(shares={"flush": "1/3"}, prizes={})
    assert thirds._pay([Category.FLUSH], 1000) == ([Fraction(1000, 3)], Fraction(2000, 3))
    meter = 10_001
    for _ in range(30):
        _, meter = casino.Jackpot()._pay([Category.STRAIGHT_FLUSH], meter)
    assert meter == 10_001 * Fraction(9, 10) ** 30


def test_the_odds_of_a_small_share_are_not_rounded():
    jackpot = casino.Jackpot(shares={"three of a kind": "0.1%"}, prizes={})
    assert jackpot.break_even == Fraction(2_598_960 * 1000, 54_912)
    assert jackpot.expected_return(jackpot.break_even) == 1
    assert jackpot.expected_return("0.000001") == Fraction(54_912, 2_598_960 * 10**9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: casino.CaribbeanStud(3), "play_multiple"),
        (lambda: casino.CaribbeanStud(paytable={Category.PAIR: 1}), "lacks odds for two_pair"),
        (lambda: casino.CaribbeanStud(paytable={**GAME.paytable, Category.FLUSH: -1}), "flush"),
        (lambda: casino.CaribbeanStud(paytable={**GAME.paytable, "Flush": 6}), "flush twice"),
        (lambda: casino.CaribbeanStud(paytable={"flsh": 6}), "'flsh'"),
        (lambda: casino.Jackpot(contribution=2), "from 0 to 1"),
        (lambda: GAME.settle("As Ks Qs Js Ts", "As 2c 3c 4c 5c"), "As appears twice"),
        (lambda: GAME.settle("As Ks Qs Js", "Ad 2c 3c 4c 5c"), "must be 5 cards, not 4"),
        (lambda: GAME.settle("As Ks Qs Js Ts", "Ad 2c 3c 4c 5c", 0), "above 0"),
        (lambda: GAME.settle("As Ks Qs Js Ts", "Ad 2c 3c 4c 5c", float("nan")), "nan"),
        (lambda: GAME.advise("As Ks Qs Js Ts", "Jk"), "has none"),
        (lambda: GAME.analyze("optimal"), "unknown strategy"),
        (lambda: GAME.analyze(lambda cards, up: "raise"), "unknown decision 'raise'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(pe.PokerError, match=message):
        call()
