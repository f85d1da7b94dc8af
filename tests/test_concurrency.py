import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pokereval as pe
from pokereval import games, solver
from tests.games.playing import check_down
from tests.hands import RANKINGS

SHOWDOWN, RULES = solver.Showdown("2c 7d 9h 3s 4d"), games.razz()
TURN = solver.Spot("AA,88,76s", "KQs,JJ", "Ks 8d 3h 5c", pot=100, stack=150, bets="50%")
SOLVED = solver.solve(TURN, iterations=5)


def a_bit_of_everything(seed):
    ranking = RANKINGS[seed % len(RANKINGS)]
    hands = pe.random_hands(20_000, 7, ranking, seed)
    rows = pe.random_hands(200, 6, seed=seed)
    return (
        pe.equity_many(rows[:, :2], rows[:, 2:]).equity.tobytes(),
        pe.potential_many(rows[:, :2], rows[:, 2:]).positive.tobytes(),
        pe.classify_many(rows[:, :2], rows[:, 2:]).made.tobytes(),
        pe.evaluate_many(hands, ranking).tobytes(),
        [pe.evaluate(hand, ranking) for hand in hands[:500].tolist()],
        pe.equity(["AhKh", "22+", "random"], method="sample", samples=40_000, seed=seed),
        SHOWDOWN.values(np.full((40, 1326), seed)).tobytes(),
        solver.solve(TURN, iterations=seed % 3 + 1).ev,
        SOLVED.node("check").values.tobytes(),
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


def test_threads_that_differ_in_ranking_and_integer_type_keep_their_own():
    rankings = [pe.Ranking(), pe.Ranking(wild="2"), "joker", "deuce-to-seven"]
    kinds = [np.uint8, np.int64, np.int16, np.uint32]
    rows = pe.random_hands(3000, 7, seed=1)

    def rank(ranking, kind):
        return [pe.evaluate(list(row), ranking) for row in rows.astype(kind)]

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(rank, rankings, kinds))
    assert together == [pe.evaluate_many(rows, ranking).tolist() for ranking in rankings]


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="has a GIL")
class TestWithoutTheGil:
    def test_no_import_turns_it_back_on(self, python):
        program = """
import sys, pokereval as pe, pokereval.capi, pokereval.cli
from pokereval import *
from pokereval import arena, casino, games, history, solver
equity(["AA", "KK"], "2c7d9h"), [getattr(arena, name) for name in arena.__all__]
print(sys._is_gil_enabled())
"""
        assert python(program) == "False"

    def test_a_list_may_change_while_it_is_read(self):
        hands = [list(range(7)), [f"{rank}s" for rank in "AKQJT98"]]
        expected = {pe.evaluate(hand) for hand in hands}
        shared, ended = hands[0].copy(), threading.Event()

        def change():
            while not ended.is_set():
                shared[:] = "As Ks Qs Js Ts 9s 8s".split()  # noqa: SIM905, as each text must be new
                shared[:] = hands[0]

        with ThreadPoolExecutor(1) as pool:
            pool.submit(change)
            try:
                found = {pe.evaluate(shared) for _ in range(100_000)}
                found.update(pe.evaluate_many([shared] * 100_000).tolist())
            finally:
                ended.set()
        assert found <= expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_threaded_calls_work_after_fork(python):
    program = """
import os, pokereval as pe
def work():
    total = pe.evaluate_many(pe.random_hands(10**6, 7, seed=1), threads=2).sum()
    rows = pe.random_hands(200_000, 6, seed=1)
    hands, boards = rows[:, :2], rows[:, 2:]
    labels = (
        pe.equity_many(hands[:20_000], boards[:20_000], threads=2).equity.sum(),
        pe.potential_many(hands[:5000], boards[:5000], threads=2).positive.sum(),
        pe.classify_many(hands, boards, threads=2).outs.sum(),
    )
    return total, labels, pe.census(5, threads=2), pe.equity(["22+", "AK"], "2c7d9h", threads=2)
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
        "pe.equity_many(['AhKh'] * 4, opponents=3, samples=10**12)",
        "pe.equity_many(np.broadcast_to([0, 1], (10**7, 2)), 'Kd7h2h', 'AA', 2, samples=10**4)",
        "pe.potential_many(np.broadcast_to([0, 1], (10**7, 2)), 'Kd7h2h', ranking='joker')",
        "pe.classify_many(np.broadcast_to([0, 1], (10**9, 2)), 'Kd7h2h', threads=1)",
        "pe.solver.icm(np.broadcast_to(range(1, 21), (10**5, 20)), range(20, 0, -1))",
        "pe.solver.sample_icm(range(1, 1000), range(150, 0, -1), samples=10**12)",
    ],
    ids=[
        "sampled",
        "exact",
        "batch",
        "long rows",
        "many rows",
        "potential",
        "classes",
        "icm",
        "field",
    ],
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


def test_threads_may_solve_read_and_save_one_solution(tmp_path):
    solution = solver.solve(TURN, 0, iterations=1)

    def use(number):
        solver.solve(solution, 0, iterations=3)
        solution.save(tmp_path / "shared")
        return solver.load(tmp_path / "shared").node().frequencies.sum()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(use, range(8))) == pytest.approx([1] * 8)
    assert solution.ev == solver.solve(TURN, 0, iterations=solution.iterations).ev


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_the_solver_works_after_fork_and_refuses_a_solution_that_was_in_use(python):
    program = """
import os, signal, threading, pokereval as pe
from pokereval import solver
spot = solver.Spot("22+,A9s+", "77+,AQo+", "Ks 8d 3h 5c", pot=200, stack=900)
expected = solver.solve(spot, 0, iterations=10, threads=2).ev
idle, busy = (solver.solve(spot, 0, iterations=5, threads=2) for _ in range(2))
held = threading.Event()
def hold():
    with busy._work.guard:
        held.set()
        threading.Event().wait()
threading.Thread(target=hold, daemon=True).start()
held.wait()
if os.fork() == 0:
    signal.alarm(60)
    try:
        busy.node()
    except pe.PokerError as error:
        went_on = solver.solve(idle, 0, iterations=5, threads=2)
        os._exit(int("forked" not in str(error) or went_on.ev != expected))
    os._exit(2)
print(os.wait()[1])
"""
    assert python(program) == "0"


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        "solver.solve(spot, 0)",
        "solver.solve_many([spot], folder, exploitability=0)",
        "with Pool() as pool: solver.solve_many([spot], folder, pool, exploitability=0)",
    ],
    ids=["one", "many", "pool"],
)
def test_ctrl_c_stops_a_solve_that_would_outlast_the_test(python, tmp_path, call):
    program = f"""
import os, signal, threading
from concurrent.futures import ThreadPoolExecutor as Pool
from pokereval import solver
folder = {str(tmp_path)!r}
spot = solver.Spot("22+,A2s+", "22+,KTo+", "Ks 8d 3h", pot=100, stack=400, bets="50%")
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(set(os.listdir(folder)) <= {{"summary.csv"}})
"""
    assert python(program) == "True"
