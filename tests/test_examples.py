import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import pokereval as pe
from examples import self_play
from examples.river_solver import River
from tests.native_builds import EXAMPLES, build_cpp_examples, run


@pytest.mark.slow
def test_cpp_builds_against_a_moved_copy_of_the_package(tmp_path):
    moved = shutil.copytree(Path(pe.get_include()).parent, tmp_path / "elsewhere" / "pokereval")
    programs = build_cpp_examples(tmp_path, moved / Path(pe.get_cmake_dir()).name)
    printed = run(programs / "count_hands")
    assert (
        list(map(int, printed.split())) == [count for count in pe.census(7).values() if count][::-1]
    )
    shares = list(map(float, run(programs / "equity").split()))
    assert shares == pytest.approx(pe.equity(["AhKh", "QQ+"], "2h 7h 9c").equity, abs=1e-6)


@pytest.mark.slow
def test_cython(tmp_path):
    shutil.copy(EXAMPLES / "cython" / "best_river.pyx", tmp_path)
    run(sys.executable, "-m", "Cython.Build.Cythonize", "-i", "best_river.pyx", cwd=tmp_path)
    cards = pe.parse_cards("Ah Kh Qh Th 2c 2d")
    program = f"import best_river; print(best_river.best_river({list(map(int, cards))}))"
    assert int(run(sys.executable, "-c", program, cwd=tmp_path)) == pe.evaluate([*cards, "Jh"])


@pytest.mark.slow
def test_numba(tmp_path):
    wins = pe.equity(["AhKh", "QsQd"], "3h 7h 9c 4s", ranking="deuces-wild").win[0]
    assert int(run(sys.executable, EXAMPLES / "numba_outs.py", cwd=tmp_path)) == round(44 * wins)


def test_card_abstraction():
    printed = run(sys.executable, EXAMPLES / "card_abstraction.py")
    combos, distinct, *buckets = map(int, re.findall(r"\d+", printed))
    assert combos == 1128 > distinct == sum(buckets)


def test_training_set(tmp_path):
    printed = run(sys.executable, EXAMPLES / "training_set.py", "3000", cwd=tmp_path)
    assert "3,000 rows" in printed
    with np.load(tmp_path / "training_set.npz") as file:
        saved = dict(file)
    assert set((saved["boards"] != pe.NO_CARD).sum(axis=1)) == {3, 4, 5}
    assert (len(saved["equity"]), len(saved["positive"])) == (3000, 300)
    for row in range(0, 3000, 300):
        hand, board = saved["hands"][row], saved["boards"][row]
        board = board[board != pe.NO_CARD]
        assert saved["made"][row] == pe.classify(hand, board).made
        assert saved["equity"][row] == pytest.approx(pe.equity([hand, "random"], board).equity[0])


@pytest.mark.slow
def test_cfr_finds_the_published_values_of_kuhn_and_leduc():
    lines = run(sys.executable, EXAMPLES / "small_games_cfr.py").splitlines()
    for line, published in zip(lines, [(12, -1 / 18), (936, -0.085606424)], strict=True):
        sets, least, most = map(float, re.findall(r"-?\d[\d.]*", line))
        assert sets == published[0]
        assert least <= published[1] <= most < least + 5e-4


@pytest.mark.slow
def test_the_river_solver_on_real_ranges():
    printed = run(sys.executable, EXAMPLES / "river_solver.py")
    assert 0 <= float(re.search(r"exploitability ([-\d.]+)%", printed)[1]) <= 0.5


@pytest.mark.slow
@pytest.mark.parametrize("size", [0.5, 1, 2])
def test_the_river_solver_finds_the_polarised_game_s_frequencies(size):
    river = River("Kd 9s 6h 4s 2c", ["AA,33", "QQ"], pot=100, stack=1000, sizes=[size], most_bets=1)
    river.solve(target=0.0002)
    aces, threes, queens = (pe.Range(text).weights / 6 for text in ("AA", "33", "QQ"))
    bets = river.root.average_strategy()[1]
    calls = river.root.children[f"bet {round(100 * size)}"].average_strategy()[1]
    expected = (1, size / (1 + size), 1 / (1 + size))
    assert (bets @ aces, bets @ threes, calls @ queens) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("stack", "line", "raises"),
    [
        (1000, [150], [300, 750]),
        (1000, [33], [88, 282]),
        (5000, [150, 750], [1350, 3150]),
        (290, [150], [290]),
    ],
)
def test_the_river_solver_raises_by_the_last_bet_or_goes_all_in(stack, line, raises):
    node = River("Kd 9s 6h 4s 2c", ["AA", "QQ"], 100, stack, sizes=(0.33, 1.5), most_bets=3).root
    for amount in line:
        node = node.children[f"bet {amount}"]
    assert list(node.children) == ["fold", "call", *(f"bet {amount}" for amount in raises)]


@pytest.mark.slow
def test_a_little_self_play_beats_both_bots():
    network = self_play.train(updates=60, tables=128, seed=1)
    for result in self_play.results(network, hands=1500, seed=1):
        assert result.bb_per_100[0] > 2 * result.stderr[0]
