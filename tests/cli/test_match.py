import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

BOT = f"{Path(__file__).parents[2] / 'examples' / 'tight_bot.py'}:bot"
MATCH = ("match", BOT, "random", "--hands", "200", "--seed", "1", "--json")


def start(*arguments):
    command = [sys.executable, "-m", "pokereval", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        yield cluster


@pytest.mark.filterwarnings("ignore")
def test_a_bot_from_a_file_plays_alike_everywhere(run, cluster, tmp_path):
    serial = run(*MATCH, "--plot", tmp_path / "won.png").out
    assert json.loads(serial)["bots"][0]["name"] == "tight_bot.py:bot"
    assert (tmp_path / "won.png").read_bytes().startswith(b"\x89PNG")
    for option in (("--jobs", 2), ("--scheduler", cluster.scheduler_address)):
        match = start(*MATCH, *option)
        assert match.communicate()[0] == serial
        assert match.returncode == 0


@pytest.mark.filterwarnings("ignore")
def test_a_bot_that_kills_its_worker_gets_a_plain_message(cluster, tmp_path):
    (tmp_path / "crash.py").write_text("import os\nbot = lambda view: os._exit(1)")
    cluster.scheduler.allowed_failures = 0
    for option in (("--jobs", 2), ("--scheduler", cluster.scheduler_address)):
        match = start("match", tmp_path / "crash.py", "call", "--hands", 2, *option)
        assert "error: a worker died" in match.communicate()[1]
        assert match.returncode == 2


@pytest.mark.filterwarnings("ignore")
def test_a_scheduler_that_closes_gets_a_plain_message(cluster):
    address = cluster.scheduler_address
    match = start("match", "random", "call", "--hands", 10**9, "--scheduler", address)
    while not cluster.scheduler.tasks and match.poll() is None:
        time.sleep(0.05)
    cluster.close()
    assert f"error: the scheduler at {address} dropped the match" in match.communicate()[1]
    assert match.returncode == 2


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
