import dataclasses
import pickle

import numpy as np
import pytest

import pokereval as pe
from pokereval import games
from pokereval.solver import Node, Solution, Spot, solve

TURN = Spot("TT+,AQs,76s", "JJ-88,KQs,A4s", "Ks 8d 3h 5c", 200, (500, 700), "33%,75%", "60%")
KINDS = {"chips": {}, "rake": {"rake": "5%"}, "prizes": {"others": [900], "payouts": [70, 30]}}
TOY = Spot("AA,22", "KK", "3c 4d 8h 9s Jd", 100, 100, "pot")


@pytest.fixture(scope="module", params=KINDS)
def solution(request):
    return solve(dataclasses.replace(TURN, **KINDS[request.param]), 0.001)


def test_steps_lead_down_and_parents_lead_back(solution):
    node = solution.node()
    for step in games.CALL, "bet 75%", "call", pe.Card("2d"), games.raise_to(165):
        assert node.child(step).parent.path == node.path
        node = node.child(step)
    assert node.path == solution.node().child("check, bet 150, call, 2d, bet 33 %").path
    assert node.path == "check, bet 150, call, 2d, bet 165"
    assert node.moves == (games.FOLD, games.CALL, games.raise_to(350))
    assert solution.node().parent is None
    for end in node.child("fold"), node.parent.parent:
        assert (end.player, end.actions, end.strategy.shape) == (None, (), (0, 1326))
        assert "nobody to act" in repr(pickle.loads(pickle.dumps(end)))
    with pytest.raises(pe.PokerError, match="the betting is over"):
        node.child("fold, check")


@pytest.mark.parametrize("path", ["", "check", "bet 66", "check, check, 2d, bet 75%"])
def test_a_node_is_the_mean_of_its_children(solution, path):
    node = solution.node(path)
    children = [node.child(move) for move in node.moves]
    assert [each.chance for each in children] == pytest.approx(
        node.chance * node.frequencies, abs=1e-6
    )
    for player in (0, 1):
        mean = node.frequencies @ [each.ev(player) for each in children]
        assert node.ev(player) == pytest.approx(mean, rel=1e-4)


def test_the_root_has_the_solutions_values(solution):
    root = solution.node()
    assert (root.ev("oop"), root.ev("ip"), root.chance) == pytest.approx(
        (*solution.ev, 1), rel=1e-5
    )


def test_the_toy_games_figures():
    node = solve(TOY, 1e-5).node("bet")
    assert (node.chance, node.ev(0), node.ev(1)) == pytest.approx((0.75, 100, 0), abs=0.02)
    assert node.hand("Kd Kh") == pytest.approx({"fold": 0.5, "call": 0.5}, abs=0.002)
    assert node.range("oop").text(digits=2) == "AA,22:0.5"
    for cards, message in [
        ("Kd", "two different natural"),
        ("Kd 3c", "board blocks"),
        ("Ac Ad", "lacks"),
    ]:
        with pytest.raises(pe.PokerError, match=message):
            node.hand(cards)


@pytest.mark.parametrize("path", ["", "check", "check, bet 150", "check, check, 2d, bet 66"])
def test_a_subgame_starts_at_its_node_and_is_worth_the_same(solution, path):
    node = solution.node(path)
    spot = node.subgame()
    assert (spot.oop, spot.ip, spot.pot) == (node.range(0), node.range(1), node.pot)
    root = solve(spot, 0.001).node()
    assert (root.player, root.actions, root.board) == (node.player, node.actions, node.board)
    assert (root.pot, root.paid) == (node.pot, (0, 0))
    paid, close = ((0, 0), 0.05) if spot.payouts else (node.paid, 2)
    assert root.ev(0) == pytest.approx(node.ev(0) + paid[0], abs=close)
    assert pickle.loads(pickle.dumps(spot)) == spot


def test_a_subgame_keeps_the_trees_rules_and_takes_changes():
    spot = dataclasses.replace(TURN, leads=False, max_raises=1, add_lines="check bet 10% raise 99")

    def actions(spot, path=""):
        return solve(spot, iterations=0).node(path).actions

    root = solve(spot, iterations=0).node()
    river = root.child("check, bet 66, call, 2d")
    assert actions(river.subgame()) == ("check",)
    assert actions(river.subgame(leads=True, bets="50%")) == ("check", "bet 166")
    faced = root.child("check, bet 20").subgame()
    assert (faced.after, faced.stack, faced.add_lines) == (
        "check, bet 20",
        (500, 680),
        ("raise 99",),
    )
    assert actions(faced) == ("fold", "call", "raise 99", "raise 164")
    again = solve(faced, iterations=0).node("raise 99").subgame()
    assert (again.after, actions(again)) == ("check, bet 20, raise 99", ("fold", "call"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"after": "check, check"}, "must leave the street open"),
        ({"after": "bet 50%"}, "give amounts"),
        ({"after": "bet 200"}, "pot must have the chips of after"),
        ({"after": "bet 50, raise 60"}, "is no legal action.*between 100 and"),
        ({"add_lines": ["check, bet 9999"]}, "add_lines: after 'check'.*may check or bet"),
        ({"add_lines": ["fold"]}, "is no legal action"),
        ({"add_lines": ["bet 9, fold, check"]}, "the betting is over"),
        ({"rules": games.holdem(), "rake": "5%"}, "the rules have 0.0"),
        ({"rules": games.holdem(rake="5%"), "rake": 0}, "the rules have 0.05"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(pe.PokerError, match=message):
        dataclasses.replace(TURN, **changes)


def test_a_subgame_may_change_what_its_rules_say():
    spot = Spot("AA", "KK", TOY.board, 100, 100, rules=games.holdem(rake="5%", rake_cap=3))
    root = solve(spot, iterations=0).node()
    assert root.subgame(rake=0, rake_cap=None).rules == games.holdem()
    assert root.subgame(rules=games.holdem(limit="pot")).rake == 0


def test_a_pickled_node_has_no_others(solution):
    node = pickle.loads(pickle.dumps(solution.node("check")))
    assert node.subgame() == solution.node("check").subgame()
    assert np.isfinite(node.ev(0))
    with pytest.raises(pe.PokerError, match="read the others from the solution"):
        node.child("check")


@pytest.mark.parametrize("kind", [Node, Solution])
def test_a_result_says_which_call_makes_it(kind):
    with pytest.raises(TypeError, match="comes from"):
        kind()
