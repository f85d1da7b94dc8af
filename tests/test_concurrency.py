import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pokereval as pe
from pokereval import games, solver
from tests.games.playing import check_down
from tests.hands import RANKINGS

SHOWDOWN, RULES = solver.Showdown("2c 7d 9h 3s 4d"), games.razz()


def a_bit_of_everything(seed):
    ranking = RANKINGS[seed % len(RANKINGS)]
    hands = pe.random_hands(20_000, 7, ranking, seed)
    return (
        pe.evaluate_many(hands, ranking).tobytes(),
        [pe.evaluate(hand, ranking) for hand in hands[:500].tolist()],
        pe.equity(["AhKh", "22+", "random"], method="sample", samples=40_000, seed=seed),
        SHOWDOWN.values(np.full((40, 1326), seed)).tobytes(),
        check_down(RULES.deal([100] * 4, seed)).log,
    )


def test_many_threads_get_the_same_answers():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(12) as pool:
            together = list(pool.map(a_bit_of_everything, range(36)))
    finally:
        sys.setswitchinterval(before)
    assert together == list(map(a_bit_of_everything, range(36)))


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_threaded_calls_work_after_fork(python):
    program = """
import os, pokereval as pe
def work():
    total = pe.evaluate_many(pe.random_hands(10**6, 7, seed=1), threads=2).sum()
    return total, pe.census(5, threads=2), pe.equity(["22+", "AK"], "2c7d9h", threads=2)
expected = work()
if os.fork() == 0:
    os._exit(int(work() != expected))
print(os.wait()[1])
"""
    assert python(program) == "0"


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        "pe.equity(['random'] * 3, method='sample', samples=10**12)",
        "pe.equity(['22+,A2s+', '22+,K2s+', '22+,Q2s+'], method='exact')",
        "pe.evaluate_many(np.broadcast_to(range(8), (10**9, 8)), board=range(8, 16), use=3)",
    ],
    ids=["sampled", "exact", "batch"],
)
def test_ctrl_c_stops_work_that_would_outlast_the_test(python, call):
    program = f"""
import numpy as np, signal, threading, pokereval as pe
expected = pe.equity(["AA", "KK"], "2c7d9h")
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(pe.equity(["AA", "KK"], "2c7d9h") == expected)
"""
    assert python(program) == "True"
