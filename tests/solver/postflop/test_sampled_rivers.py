import csv
import dataclasses
import pickle
import zipfile

import numpy as np
import pytest

import pokereval as pe
from pokereval.solver import Spot, load, solve, solve_many
from tests.solver.postflop.plain import PlainGame, flop_loss

FLOP = Spot("TT+,AQs,76s,A5s", "99-77,AJs,KQs,T9s", "Th 7h 2s", 100, 200, "60%", max_raises=1)


@pytest.fixture(scope="module")
def sampled():
    return solve(FLOP, sample_rivers=8)


def test_it_says_that_it_is_not_exact(sampled):
    assert (sampled.exact, sampled.sample_rivers, sampled.stopped) == (False, 8, "exploitability")
    assert "not exact" in repr(sampled)
    assert sum(sampled.ev) == pytest.approx(FLOP.pot)
    assert sampled.node().ev(0) == pytest.approx(sampled.ev[0], rel=1e-5)
    assert FLOP.memory(sample_rivers=8) < FLOP.memory() / 4
    every = solve(FLOP, iterations=2, sample_rivers=48)
    assert (every.exact, every.ev) == (True, solve(FLOP, iterations=2).ev)


@pytest.mark.slow
@pytest.mark.parametrize("board", ["Th 7h 2s", "9c 9d 4s", "Qs 8s 3s"])
def test_the_flops_strategy_loses_little_in_the_whole_game(board):
    spot = dataclasses.replace(FLOP, board=board)
    assert flop_loss(solve(spot, 0.001, sample_rivers=8), 0.001) < 0.003


def test_a_turn_is_solved_with_every_river(sampled):
    """Its values are those of a plain walk, and it is an equilibrium of its own ranges."""
    node = sampled.node("check, bet 60, call, 3c")
    assert node.solved_on_arrival and not node.parent.solved_on_arrival
    exact = solve(node.subgame(), 0.0005)
    assert node.ev(0) + node.paid[0] == pytest.approx(exact.ev[0], abs=0.01 * node.pot)

    plain = PlainGame(sampled)
    plain.player, plain.best_response = 0, False
    live = [~np.isin(hands, node.board).any(axis=1) for hands in plain.hands]
    chances = (plain.chances > 0) * node.reach(1)[plain.held[1]] * np.outer(*live)
    for action, values in zip(node.actions, node.values, strict=True):
        sums = plain.take(node, action, node.board, chances)[live[0]]
        expected = sums / chances.sum(axis=1)[live[0]]
        assert values[plain.held[0]][live[0]] == pytest.approx(expected, abs=0.005 * node.pot)


@pytest.mark.parametrize("strategy_only", [False, True])
def test_a_file_has_only_the_flop_and_reads_the_same(sampled, tmp_path, strategy_only):
    sampled.save(tmp_path / "a", strategy_only=strategy_only)
    members = zipfile.ZipFile(tmp_path / "a").namelist()
    assert members == ["solution.json", "tree.json", "boards/0", "turn-values"]
    copy = pickle.loads(pickle.dumps(load(tmp_path / "a")))
    assert (copy.exact, copy.sample_rivers) == (False, 8)
    for path in "check", "check, check, 3c", "check, check, 3c, check, check, Kd":
        one, other = copy.node(path), sampled.node(path)
        assert one.ev(0) == pytest.approx(other.ev(0), abs=strategy_only * 1.0)
        assert strategy_only or np.array_equal(one.strategy, other.strategy, equal_nan=True)
    with pytest.raises(pe.PokerError, match="only its flop was saved"):
        solve(copy)


def test_solving_goes_on_and_is_the_same_on_any_threads():
    early = solve(FLOP, 0, iterations=5, sample_rivers=5, threads=3)
    early.node("check")
    late = solve(FLOP, 0, iterations=9, sample_rivers=5, threads=1)
    assert pickle.dumps(solve(early, 0, iterations=4, threads=7)) == pickle.dumps(late)
    np.testing.assert_array_equal(early.node("check").values, late.node("check").values)
    with pytest.raises(pe.PokerError, match="keeps its locks"):
        solve(late, sample_rivers=8)


def test_locks_hold_on_every_street():
    rivers = [f"check, check, 3c, check, check, {rank}d" for rank in "456"]
    locks = dict.fromkeys(["", "check, check, 3c", *rivers], "check")
    solution = solve(FLOP, locks=locks, sample_rivers=8)
    for path in locks:
        assert solution.node(path).frequencies[0] == pytest.approx(1)
    ruled_out = solution.node("bet 60")
    assert ruled_out.solved_on_arrival and ruled_out.hand("7c 7d")["fold"] < 0.01


def test_an_all_in_on_the_flop_is_worth_its_equity():
    spot = Spot("AhAd", "QsJs", "Ks 7s 2c", 100, 170, "all-in")
    node = solve(spot, locks={"": "bet"}, sample_rivers=8).node("bet")
    equity = float(pe.equity(["QsJs", "AhAd"], spot.board).equity[0])
    assert np.nanmax(node.values[1]) == pytest.approx(440 * equity - 170, abs=1e-3)
    assert node.hand("Qs Js")["fold"] > 0.99


def test_a_checked_down_flop_is_worth_about_its_equity():
    spot = dataclasses.replace(FLOP, bets={"flop": "", "turn": "", "river": ""})
    equity = float(pe.equity([spot.oop, spot.ip], spot.board).equity[0])
    assert solve(spot, sample_rivers=8).ev[0] == pytest.approx(100 * equity, abs=0.2)


@pytest.mark.parametrize(("rivers", "ranking"), [(6, "joker"), (8, "high"), (12, "high")])
def test_a_rare_decision_on_the_flop_agrees_with_its_values(rivers, ranking):
    ranges = "QQ,77,AKs,65s", "JJ,KQs,A7s,98s"
    spot = Spot(*ranges, "Ks 7d 2c", 100, 150, "75%", ranking=ranking, max_raises=1)
    node = solve(spot, 0.005, sample_rivers=rivers).node("check, bet")
    losses = node.values.max(axis=0) - (node.values * node.strategy).sum(axis=0)
    assert node.chance < 1e-3 and np.nanmax(losses) < 0.05 * node.pot


def test_many_spots_keep_sampled_and_exact_files_apart(tmp_path, sampled):
    [row] = solve_many([FLOP], tmp_path, sample_rivers=8)
    assert (row["sample_rivers"], row["ev_oop"]) == (8, sampled.ev[0])
    with (tmp_path / "summary.csv").open() as stream:
        assert next(csv.DictReader(stream))["sample_rivers"] == "8"
    written = (tmp_path / row["file"]).stat().st_mtime_ns
    assert solve_many([FLOP], tmp_path, sample_rivers=8) == [row]
    [exact] = solve_many([FLOP], tmp_path, iterations=1, rivers=False)
    assert exact["file"] != row["file"] and "sample_rivers" not in exact
    assert (tmp_path / row["file"]).stat().st_mtime_ns == written
    with pytest.raises(pe.PokerError, match="already there"):
        sampled.save(tmp_path / exact["file"])


@pytest.mark.parametrize(
    ("spot", "count", "message"),
    [
        (FLOP, 0, "sample_rivers must be from 1 to"),
        (FLOP, True, "sample_rivers must be"),
        (FLOP, "8", "sample_rivers must be"),
        (
            dataclasses.replace(FLOP, board="Th 7h 2s 3c"),
            8,
            "for a flop, and this spot is on the turn",
        ),
    ],
)
def test_refusals(spot, count, message, tmp_path):
    for call in (
        spot.memory,
        lambda **given: solve(spot, **given),
        lambda **given: solve_many([spot], tmp_path, **given),
    ):
        with pytest.raises((pe.PokerError, TypeError), match=message):
            call(sample_rivers=count)


def test_a_flop_that_is_too_large_is_told_what_sampling_needs():
    needed = f"{FLOP.memory(sample_rivers=8) / 1e6:.1f} MB"
    with pytest.raises(pe.PokerError, match=f"use sample_rivers=8, which needs {needed}"):
        solve(FLOP, max_memory=1e6)
