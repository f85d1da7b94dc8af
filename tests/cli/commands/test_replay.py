import json

import pytest

from pokereval import games, history
from tests.games.playing import play
from tests.history.formats.sites.texts import SHOWDOWN

HAND = history.record(play(games.holdem().deal([100, 100], 1), "f"), players=["[red]A\x1b", "B"])


@pytest.fixture
def path(tmp_path):
    history.write(tmp_path / "a.phhs", [HAND] * 3)
    return tmp_path / "a.phhs"


def test_results(run, path):
    outcome = run("replay", path)
    assert (outcome.status, "[red]A\\x1b" in outcome.out) == (0, True)
    report = json.loads(run("replay", path.parent, "--json").out)
    assert report["players"][1] == {"name": "B", "hands": 3, "net": -15}


def test_mismatches_and_errors(run, path):
    path.write_text(path.read_text().replace("105", "106", 1))
    outcome = run("replay", path)
    assert (outcome.status, "hand 1: ends on 105, 95, but records 106, 95" in outcome.out) == (
        1,
        True,
    )
    path.write_text(path.read_text().replace("p2 f", "p1 f", 1))
    outcome = run("replay", path)
    assert (outcome.status, "Hands replayed: 2" in outcome.out) == (2, True)
    assert "hand 1: action 3, 'p1 f'" in outcome.err


def test_show(run, path):
    assert "B folds" in run("replay", path, "--show", 2).out
    assert "no hand 4" in run("replay", path, "--show", 4).err


def test_a_winner_s_name_keeps_its_case(run, tmp_path):
    (tmp_path / "a.txt").write_text(SHOWDOWN.replace("Cy", "c3d4"))
    assert "Pot: c3d4 wins" in run("replay", tmp_path / "a.txt", "--show", 1).out


@pytest.mark.parametrize(("command", "status"), [("replay", 2), ("stats", 2), ("convert", 1)])
def test_one_of_several_files_may_be_no_history(run, path, command, status):
    (path.parent / "empty.txt").touch()
    output = ["--output", path.parent / "all.phhs"] * (command == "convert")
    outcome = run(command, path.parent / "empty.txt", path, "--json", *output)
    report = json.loads(outcome.out)
    assert (outcome.status, report.get("hands", report.get("written"))) == (status, 3)
    assert "empty.txt: this is not a hand history" in outcome.err


@pytest.mark.parametrize("number", [{"hand": 1}, {}])
def test_totals_leave_out_copies_and_mismatches(run, tmp_path, number):
    for folder in ("first", "backup"):
        (tmp_path / folder).mkdir()
        history.write(tmp_path / folder / "a.phh", history.Record({**HAND.fields, **number}))
    wrong = history.Record({**HAND.fields, "finishing_stacks": [1, 199]})
    history.write(tmp_path / "b.phh", wrong)
    report = json.loads(run("replay", tmp_path, "--json").out)
    assert (report["duplicates"], len(report["mismatches"])) == (1, 1)
    assert [(each["hands"], each["net"]) for each in report["players"]] == [
        (1, 5),
        (1, -5),
    ]
