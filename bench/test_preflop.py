"""Games before the flop, on every core. The targets are for two."""

import numpy as np
import pytest

from pokereval import _core, games, solver
from pokereval._ranking.ranking import Ranking
from pokereval.solver._solution.solution import work_of
from pokereval.solver._spots.starting_hands import kept_for

RULES = games.holdem(blinds=(50, 100))
POSTED = 1.5  # big blinds


def gain_of(solution, deals):
    """In big blinds, by a response before the flop, on more deals than `solve` would spend."""
    work = work_of(solution)
    game, buckets, _ = work.natives
    sampling, pool = (deals // 256, 256, 12345), _core.Pool(work.threads)
    high, low, _ = np.transpose(game.sample_gains(buckets, work.trainer.average(), sampling, pool))
    return POSTED * ((2 * high + low) / 3).max()


def verdict(is_met):
    return "met" if is_met else "MISSED"


@pytest.mark.parametrize(
    ("seats", "seconds", "deals"), [(3, 0.2, 2e6), (6, 1.5, 4e6), (9, 15, 8e6)]
)
def test_push_or_fold(alone, seats, seconds, deals):
    game = solver.Preflop.push_fold(RULES, [1000] * seats)

    solutions = []

    def solve():
        solutions.append(solver.solve(game, seconds=seconds, seed=len(solutions)))

    def name(_):
        gain = np.mean([gain_of(solution, int(deals)) for solution in solutions])
        return f"Push or fold, {seats} seats: {gain:.5f} bb, 0.001 {verdict(gain <= 0.001)}"

    alone(name, solve, rounds=1 if seats == 9 else 5)
    assert solutions[0].stopped == "seconds"


@pytest.mark.parametrize(
    ("stack", "sizes"),
    [(100, None), *((stack, "2.5x,3x,3.5x,4x,all-in") for stack in (10, 20, 100))],
)
def test_heads_up_and_checked_down(alone, stack, sizes):
    """The target is 2 s."""
    solver.preflop_equities()
    tree = {"raises": sizes, "limps": True} if sizes else {}
    game = solver.Preflop(games.holdem((5000, 10_000)), [stack * 10_000] * 2, bets="", **tree)
    name = f"Exact to 0.00001 bb at {stack} bb, {game.decisions['preflop']} decisions"
    solution = alone(name, lambda: solver.solve(game, 1e-5 / POSTED), rounds=1)
    assert solution.stopped == "exploitability"


@pytest.mark.parametrize("seconds", [15, 45])
def test_heads_up_with_buckets(alone, seconds):
    """The target is 45 s, from cold."""

    def name(solution):
        gain = gain_of(solution, 1_500_000)
        return f"Heads-up at 100 bb: a response gains {gain:.4f} bb, 0.01 {verdict(gain < 0.01)}"

    def solve():
        return solver.solve(solver.Preflop(RULES, [10_000] * 2), seconds=seconds, seed=1)

    assert alone(name, solve, setup=kept_for(Ranking()).clear, rounds=1).iterations


@pytest.mark.parametrize("seats", [2, 6])
def test_the_default_stop(alone, seats):
    game = solver.Preflop(RULES, [10_000] * seats)
    name = f"{seats} seats at 100 bb, until the openings settle"
    assert alone(name, lambda: solver.solve(game, seed=3), rounds=1).stopped == "settled"


def test_six_seats(alone):
    """The target is 3 minutes a seed, in 600 MB."""
    game, opens = solver.Preflop(RULES, [10_000] * 6), []

    def solve():
        solution = solver.solve(game, seconds=175, seed=len(opens) + 1)
        opens.append([1 - solution.node(["fold"] * folds).strategy[0].mean() for folds in range(4)])

    def name(_):
        gap, shown = 100 * np.ptp(opens, axis=0).max(), np.round(100 * np.mean(opens, axis=0), 1)
        memory = f"{game.memory() / 1e6:.0f} MB"
        return f"Six seats in {memory} open {shown}: seeds {gap:.2f} apart, 1 {verdict(gap <= 1)}"

    alone(name, solve, rounds=2)
    assert np.mean(opens, axis=0) == pytest.approx([0.163, 0.206, 0.264, 0.41], abs=0.03)
