"""What a `Preflop` game offers, refuses and keeps."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games, solver
from pokereval.solver._spots.preflop import hand_game_of
from pokereval.solver._tree.lines import Kind
from pokereval.solver._tree.paths import follow
from tests.solver.test_tree import BOARD, HANDS, tables

RULES = games.holdem(blinds=(50, 100))
SIX = solver.Preflop(RULES, [10_000] * 6, bets="")


def actions(game, path):
    tree = hand_game_of(game).tree
    return ", ".join(tree.actions(follow(path, tree, (), game.ranking).end.node))


@pytest.mark.parametrize(
    ("changes", "path", "offered"),
    [
        ({}, "", "fold, raise 250"),
        ({}, "fold, fold, fold, fold", "fold, call, raise 250"),
        ({}, "fold, fold, fold, fold, limp", "check, raise 250"),
        ({}, "raise 2.5bb", "fold, call, raise 750"),
        ({}, "raise, fold, fold, fold", "fold, call, raise 1000"),
        ({}, "fold, fold, fold, fold, raise", "fold, call, raise 750"),
        ({}, "raise, raise", "fold, raise 1725"),
        ({}, "raise, raise, fold, fold, fold, fold", "fold, call, raise 1725"),
        ({}, "raise, raise, raise", "fold, raise 10000"),
        ({}, "raise, raise, raise, jam", "fold, call"),
        ({}, "raise, call, call", "fold, raise 750"),
        ({"max_to_flop": 4}, "raise, call, call", "fold, call, raise 750"),
        ({"cold_calls": True}, "raise, raise", "fold, call, raise 1725"),
        ({"limps": True}, "call", "fold, call, raise 250"),
        ({"limps": True}, "call, call", "fold, raise 250"),
        ({"limps": "utg, btn"}, "call", "fold, raise 250"),
        ({"limps": False}, "fold, fold, fold, fold", "fold, raise 250"),
        (
            {"raises": [{"SB": "3bb", "ip": "2 BB, all-in", "oop": ""}, "all-in"]},
            "",
            "fold, raise 200, raise 10000",
        ),
        (
            {"raises": [{"sb": "3bb", "ip": "2bb"}, "all-in"]},
            "fold, fold, fold, fold",
            "fold, call, raise 300",
        ),
        ({"raises": "3bb"}, "raise", "fold, call, raise 900"),
        ({"raises": "3bb"}, "raise, raise, raise", "fold, raise 10000"),
        ({"raises": "2bb, all-in"}, "raise 200", "fold, call, raise 10000"),
        ({"stacks": [10_000] * 2}, "", "fold, call, raise 250"),
        (
            {"rules": games.holdem((50, 100), limit="pot")},
            "raise, raise, raise",
            "fold, raise 6325",
        ),
        (
            {"rules": games.holdem((50, 100), straddles=[200]), "raises": ["2.5x", "all-in"]},
            "",
            "fold, raise 500",
        ),
    ],
)
def test_the_moves_on_offer(changes, path, offered):
    assert actions(replace(SIX, **changes), path) == offered


def test_in_push_or_fold_anybody_may_call_and_a_deeper_stack_goes_all_in():
    game = solver.Preflop.push_fold(RULES, [1000] * 9)
    assert game.decisions == {"preflop": 2**9 - 2}
    uneven = solver.Preflop.push_fold(RULES, [2000, 5000, 1000, 4000])
    assert actions(uneven, "all-in") == "fold, raise 4000"
    assert actions(uneven, "all-in, all-in") == "fold, call"


@settings(max_examples=60)
@given(table=tables(), random=st.randoms(use_true_random=True), limps=st.booleans())
def test_shared_streets_play_and_pay_as_the_engine_does(table, random, limps):
    rules, stacks = table
    game = hand_game_of(solver.Preflop(rules, stacks, ["2bb", "2x", "all-in"], limps, True, 4))
    native = game.payoffs.native(game.endings, stacks)
    strengths = [random.randrange(3) for _ in stacks]
    paid = native.settle([strengths] * len(game.endings.stacks))
    hands = [HANDS[strength][seat] for seat, strength in enumerate(strengths)]
    for _ in range(20):
        state, node = rules.deal(stacks, hands=hands, board=BOARD), 0
        while not (point := game.tree.points[node]).pots:
            action = 0
            if point.kind is Kind.DECISION:
                assert state.actor == point.turn.seat == game.rows[node, 0]
                assert (state.stacks, state.bets, state.pot) == (
                    point.stacks,
                    point.bets,
                    point.pot,
                )
                action = random.randrange(len(game.tree.moves[node]))
                state.apply(game.tree.moves[node][action])
            assert game.rows[node, 1] == game.tree.first_child[node]
            node = game.tree.first_child[node] + action
        assert state.done
        assert tuple(paid[game.rows[node, 3]]) == state.stacks


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"stacks": [100]}, "2 to 9 stacks, not 1"),
        ({"stacks": [100] * 10}, "2 to 9 stacks, not 10"),
        ({"stacks": [100, 0]}, r"stacks\[1\]"),
        ({"stacks": [100, 10.5]}, "whole number of chips"),
        ({"rules": games.omaha()}, "two hole cards"),
        ({"rules": games.holdem(hi_lo=True)}, "hi_lo"),
        ({"rules": games.holdem(ranking="joker")}, "no jokers or single cards"),
        ({"rules": games.holdem(ranking=pe.Ranking(wild="Js Jh"))}, "no jokers or single cards"),
        ({"raises": [2.5]}, r"raises\[0\]: 2.5 needs a unit: write 2.5bb"),
        ({"raises": "2,5bb"}, "ambiguous"),
        ({"raises": []}, "size of an open"),
        ({"raises": [{"LJ": "2bb"}]}, "unknown position 'LJ'"),
        ({"limps": ["MP"]}, "unknown position in limps"),
        ({"bets": "2bb"}, "not a size"),
        ({"max_to_flop": 1}, "max_to_flop"),
        ({"others": [500]}, "need payouts"),
        ({"payouts": [0, 0]}, "no prize"),
    ],
)
def test_bad_games(changes, message):
    with pytest.raises(pe.PokerError, match=message):
        replace(SIX, **changes)


def test_what_only_the_tree_shows_is_refused_with_its_cause():
    with pytest.raises(pe.PokerError, match=r"raises\[0\] has no sizes for 'HJ' or 'ip'"):
        replace(SIX, raises=[{"UTG": "2bb"}, "all-in"]).memory()
    with pytest.raises(pe.PokerError, match="too many for exact ICM"):
        replace(SIX, payouts=range(30, 0, -1), others=[5000] * 14).memory()
    with pytest.raises(pe.PokerError, match="needs no limit"):
        solver.Preflop.push_fold(games.holdem(limit="pot"), [100, 100])


@pytest.mark.slow
def test_a_tree_without_end_is_refused_with_what_to_cut():
    with pytest.raises(pe.PokerError, match="nodes: give fewer sizes"):
        solver.Preflop(RULES, [10**6] * 9, "2x,3x", True, True, 9).memory()


def test_a_game_is_a_value():
    game = solver.Preflop(RULES, (900, 800.0, 700), limps="BTN SB", payouts=[7, 3], others=[50])
    assert pickle.loads(pickle.dumps(game)) == replace(game) == game != SIX
    assert len({game, replace(game), SIX}) == 2
    assert (game.limps, game.raises[1]) == (("SB", "BTN"), {"ip": "3x", "oop": "4x"})
    assert SIX.positions == ("SB", "BB", "UTG", "HJ", "CO", "BTN")
    assert replace(SIX, stacks=[500, 500], limps=["BTN"]).limps == ("SB",)
