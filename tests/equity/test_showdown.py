from dataclasses import fields
from fractions import Fraction

import pytest

import pokereval as pe


@pytest.mark.parametrize(
    ("board", "hands", "winners", "words"),
    [
        ("3c 4d 5s Jh 9c", ["Ah 2d", "Js Jd"], (0,), "it beats three of a kind, jacks"),
        ("3c 4d 5s Jh 9c", ["Ah 2d", "6h 2c"], (1,), "it beats straight, five high"),
        ("6c 7d 8h 9s Tc", ["Ah Kd", "2c 3d"], (0, 1), "Seat 0 and seat 1 split with straight"),
        ("Qc Qd 8h 8s Ac", ["Kd 3h", "4s 2c"], (0, 1), "split with two pair, queens and eights"),
        ("7c 7d 7h 7s 2c", ["Kd Kh", "Ad 3c"], (1,), "the kicker decides, ace against king"),
        ("Ac Kd 7h 4s 2c", ["Ah Jd", "As Qd"], (1,), "second kicker decides, queen against jack"),
        ("Ac Kc 7c 4s 2d", ["9c 3c", "8c 6c"], (0,), "third card decides, nine against eight"),
        ("", ["Ah Kd", "As Qd", "2c 3d"], (0,), "the kicker decides, king against queen"),
    ],
)
def test_who_wins_and_why(board, hands, winners, words):
    result = pe.showdown(hands, board)
    assert result.winners == winners
    assert words in str(result)


def test_shares_are_exact():
    result = pe.showdown(["AsKs", "AhKd", "AcKc", "5c4d"], "2c 7d 9h 3s Jd")
    assert result.shares == (Fraction(1, 3),) * 3 + (0,)


def test_other_games_and_wilds():
    assert pe.showdown(["AhKsQd2c", "6s6d8c8d"], "3h7h9hJh4s", "omaha").winners == (1,)
    assert pe.showdown(["AsAdAcKhKs2c3c", "2d2h2sJk4c5c9d"], "", "stud", "joker").winners == (1,)
    assert "Jk=Ac" in str(pe.showdown(["As Jk", "KsKd"], "Ah Ad 2c", ranking="joker"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["AhKh", "AhQd"],), "seat 1: Ah appears twice"),
        ((["AhKh", "QsQd"], "Kh2c3c"), "seat 0: Kh appears twice"),
        ((["AhKh", "QsQdQc"],), "seat 1: a hand of holdem has 2 cards"),
        ((["AhKh"],), "at least two"),
        ((["AhKh", "QsQd"], "2c3c4c5c6c7c"), "at most 5 board cards"),
        ((["AhKh", "Qs"], "", "stud"), "seat 1: this hand has 1"),
        ((["Ah Jk", "Qs Jk"], "", "holdem", "joker"), "seat 1: Jk appears twice"),
        ((["AhKh", "QsQd"], "", "rummy"), "unknown game 'rummy'"),
    ],
)
def test_impossible_showdowns(arguments, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.showdown(*arguments)


def test_hi_lo_quarters_the_pot():
    hands, board = ["Ah 2h Kc Kd", "As 2s Qc Qd", "Jc Jd Tc Td"], "3c 4d 8s 9h 9s"
    result = pe.showdown(hands, board, "omaha-hi-lo")
    assert result.shares == (Fraction(3, 4), Fraction(1, 4), 0)
    assert str(result).endswith("Low: Seat 0 and seat 1 split with 8-4-3-2-A low.")
    assert pe.showdown(hands, "3c 4d Ts 9h 9s", "omaha-hi-lo").shares == (0, 0, 1)


def test_a_ranking_cannot_turn_razz_into_stud():
    with pytest.raises(pe.PokerError, match="razz is ranked ace-to-five"):
        pe.showdown(["As", "Ks"], game="razz", ranking="joker")


@pytest.mark.parametrize(
    ("kind", "maker"), [(pe.ShowdownResult, "pe.showdown"), (pe.EquityResult, "pe.equity")]
)
def test_a_result_names_the_call_that_makes_it(kind, maker):
    with pytest.raises(TypeError, match=f"call {maker}"):
        kind((0,), (1,))
    assert not [field.name for field in fields(kind) if field.name.startswith("_")]
