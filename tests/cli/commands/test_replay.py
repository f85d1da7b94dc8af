import json

import pytest

from pokereval import games, history
from tests.games.playing import play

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
