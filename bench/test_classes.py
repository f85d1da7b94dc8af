import numpy as np
import pytest

import pokereval as pe
from bench.test_evaluator import ompeval

ROWS, CALLS = 10**6, 20_000


@pytest.mark.parametrize("dtype", ["uint8", "int64"])
def test_classify_many(race, dtype):
    cards = pe.random_hands(ROWS, 7, seed=1)
    hands, boards = cards[:, :2].astype(dtype), cards[:, 2:].astype(dtype)
    boards[np.arange(5) >= np.random.default_rng(1).integers(3, 6, (ROWS, 1))] = pe.NO_CARD
    singly = [each.made for each in map(pe.classify, hands[:CALLS], boards[:CALLS])]
    assert pe.classify_many(hands, boards).made[:CALLS].tolist() == singly
    race(
        f"Classes of {ROWS:,} rows, streets mixed, {dtype}",
        lambda: pe.classify_many(hands, boards, threads=1),
        "OMPEval, ranking only",
        ompeval(cards),
        reach=0.2,
        units=ROWS,
    )


def test_classify(alone):
    flops = [(row[:2], row[2:]) for row in pe.random_hands(1000, 5, seed=1).tolist()]
    found = alone(
        "1,000 calls of classify", lambda: [pe.classify(*row) for row in flops], rounds=21
    )
    assert {each.made for each in found} >= {pe.Made.NOTHING, pe.Made.SET}
