import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokereval import arena, history
from pokereval.history._review import postflop
from tests.games.playing import play, random_action
from tests.history.review.hands import RULES, in_turn, played, shallow

pytestmark = pytest.mark.slow


def grades(record, player="Ann", blueprint=None):
    return in_turn(history.review(record, player, [blueprint or shallow()]))


def test_folding_the_nuts_loses_the_pot():
    # A royal flush cannot win less than the pot of 4 and the bet, or more than the stack behind.
    row = grades(played("200 c c c c c c 137 f", ["As Ts", None]))[-1]
    assert (row["street"], row["action"], row["pot"], row["frequency"]) == (
        "river",
        "fold",
        5.37,
        0,
    )
    assert 5.37 <= row["loss"] <= 14
    assert row["line"].endswith("/ BB check, BTN bet 1.4 bb")


def test_a_hand_that_the_solver_never_holds_is_graded():
    assert shallow().node("raise 200").hand("8c 3h")["call"] < 0.05
    rows = grades(played("200 c c 300 c c 300 c c 400 c", ["8c 3h", None]))
    assert not any(row["reason"] for row in rows)
    calls = [row for row in rows[1:] if row["action"] == "call"]
    assert [(row["best"], row["loss"] > 0.3) for row in calls] == [("fold", True)] * 3
    # Eight high beats only the rare bluff that plays the board, so the last call is all but lost.
    assert 2.5 < calls[-1]["loss"] <= 4


@pytest.mark.parametrize(("moves", "street"), [("c 1000 f", "flop"), ("c c c 1000 f", "turn")])
def test_folding_top_set_to_a_bet_that_no_usual_size_is_near(moves, street):
    row = grades(played(f"200 c {moves}", ["Kh Kd", None]))[-1]
    assert (row["street"], row["best"]) == (street, "call")
    assert 6 < row["loss"] < 14


def test_a_fold_where_a_check_is_free_and_a_bet_that_cannot_be_called():
    assert grades(played("200 c f", ["Kh Kd", None]))[-1]["loss"] > 3.5
    rows = grades(played("200 c 4800 f", ["Kh Kd", None], [5000, 1200]))
    assert (rows[-1]["action"], rows[-1]["reason"]) == ("bet 48 bb", "")


def test_a_limper_is_given_the_hands_that_the_solver_plays():
    record = played("c f c c 100 f", [None, "Kh Kd", None])
    first, _, fold = grades(record, "Bob", shallow(3))
    assert "follows a limp" in first["reason"]
    assert (fold["loss"] > 3, "BTN limped" in fold["assumed"]) == (True, True)


def test_the_solvers_bot_loses_far_less_than_equity_bot(tmp_path):
    bots = [arena.SolverBot(shallow()), arena.equity_bot]
    arena.match(RULES, bots, 14, stack=1200, seed=1, history=tmp_path / "a.phhs", adjust=False)
    rows = history.review(history.read(tmp_path / "a.phhs"), blueprints=[shallow()])
    losses = dict.fromkeys(["SolverBot", "equity_bot"], 0)
    for row in rows:
        losses[row["player"]] += 0 if row["reason"] else row["loss"]
    assert sum(bool(row["reason"]) for row in rows) < len(rows) / 20
    assert 4 * losses["SolverBot"] < losses["equity_bot"] > 2


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(1000, 1400), st.integers(1000, 5000), st.booleans(), st.integers(0, 10**6))
def test_any_legal_betting_is_in_the_tree(short, deep, is_first, seed):
    state, rng = RULES.deal([short, deep][:: 1 if is_first else -1], seed), random.Random(seed)
    play(state, rng.choice(["c c", "200 c"]))
    while not state.done:
        state.apply(random_action(state, rng, folds=0.05))
    with pytest.MonkeyPatch.context() as patch:
        for street, each in postflop.STREETS.items():
            patch.setitem(postflop.STREETS, street, each._replace(iterations=2))
        patch.setattr(postflop, "_RIVERS", (1,))
        rows = history.review(history.record(state), blueprints=[shallow()])
    assert len(rows) == len(state.moves)
    assert all(0 <= row["loss"] < 28 and math.isfinite(row["error"]) for row in rows)


def test_a_bet_that_the_solver_never_makes_is_said_to_be_one():
    moves = "200 c c c c c c c"
    assert not any("guess" in row["assumed"] for row in grades(played(moves, ["Kh Kd", None])))
    rows = grades(played("200 c 1000 f", [None, "8c 3h"], board="As Kd Kc"), "Bob")
    assert ["guess" in row["assumed"] for row in rows] == [False, True]
