import pytest

from pokereval.cli._app import app


@pytest.mark.parametrize("command", [each.name for each in app.registered_commands])
def test_help_has_an_example(run, command):
    assert f"Example: pokereval {command}" in run(command, "--help").out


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


def test_commands_start_without_numpy_or_the_solver(python):
    program = "import sys, pokereval.cli; print({'numpy', 'pokereval.solver'} & set(sys.modules))"
    assert python(program).strip() == "set()"
