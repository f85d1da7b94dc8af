"""No command replaces a file unasked."""

from pathlib import Path

import pytest

from pokereval import history, solver
from tests.history.samples import HAND

TURN = "solve --oop AA,76s --ip KK,AQs --board Ks8d3h5c --pot 100 --stack 100 --bets 50%"
WRITERS = {
    "convert one.phh -o": "all.phhs",
    "match call call --hands 2 --history": "all.phhs",
    f"{TURN} --save": "notes.txt",
    f"{TURN} --plot": "notes.pdf",
    "range AA --plot": "notes.svg",
    "equity AA KK --board 2c7d9h --plot": "notes.png",
    "match call call --hands 2 --plot": "notes.png",
    "stats one.phh --player p1 --plot": "notes.png",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    history.write("one.phh", HAND)


@pytest.mark.parametrize(("command", "name"), WRITERS.items())
def test_a_users_file_is_refused_before_the_work(run, command, name):
    Path(name).write_bytes(b"%PDF my own")
    outcome = run(*command.split(), name)
    assert (outcome.status, outcome.out, Path(name).read_bytes()) == (2, "", b"%PDF my own")
    assert "--force" in outcome.err
    assert run(*command.split(), name, "--force").status == 0
    assert Path(name).read_bytes() != b"%PDF my own"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.pdf", "a.jpg"])
def test_a_picture_replaces_a_picture(run, name):
    assert [run("range", text, "--plot", name).status for text in ("AA", "KK")] == [0, 0]


def test_writing_hands_replaces_no_file():
    with pytest.raises(ValueError, match="overwrite=True"):
        history.write("one.phh", [])
    assert len(list(history.read("one.phh"))) == 1


def test_a_solution_replaces_an_earlier_state_of_itself(run):
    for line in (TURN, TURN, f"{TURN} --exploitability 0.1%", "solve --load t.sol --iterations 7"):
        assert run(*line.split(), "--save", "t.sol").status == 0
    saved = Path("t.sol").read_bytes()
    for change in ("--iterations 3", "--no-rivers", "--rake 1%", "--exploitability 10%"):
        assert run(*f"{TURN} {change} --save t.sol".split())[:2] == (2, "")
    outcome = run(*f"{TURN} --exploitability 0 --seconds 0 --save t.sol".split())
    assert (outcome.status, "t-2.sol" in outcome.err) == (2, True)
    assert (Path("t.sol").read_bytes(), solver.load("t-2.sol").iterations) == (saved, 1)


def test_not_even_force_destroys_an_input(run):
    run(*TURN.split(), "--save", "t.sol")
    history.write("real.phhs", [HAND])
    Path("links").mkdir()
    Path("links/a.phhs").symlink_to("../real.phhs")
    before = [Path(name).read_bytes() for name in ("t.sol", "real.phhs")]
    for line, why in (
        ("solve --load t.sol --save ./t.sol --no-rivers", "take the rivers"),
        ("convert links -o real.phhs", "both read and replaced"),
    ):
        for force in ([], ["--force"]):
            outcome = run(*line.split(), *force)
            assert (outcome.status, why in outcome.err) == (2, True)
    assert [Path(name).read_bytes() for name in ("t.sol", "real.phhs")] == before
