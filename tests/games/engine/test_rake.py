"""Rake and dead money, worked out by hand."""

import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from pokereval.games._betting.pots import less_rake
from pokereval.games._catalogue import CATALOGUE
from tests.games.playing import check_down, play

RAKED = games.holdem(rake="5%", rake_cap=30)
HANDS, BOARD = ["Qs Qd", "Ks Kd", "As Ad"], "2c 7d 9h 3s 4d"


@pytest.mark.parametrize(
    ("moves", "rake", "payoffs"),
    [
        ("100 300 f f", 0, (110, -10, -100)),  # no flop, no drop
        ("39 f c 500 f", 4, (-5, 40, -39)),  # 5% of 83, and none of the uncalled 500
        ("37 f c 500 f", 3, (-5, 39, -37)),  # 3.95 rounds down
        ("1000 f c", 30, (-5, -1000, 975)),  # an all-in sees the flop, and reaches the cap
    ],
)
def test_the_rake_is_of_the_matched_pot(moves, rake, payoffs):
    state = RAKED.deal([1000] * 3, 1, HANDS, BOARD)
    assert state.rake == 0
    play(state, moves)
    assert (state.rake, state.view(0).rake, state.payoffs) == (rake, rake, payoffs)
    assert (f"The house rakes {rake}\nSeat" in state.log) == (rake > 0)
    assert pickle.loads(pickle.dumps(state)).payoffs == payoffs


def test_a_game_with_no_board_pays_however_soon_it_ends():
    assert play(games.five_card_draw(rake="10%").deal([100] * 2), "f").payoffs == (4, -5)


def test_side_pots_round_down_and_the_main_pot_pays_the_rest():
    """5% of 269 is 13, of which the side pot's share is 8.2."""
    state = play(RAKED.deal([118, 118, 33], 1, HANDS, BOARD), "33 118 c")
    assert [pot.won for pot in state.pots] == [((2, 99 - 5),), ((1, 170 - 8),)]


def test_a_capped_rake_is_shared_in_the_same_way():
    """Of 30, the side pot's share is 30 * 1400 / 2300, or 18.3."""
    state = play(RAKED.deal([1000, 1000, 300], 1, HANDS, BOARD), "300 1000 c")
    assert [pot.amount for pot in state.pots] == [900 - 12, 1400 - 18]


def test_the_rake_comes_out_before_the_runs_and_the_halves():
    """Of 200, 197 are left: 99 for the first run, which has a low, and 98 for the second."""
    rules = games.omaha(limit="no", hi_lo=True, rake="1.5%", runs=2)
    hands, board = ["Ks Kd Qs Qd", "As 2d Jh Jc"], "Kc 7d 8h 3s 9d  Kh Tc 9c 9s 4d"
    state = play(rules.deal([100, 100], 1, hands, board), "100 c")
    assert state.pots[0].won == ((0, 50 + 98), (1, 49))


@given(st.lists(st.integers(1, 20), min_size=1, max_size=8), st.data())
def test_the_pots_pay_the_whole_rake_and_none_pays_more_than_it_holds(amounts, data):
    rake = data.draw(st.integers(0, sum(amounts) - 1))
    left = [pot.amount for pot in less_rake([games.Pot(each, (0,)) for each in amounts], rake)]
    assert sum(left) == sum(amounts) - rake
    assert min(left) >= 0


@pytest.mark.parametrize(
    "rate",
    ["29%", " 29 % ", "0.29", 0.29, Decimal("0.29"), Fraction(29, 100), np.float32(0.29)],
    ids=repr,
)
def test_each_form_of_a_rate_is_exact(rate):
    rules = games.holdem(rake=rate)
    assert rules == games.holdem(rake=0.29)
    assert rules.rake == 0.29
    for stack in (50, 5 * 10**23):
        assert play(rules.deal([stack] * 2), f"{stack} c").rake == 29 * stack // 50


def test_a_third_is_exact():
    assert play(games.holdem(rake=Fraction(1, 3)).deal([150] * 2), "150 c").rake == 100


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"rake": 5}, pe.PokerError, "from 0 to 1"),
        ({"rake": "-5%"}, pe.PokerError, "from 0 to 1"),
        ({"rake": "nan"}, pe.PokerError, "from 0 to 1"),
        ({"rake": 1}, pe.PokerError, "the whole pot"),
        ({"rake": "five"}, pe.PokerError, "such as 0.05"),
        ({"rake": True}, TypeError, "a number"),
        ({"rake_cap": 30}, pe.PokerError, "needs a rake"),
        ({"rake": "5%", "rake_cap": 0.5}, TypeError, "rake_cap must be an int"),
        ({"dead_money": -1}, pe.PokerError, "dead_money must be from 0"),
    ],
)
def test_bad_options_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        games.holdem(**options)


@pytest.mark.parametrize("game", CATALOGUE)
def test_every_game_takes_the_options(game):
    runs = 2 if CATALOGUE[game]().board_cards else 1
    rules = CATALOGUE[game](rake="10%", rake_cap=7, runs=runs, dead_money=100)
    assert pickle.loads(pickle.dumps(rules)) == rules
    state = check_down(rules.deal([1, 1], 1))
    assert (state.rake, sum(state.payoffs), len(state.boards)) == (7, 93, runs)


def test_dead_money_is_in_the_main_pot_and_is_no_bet():
    state = games.holdem(dead_money=50).deal([100, 100, 20], 1, HANDS, BOARD)
    assert (state.pot, state.bets, state.legal.call, state.legal.min_to) == (65, (5, 10, 0), 10, 20)
    assert state.log.startswith("The pot starts with 50 of dead money\n")
    play(state, "20 100 c")
    assert [pot.won for pot in state.pots] == [((2, 110),), ((1, 160),)]


def test_pot_limit_counts_dead_money():
    state = games.omaha(dead_money=50).deal([1000] * 3)
    assert state.legal.max_to == state.pot_raise() == 10 + (50 + 15 + 10)
    assert play(state, "f f").payoffs == (-5, 55, 0)
