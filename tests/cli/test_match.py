import json
import subprocess
import sys
from pathlib import Path

import pytest

BOT = f"{Path(__file__).parents[2] / 'examples' / 'tight_bot.py'}:bot"
MATCH = ("match", BOT, "random", "--hands", "200", "--seed", "1", "--json")


def in_a_new_process(*arguments):
    command = [sys.executable, "-m", "pokereval", *MATCH, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.filterwarnings("ignore")
def test_a_bot_from_a_file_plays_alike_everywhere(run, tmp_path):
    from distributed import LocalCluster

    serial = run(*MATCH, "--plot", tmp_path / "won.png").out
    assert json.loads(serial)["bots"][0]["name"] == "tight_bot.py:bot"
    assert (tmp_path / "won.png").read_bytes().startswith(b"\x89PNG")
    assert in_a_new_process("--jobs", "2") == serial
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        assert in_a_new_process("--scheduler", cluster.scheduler_address) == serial


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def bot(", "SyntaxError"),
        ("x = 1", "no attribute 'bot'"),
        ("bot = lambda view: 1 / 0", "seed="),
    ],
)
def test_a_broken_bot(run, tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    outcome = run("match", tmp_path / "mine.py", "call")
    assert (outcome.status, message in outcome.err) == (2, True)


def test_what_a_bot_prints_stays_out_of_the_results(run, tmp_path):
    (tmp_path / "loud.py").write_text(
        "from pokereval import games\nbot = lambda v: print(1) or games.CALL"
    )
    assert (
        json.loads(run("match", tmp_path / "loud.py", "call", "--hands", 2, "--json").out)["hands"]
        == 2
    )
