"""The commands, their flags, and what they write with `--json`."""

import io
import json
import shlex
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

import typer

from pokereval.cli import main
from tests.release.facts import HERE, plain

HANDS = shlex.quote(str(HERE / "3c058f0" / "histories" / "holdem.phhs"))

REPORTS = [
    "rank 'As Ks Qs Js Ts' 'Kc Kd Jk' --jokers 1",
    "rank '7s 5s 4s 3s 2s' --ranking deuce-to-seven",
    "showdown AhKh QsQd --board 2h7h9cJh3s",
    "showdown Ah2hKdKc QsQd3c4c --board 5h7h8cJh3s --game omaha-hi-lo",
    "census 5 --wild 2",
    "bench --hands 100 --threads 2",
    "equity AhKh QQ+,AKs --board 2c7d9h",
    "equity AhKh QQ+ random --dead 2c --method sample --samples 5000 --seed 1",
    "range 'QQ+, AKs, AKo:0.5'",
    "casino caribbean-stud advise 'As Kd Jc 8h 3s' --upcard Jd",
    "casino caribbean-stud analyze --jackpot 100000",
    "casino let-it-ride advise '2h 5h 7h 9h' --seen Ah",
    "casino let-it-ride analyze",
    "casino pai-gow advise 'As Ks Kd Qc Jh Td 3c'",
    "casino pai-gow analyze --samples 5000 --seed 1",
    "replay HANDS",
    "replay HANDS --show 2",
    "match random call --hands 40 --seed 1",
    "match random equity call --game razz --hands 6 --seed 2",
]


def report(command):
    """The JSON that a command writes, a line at a time."""
    words = ["pokereval", *shlex.split(command.replace("HANDS", HANDS)), "--json"]
    with patch.object(sys, "argv", words), redirect_stdout(io.StringIO()) as out:
        try:
            main()
        except SystemExit as stopped:
            assert not stopped.code
    lines = [json.loads(line) for line in out.getvalue().splitlines()]
    if command.startswith("bench"):
        # Its values depend on the machine.
        return dict.fromkeys(lines[0]) | {"results": dict.fromkeys(lines[0]["results"][0])}
    return lines


def parsers():
    """Each command's parser, caught as `main` starts it, so that no private name is needed."""
    with (
        patch.object(typer.Typer, "__call__", autospec=True) as start,
        patch.object(sys, "argv", ["pokereval"]),
        redirect_stdout(io.StringIO()),
    ):
        main()
    group = typer.main.get_command(start.call_args.args[0])
    return {"pokereval": group, **group.commands}


def describe(parser):
    """Flags go by each spelling, and arguments by their place."""
    found, place = {}, 0
    for each in parser.params:
        facts = {"values": each.nargs}
        if not each.required:
            facts["default"] = plain(each.default)
        if each.param_type_name == "argument":
            place += 1
            found[f"argument {place}"] = facts
            continue
        facts["is a switch"] = each.is_flag
        if each.multiple:
            facts["repeats"] = True
        found |= dict.fromkeys((*each.opts, *each.secondary_opts), facts)
    return found
