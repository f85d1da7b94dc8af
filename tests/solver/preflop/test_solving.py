import pickle
import signal
import threading
import time
from dataclasses import replace

import numpy as np
import pytest

import pokereval as pe
from pokereval import games, solver
from pokereval.solver._solution.preflop.blueprint import Blueprint
from pokereval.solver._solution.preflop.profile import Profile
from tests.solver.preflop.plain import decisions, played

RULES = games.holdem(blinds=(50, 100))
PUSH_FOLD = solver.Preflop.push_fold(RULES, [1000, 700, 1300])
SHORT_DECK = games.short_deck((50, 100))
BUCKETS = solver.Preflop(SHORT_DECK, [1500] * 3, ["2bb", "all-in"])
EXACT = solver.Preflop(SHORT_DECK, [1500] * 2, ["2bb", "all-in"], bets="")
KINDS = pytest.mark.parametrize(
    "game", [PUSH_FOLD, BUCKETS, EXACT], ids=["all-in", "buckets", "exact"]
)


@KINDS
def test_a_seed_gives_the_same_on_any_threads_and_kernel_and_in_any_steps(game, kernel):
    whole = solver.solve(game, iterations=90, seed=5, threads=3)
    pe.set_kernel(pe.kernels()[0])
    halves = pickle.loads(pickle.dumps(solver.solve(game, iterations=50, seed=5, threads=1)))
    solver.solve(halves, iterations=40, threads=2, progress=lambda *_: None)
    assert halves.iterations == whole.iterations == 90
    for one, other in zip(decisions(whole.node()), decisions(halves.node()), strict=True):
        assert np.array_equal(one.strategy, other.strategy, equal_nan=True)
    assert np.array_equal(whole.node().values, halves.node().values, equal_nan=True)


def test_without_a_seed_it_tells_the_one_that_it_drew():
    first, second = (solver.solve(PUSH_FOLD, iterations=5) for _ in range(2))
    again = solver.solve(PUSH_FOLD, iterations=5, seed=first.seed)
    assert (first.node().strategy == again.node().strategy).all()
    assert (first.node().strategy != second.node().strategy).any()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "payouts", "values"),
    [
        ([30, 30, 30], None, [0, 0, 0]),
        ([20, 20], None, [0, 0]),
        ([40, 40, 40], [50, 30, 20], [100 / 3] * 3),
        ([60, 60, 60], [100], [100 / 3] * 3),
    ],
)
def test_stacks_below_the_blinds_and_equal_stacks_that_bust_together(stacks, payouts, values):
    rules = games.holdem((50, 100), ante=60)
    solution = solver.solve(solver.Preflop.push_fold(rules, stacks, payouts), seed=1)
    assert solution.ev == pytest.approx(values, abs=0.3)
    assert solution.exploitability == 0
    with pytest.raises(pe.PokerError, match="betting is over"):
        solution.node()


@pytest.mark.slow
def test_a_lone_prize_is_the_game_for_chips():
    stacks = [1000, 30, 1300, 70]
    chips, prize = (
        solver.solve(solver.Preflop.push_fold(RULES, stacks, payouts), iterations=200, seed=1)
        for payouts in (None, [2400])
    )
    assert np.subtract(prize.ev, stacks) == pytest.approx(chips.ev, abs=0.5)
    assert played(prize.node()) == pytest.approx(played(chips.node()), abs=0.02)


def test_other_tables_make_a_bubble():
    games_ = [
        solver.Preflop.push_fold(SHORT_DECK, [1000] * 2, [1, 1], others) for others in ([5], [1000])
    ]
    tight, looser = (played(solver.solve(each).node("all-in")) for each in games_)
    assert (
        tight
        < looser
        < played(solver.solve(solver.Preflop.push_fold(SHORT_DECK, [1000] * 2)).node("all-in"))
    )


def test_dead_money_goes_to_the_winner():
    game = solver.Preflop.push_fold(games.holdem((50, 100), dead_money=300), [1000] * 3)
    walk = solver.solve(game, locks={"": "fold", "fold": "fold"}, iterations=3, seed=1)
    assert walk.ev == pytest.approx([-50, 350, 0], abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"dead_money": 300}, {"dead_blind": 50}, {"posts": (0, 0, 100)}, {"cap": 600}],
    ids=str,
)
@pytest.mark.parametrize("payouts", [None, [65, 35]])
def test_each_seat_s_value_is_that_of_the_first_node(options, payouts):
    rules = replace(games.holdem((50, 100)), **options)
    game = solver.Preflop.push_fold(rules, [500, 800, 300], payouts)
    solution = solver.solve(game, iterations=20, seed=1)
    root = solution.node()
    for seat in range(3):
        assert abs(solution.ev[seat] - root.ev(seat)) < 4.5 * root.ev_stderr(seat)


def test_a_target_that_never_comes_nearer_is_given_up(monkeypatch):
    monkeypatch.setattr(Profile, "gain", lambda *_: (0.1, 0.01))
    solution = solver.solve(PUSH_FOLD, 0.001, seed=1)
    assert (solution.stopped, solution.iterations) == ("stalled", 4000)


def test_a_decision_that_is_never_reached_is_trained_all_the_same():
    solution = solver.solve(PUSH_FOLD, locks={"": "fold"}, iterations=2000, seed=1)
    node = solution.node("all-in, call")
    assert (node.chance, solution.node().frequencies[0]) == (0, 1)
    assert node.hand("Ac Ad")["call"] > 0.99 > 0.01 > node.hand("7c 2d")["call"]
    assert (node.values.max(axis=0) - (node.values * node.strategy).sum(axis=0)).mean() < 2


@pytest.mark.slow
def test_no_decision_of_nine_seats_shows_garbage():
    solution = solver.solve(solver.Preflop.push_fold(RULES, [1000] * 9), iterations=2500, seed=1)
    for node in decisions(solution.node()):
        assert node.hand("Ac Ad")["fold"] < 0.1, node
        assert node.hand("7c 2d")["fold"] > 0.9 or node.path.count("call") > 3, node


@pytest.mark.parametrize(
    "game",
    [solver.Preflop.push_fold(RULES, [1000] * 3), solver.Preflop.push_fold(SHORT_DECK, [1000] * 2)],
)
def test_a_lock_holds_and_the_others_exploit_it(game):
    folds = ["fold"] * (len(game.stacks) - 2)
    locks = {
        (*folds, "all-in"): {"random": "fold", "AA": "call", "KK": {"call": 0.25, "fold": 0.75}}
    }
    solution = solver.solve(game, "0.5%", locks=locks, seed=1)
    assert solution.node([*folds, "all-in"]).hand("Kc Kd") == pytest.approx(
        {"fold": 0.75, "call": 0.25}, abs=1e-5
    )
    assert played(solution.node(folds)) > 0.99
    assert solution.exploitability < 0.005


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        (BUCKETS, {"exploitability": 0.01}, "no honest exploitability"),
        (PUSH_FOLD, {"exploitability": 0}, "give seconds"),
        (PUSH_FOLD, {"compress": True}, "only for a spot"),
        (PUSH_FOLD, {"sample_rivers": 8}, "only for a spot"),
        (PUSH_FOLD, {"locks": {"": {"AsKs": "fold"}}}, "combos of AKs play alike"),
        (BUCKETS, {"locks": {"fold, call, check, Ks 7d 8c": "check"}}, "takes no locks there"),
        (BUCKETS, {"max_memory": 10**6}, "MB of memory, and the limit is 1.0 MB: give fewer sizes"),
        (solver.Spot("AA", "KK", "3c 4d 8h 9s Jd", 100, 100), {"seed": 1}, "seed is for"),
    ],
)
def test_refusals(game, arguments, message):
    with pytest.raises(pe.PokerError, match=message):
        solver.solve(game, **arguments)


def test_a_solution_keeps_its_seed():
    solution = solver.solve(PUSH_FOLD, iterations=2, seed=1)
    with pytest.raises(pe.PokerError, match="keeps its locks, storage and seed"):
        solver.solve(solution, seed=2)


@pytest.mark.slow
def test_buckets_have_no_exploitability_and_stop_once_settled():
    told = []
    game = solver.Preflop(SHORT_DECK, [1000] * 2, ["2bb", "all-in"])
    solution = solver.solve(game, seed=1, progress=lambda *figures: told.append(figures))
    assert (solution.stopped, solution.exact) == ("settled", False)
    assert told[-1] == (solution.iterations, solution.movement)
    assert solution.movement < solver.solve(game, iterations=400, seed=1).movement
    with pytest.raises(pe.PokerError, match="no honest exploitability"):
        _ = solution.exploitability


@KINDS
def test_ctrl_c_keeps_the_work(game):
    solution = solver.solve(game, iterations=1, seed=1)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    began = time.monotonic()
    with pytest.raises(solver.Interrupted) as stop:
        solver.solve(solution, *[0] * solution.exact, seconds=60)
    assert time.monotonic() - began < 30
    assert (stop.value.solution, solution.stopped) == (solution, "interrupted")
    again = solver.solve(game, *[0] * solution.exact, iterations=solution.iterations, seed=1)
    assert np.array_equal(again.node().strategy, solution.node().strategy, equal_nan=True)


def test_seconds_alone_are_all_used():
    assert solver.solve(PUSH_FOLD, seconds=0.2).stopped == "seconds"


@pytest.mark.slow
def test_a_level_movement_is_no_stall_while_seats_may_still_be_learning(monkeypatch):
    """As at nine seats, where it stays near 7% until the first seat has found its opening range."""
    monkeypatch.setattr(Blueprint, "movement", lambda self: 0.07 * (self.iterations < 20_000))
    game = solver.Preflop(RULES, [500] * 3, ["2bb", "all-in"], bets="")
    assert solver.solve(game, seed=1).stopped == "settled"
