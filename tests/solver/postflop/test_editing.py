"""Geometric sizes, leads, re-raises, and lines that are added or removed."""

import dataclasses
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games, solver
from tests.solver.postflop.plain import PlainGame
from tests.solver.postflop.test_spot import actions, spot


def all_lines(node):
    """Every line of a tree, with the lowest card that can come."""
    if node.actions:
        return {
            (action, *rest) for action in node.actions for rest in all_lines(node.child(action))
        }
    for card in ("2c", "2d"):
        try:
            return all_lines(node.child(card))
        except pe.PokerError:
            continue
    return {()}


def lines_of(game):
    return all_lines(solver.solve(game, iterations=0).node())


@pytest.mark.parametrize(
    ("path", "options", "expected"),
    [
        # 100 + 300 + 900 is a pot-sized bet three times.
        ("", {"board": "Ks 8d 3h", "pot": 100, "stack": 1300, "bets": "e"}, "check, bet 100"),
        (
            "",
            {"board": "Ks 8d 3h", "pot": 100, "stack": 1300, "bets": "e, 2E, 40c, a"},
            "check, bet 40, bet 100, bet 210, bet 1300",
        ),
        ("bet e, call, 2c", {"pot": 100, "stack": 400, "bets": "e"}, "check, bet 300"),
        ("", {"pot": 100, "stack": 400, "bets": "1e, 3e"}, "check, bet 54, bet 400"),
        (
            "bet 50",
            {"pot": 100, "stack": 850, "bets": "50%", "raises": "e"},
            "fold, call, raise 250",
        ),
        ("check, bet 66, call, 2c", {"leads": "25%"}, "check, bet 83"),
        ("check, bet 66, call, 2c", {"leads": {"river": ["10c", "a"]}}, "check, bet 10, bet 834"),
        ("check, bet 66, call, 2c, check", {"leads": "25%"}, "check, bet 110, bet 249"),
        ("bet 66, call, 2c", {"leads": "25%"}, "check, bet 110, bet 249"),
        ("", {"leads": "25%"}, "check, bet 66, bet 150"),
        ("check, bet 66, call, 2c", {"leads": {"river": False}}, "check"),
        ("bet 66", {"reraises": "all-in"}, "fold, call, raise 265"),
        ("bet 66, raise", {"reraises": "all-in"}, "fold, call, raise 900"),
        ("bet 66, raise", {"reraises": {"oop": "", "ip": "2x"}}, "fold, call"),
        ("check, bet 66, raise", {"reraises": {"oop": "", "ip": "2x"}}, "fold, call, raise 530"),
        ("", {"remove_lines": ["bet 75%"]}, "check, bet 66"),
        ("check", {"remove_lines": "bet 75%"}, "check, bet 66, bet 150"),
        ("", {"bets": "50%", "add_lines": ["bet all-in"]}, "check, bet 100, bet 900"),
        (
            "bet 100",
            {"bets": "50%", "add_lines": ["bet, raise a"]},
            "fold, call, raise 340, raise 900",
        ),
        ("", {"remove_lines": ["bet"]}, "check"),
        ("bet 150", {"remove_lines": ["bet, fold", "bet, raise"]}, "call"),
        (
            "check",
            {"add_lines": "check, bet 150%", "remove_lines": "check check"},
            "bet 66, bet 150, bet 300",
        ),
        (
            "check, bet 300",
            {"add_lines": "check, bet 150%", "remove_lines": "check, bet 300, call"},
            "fold, raise 780",
        ),
    ],
)
def test_the_actions(path, options, expected):
    assert ", ".join(actions(path, **options)) == expected
    assert pickle.loads(pickle.dumps(spot(**options))) == spot(**options)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(20, 10**9), st.integers(1, 5000), st.integers(1, 9))
def test_a_geometric_size_is_the_nearest_to_the_formula(pot, depth, bets):
    stack = pot * depth // 10
    exact = pot * ((1 + 2 * stack / pot) ** (1 / bets) - 1) / 2
    edited = spot(pot=pot, stack=stack, bets="", add_lines=f"bet {bets}e")
    assert abs(int(edited.add_lines[0].split()[1]) - max(exact, 1)) <= 0.5 + 1e-12 * stack


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.data())
def test_removing_a_line_takes_out_just_what_follows_it(data):
    whole = spot(bets="50%", max_raises=1)
    lines = lines_of(whole)
    line = data.draw(st.sampled_from(sorted(lines)))
    cut = line[: data.draw(st.integers(1, len(line)))]
    edited = dataclasses.replace(whole, remove_lines=[cut])
    assert lines_of(edited) == {each for each in lines if each[: len(cut)] != cut}


@pytest.mark.parametrize(
    "removed", [["check"], ["bet, fold", "check, check"], ["bet, call", "check, bet, call, check"]]
)
def test_an_edited_tree_is_solved_and_stored(removed, tmp_path):
    edited = spot(oop="AA,76s,K9s", ip="QQ,AKs", stack=300, bets="50%", remove_lines=removed)
    solution = solver.solve(edited, iterations=30)
    plain = PlainGame(solution)
    assert plain.value(0) == pytest.approx(solution.ev[0], abs=1e-2)
    assert plain.exploitability() == pytest.approx(solution.exploitability, abs=1e-4)
    solution.save(tmp_path / "a")
    loaded = solver.load(tmp_path / "a")
    assert loaded.spot == edited and all_lines(loaded.node()) == all_lines(solution.node())


def test_no_reraises_is_stored_apart_from_the_usual_ones(tmp_path):
    solver.solve(spot(reraises="", leads="7c"), iterations=1).save(tmp_path / "a")
    loaded = solver.load(tmp_path / "a").spot
    assert (loaded.reraises, loaded.leads, spot().reraises) == ("", "7c", None)


def test_a_subgame_keeps_the_leads_and_what_was_removed():
    edited = spot(bets="50%", leads="25%", remove_lines=["check, bet, call, bet, raise"])
    node = solver.solve(edited, iterations=5).node("check, bet, call, 2c")
    assert lines_of(node.subgame()) == all_lines(node)
    assert node.subgame().remove_lines == ("bet 100, raise 460",)
    assert node.subgame(leads="10%").remove_lines == ()


def test_a_live_hand_leads_by_its_own_sizes():
    state = games.holdem(blinds=(5, 10)).deal([500, 500], board="Ks 8d 3h")
    for move in games.raise_to(30), games.CALL:
        state.apply(move)
    live = solver.Spot.from_view(state, {0: "22+", 1: "AK"}, "50%", leads="25%", reraises="a")
    root = solver.solve(live, iterations=0).node()
    assert (root.actions, root.child("check").actions) == (("check", "bet 15"), ("check", "bet 30"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"remove_lines": ["bet 50%"]}, "remove_lines: at the root, 'bet 50%' is not one of"),
        ({"remove_lines": ["check, check, 2c, bet"]}, "a line has no cards"),
        ({"remove_lines": ["bet", "check"]}, "no action would be left"),
        ({"remove_lines": ["bet 66, fold, check"]}, "the betting is over"),
        ({"add_lines": ["check, bet 9"], "remove_lines": ["check"]}, "which is added"),
        ({"add_lines": ["raise 20"]}, "its size: the player may check or bet between 1 and 900"),
        ({"leads": "2x"}, "leads: 2x multiplies the bet faced"),
        ({"leads": {"ip": "50%"}}, "key of leads"),
        ({"reraises": "3"}, "reraises: 3 needs a unit: .* 3x for a multiple"),
        ({"bets": "0e"}, "'0e' is not a size"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(pe.PokerError, match=message):
        spot(**options)
