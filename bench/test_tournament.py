from itertools import cycle

import numpy as np
import pokerkit
import pytest

from pokereval import solver
from pokereval.solver._spots.starting_hands import kept_for

PAYOUTS = [30, 20, 14, 10, 8, 6, 5, 4, 3]


def test_icm_at_a_final_table(race):
    tables = np.random.default_rng(1).integers(1000, 100_000, (2000, 9)).tolist()
    assert solver.icm(tables[0], PAYOUTS) == pytest.approx(
        pokerkit.calculate_icm(PAYOUTS, tables[0])
    )
    for_peer = cycle(tables)
    race(
        "ICM, nine players all paid",
        lambda: [solver.icm(stacks, PAYOUTS) for stacks in tables],
        "pokerkit",
        lambda: pokerkit.calculate_icm(PAYOUTS, next(for_peer)),
        reach=10_000,
        rounds=7,
        units=len(tables),
        peer_units=1,
    )


def test_sampled_icm(alone):
    stacks, payouts = np.random.default_rng(1).lognormal(10, 1, 1000), 1000 / np.arange(1, 151)
    found = alone(
        "Sampled ICM, 1,000 players and 150 prizes, 50,000 samples",
        lambda: solver.sample_icm(stacks, payouts, 50_000, seed=1, threads=1),
    )
    assert found.values.sum() == pytest.approx(payouts.sum())


def test_preflop_equities(alone):
    found = alone(
        "All preflop equities, from cold",
        lambda: solver.preflop_equities(threads=1),
        setup=kept_for.cache_clear,
    )
    assert found[0, 14] == pytest.approx(0.8195, abs=5e-5)


def test_push_fold(alone):
    solver.preflop_equities()
    solved = alone("Push or fold at 10 big blinds", lambda: solver.push_fold(10))
    assert round(solved.value, 6) == -0.045371
