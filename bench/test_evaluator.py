"""Ranking, in batches and one call at a time.

Against OMPEval's batch call, seven-card rows are to reach 6.5x and aim for 10x. The portable kernel
is to reach 2x and aim for 3x.
"""

import ctypes
import functools
import subprocess
import sys
import timeit
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from multiprocessing import get_context

import eval7
import numpy as np
import phevaluator
import pkrbot
import pytest
import treys
from pokerfast.equity import _load as load_ompeval

import pokereval as pe
from tests.oracle import assert_same_order

CALLS = 20_000


def ompeval(hands):
    """pokerfast's batch call. It numbers the suits differently, which changes no strength."""
    library, cards, out = load_ompeval(), hands.tobytes(), np.empty(len(hands), np.uint16)
    pointer = out.ctypes.data_as(ctypes.POINTER(ctypes.c_uint16))

    def run():
        assert library.pf_evaluate(cards, len(hands), 7, pointer) == 0
        return out

    return run


@pytest.fixture(autouse=True)
def fastest_kernel():
    yield
    pe.set_kernel(pe.kernels()[0])


@pytest.mark.parametrize(
    ("rows", "ranking", "kernel", "dtype", "reach"),
    [
        (10**6, "high", pe.kernel(), "uint8", 6.5),
        (10**7, "high", pe.kernel(), "uint8", 6.5),
        (10**6, "high", "portable", "uint8", 2),
        (10**6, "joker", pe.kernel(), "uint8", 1.5),
        (10**6, "deuces-wild", pe.kernel(), "uint8", 0.75),
        (10**6, "pai-gow", pe.kernel(), "uint8", None),
        (10**6, "high", pe.kernel(), "int64", None),
    ],
)
def test_batch(race, rows, ranking, kernel, dtype, reach):
    pe.set_kernel(kernel)
    plain = pe.random_hands(rows, 7, seed=1)
    peer = ompeval(plain)
    pairs = np.unique(pe.evaluate_many(plain).astype(np.uint32) << 16 | peer())
    assert_same_order(pairs >> 16, pairs & 0xFFFF)
    hands = pe.random_hands(rows, 7, ranking, seed=1).astype(dtype)
    for hand, strength in zip(hands[:CALLS], pe.evaluate_many(hands, ranking), strict=False):
        assert pe.evaluate(hand.tolist(), ranking) == strength
    race(
        f"{rows:,} rows, {ranking}, {kernel}, {dtype}",
        lambda: pe.evaluate_many(hands, ranking, threads=1),
        "OMPEval, plain uint8",
        peer,
        reach=reach,
        rounds=41,
        units=rows,
    )


def loop(call, hands, arguments="hand"):
    """Compiles a loop for each library, since Python tunes a call site to the function it meets."""
    timer = timeit.Timer(
        f"for hand in hands: call({arguments})",
        "call, hands = given",
        globals={"given": (call, hands)},
    )
    return lambda: timer.timeit(1)


def treys_arguments(names):
    cards = [treys.Card.new(name) for name in names]
    return cards[:2], cards[2:]


# The call, its arguments, how a hand is built, and the sign of a better hand.
PEERS = {
    "pkrbot": (pkrbot.evaluate, "hand", lambda names: list(map(pkrbot.Card, names)), 1),
    "eval7": (eval7.evaluate, "hand", lambda names: list(map(eval7.Card, names)), 1),
    "phevaluator": (
        phevaluator.evaluate_cards,
        "*hand",
        lambda names: [*map(int, map(pe.Card, names))],
        -1,
    ),
    "treys": (treys.Evaluator().evaluate, "*hand", treys_arguments, -1),
}


@pytest.mark.parametrize("name", PEERS)
def test_one_call(race, name):
    call, arguments, convert, sign = PEERS[name]
    ours = [pe.parse_cards(hand) for hand in pe.random_hands(CALLS, 7, seed=1)]
    theirs = [convert([str(card) for card in hand]) for hand in ours]
    answers = [sign * (call(hand) if arguments == "hand" else call(*hand)) for hand in theirs]
    assert_same_order(map(pe.evaluate, ours), answers)
    reach = 3 if name == "pkrbot" else None
    race(
        "One 7-card call",
        loop(pe.evaluate, ours),
        name,
        loop(call, theirs, arguments),
        reach=reach,
        units=CALLS,
    )


@pytest.mark.parametrize("dtype", ["uint8", "int64"])
def test_one_call_on_a_numpy_row(race, dtype):
    rows = list(pe.random_hands(CALLS, 7, seed=1).astype(dtype))
    answers = [-phevaluator.evaluate_cards(*row.tolist()) for row in rows]
    assert_same_order(map(pe.evaluate, rows), answers)
    race(
        f"One call on a NumPy row, {dtype}",
        loop(pe.evaluate, rows),
        "phevaluator, with tolist()",
        loop(phevaluator.evaluate_cards, rows, "*hand.tolist()"),
        reach=8,
        units=CALLS,
    )


def test_one_call_on_numpy_ints(race):
    hands = list(map(list, pe.random_hands(CALLS, 7, seed=1).astype("int64")))
    answers = [-phevaluator.evaluate_cards(*map(int, hand)) for hand in hands]
    assert_same_order(map(pe.evaluate, hands), answers)
    race(
        "One call on a list of NumPy ints",
        loop(pe.evaluate, hands),
        "phevaluator, with int()",
        loop(phevaluator.evaluate_cards, hands, "*map(int, hand)"),
        units=CALLS,
    )


def test_start_up(race):
    def start(program):
        return lambda: subprocess.run([sys.executable, "-c", program], check=True)

    race(
        "Start Python, import, one call",
        start("import pokereval; pokereval.evaluate([0, 5, 10, 15, 20, 25, 30])"),
        "phevaluator",
        start("import phevaluator; phevaluator.evaluate_cards(0, 5, 10, 15, 20, 25, 30)"),
        reach=1,
    )


def test_against_streaming(race):
    """The ratio is the kernel's share of the speed of reading its input and writing its output."""
    hands = pe.random_hands(10**7, 7, seed=1)
    words = hands.reshape(-1).view(np.uint64)

    def stream():
        return np.bitwise_or.reduce(words), np.full(len(hands), 1, np.uint16)

    assert stream()[1].shape == pe.evaluate_many(hands).shape
    race(
        "10,000,000 rows",
        lambda: pe.evaluate_many(hands, threads=1),
        "Streaming them",
        stream,
        units=10**7,
    )


ROWS = functools.cache(lambda: pe.random_hands(2 * 10**7, 7, seed=1))
THREADED = {
    "batch": lambda threads: pe.evaluate_many(ROWS(), threads=threads)[-1],
    "exact equity": lambda threads: pe.equity(
        ["22+,A2s+", "55+,KTs+"], method="exact", threads=threads
    ),
    "exact random hands": lambda threads: pe.equity(
        ["random"] * 2, method="exact", threads=threads
    ),
    "sampled equity": lambda threads: pe.equity(
        ["random"] * 3, samples=3 * 10**6, seed=1, threads=threads
    ),
}


@pytest.mark.parametrize("name", THREADED)
def test_two_threads(race, name):
    work = THREADED[name]
    assert work(1) == work(2)
    race(
        f"Two threads, {name}", lambda: work(2), "One thread", lambda: work(1), reach=1.7, rounds=9
    )


def test_a_new_set_of_wilds_for_every_hand(race):
    """No set of wilds comes twice in a run, and each ranking is used once."""
    wilds = [" ".join(ranks) for ranks in combinations("23456789TJQKA", 2)]
    deals = list(zip(pe.random_hands(len(wilds), 7, seed=1).tolist(), wilds, strict=True))
    ready = [(hand, pe.Ranking(wild=wild)) for hand, wild in deals]

    def with_new_rankings():
        return [pe.evaluate(hand, pe.Ranking(wild=wild)) for hand, wild in deals]

    def with_ready_rankings():
        return [pe.evaluate(hand, ranking) for hand, ranking in ready]

    assert with_new_rankings() == with_ready_rankings()
    race(
        "A new Ranking(wild=...) and its first hand",
        with_new_rankings,
        "A ranking made before",
        with_ready_rankings,
        rounds=201,
        units=len(deals),
    )


def on_one_thread(name):
    return THREADED[name](1)


@pytest.mark.parametrize("name", THREADED)
def test_two_threads_against_two_processes(race, name):
    """Processes share nothing, so they show how much the machine's second core can give."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:

        def twice_at_once():
            elsewhere = pool.submit(on_one_thread, name)
            return on_one_thread(name), elsewhere.result()

        assert twice_at_once() == (THREADED[name](2),) * 2
        race(
            f"Two threads, {name}",
            lambda: THREADED[name](2),
            "Two processes",
            twice_at_once,
            rounds=9,
            peer_units=2,
        )
