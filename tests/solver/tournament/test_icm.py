import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import numpy as np
import pokerkit
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import solver

BOTH = [solver.icm, lambda *given: solver.sample_icm(*given, 100, 1).values]


def plain_icm(stacks, payouts):
    """Every finishing order, in fractions. Those without chips come last, in any order."""
    values = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = Fraction(1)
        for place, player in enumerate(order):
            left = sum(stacks[each] for each in order[place:])
            chance *= Fraction(stacks[player], left) if left else Fraction(1, len(order) - place)
        for player, prize in zip(order, payouts, strict=False):
            values[player] += chance * prize
    return [float(value) for value in values]


def test_published_figures():
    assert solver.icm([50, 30, 20], [70, 30]) == pytest.approx([1265 / 28, 129 / 4, 158 / 7], 1e-14)
    assert solver.icm([4000, 3000, 2000, 1000], [50, 30, 20]) == pytest.approx(
        [33.603175, 29.488095, 23.587302, 13.321429], abs=5e-7
    )


@settings(max_examples=60)
@given(
    st.lists(st.integers(0, 4) | st.integers(0, 10**24), min_size=1, max_size=5).filter(any),
    st.lists(st.integers(0, 100), min_size=1, max_size=7),
)
def test_against_every_finishing_order(stacks, payouts):
    assert solver.icm(stacks, payouts) == pytest.approx(plain_icm(stacks, payouts), 1e-13, abs=0)


@pytest.mark.parametrize(("players", "paid"), [(7, 7), (10, 4), (25, 3)])
def test_against_pokerkit(players, paid):
    stacks = np.random.default_rng(players).integers(1, 10_000, players).tolist()
    payouts = [100 / place for place in range(1, paid + 1)]
    assert solver.icm(stacks, payouts) == pytest.approx(pokerkit.calculate_icm(payouts, stacks))


@pytest.mark.parametrize("value", BOTH)
def test_zero_stacks_ties_and_spare_prizes(value):
    assert value([0, 7, 0], [50, 30, 10, 5]).tolist() == [20, 50, 20]
    assert value([3, 3], [50, 30, 20]).tolist() == [40, 40]
    assert value([1, 2], [0]).tolist() == [0, 0]
    tied = value([7, 13, 7, 1, 13, 7], [50, 30, 20])
    assert tied[0] == tied[2] == tied[5] < tied[1] == tied[4]
    assert tied.sum() == pytest.approx(100)


@pytest.mark.parametrize("value", BOTH)
def test_numbers_in_any_form(value):
    expected = value([50, 30, 20], [70, 30]).tolist()
    for stacks in (
        (Fraction(50), Decimal(30), 20.0),
        np.array([20, 0, 30, 0, 50], ">u2")[::-2],
    ):
        assert value(stacks, range(70, 0, -40)).tolist() == expected
    assert value(np.empty((0, 3)), [1]).shape == (0, 3)


def test_rows_are_valued_apart_on_any_threads():
    rows, reports = np.random.default_rng(1).integers(0, 9, (3000, 9)) + np.eye(9)[0], []
    found = solver.icm(rows, [5, 4, 3, 2, 1], threads=3, progress=lambda *now: reports.append(now))
    assert np.array_equal(found, solver.icm(np.asfortranarray(rows), [5, 4, 3, 2, 1], threads=1))
    assert all(np.array_equal(found[i], solver.icm(rows[i], [5, 4, 3, 2, 1])) for i in range(50))
    assert reports[-1][0] == reports[-1][1]


@pytest.mark.parametrize(("players", "paid"), [(23, 23), (45, 7), (124, 5), (391, 4), (4471, 3)])
def test_the_stated_limits(players, paid):
    payouts = np.arange(paid, 0, -1)
    # Neither players without chips nor empty prizes count.
    found = solver.icm(range(players + 1), [*payouts, 0, 0])
    sampled = solver.sample_icm(range(players + 1), payouts, 2000, seed=1)
    assert found.sum() == pytest.approx(payouts.sum(), 1e-12)
    assert (abs(found - sampled.values) <= 5 * sampled.stderr).all()
    with pytest.raises(pe.PokerError, match="use sample_icm"):
        solver.icm(range(1, players + 2), payouts)


@pytest.mark.parametrize("value", BOTH)
@pytest.mark.parametrize(
    ("stacks", "payouts", "error", "message"),
    [
        ([1, -2], [1], pe.PokerError, r"stacks\[1\] must be 0, or from"),
        ([[1, 2], [np.nan, 2]], [1], pe.PokerError, r"stacks\[1, 0\].*not nan"),
        ([1, 2], [1, np.inf], pe.PokerError, r"payouts\[1\]"),
        ([1, 10**400], [1], pe.PokerError, "each of stacks"),
        ([[1, 2], [0, 0]], [1], pe.PokerError, "no player has chips in row 1"),
        ([], [1], pe.PokerError, "1 to 100,000 players"),
        (np.ones(100_001), [1], pe.PokerError, "1 to 100,000 players"),
        ([1, 2], [], pe.PokerError, "at least one prize"),
        ([[1, 2], [3]], [1], pe.PokerError, "differ in length"),
        ([[[1]]], [1], pe.PokerError, r"\[N, players\]"),
        ([1, 2], [[1]], pe.PokerError, "one list for all rows"),
        ("1 2", [1], TypeError, "a list of numbers"),
        ({1, 2}, [1], TypeError, "a list of numbers"),
        (["1", "2"], [1], TypeError, "must hold numbers"),
        ([1, None], [1], TypeError, "must be a number"),
    ],
)
def test_bad_input(value, stacks, payouts, error, message):
    with pytest.raises(error, match=message):
        value(stacks, payouts)


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [
        ([4000, 3000, 2000, 1000], [50, 30, 20]),
        ([9, 9, 9, 5, 5, 2, 2, 1], [30, 20, 15, 10, 8, 7, 6, 4]),
        (range(10, 130, 10), [1] * 9),
        (range(100, 4100, 100), [1000, 100, 10]),
        ([5, 3, 2], [0, 1]),
        # The short stacks hardly ever cash, so most runs do not see it happen.
        ([10**6, 10**6, 100], [70, 30]),
        ([5000, 3000, 2000, 2, 1], [50, 30, 20]),
    ],
)
def test_the_errors_cover_the_exact_values(stacks, payouts):
    runs = solver.sample_icm([list(stacks)] * 400, payouts, 1000, seed=1)
    misses = abs(runs.values - solver.icm(stacks, payouts)) / runs.stderr
    assert ((misses < 1.96).mean(axis=0) > 0.91).all()
    assert misses.max() < 4.6
    assert np.sqrt((misses**2).mean()) < 1.08
    assert runs.values.sum(axis=1) == pytest.approx(sum(payouts))


def test_the_errors_are_no_wider_than_they_need_be():
    stacks, payouts = [9, 9, 9, 5, 5, 2, 2, 1], [30, 20, 15, 10, 8, 7, 6, 4]
    runs = solver.sample_icm([stacks] * 100, payouts, 5000, seed=1)
    misses = (runs.values - solver.icm(stacks, payouts)) / runs.stderr
    assert misses.std() == pytest.approx(1, abs=0.12)


def test_the_errors_match_the_scatter_in_a_large_field():
    stacks = np.random.default_rng(1).lognormal(9, 1, 100)
    runs = solver.sample_icm([stacks] * 16, 1000 / np.arange(1, 16), 10_000, seed=1)
    ratios = runs.values.std(axis=0, ddof=1) / runs.stderr.mean(axis=0)
    assert 0.8 < np.median(ratios) < 1.1
    assert ratios.max() < 1.7


def test_a_seed_gives_one_result():
    question, reports = (range(1, 501), range(80, 0, -1), 20_000), []
    found = solver.sample_icm(*question, 7, threads=3, progress=lambda *now: reports.append(now))
    assert found == solver.sample_icm(*question, 7, threads=1) == pickle.loads(pickle.dumps(found))
    assert found != solver.sample_icm(*question, 8)
    assert found.values[-1] == 12.45023863158042
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


def test_too_few_samples_for_an_honest_error_are_refused():
    with pytest.raises(pe.PokerError, match="samples must be from 100"):
        solver.sample_icm([1, 2], [1], 99)


def test_amounts_may_come_from_a_mapping_or_a_generator():
    stacks = {"Ann": 100, "Bob": 300}
    assert solver.icm(stacks.values(), (prize for prize in (70, 30))).tolist() == [40, 60]
