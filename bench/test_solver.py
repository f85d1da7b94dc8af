import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import pokereval as pe
from pokereval import solver
from tests.native_builds import build_cpp_examples, run
from tests.solver.test_showdown import plain_matrices

BOARD = "2c 7d Jh 3s Kd"


def test_showdown_values(race):
    showdown, matrix = solver.Showdown(BOARD), plain_matrices(BOARD)[0].astype(np.float32)
    reaches = list(np.random.default_rng(1).random((100, 1326), np.float32))
    assert showdown.values(reaches[0]) == pytest.approx(matrix @ reaches[0], abs=1e-3)
    with threadpool_limits(1):
        race(
            "Showdown values, float32",
            lambda: [showdown.values(reach).size for reach in reaches],
            "NumPy matrix by vector",
            lambda: [(matrix @ reach).size for reach in reaches],
            reach=30,
            units=len(reaches),
        )


def test_indexer(alone):
    indexer, hands = solver.Indexer([2, 3, 1, 1]), pe.random_hands(10**6, 7, seed=1)
    assert alone("Index a million river hands", lambda: indexer.index(hands)).max() < indexer.size(
        3
    )


def test_histograms(alone):
    assert alone("Equity histograms of a flop", lambda: solver.equity_histograms("2c 7d Jh")).any()


def test_every_hand_from_cpp(alone, tmp_path):
    program = build_cpp_examples(tmp_path, pe.get_cmake_dir()) / "count_hands"
    printed = alone("All seven-card hands from C++", lambda: run(program))
    assert sum(map(int, printed.split())) == 133_784_560
