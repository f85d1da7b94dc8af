import json
import shlex

import pytest

from tests.arena.acpc.tables import TWO_HANDS, assert_no_process_is_left, command, scripted_dealer
from tests.history.formats.acpc.texts import LIMIT_LOG, NO_LIMIT, NO_LIMIT_LOG


@pytest.fixture
def sit(run):
    def sit(script, *options):
        with scripted_dealer(*script) as (port, _):
            return run("acpc", "call", "127.0.0.1", port, *options)

    return sit


def test_it_reports_what_was_won(sit):
    assert sit(TWO_HANDS, "--seed", 1).out == (
        "Net +300 chips: +150.0 bb/100, with a standard error of 100.0.\n"
        "2 hands of no-limit Texas hold'em, with seed 1.\n"
    )


def test_the_game_comes_from_a_file_or_from_options(sit, tmp_path):
    def net(line, *options):
        return json.loads(sit([line], "--json", *options).out)["net"]

    (tmp_path / "a.game").write_text(NO_LIMIT)
    assert net("MATCHSTATE:0:0:f:8c3d|", "--gamedef", tmp_path / "a.game") == 1
    assert net("MATCHSTATE:0:0:f:8c3d|", "--blinds", "2/4", "--stack", 80) == 2
    split = "MATCHSTATE:1:0:cfc/cc/cc/cc:|Ah4h|Ad4d/Kd8h3c/5s/Jc"
    assert net(split, "--limit", "fixed", "--seats", 3) == 2.5


def test_a_match_that_is_cut_short_is_still_reported(sit):
    outcome = sit([*TWO_HANDS, "\x1b[2J"], "--json")
    assert (outcome.status, json.loads(outcome.out)["hands"]) == (2, 2)
    assert "\\x1b[2J" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("acpc call 127.0.0.1 0 --gamedef a.game --stack 5", "leave those out"),
        ("acpc call 127.0.0.1 0 --limit pot", "choose from no, fixed"),
        ("acpc call 127.0.0.1 0 --stack 100", "above the big blind"),
        ("acpc call 127.0.0.1 0", "port must be from 1"),
        ("acpc acpc:bot 127.0.0.1 0", "by itself"),
        ("match call call --timeout 5", "need a bot written as acpc:COMMAND"),
        ("match call acpc:", "command is empty"),
    ],
)
def test_refusals(run, arguments, cause):
    outcome = run(*arguments.split())
    assert outcome.status == 2
    assert cause in outcome.err


def test_match_seats_a_program_and_reports_its_fault(run, tmp_path):
    program = "acpc:" + shlex.join(command(tmp_path, "slow"))
    outcome = run("match", program, "call", "--timeout", 2, "--json")
    assert (outcome.status, json.loads(outcome.out)["hands"]) == (2, 4)
    assert "took over 2 s to answer" in outcome.err
    assert_no_process_is_left(tmp_path)


def test_the_history_commands_take_logs(run, tmp_path):
    (tmp_path / "a.log").write_text(NO_LIMIT_LOG + LIMIT_LOG)
    players = json.loads(run("replay", tmp_path, "--json").out)["players"]
    assert {each["name"]: each["net"] for each in players} == {
        "Ann": -20227.5,
        "Bob": 20192.5,
        "Cat": 35,
    }
    assert json.loads(run("stats", tmp_path, "--json").out)["hands"] == 5
    converted = run("convert", tmp_path, "--output", tmp_path / "a.phhs", "--json")
    assert json.loads(converted.out) == {"written": 5, "left_out": []}
