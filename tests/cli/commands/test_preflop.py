import json

import pytest

import pokereval as pe
from pokereval.cli._options import cache
from pokereval.solver._solution.preflop.profile import Profile

QUICK = ["--stacks", "10bb/7bb/13bb", "--push-fold", "--iterations", 50, "--seed", 1]
GAME = pe.solver.Preflop.push_fold(pe.games.holdem((50, 100)), [1000, 700, 1300])
SHORT = ["--game", "short-deck", "--stacks", "15bb", "--seats", 2, "--raises", "2bb/all-in"]


def cached(folder):
    return list(folder.rglob("*.solution"))


def test_each_seat_has_a_chart(run, tmp_path):
    outcome = run("preflop", *QUICK, "--plot", tmp_path / "a.svg")
    solution = pe.solver.solve(GAME, iterations=50, seed=1)
    assert (outcome.status, outcome.err) == (0, "")
    for path in ("", "fold", "fold, all-in"):
        assert solution.node(path).grid() in outcome.out
    assert f"{solution.ev[2] / 100:+.4f}" in outcome.out
    assert (tmp_path / "a.svg").read_text().count("to act before the flop") == 3


def test_a_file_and_options_give_the_same_game(run, tmp_path):
    (tmp_path / "a.toml").write_text(
        'blinds = [100, 200]\nante = "0.1bb"\nstacks = [2000, 3000, 4000]\nlimps = false\n'
        'raises = ["2bb", {ip = "3x", oop = "all-in"}, "all-in"]\nbets = ""\n'
        'payouts = [70, 30]\nothers = [500]\niterations = 3\n[locks]\n"" = "raise"\n'
    )
    options = [
        *("--blinds", "100/200", "--ante", 20, "--stacks", "10bb 15bb 20bb", "--limps", "none"),
        *("--raises", '["2bb", {ip = "3x", oop = "all-in"}, "all-in"]', "--bets", ""),
        *("--payouts", "70/30", "--others", 500, "--iterations", 3, "--locks", '{"" = "raise"}'),
    ]
    first, second = (
        run("preflop", tmp_path / "a.toml", "--json"),
        run("preflop", *options, "--json"),
    )
    assert "this solution is from" in second.err
    assert first.out == second.out
    report = json.loads(first.out)
    assert (report["positions"], report["stacks"]) == (["SB", "BB", "BTN"], [2000, 3000, 4000])
    assert report["nodes"][0]["frequencies"] == [0, 1]


def test_buckets_are_said_to_have_no_exploitability(run):
    outcome = run("preflop", *SHORT, "--iterations", 20, "--node", "raise, call, Ks 7d 8c")
    assert "no figure for exploitability" in outcome.out
    assert "BB to act on Ks 7d 8c" in outcome.out


def test_the_cache_is_by_request_and_mends_itself(run, cache_folder):
    first = run("preflop", *QUICK, "--no-cache")
    assert not cached(cache_folder)
    run("preflop", *QUICK)
    [file] = cached(cache_folder)
    file.write_bytes(file.read_bytes()[:1000])
    assert run("preflop", *QUICK) == first
    assert run("preflop", *QUICK[:-1], 2).out != first.out
    assert len(cached(cache_folder)) == 2


def test_a_full_cache_drops_the_oldest(run, cache_folder, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 1)
    for seed in (1, 2):
        run("preflop", *QUICK[:-1], seed)
    assert [pe.solver.load(file).seed for file in cached(cache_folder)] == [2]


def test_a_cache_that_cannot_be_written_costs_only_a_note(run, cache_folder):
    (cache_folder / "preflop").touch()
    outcome = run("preflop", *QUICK)
    assert outcome.status == 0
    assert "could not be cached" in outcome.err


def test_ctrl_c_is_shown_and_the_next_run_goes_on(run, monkeypatch):
    whole, solve = run("preflop", *QUICK, "--no-cache"), pe.solver.solve

    def stop(done, _):
        if done == 20:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(
            pe.solver, "solve", lambda game, **given: solve(game, **given | {"progress": stop})
        )
        outcome = run("preflop", *QUICK)
    assert outcome.status == 130
    assert "after 20 iterations (interrupted)" in outcome.out
    assert run("preflop", *QUICK).out == whole.out


def test_ctrl_c_while_measuring_still_shows_the_charts(run, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Profile, "gain", stop)
        outcome = run("preflop", *QUICK)
    assert outcome.status == 130
    assert "No values" in outcome.out
    assert outcome.out.count("to act before the flop") == 3
    assert run("preflop", *QUICK).out == run("preflop", *QUICK, "--no-cache").out


@pytest.mark.parametrize("ante", ["0.125bb", "12.5%"])
def test_the_usual_blinds_grow_to_make_whole_chips(run, ante):
    report = json.loads(run("preflop", *QUICK, "--ante", ante, "--json").out)
    assert (report["stacks"], report["nodes"][0]["pot"]) == ([10_000, 7000, 13_000], 1875)


def test_saving_and_solving_on(run, tmp_path):
    path = tmp_path / "a.solution"
    run("preflop", *QUICK, "--save", path)
    assert (
        "after 60 iterations"
        in run("preflop", "--load", path, "--iterations", 10, "--save", path).out
    )
    assert "open it with pokereval preflop" in run("solve", "--load", path).err
    assert "another game" in run("preflop", *SHORT, "--save", path).err
    assert pe.solver.load(path).iterations == 60


def test_a_dry_run(run, cache_folder):
    report = json.loads(run("preflop", *QUICK, "--dry-run", "--json").out)
    assert report == {"decisions": {"preflop": 6}, "memory": GAME.memory()}
    assert not cached(cache_folder)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "give the stacks"),
        ("--stacks 100 --seats 6", "write 100bb, or give the blinds"),
        ("--stacks 10bb", "one stack and the number of seats"),
        ("--stacks 10bb/10bb --seats 3", "a stack for each seat"),
        ("--stacks 10bb/10bb --blinds 50/100 --ante 0.125bb", "whole number of chips"),
        ("--stacks 10bb 20bb", "--stacks 10bb/20bb"),
        ("--stacks 10bb/10bb --blinds 400/800/100", "give 100 as the ante"),
        ("--stacks 10bb/10bb --ante-from big-blind", "give the ante too"),
        ("--stacks 10bb/10bb --push-fold --raises 2bb", "takes no raises"),
        ("--stacks 10bb/10bb --game omaha", "holdem and short-deck"),
        ("--stacks 10bb/10bb --exploitability 0.1%", "no honest exploitability"),
        ("--stacks 10bb/10bb --node check", "not one of the actions"),
        ("--stacks 10bb/10bb --max-memory 1MB", "give fewer sizes"),
    ],
)
def test_bad_input(run, typed, message):
    outcome = run("preflop", *typed.split())
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.slow
def test_push_fold_takes_a_stack_for_each_seat_and_prizes(run, tmp_path):
    typed = ["push-fold", 10, 25, 5, 20, "--payouts", 50, 30, 20, "--seed", 1]
    report = json.loads(run(*typed, "--json").out)
    assert report["ev"] == pytest.approx([21.427, 34.397, 12.525, 31.651], abs=0.015)
    assert report["pushes"]["CO"]["share"] == pytest.approx(0.217, abs=0.02)
    assert [(each["pusher"], each["caller"]) for each in report["calls"]][-1] == ("SB", "BB")
    shown = run(*typed, "--seconds", 0.1, "--plot", tmp_path / "a.svg").out
    assert "BTN pushes" in shown
    assert "BB calls SB" in (tmp_path / "a.svg").read_text()
