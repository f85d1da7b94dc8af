from functools import cache

import numpy as np
import pytest

import pokereval as pe
from pokereval import solver

pytestmark = pytest.mark.slow  # whichever runs first counts the equities

RANKS = "AKQJT98765432"
NAMES = [
    one + other + "s" if row < column else other + one + "o" * (row > column)
    for row, one in enumerate(RANKS)
    for column, other in enumerate(RANKS)
]


@cache
def by_combos():
    """[1326, 1326]: the equity of each combo's starting hand, and whether both can be dealt."""
    hand_of = np.argmax([pe.Range(name).weights for name in NAMES], axis=0)
    masks = (1 << pe.COMBOS.astype(np.int64)).sum(axis=1)
    return solver.preflop_equities()[np.ix_(hand_of, hand_of)], masks[:, None] & masks == 0


def test_equities_agree_with_equity():
    equities = solver.preflop_equities()
    assert (equities.shape, equities.dtype) == ((169, 169), np.float64)
    assert equities + equities.T == pytest.approx(1, abs=1e-15)
    assert equities[0, 14] == pytest.approx(0.8195, abs=5e-5)  # aces against kings
    drawn = np.random.default_rng(1).integers(169, size=(4, 2)).tolist()
    for one, other in [(0, 1), (1, 13), (1, 2), (168, 167), *drawn]:
        expected = pe.equity([pe.Range(NAMES[one]), pe.Range(NAMES[other])], method="exact")
        assert equities[one, other] == pytest.approx(expected.equity[0], abs=1e-12)


def test_a_caller_cannot_spoil_the_kept_equities():
    solver.preflop_equities()[:] = 0
    assert solver.preflop_equities()[0, 0] == 0.5


@pytest.mark.parametrize(
    ("stack", "value", "pushes", "calls"),
    [(5, 0.056201, 71.48, 62.07), (10, -0.045371, 58.28, 37.38), (20, -0.183190, 40.24, 21.73)],
)
def test_the_figures_of_a_linear_programme(stack, value, pushes, calls):
    solved = solver.push_fold(stack)
    assert round(solved.value, 6) == value
    assert round(100 * solved.push.weights.mean(), 2) == pushes
    assert round(100 * solved.call.weights.mean(), 2) == calls


@pytest.mark.parametrize(
    ("stack", "ante"), [(0.3, 0), (1, 0.25), (2.5, 0), (10, 0), (10, 0.125), (33, 1), (1000, 0)]
)
def test_a_plain_best_response_gains_what_is_reported(stack, ante):
    solved, (equities, dealt) = solver.push_fold(stack, ante), by_combos()
    push, call, chances = solved.push.weights, solved.call.weights, dealt / dealt.sum()
    # What the small blind wins, over each of its combos or each of the big blind's.
    showdown = chances * (2 * stack * equities - stack)
    steal, fold = chances * min(1 + ante, stack), chances.sum(axis=1) * -min(0.5 + ante, stack)
    pushing = showdown @ call + steal @ (1 - call)
    most = np.maximum(pushing, fold).sum()
    least = (1 - push) @ fold + np.minimum(push @ showdown, push @ steal).sum()
    assert solved.value == pytest.approx(push @ pushing + (1 - push) @ fold, abs=1e-12)
    assert solved.exploitability == pytest.approx((most - least) / 2, abs=1e-12)
    assert solved.exploitability < 1e-7


@pytest.mark.parametrize("given", [(0,), (-1,), (np.nan,), (5000,), (10, -0.1), (10, np.inf)])
def test_bad_amounts(given):
    with pytest.raises(pe.PokerError, match="in big blinds, must be from"):
        solver.push_fold(*given)
