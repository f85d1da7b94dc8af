"""Programs written against a release keep working."""

import re
from pathlib import Path

import pytest

from tests.release import commands, names
from tests.release.facts import RELEASES, assert_agrees, differences, recorded
from tests.test_docs import run_console, run_doctest

# Examples that take seconds each. The report of `caribbean-stud analyze` holds the same analysis.
TOO_SLOW = re.compile(r"^>>> .*\n<Analysis .* 19,933,230,517,200 deals>\n", re.M)


def test_the_first_release_is_on_record():
    assert "3c058f0" in [release.name for release in RELEASES]


@recorded("names")
def test_a_name_keeps_its_members_and_arguments(name, released):
    assert name in names.public_names()
    today = names.describe(name)
    assert_agrees(released, today)
    assert not list(names.newly_required(released, today))


@pytest.fixture(scope="module")
def parsers():
    return commands.parsers()


@recorded("flags")
def test_a_command_keeps_its_flags(name, released, parsers):
    today = commands.describe(parsers[name])
    assert_agrees(released, today)
    assert all("default" in today[new] for new in today.keys() - released.keys())


@pytest.mark.slow
@recorded("reports")
def test_a_command_writes_the_same_json(name, released):
    assert_agrees(released, commands.report(name))


@pytest.mark.slow
@recorded("examples")
def test_the_examples_of_a_page_still_run(name, released, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "__main__"}
    for language, file, block in released:
        if file:
            Path(file).write_text(block, "utf-8")
        elif language == "console":
            run_console(block)
        elif block.startswith(">>>"):
            run_doctest(TOO_SLOW.sub("", block), variables, name)
        else:
            exec(block, variables)


@pytest.mark.parametrize(
    ("today", "breaks"),
    [
        (lambda a, b=1, *, c=2: 0, False),
        (lambda a=0, b=1, c=2, d=3: 0, False),
        (lambda a, b=1, *, c=2, d: 0, True),
        (lambda a, d=3, b=1, *, c=2: 0, True),
        (lambda a, b=5, *, c=2: 0, True),
        (lambda a, b, *, c=2: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, /, b=1, *, c=2: 0, True),
        (lambda z, b=1, *, c=2: 0, True),
        (lambda a, b=1: 0, True),
    ],
)
def test_only_a_change_that_breaks_a_call_is_caught(today, breaks):
    old = {"arguments": names.arguments(lambda a, b=1, *, c=2: 0)}
    new = {"arguments": names.arguments(today)}
    assert bool([*differences(old, new), *names.newly_required(old, new)]) == breaks
