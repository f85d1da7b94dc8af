import pickle

import numpy as np
import pytest

import pokereval as pe
from pokereval.solver import Spot, solve
from tests.solver.postflop import references


def spot(board="Ks 8d 3h 5c", pot=200, stack=900, oop="AA,76s", ip="QQ", **options):
    return Spot(oop, ip, board, pot, stack, **options)


def actions(path="", **options):
    return solve(spot(**options), iterations=0).node(path).actions


def test_the_reference_trees_have_their_published_sizes():
    assert references.FLOP.decisions == {"flop": 10, "turn": 46, "river": 138}
    assert references.TURN.decisions == {"turn": 16, "river": 112}
    assert references.RIVER.decisions == {"river": 22}


def test_compression_about_halves_the_memory():
    assert 0.5 < references.TURN.memory(compress=True) / references.TURN.memory() < 0.6


@pytest.mark.parametrize(
    ("path", "options", "expected"),
    [
        ("", {}, "check, bet 66, bet 150"),
        ("bet 66", {}, "fold, call, raise 265"),
        ("", {"pot": 101, "bets": "50%"}, "check, bet 51"),
        ("", {"bets": " 75 %; All In  150 c, 0.01%, 5000C"}, "check, bet 1, bet 150, bet 900"),
        ("", {"bets": ["100c", "50%"]}, "check, bet 100"),
        ("bet 150", {"raises": "2.5x,1.1X"}, "fold, call, raise 300, raise 375"),
        ("bet 150, raise", {"raises": "1%"}, "fold, call, raise 450"),
        ("all-in", {"bets": "all-in"}, "fold, call"),
        (
            "",
            {"pot": 200.0, "stack": np.float32(900), "bets": "50%, Pot"},
            "check, bet 100, bet 200",
        ),
        ("bet 150", {"raises": "pot"}, "fold, call, raise 650"),
        ("", {"stack": 50}, "check, bet 50"),
        ("bet 66", {"max_raises": 0}, "fold, call"),
        ("bet 66, raise", {"max_raises": 1}, "fold, call"),
        ("", {"stack": 220, "all_in_threshold": "67%"}, "check, bet 66, bet 220"),
        ("check, bet 66, call, 2c", {"leads": False}, "check"),
        ("bet 66, call, 2c", {"leads": False, "bets": "66c"}, "check, bet 66"),
        ("check, check, 2c", {"leads": False}, "check, bet 66, bet 150"),
        ("check", {"bets": {"oop": "", "IP": "10c"}}, "check, bet 10"),
        (
            "check check 2c",
            {"bets": {"turn": "5c", "river": {"oop": "7c", "ip": None}}},
            "check, bet 7",
        ),
        ("check", {"bets": {"oop": "5c", "ip": {"turn": "6c", "river": "7c"}}}, "check, bet 6"),
    ],
)
def test_sizes(path, options, expected):
    assert ", ".join(actions(path, **options)) == expected
    assert pickle.loads(pickle.dumps(spot(**options))) == spot(**options)


@pytest.mark.parametrize(
    "path",
    [
        "Check, BET 66,call,10♥",
        "check bet66 call Th",
        ["check", "bet to 66", "call", pe.Card("Th")],
    ],
    ids=repr,
)
def test_a_path_may_be_typed_in_many_ways(path):
    node = solve(spot(), iterations=0).node(path)
    assert (node.path, node.pot, node.paid) == ("check, bet 66, call, Th", 332, (66, 66))
    assert pickle.loads(pickle.dumps(node)).actions == node.actions


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (
            "check, bet 70",
            "after 'check', 'bet 70' is not one of the actions: check, bet 66, bet 150",
        ),
        ("bet", "at the root, 'bet' is not one of"),
        ("all-in", "is not one of"),
        ("check, check", "the river card comes next: add it"),
        ("check, check, check", "the river card comes next, and not 'check'"),
        ("check, check, Ks", "Ks appears twice"),
        ("bet 66, fold", "the betting is over"),
        ("bet 150, raise, all-in, call, 2c", "the betting is over"),
    ],
)
def test_a_bad_path_is_told_what_there_is(path, message):
    with pytest.raises(pe.PokerError, match=message):
        actions(path)


def test_a_percentage_of_hands_goes_by_the_ranking():
    assert len(spot("Ks 8d 9h", oop="50%", ranking="short-deck").oop) == pytest.approx(315, abs=6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bets": "2x"}, "only for raises"),
        ({"bets": 0.5}, "or 50% for that share of it$"),
        ({"bets": "0.5c"}, "no whole number of chips"),
        ({"bets": "33,75"}, "write 33% for a percentage of the pot, or 33c for chips"),
        ({"bets": [33, 75]}, "33 needs a unit"),
        ({"raises": "3"}, "3x for a multiple of the bet, or 3c"),
        ({"rake": 1}, "the whole pot"),
        ({"bets": "33,5%"}, "ambiguous"),
        ({"bets": "half"}, "bets: 'half' is not a size"),
        ({"bets": "33% pot, 75% pot"}, "'33% pot' may be one size or several"),
        ({"pot": 5.5}, "whole number of chips, not 5.5: count in smaller chips"),
        ({"stack": float("nan")}, "stack must be from"),
        ({"bets": "0%"}, "puts in nothing"),
        ({"raises": {"turn": "1x", "river": ""}}, r"raises\['turn'\]: '1x' puts in nothing"),
        ({"bets": {"turn": "50%"}}, "no sizes for 'river'"),
        ({"bets": {"turn": "50%", "ip": "50%"}}, "by street or by player"),
        ({"bets": {"preflop": "50%"}}, "unknown key of bets 'preflop'"),
        ({"rake": 5}, "rake must be from 0 to 1"),
        ({"rake_cap": 5}, "needs a rake"),
        ({"board": "Ks 8d"}, "3 to 5 cards"),
        ({"board": "Ks Ks 2c"}, "Ks appears twice"),
        ({"pot": 0}, "pot must be from 1"),
        ({"pot": 1, "stack": 10**5}, "10,000 times the pot"),
        ({"oop": "KsKh"}, "oop has no combo"),
        ({"ip": "banana"}, "ip: 'banana'"),
        ({"oop": "AsAh", "ip": "AsQs,AhQh"}, "block each other"),
        ({"ranking": pe.Ranking(decks=2)}, "one deck"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(pe.PokerError, match=message):
        spot(**options)


@pytest.mark.slow
def test_an_endless_tree_is_refused():
    with pytest.raises(pe.PokerError, match=r"over 200,000 nodes.*max_raises"):
        spot("Ks 8d 3h", bets="1c,2c,3c", raises="1%,2%").memory()
