import json
from urllib.parse import parse_qs

import pytest

from pokereval import games, history
from pokereval.history._review import work
from pokereval.solver._viewer import server
from tests.history.review.hands import played, shallow

pytestmark = pytest.mark.slow

HANDS = [
    played("f", [None, "As Ad"], board="", hand=11),
    played("200 c c 137 f", ["As Ks", "8c 8d"], board="2s 3s 4s", hand=12),
    played("f", [None] * 2, rules=games.omaha(), hand=13),
]


@pytest.fixture
def review(run, tmp_path):
    history.write(tmp_path / "a.phhs", HANDS)
    shallow().save(tmp_path / "a.solution")
    return lambda *options: run(
        "review", tmp_path / "a.phhs", "--blueprint", tmp_path / "a.solution", *options
    )


def test_the_report(review, cache_folder):
    outcome = review()
    lines = [" ".join(line.split()) for line in outcome.out.splitlines()]
    assert (outcome.status, outcome.err) == (0, "")
    assert lines[0].startswith("1. BB with As Ks on 2s 3s 4s: fold loses ")
    assert lines[1] == "BTN raise to 2 bb, BB call / BB check, BTN bet 1.4 bb. Pot 5.37 bb"
    assert lines[3].endswith("a.phhs, hand 2")
    assert "6 blueprint 1, of 2 seats at 12 bb" in lines
    assert "1 only no-limit hold'em is graded, and this is pot-limit Omaha" in lines
    assert list((cache_folder / "review").iterdir())
    assert review("--all").out.count("a.phhs, hand") == 7
    assert review("--top", 1).out.count("a.phhs, hand") == 1

    report = json.loads(review("--json").out)
    assert (report["hands"], report["remaining"], report["decisions"][-1]["loss"]) == (3, 0, None)
    total = sum(row["loss"] or 0 for row in report["decisions"])
    for by in ("by_street", "by_position", "by_player"):
        assert sum(each["loss"] for each in report[by].values()) == pytest.approx(total)


def test_ctrl_c_shows_what_is_finished(review, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(work, "grade_streets", interrupt)
    outcome = review()
    assert (outcome.status, outcome.out[:18]) == (130, "1. BTN with As Ad:")
    assert "goes on with the other 1 hand" in outcome.err


def test_a_decision_opens_in_the_viewer(review, monkeypatch):
    studies = []

    class Server:
        def __init__(self, study):
            studies.append(study)

        def run(self, _):
            pass

    monkeypatch.setattr(server, "new_server", Server)
    rows = json.loads(review("--json").out)["decisions"]
    for street in ("flop", "preflop"):
        number, row = next(each for each in enumerate(rows, 1) if each[1]["street"] == street)
        address = review("--view", number, "--no-browser", "--port", 0).out.split()[-5]
        shown = parse_qs(address.partition("#")[2], keep_blank_values=True)
        node = studies.pop().open("").solution.node(shown["path"][0])
        assert (node.pot / 100, node.hand(row["cards"])["fold"]) == (
            row["pot"],
            pytest.approx(0, abs=0.01),
        )
        assert shown["hand"] == [{"flop": "AKs", "preflop": "AA"}[street]]
    assert "has no grade, as only no-limit" in review("--view", 7, "--port", 0).err
    assert "the last is 7" in review("--view", 8, "--port", 0).err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--player", "Zed"], "'Zed' played none"),
        (["--player", "Ann", "--player", "Bob"], "one --player"),
        (["--port", 1], "are for --view"),
        (["--view", 1, "--json"], "neither --json"),
        (["--top", -1], "--top must be"),
    ],
)
def test_bad_options(review, options, message):
    outcome = review(*options)
    assert (outcome.status, message in outcome.err) == (2, True)
