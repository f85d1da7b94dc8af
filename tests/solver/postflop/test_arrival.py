import dataclasses
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval.solver import Spot, load, solve
from pokereval.solver._solution.postflop import arrival
from tests.solver.postflop.plain import PlainGame

SETS = Spot("AA,22", "JJ,55", "3c4d8h9sJd", 100, 100, bets="pot")
TURN = Spot("22+,A9s+,KQs,76s", "77+,AJs+,AQo+", "Ks8d3h5c", 200, 900)
RARE = "bet 150, call, 2d, check, bet 375, raise 750"
DRAWS = Spot(
    *("TT+,AQs+,76s,A5s,KJs", "99-66,AJs-A9s,KQs,JTs,T9s", "Th7h2s9c", 100, 250),
    *("33%,100%", "all-in"),
    leads=False,
)
DEEP_RIVER = Spot("22+,A9s+,KQs,76s", "77+,AJs+,AQo+", "Ks8d3h5c2d", 100, 1500, "33%,75%,200%")


def worst_mistake(node):
    """The most that any combo loses by its strategy, going by the values beside it, in pots."""
    return np.nanmax(node.values.max(axis=0) - (node.values * node.strategy).sum(axis=0)) / node.pot


def saved(solution, folder, **options):
    solution.save(folder / "a", overwrite=True, **options)
    return load(folder / "a")


@pytest.fixture(scope="module")
def turn():
    return solve(TURN)


def test_top_set_calls_a_bet_that_a_lock_rules_out():
    node = solve(SETS, locks={"": "check"}).node("bet")
    assert node.values[:, pe.Range("JhJs").weights > 0].ravel() == pytest.approx([0, 200], abs=1e-3)
    assert node.hand("Jh Js")["call"] > 0.999
    # Fives beat half of the range that is supposed to bet, and need to beat a third.
    assert node.hand("5h 5s")["call"] > 0.99
    assert (node.chance, node.solved_on_arrival) == (0, True)
    assert "never reached" in repr(node)


def test_aces_call_a_raise_that_hardly_ever_comes(turn):
    node = turn.node(RARE)
    fold, call = node.values[:, pe.Range("AcAh").weights > 0].ravel()
    assert fold == pytest.approx(-525) and call > 0
    assert node.hand("Ac Ah")["call"] > 0.99
    assert worst_mistake(node) < 0.05
    assert node.chance < 1e-4
    assert "reached once in" in repr(node) and "reached once in" in node.grid()
    assert not turn.node("bet 150").solved_on_arrival
    assert "reached" not in repr(turn.node("bet 150"))


@settings(max_examples=60)
@given(st.randoms(use_true_random=False))
def test_no_decision_is_far_from_its_values(turn, random):
    node = turn.node()
    while node.actions or (len(node.board) < 5 and "fold" not in node.path):
        if not node.actions:
            node = node.child(random.choice([c for c in pe.Ranking().deck if c not in node.board]))
            continue
        weights = node.reach(node.player) * np.isfinite(node.values[0])
        if weights.any() and not node.solved_on_arrival:
            losses = node.values.max(axis=0) - (node.values * node.strategy).sum(axis=0)
            assert np.nan_to_num(losses) @ weights / weights.sum() < 0.05 * node.pot
        assert worst_mistake(node) < 0.25
        node = node.child(random.choice(node.actions))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spot", "target", "locks"),
    [
        (DRAWS, 0.003, {}),
        (DRAWS, 0.003, {"": "check"}),
        (DEEP_RIVER, 0.003, {}),
        (DEEP_RIVER, 0.0002, {}),
        (dataclasses.replace(DEEP_RIVER, rake="5%", rake_cap=20), 0.002, {}),
        (dataclasses.replace(DEEP_RIVER, others=[900], payouts=[70, 30]), 0.002, {"": "check"}),
    ],
)
def test_a_plain_best_response_gains_nothing_by_steering(spot, target, locks):
    solution = solve(spot, target, locks=locks)
    plain = PlainGame(solution, locked=locks)
    assert plain.exploitability() == pytest.approx(solution.exploitability, rel=0.1)
    assert plain.exploitability() < 1.03 * solution.exploitability
    assert any(node.solved_on_arrival for node in plain.nodes.values())


@pytest.mark.slow
@pytest.mark.parametrize("locks", [{}, {"": "check"}])
def test_rivers_that_are_solved_again_are_about_as_good_as_those_left_out(tmp_path, locks):
    small = saved(solve(DRAWS, locks=locks), tmp_path, rivers=False)
    assert PlainGame(small, locked=locks).exploitability() < 1.1 * small.exploitability


def test_a_node_reads_the_same_whatever_was_read_or_forgotten_before(turn, monkeypatch):
    first = turn.node(RARE)
    twin = pickle.loads(pickle.dumps(turn))
    monkeypatch.setattr(arrival, "_MOST_REMEMBERED", 0)
    for card in "2d", "2h", "4c", "9s", "Qd", "2d":
        twin.node(RARE.replace("2d", card))
    np.testing.assert_array_equal(twin.node(RARE).strategy, first.strategy)
    assert pickle.loads(pickle.dumps(first)).solved_on_arrival == first.solved_on_arrival


def test_a_part_is_remembered_until_solving_goes_on(monkeypatch):
    solution, solved, solve_part = solve(DEEP_RIVER, locks={"": "check"}), [], arrival._solve
    monkeypatch.setattr(arrival, "_solve", lambda *given: solved.append(1) or solve_part(*given))
    solution.node("bet 75").child("call").parent.child("fold")
    assert len(solved) == 1
    solve(solution, 0, iterations=1)
    solution.node("bet 75")
    assert len(solved) == 2


def test_a_lock_holds_in_a_part_that_is_solved_on_arrival(tmp_path):
    locks = {"": "check", "bet 33, call, 2c": {"AA": "bet 33%"}, "check, check, 2c": "check"}
    solution = solve(DRAWS, locks=locks)
    for each in solution, saved(solution, tmp_path, rivers=False):
        node = each.node("bet 33, call, 2c")
        assert node.solved_on_arrival and node.hand("Ac Ad")["bet 55"] == 1
        assert each.node("check, check, 2c").frequencies[0] == pytest.approx(1)
        assert np.isfinite(each.node("bet 33").values[:, node.reach("ip") > 0]).all()
