import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's memory counts")

GROWTH = """
import numpy as np, pokereval as pe
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * 4096
def growth(work, small, large):
    work(small)
    before = resident()
    work(large)
    return resident() - before
"""


@pytest.mark.slow
def test_a_million_calls_leak_nothing(python):
    program = """
hands, showdown = pe.random_hands(40, 7, seed=1), pe.solver.Showdown("2c7d9h3s4d")
cards, reach = hands[0].tolist(), np.ones(1326)
def work(calls):
    for call in range(calls):
        pe.evaluate(cards), pe.evaluate("As Jk", "joker", board=(0, 1), use=2)
        if call % 25 == 0:
            pe.evaluate_many(hands), showdown.values(reach)
            pe.classify(hands[0, :2], cards[2:5])
            pe.evaluate(cards, pe.Ranking(jokers=1))
        if call % 500 == 0:
            for many in (pe.equity_many, pe.potential_many, pe.classify_many):
                many(hands[:4, :2], hands[:4, 2:], threads=1)
        if call % 200 == 0:
            pe.equity(["AsAh", "random"], "2c7d9h3s4d", threads=1)
            try:
                pe.evaluate([call, call])
            except pe.PokerError:
                pass
print(growth(work, 20_000, 1_000_000))
"""
    assert int(python(GROWTH + program)) < 500_000


@pytest.mark.slow
def test_sampling_needs_no_more_memory_for_more_samples(python):
    program = """
import resource
def peak(samples):
    pe.equity(["22+", "random"], method="sample", samples=samples, threads=1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
print(-peak(5 * 10**6) + peak(5 * 10**7))
"""
    assert int(python(GROWTH + program)) < 2_000_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "result_bytes", "small", "large"),
    [
        ("equity_many", 32, 1_100_000, 4_000_000),
        ("potential_many", 24, 20_000, 250_000),
        ("classify_many", 3, 1_000_000, 10_000_000),
    ],
)
def test_memory_beyond_the_result_is_flat(python, call, result_bytes, small, large):
    program = f"""
cards = pe.random_hands({large}, 7, seed=1)
cards[::1000, 6] = pe.NO_CARD
def beyond_the_result(rows):
    pe.{call}(cards[:rows, :2], cards[:rows, 2:], threads=1)
    peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
    return 1024 * int(peak) - {result_bytes} * rows
print(-beyond_the_result({small}) + beyond_the_result({large}))
"""
    # NumPy's huge pages would round each result up by megabytes.
    small_pages = "import os; os.environ['NUMPY_MADVISE_HUGEPAGE'] = '0'"
    assert int(python(small_pages + GROWTH + program)) < 3_000_000


@pytest.mark.slow
def test_input_past_each_limit_is_refused_under_a_cap(python, tmp_path):
    for name in ("big.phh", "big.phhs"):
        (tmp_path / name).write_text("x = " + "[" * 30_000_000)
    program = f"""
import itertools, resource, numpy, pokereval as pe
from pokereval import arena, casino, games, history, solver
used = int(open("/proc/self/statm").read().split()[0]) * 4096
resource.setrlimit(resource.RLIMIT_AS, (used + 200_000_000,) * 2)
endless = itertools.repeat
for call in (
    lambda: pe.evaluate(endless(0)),
    lambda: pe.Ranking(wild=endless("2")),
    lambda: pe.random_hands(10**11, 7),
    lambda: pe.showdown(endless("As")),
    lambda: pe.Range("AA," * 10**7),
    lambda: pe.equity(endless("random")),
    lambda: pe.equity(["random"] * 9, method="exact"),
    lambda: pe.equity_many(numpy.broadcast_to([0, 1], (10**10, 2)), "2h 7d 9h"),
    lambda: pe.potential_many(numpy.broadcast_to([0, 1], (10**10, 2)), "2h 7d 9h"),
    lambda: pe.classify_many(numpy.broadcast_to([0, 1], (10**10, 2)), "2h 7d 9h"),
    lambda: pe.classify("As Ks", endless(0)),
    lambda: pe.classify("As Ks", endless(pe.NO_CARD)),
    lambda: pe.equity_many(["As Ks"], endless(0)),
    lambda: pe.classify_many(endless("AsKs"), "2h 7d 9h"),
    lambda: pe.evaluate_many(endless("AsKs"), board=[["2h 7d 9h"]] * 2),
    lambda: pe.evaluate_many(endless("AsKs"), out=numpy.empty(2, numpy.uint16)),
    lambda: pe.Range.from_weights(range(10**12)),
    lambda: solver.icm(range(10**9), [1]),
    lambda: solver.icm([range(10**12)], [1]),
    lambda: solver.sample_icm([1, 2], endless(1)),
    lambda: games.holdem().deal(endless(100)),
    lambda: games.Rules("x", endless(games.Street("a", 1))),
    lambda: games.Table(games.holdem(), [9, 9], levels=endless((1, 2))),
    lambda: casino.PaiGow(commission="9" * 10**6),
    lambda: casino.LetItRide().table(10**9),
    lambda: list(history.read({str(tmp_path / "big.phh")!r})),
    lambda: list(history.read({str(tmp_path / "big.phhs")!r})),
    lambda: solver.Indexer([1] * 16),
    lambda: solver.equity_histograms("2c3c4c", 10**9),
    lambda: arena.match(games.holdem(), endless(arena.call_bot)),
):
    try:
        print("accepted", call())
    except pe.PokerError:
        print("refused")
"""
    assert set(python(program).splitlines()) == {"refused"}
