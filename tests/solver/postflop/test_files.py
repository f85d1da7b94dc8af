import json
import pickle
import shutil
import zipfile
import zlib
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval.solver import Spot, load, solve
from tests.release.facts import HERE
from tests.solver.postflop.plain import PlainGame

SPOT = Spot(
    "QQ+,7h6h:0.3", "JJ,AQs", "Kh 8h 3s 5s", 100, 80, {"oop": "60%", "ip": "all-in"}, rake=0.05
)
LOCKS = {"check": {"JJ": {"check": 0.3, "all-in": 0.7}}}
# Written by the first format. Users' files must always open, so never write these again.
STORED = Path(__file__).parent / "format-1"


def assert_same(one, other, paths):
    assert (one.spot, one.ev, one.iterations, one.stopped) == (
        other.spot,
        other.ev,
        other.iterations,
        other.stopped,
    )
    assert one.exploitability == other.exploitability
    for path in paths:
        assert np.array_equal(one.node(path).strategy, other.node(path).strategy, equal_nan=True)
        assert np.allclose(
            one.node(path).values, other.node(path).values, atol=1e-3, equal_nan=True
        )


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("solver") / "spot.solution"
    solve(SPOT, iterations=5, locks=LOCKS).save(path, rivers=False)
    return path


@pytest.mark.parametrize("compress", [False, True])
def test_a_loaded_solution_reads_and_goes_on_the_same(tmp_path, compress):
    solution = solve(SPOT, 0, compress, LOCKS, iterations=10)
    solution.save(tmp_path / "a")
    for copy in (load(tmp_path / "a"), pickle.loads(pickle.dumps(solution))):
        assert_same(copy, solution, ["", "check", "check, check, 2d"])
    later = solve(SPOT, 0, compress, LOCKS, iterations=20)
    assert_same(solve(copy, 0, iterations=10), later, ["check, check, 2d"])


@pytest.mark.parametrize("board", ["Kh 8h 3s 5s", "Kh 8h 3h"])
def test_without_rivers(tmp_path, board):
    solution = solve(Spot("QQ+,76s", "JJ,AQs", board, 100, 200, "60%"), iterations=4)
    solution.save(tmp_path / "whole")
    solution.save(tmp_path / "small", rivers=False)
    assert (tmp_path / "small").stat().st_size < (tmp_path / "whole").stat().st_size / 8
    load(tmp_path / "small").save(tmp_path / "again")
    small, turn = load(tmp_path / "again"), "check, check, 2d, " * (len(solution.spot.board) == 3)
    assert_same(small, solution, ["", "bet", turn, f"{turn}check"])
    river = small.node(f"{turn}check, check, 4d")
    assert river.solved_on_arrival and river.frequencies.sum() == pytest.approx(1)
    with pytest.raises(pe.PokerError, match="cannot be measured again"):
        small.save(tmp_path / "bytes", strategy_only=True)
    with pytest.raises(pe.PokerError, match="without its rivers"):
        solve(small)


@pytest.mark.parametrize("compress", [False, True])
def test_the_strategy_alone_takes_a_byte_a_number(tmp_path, compress):
    solution = solve(SPOT, 0.001, compress, LOCKS)
    solution.save(tmp_path / "a", strategy_only=True)
    small = pickle.loads(pickle.dumps(load(tmp_path / "a")))
    # The root has two actions for 12 combos, which one pair of like suits makes 10 hands.
    with zipfile.ZipFile(tmp_path / "a") as archive:
        root = np.frombuffer(archive.read("boards/0"), np.uint8)
    assert root[: 2 * 10].reshape(2, -1).max(axis=0).tolist() == [255] * 10
    for path in "", "check", "check, check, 2d":
        shares = (each.node(path).strategy for each in (small, solution))
        assert np.allclose(*shares, atol=1 / 510, equal_nan=True)
    assert small.node("check").hand("Jc Jd")["check"] == pytest.approx(0.3)
    assert small.exploitability != solution.exploitability
    assert small.ev[0] == pytest.approx(PlainGame(small).value(0), rel=1e-4)
    with pytest.raises(pe.PokerError, match="without its regrets"):
        solve(small)
    solution.save(tmp_path / "a")
    with pytest.raises(pe.PokerError, match="already there"):
        solution.save(tmp_path / "a", strategy_only=True)


def test_a_rounded_strategy_states_its_own_exploitability(tmp_path):
    river = Spot("22+,A9s+,76s", "77+,AJs+", "Ks8d3h5c2d", 100, 100, "pot")
    solve(river, 1e-5).save(tmp_path / "a", strategy_only=True)
    small = load(tmp_path / "a")
    assert small.exploitability == pytest.approx(PlainGame(small).exploitability(), rel=0.05)
    assert small.exploitability > 1e-5


@pytest.mark.parametrize("name", ["floats", "words"])
def test_a_solution_of_the_first_format_is_solved_further(name):
    solution = load(STORED / f"{name}.solution")
    target, before = solution.exploitability / 5, solution.iterations
    assert solve(solution, target).stopped == "exploitability"
    assert before < solution.iterations < 5 * before


@pytest.mark.parametrize("name", ["floats", "words", "no-rivers"])
def test_files_of_the_first_format_open(name):
    solution, fresh = load(STORED / f"{name}.solution"), solve(SPOT, 0.0005, locks=LOCKS)
    assert solution.spot == SPOT
    assert solution.ev == pytest.approx(fresh.ev, abs=0.2)
    root = solution.node()
    mean = np.nansum(root.strategy * root.values, axis=0)
    assert np.allclose(mean, np.nansum(fresh.node().strategy * fresh.node().values, axis=0), atol=1)


def test_the_documented_layout(tmp_path):
    """Reads the root's average with nothing but docs/solver/files.md."""
    solution = solve(
        Spot("AhAd,2h2d,KhQh", "KsKd", "3c 4d 8h 9s Jd", 100, 100, "100%"), iterations=9
    )
    solution.save(tmp_path / "a")
    numbers = np.frombuffer(zipfile.ZipFile(tmp_path / "a").read("boards/0"), "<f4")
    average = numbers[6:12].reshape(2, 3)
    assert average / average.sum(axis=0) == pytest.approx(
        solution.node().strategy[:, solution.spot.oop.weights > 0]
    )


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(zipfile.ZipFile, "writestr", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        solve(SPOT, iterations=1).save(tmp_path / "a", overwrite=True)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("a", "old")]


@settings(max_examples=150)
@given(place=st.floats(0, 1, exclude_max=True), byte=st.integers(0, 255), cut=st.booleans())
def test_a_damaged_file_is_refused_or_reads_the_same(saved, place, byte, cut):
    content = bytearray(saved.read_bytes())
    at = int(place * len(content))
    content[at : None if cut else at + 1] = [] if cut else [byte]
    (damaged := saved.with_name("damaged")).write_bytes(content)
    try:
        found = load(damaged)
    except pe.PokerError as error:
        assert "damaged" in str(error)
    else:
        assert_same(found, load(saved), [""])


@pytest.mark.parametrize(
    ("header", "members", "message"),
    [
        ({"version": 3}, {}, "needs a newer pokereval"),
        ({"format": "other"}, {}, "not a saved solution"),
        ({"spot": {}}, {}, "damaged"),
        ({"values": [float("nan")] * 2}, {}, "values must be from"),
        ({}, {"tree.json": b"[]"}, "not one of this spot"),
        ({}, {"tree.json": b"[[0, 81]]"}, "a bet in its tree must be from 1 to 80"),
        ({}, {"tree.json": b"7"}, "damaged"),
        ({}, {"boards/0": b"\0" * 8}, "too few numbers"),
        ({}, {"river-values": b"\xff" * 8}, "out of range"),
        ({}, {"solution.json": b"[" * 10**5}, "damaged"),
    ],
)
def test_a_foreign_file_is_refused(saved, tmp_path, header, members, message):
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(tmp_path / "a", "w") as new:
        contents = {name: old.read(name) for name in old.namelist()}
        contents["solution.json"] = json.dumps(json.loads(contents["solution.json"]) | header)
        for name, content in (contents | members).items():
            new.writestr(name, content)
    with pytest.raises(pe.PokerError, match=message):
        load(tmp_path / "a")


def test_a_pickle_is_not_run(tmp_path):
    (tmp_path / "a").write_bytes(pickle.dumps(SPOT))
    with pytest.raises(pe.PokerError, match="not a saved solution"):
        load(tmp_path / "a")


@pytest.mark.parametrize("path", ["", "check", "check, check, Qd"])
def test_a_pickled_node_reads_the_same(path):
    node = solve(SPOT, iterations=5, locks=LOCKS).node(path)
    twin = pickle.loads(pickle.dumps(node))
    for name, value in vars(node).items():
        np.testing.assert_array_equal(vars(twin)[name], value, strict=True)
    assert not twin.strategy.flags.writeable


@pytest.mark.parametrize("member", ["river-values", "locks/0"])
def test_numbers_that_would_overflow_are_refused(saved, tmp_path, member):
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(tmp_path / "a", "w") as new:
        for name in old.namelist():
            huge = np.full(old.getinfo(name).file_size // 4, 3e38, "<f4").tobytes()
            new.writestr(name, huge if name == member else old.read(name))
    with pytest.raises(pe.PokerError, match=r"out of range|from 0 to 1"):
        load(tmp_path / "a")


def test_a_damaged_length_does_not_fill_the_message(saved, tmp_path):
    content = bytearray(saved.read_bytes())
    content[27] = 255  # the length of the first member's name
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(pe.PokerError, match="damaged") as refusal:
        load(tmp_path / "a")
    assert len(str(refusal.value)) < 500


def test_a_solution_replaces_only_an_earlier_state_of_itself(tmp_path):
    path, early, late = tmp_path / "a", solve(SPOT, 0, iterations=5), solve(SPOT, 0, iterations=50)
    other = solve(SPOT, 0, iterations=100, locks={"": "check"})
    early.save(path, rivers=False)
    for solution in (early, late, late):
        solution.save(path)
    saved = path.read_bytes()
    for solution, rivers in ((early, True), (late, False), (other, True)):
        with pytest.raises(pe.PokerError, match=r"already there.*overwrite=True"):
            solution.save(path, rivers)
    assert path.read_bytes() == saved
    path.write_text("notes")
    with pytest.raises(pe.PokerError, match="already there"):
        late.save(path)
    late.save(path, overwrite=True)
    assert path.read_bytes() == saved


def test_a_file_has_chips_as_bare_numbers(tmp_path):
    spot = pe.solver.Spot("AA", "KK", "2c 7d 9h 3s 4s", 100, 100, {"oop": "33c, 50%", "ip": "7c"})
    solve(spot, iterations=1).save(tmp_path / "a")
    with zipfile.ZipFile(tmp_path / "a") as archive:
        bets = json.loads(archive.read("solution.json"))["spot"]["bets"]
    assert bets == {"oop": "33, 50%", "ip": "7"}
    assert pe.solver.load(tmp_path / "a").spot == spot


def test_a_file_keeps_its_tree_whatever_the_sizes_would_now_give(tmp_path):
    solve(Spot("AA", "KK", "2c 7d 9h 3s 4s", 100, 100, "50%", ""), iterations=1).save(
        tmp_path / "a"
    )
    with zipfile.ZipFile(tmp_path / "a") as old, zipfile.ZipFile(tmp_path / "b", "w") as new:
        assert json.loads(old.read("tree.json")) == [
            *([0, 50], [1, 50], [1], "showdown", [0]),
            *("fold", "showdown", "fold", "showdown"),
        ]
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"50%"', b'"70%"'))
    assert load(tmp_path / "b").node().actions == ("check", "bet 50")


def test_a_folder_of_the_first_format_is_not_solved_again(tmp_path):
    study = shutil.copytree(HERE / "73b2538/solutions/study", tmp_path / "study")
    [file] = study.glob("*.zip")
    stored = file.read_bytes()
    [row] = pe.solver.solve_many([load(file).spot], study)
    assert (row["file"], file.read_bytes()) == (file.name, stored)


def test_the_sizes_of_the_first_format_give_the_trees_that_they_gave():
    """Those files hold no tree. The digest is of the same walk in commit 73b2538."""
    random, names = Random(1), []
    for _ in range(150):
        spot = Spot(
            *("AA", "KK", "2c 7d 9h 3s", random.randint(20, 300), random.randint(1, 900)),
            random.choice(["33%,75%", "35%", "50%,all-in", "150%", "12.5%"]),
            random.choice(["60%", "2.5x", "1.1x,all-in", "", "pot"]),
            max_raises=random.randrange(3),
            all_in_threshold=random.choice([1, 0.67, 0.3]),
            leads=random.random() < 0.5,
        )
        solution, path = solve(spot, iterations=0), ""
        names.append(spot.decisions)
        for _ in range(8):
            try:
                actions = solution.node(path).actions
            except pe.PokerError:
                path += ", 4s"
            else:
                names.append(actions)
                path += f", {random.choice(actions)}"
    assert zlib.crc32(repr(names).encode()) == 1448477282
