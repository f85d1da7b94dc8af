"""`exploit`, and the bot `solver` in `match` and `play`."""

import json
import re

import pytest

import pokereval as pe

SHORT = ["--stack", 40, "--seed", 1]
STATION = """
import numpy as np
from pokereval import games

def bot(view):
    return games.CALL

def strategy(view):
    print("thinking")
    return [games.CALL], np.ones((1, 1326))

bot.strategy = strategy
"""


@pytest.fixture
def station(tmp_path):
    (path := tmp_path / "station.py").write_text(STATION)
    return f"{path}:bot"


def test_exploit_says_that_it_is_a_lower_bound(run, station):
    status, out, _ = run("exploit", station, "--hands", 20, "--seed", 1)
    assert (status, "lower bound" in out, "thinking" in out) == (0, True, False)
    report = json.loads(run("exploit", station, "--hands", 20, "--seed", 1, "--json").out)
    assert (report["hands"], report["lower_bound"]) == (20, True)
    assert f"{report['bb_per_100']:+,.1f} bb/100" in out
    assert json.loads(run("exploit", station, "--seconds", 0, "--json").out)["stderr"] is None


def test_match_reports_the_rates_without_luck(run, station):
    arguments = ["match", station, "random", "--hands", 20, "--seed", 1]
    bots = json.loads(run(*arguments, "--json").out)["bots"]
    assert [bot["adjusted"]["by_strategy"] for bot in bots] == [True, False]
    assert f"{bots[0]['adjusted']['bb_per_100']:+,.1f}" in run(*arguments).out
    assert "luck" not in run(*arguments, "--no-adjust").out
    assert json.loads(run("match", "call", "call", "--seconds", 0, "--json").out)["hands"] == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["exploit", "equity"], "equity_bot has no strategy"),
        (["exploit", "solver", "--game", "omaha"], "two hole cards"),
        (["match", "solver", "call", "--game", "razz"], "two hole cards"),
        (["match", "solver", "nobody"], "unknown bot"),
        (["play", "--bot", "nobody"], "unknown bot"),
        (["play", "--bot", "acpc:./player"], "only in pokereval match"),
    ],
)
def test_bad_input_is_refused_before_any_solving(run, cache_folder, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, cause in err) == (2, "", True)
    assert not list(cache_folder.iterdir())


@pytest.mark.slow
def test_the_blueprint_is_solved_once_and_then_serves_every_command(run, cache_folder):
    first = run("match", "solver", "call", "--hands", 10, *SHORT)
    assert (first.status, "solving a blueprint" in first.err) == (0, True)
    assert run("match", "solver", "call", "--hands", 10, *SHORT) == (0, first.out, "")
    assert run("exploit", "solver", "--hands", 4, *SHORT)[::2] == (0, "")
    status, out, err = run(
        "play", "--players", 2, "--bot", "solver", *SHORT, stdin=b"c\nhint\nc\n" * 3
    )
    assert (status, err) == (0, "")
    shares = re.findall(r"(\d+)%", re.search("The solver would (.*)", out)[1])
    assert sum(map(int, shares)) == pytest.approx(100, abs=2)
    assert len(list(cache_folder.rglob("*.solution"))) == 1


@pytest.mark.slow
def test_ctrl_c_keeps_the_blueprint_so_far(run, monkeypatch, cache_folder):
    solve = pe.solver.solve

    def stop(done, _):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(
            pe.solver, "solve", lambda game, **given: solve(game, **given | {"progress": stop})
        )
        assert run("match", "solver", "call", *SHORT).status == 130
    status, _, err = run("match", "solver", "call", "--hands", 2, *SHORT)
    assert (status, "going on from" in err) == (0, True)


def test_a_game_that_the_solver_cannot_play_has_no_hint(run):
    status, out, _ = run("play", "omaha", "--players", 2, "--seed", 1, stdin=b"hint\n")
    assert (status, "Sorry: the solver needs two hole cards" in out) == (0, True)
