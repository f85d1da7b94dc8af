import csv
import multiprocessing
import os
import signal
import sys
import zipfile
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import pokereval as pe
from pokereval import solver
from pokereval.solver._solution.postflop.strategies import Strategies


def spot(board="Ks 8d 3h 5c", **changes):
    given = {"oop": "AA,88,76s", "ip": "KQs,JJ", "pot": 100, "stack": 150, "bets": "50%"}
    return solver.Spot(board=board, **given | changes)


SPOTS = [spot(), spot("Qs Js 2h 2d"), spot("9c 8c 4c Ad", bets="25%,100%")]
MORE = [spot(f"{flop} 2c", oop="22+,A9s+", ip="77+,AQo+") for flop, _ in solver.flops()[:10]]
# Too large to finish while a test waits.
SLOW = spot("Ks 8d 3h", oop="22+,A2s+", ip="22+,KTo+", stack=400)


class Counting(Executor):
    """Runs each call at once, and loses the first `losses` results."""

    def __init__(self, losses=0):
        self.calls, self.losses = 0, losses

    def submit(self, function, *arguments):
        self.calls += 1
        future = Future()
        if self.calls <= self.losses:
            future.set_exception(ConnectionError("lost"))
        else:
            future.set_result(function(*arguments))
        return future


def solves(folder, spots=SPOTS[:1], **options):
    solver.solve_many(spots, folder, executor := Counting(), **options)
    return executor.calls


def table(folder):
    with (folder / "summary.csv").open(newline="") as stream:
        return list(csv.DictReader(stream))


def interrupt(done, total):
    raise KeyboardInterrupt


def test_rows_files_and_means_are_those_of_single_solves(tmp_path):
    folder, seen = tmp_path / "new" / "folder", []
    rows = solver.solve_many(SPOTS, folder, weights=[1, 3, 4], progress=lambda *at: seen.append(at))
    assert seen == [(1, 3), (2, 3), (3, 3)]
    alone = [solver.solve(each) for each in SPOTS]
    for row, solution in zip(rows, alone, strict=True):
        root, saved = solution.node(), solver.load(folder / row["file"])
        assert (row["ev_oop"], row["ev_ip"]) == solution.ev == saved.ev
        assert row["exploitability"] == solution.exploitability
        assert [row[action] for action in root.actions] == list(root.frequencies)
        np.testing.assert_array_equal(saved.node().strategy, root.strategy)
    # 6 + 3 + 4 combos against 3 + 6, and no card in common.
    assert (rows[0]["board"], rows[0]["match_ups"], rows[0]["bet 25"]) == ("Ks 8d 3h 5c", 117, 0)
    *written, mean = table(folder)
    assert written == [{key: str(value) for key, value in row.items()} for row in rows]
    assert list(mean)[6:10] == ["check", "bet 25", "bet 50", "bet 100"]
    assert mean["board"] == "mean"
    # Before any board, 6 + 6 + 4 combos meet 4 + 6 in every spot.
    chances = [row["weight"] * row["match_ups"] for row in rows]
    for column in ("ev_oop", "bet 25"):
        expected = np.dot([row[column] for row in rows], chances) / sum(chances)
        assert float(mean[column]) == pytest.approx(expected)


def test_the_mean_allows_for_card_removal(tmp_path):
    turn = pe.parse_cards("Ah Kd 7c 2s")
    rivers = [[*turn, card] for card in pe.Ranking().deck if card not in turn]
    solver.solve_many([solver.Spot("AA", "KK", board, 100, 100, "") for board in rivers], tmp_path)
    # With both hands dealt, one card of 44 makes four kings.
    assert float(table(tmp_path)[-1]["ev_oop"]) == pytest.approx(100 * 43 / 44)


@pytest.mark.parametrize("executor", [None, Counting()], ids=["here", "on a worker"])
class TestAFileOnlyGetsBetter:
    def test_a_short_run_leaves_a_good_file(self, tmp_path, executor):
        [row] = solver.solve_many(SPOTS[:1], tmp_path, exploitability="0.02%", rivers=False)
        saved = (tmp_path / row["file"]).read_bytes()
        assert solver.solve_many(SPOTS[:1], tmp_path, executor, iterations=5) == [row]
        assert (tmp_path / row["file"]).read_bytes() == saved

    def test_rivers_are_added_at_no_loss(self, tmp_path, executor):
        [row] = solver.solve_many(SPOTS[:1], tmp_path, exploitability="0.02%", rivers=False)
        [again] = solver.solve_many(SPOTS[:1], tmp_path, executor)
        assert again["exploitability"] <= row["exploitability"]
        assert not solver.load(tmp_path / row["file"]).node("check check 2d").solved_on_arrival

    def test_regrets_are_added_and_kept(self, tmp_path, executor):
        [row] = solver.solve_many(SPOTS[:1], tmp_path, executor, strategy_only=True)
        small = (file := tmp_path / row["file"]).stat().st_size
        assert row["exploitability"] == solver.load(file).exploitability
        assert solves(tmp_path, strategy_only=True) == 0
        solver.solve_many(SPOTS[:1], tmp_path, executor)
        solver.solve_many(SPOTS[:1], tmp_path, executor, strategy_only=True, exploitability=0.001)
        assert file.stat().st_size > 3 * small
        assert solver.solve(solver.load(file), 0.001).exploitability <= 0.001

    def test_damage_past_the_header_is_found_on_going_on(self, tmp_path, executor):
        [row] = solver.solve_many(SPOTS[:1], tmp_path)
        content = bytearray((file := tmp_path / row["file"]).read_bytes())
        content[len(content) // 2] ^= 1
        file.write_bytes(content)
        assert solver.solve_many(SPOTS[:1], tmp_path, executor) == [row]
        solver.solve_many(SPOTS[:1], tmp_path, executor, exploitability=0.0005)
        assert solver.load(file).exploitability <= 0.0005
        assert file.with_stem(f"{file.stem}-2").read_bytes() == content

    @pytest.mark.parametrize("compress", [False, True])
    def test_rivers_are_kept(self, tmp_path, executor, compress):
        solver.solve_many(SPOTS[:1], tmp_path, exploitability="1%", compress=compress)
        [row] = solver.solve_many(SPOTS[:1], tmp_path, executor, exploitability=0.001, rivers=False)
        saved = solver.load(tmp_path / row["file"])
        assert saved.exploitability == row["exploitability"] <= 0.001
        assert not saved.node("check check 2d").solved_on_arrival

    def test_solving_goes_on_from_the_file(self, tmp_path, executor, monkeypatch):
        solver.solve_many(SPOTS[:1], tmp_path, exploitability=0, iterations=20)
        whole, counted, iterate = solver.solve(SPOTS[0], 0, iterations=30), [], Strategies.iterate
        monkeypatch.setattr(Strategies, "iterate", lambda *given: counted.append(iterate(*given)))
        [row] = solver.solve_many(SPOTS[:1], tmp_path, executor, exploitability=0, iterations=30)
        assert (row["iterations"], row["ev_oop"], len(counted)) == (30, whole.ev[0], 10)


def test_files_of_the_users_own_are_kept(tmp_path):
    (tmp_path / "summary.csv").write_text("board,my notes\n")
    with pytest.raises(pe.PokerError, match=r"summary\.csv is already there"):
        solves(tmp_path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["board,my notes\n"]
    [row] = solver.solve_many(SPOTS[:1], tmp_path, overwrite=True)
    (file := tmp_path / row["file"]).write_text("from a later release")
    assert solver.solve_many(SPOTS[:1], tmp_path) == [row]
    assert file.with_stem(f"{file.stem}-2").read_text() == "from a later release"
    with (tmp_path / "summary.csv").open("a") as summary:
        summary.write("check these,,,\n")
    with pytest.raises(pe.PokerError, match="already there"):
        solves(tmp_path)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rivers": False, "compress": True},
        {"locks": {"check": {"JJ": {"check": 1 / 3, "bet": 2 / 3}}, "": {"AA": "check"}}},
        {"exploitability": 0, "iterations": 5},
        {"exploitability": 0, "seconds": 0.01},
    ],
)
def test_a_second_run_solves_nothing_and_gives_the_same_rows(tmp_path, options):
    odd = pe.Range.from_weights(pe.Range("TT+").weights * np.random.default_rng(1).random(1326))
    spots = [SPOTS[0], spot(oop=odd, rake="5%", rake_cap=3, ranking="joker"), SPOTS[0]]
    rows = solver.solve_many(spots, tmp_path, first := Counting(), **options)
    assert solver.solve_many(spots[1:], tmp_path, second := Counting(), **options) == rows[1:]
    assert (first.calls, second.calls) == (2, 0)


def test_a_second_run_reads_only_headers(tmp_path, monkeypatch):
    rows, read, opened = solver.solve_many(SPOTS, tmp_path), [], zipfile.ZipFile.open
    monkeypatch.setattr(
        zipfile.ZipFile, "open", lambda *given: read.append(given[1]) or opened(*given)
    )
    assert solver.solve_many(SPOTS, tmp_path) == rows
    assert set(read) == {"solution.json", "seconds"}


def test_only_the_same_game_solved_far_enough_is_finished(tmp_path):
    assert solves(tmp_path, exploitability=0, seconds=0) == 1
    assert solves(tmp_path, exploitability=0, iterations=3, seconds=100) == 1
    assert solves(tmp_path, exploitability="5%") == 1
    assert solves(tmp_path, exploitability=0.001) == 1
    assert solves(tmp_path, exploitability="5%", rivers=False) == 0
    for change in ({"stack": 151}, {"ip": "KQs,JJ:0.999"}, {"rake": 0.01}, {"leads": False}):
        assert solves(tmp_path, [spot(**change)]) == 1
    for locks in ({"": "check"}, {"": "bet"}, {"check": "check"}):
        assert solves(tmp_path, locks=locks) == 1
    assert solves(tmp_path) == 0


@pytest.mark.slow
def test_a_stalled_solution_is_finished_until_it_may_have_more_bits(tmp_path):
    river = [spot("Ks 8d 3h 5c Qd", oop="22+,76s", ip="77+,AJs+")]
    [row] = solver.solve_many(river, tmp_path, exploitability=0, compress=True)
    assert row["stopped"] == "stalled"
    assert solves(tmp_path, river, exploitability=0, compress=True) == 0
    assert solves(tmp_path, river, exploitability=0) == 1


def test_a_damaged_or_misnamed_file_is_solved_again(tmp_path):
    rows = solver.solve_many(SPOTS, tmp_path)
    file, other = (tmp_path / row["file"] for row in rows[:2])
    whole = file.read_bytes()
    solver.solve(SPOTS[0], locks={"": "check"}).save(locked := tmp_path / "locked")
    flipped = whole[:500] + bytes([whole[500] ^ 1]) + whole[501:]
    for content in (b"", whole[:-30], flipped, other.read_bytes(), locked.read_bytes()):
        file.write_bytes(content)
        assert solver.solve_many(SPOTS, tmp_path, executor := Counting()) == rows
        assert executor.calls == 1


@pytest.mark.parametrize(
    ("spots", "options", "message"),
    [
        ([], {}, "no spots"),
        (SPOTS[0], {}, "spots must be a list"),
        ([SPOTS[0], "Ks 8d 3h"], {}, "spot 1 must be a Spot"),
        (SPOTS, {"weights": [1, 2]}, "3 spots, but 2 weights"),
        (SPOTS, {"weights": [1, 2, np.nan]}, "weight 2 must be"),
        (SPOTS, {"weights": [0, 0, 0]}, "all 0"),
        (SPOTS, {"exploitability": 3}, 'write "3%"'),
        (SPOTS, {"threads": 0}, "threads must be"),
        (SPOTS, {"locks": {"": "bet 50"}}, r"spot 2 \(9c 8c 4c Ad\): the lock at"),
        ([SPOTS[0], SLOW], {"max_memory": 5e6}, "spot 1 .* the limit is 5.0 MB"),
        ([SPOTS[0], spot("Ks 8d 3h 5c 2d")], {"rivers": False}, "spot 1 .* on the river"),
    ],
)
def test_refusals_come_before_any_work(tmp_path, spots, options, message):
    with pytest.raises((pe.PokerError, TypeError), match=message):
        solver.solve_many(spots, tmp_path / "out", executor := Counting(), **options)
    assert not executor.calls
    assert not (tmp_path / "out").exists()


def test_a_table_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    (tmp_path / "summary.csv").mkdir()
    with pytest.raises(IsADirectoryError):
        solver.solve_many(SPOTS, tmp_path, executor := Counting())
    assert not executor.calls


def test_ctrl_c_keeps_what_is_finished_and_writes_no_means(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        solver.solve_many(SPOTS, tmp_path, progress=interrupt)
    assert [row["board"] for row in table(tmp_path)] == ["Ks 8d 3h 5c"]
    assert solves(tmp_path, SPOTS) == 2


def test_ctrl_c_keeps_results_that_had_only_arrived(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        solver.solve_many(SPOTS, tmp_path, Counting(), progress=interrupt)
    assert solves(tmp_path, SPOTS) == 0


@pytest.mark.slow
def test_a_quick_spot_does_not_wait_for_a_slow_one_which_stops_with_the_run(tmp_path):
    with pytest.raises(KeyboardInterrupt), ThreadPoolExecutor(2) as pool:
        solver.solve_many([SLOW, SPOTS[0]], tmp_path, pool, exploitability=0, progress=interrupt)
    assert [row["board"] for row in table(tmp_path)] == ["Ks 8d 3h 5c"]


def test_lost_results_are_asked_for_again(tmp_path):
    rows = solver.solve_many(SPOTS, tmp_path / "lossy", Counting(losses=2))
    assert rows == solver.solve_many(SPOTS, tmp_path / "here")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_new_process_pool_goes_on_from_a_broken_one(tmp_path):
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())

    def kill_a_worker(done, total):
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()

    with ProcessPoolExecutor(1, context) as pool, pytest.raises(pe.PokerError, match="run again"):
        solver.solve_many([SPOTS[0], SLOW], tmp_path, pool, progress=kill_a_worker)
    assert solves(tmp_path) == 0
    with ProcessPoolExecutor(2, context) as pool:
        rows = solver.solve_many(SPOTS, tmp_path, pool)
    assert rows == solver.solve_many(SPOTS, tmp_path / "here")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_dask_needs_no_shared_folder_and_survives_a_killed_worker(client, tmp_path, monkeypatch):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_a_worker(done, total):
        if victims:
            os.kill(victims.pop(), signal.SIGKILL)

    # The workers began in another directory, where this relative path leads nowhere.
    monkeypatch.chdir(tmp_path)
    options = {"locks": {"check": {"AQo": "check"}}, "exploitability": 0.001}
    rows = solver.solve_many(MORE, "out", client.get_executor(), progress=kill_a_worker, **options)
    assert not victims
    assert rows == solver.solve_many(MORE, "here", **options)
    assert solves("out", MORE, **options) == 0
