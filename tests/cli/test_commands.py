import json

import pytest

from pokereval.cli._app import app


@pytest.mark.parametrize("command", [each.name for each in app.registered_commands])
def test_help_has_an_example(run, command):
    assert f"Example: pokereval {command}" in run(command, "--help").out


def test_showdown(run):
    report = json.loads(run("showdown", "AhKh", "QsQd", "--board", "2h7h9cJh3s", "--json").out)
    assert (report["winners"], report["shares"]) == ([0], [1, 0])
    assert report["hands"][0]["cards"] == ["Ah", "Kh", "Jh", "7h", "2h"]


def test_census(run):
    report = json.loads(run("census", 5, "--wild", 2, "--kernel", "portable", "--json").out)
    assert (report["total"], report["counts"]["FIVE_OF_A_KIND"]) == (2_598_960, 672)


def test_bench(run):
    report = json.loads(run("bench", "--hands", 1000, "--kernel", "portable", "--json").out)
    assert report["kernel"] == "portable"
    assert all(result["hands_per_second"] > 0 for result in report["results"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rank", "Qh Qh"], "Qh appears twice"),
        (["rank", "As Kx"], "'Kx' is not a card"),
        (["rank", "missing.csv"], "missing.csv: No such file"),
        (["rank", "--file", "."], "Is a directory"),
        (["rank", "As", "--jokers", "5"], "jokers must be from 0 to 2"),
        (["showdown", "AhKh"], "at least two hands"),
        (["equity", "AA", "KK", "-b", "2c7d9h", "--board=3s"], "--board is given twice"),
        (["census", "9"], "from 1 to 7"),
        (["bench", "--kernel", "[red]"], "unknown kernel '[red]'"),
    ],
)
def test_bad_input_gives_one_plain_message(run, arguments, message):
    outcome = run(*arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
