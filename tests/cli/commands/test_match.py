import html
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pokereval.cli._options.executors import open_executor

BOT = f"{Path(__file__).parents[3] / 'examples' / 'tight_bot.py'}:bot"
MATCH = ("match", BOT, "random", "--hands", "200", "--seed", "1", "--json")


def start(*arguments, **options):
    command = [sys.executable, "-m", "pokereval", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        yield cluster


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_bot_from_a_file_plays_alike_everywhere(run, cluster, tmp_path):
    serial = run(*MATCH, "--plot", tmp_path / "won.png").out
    assert json.loads(serial)["bots"][0]["name"] == "tight_bot.py:bot"
    assert (tmp_path / "won.png").read_bytes().startswith(b"\x89PNG")
    for option in (("--jobs", 2), ("--scheduler", cluster.scheduler_address)):
        match = start(*MATCH, *option)
        assert match.communicate()[0] == serial
        assert match.returncode == 0


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_bot_that_kills_its_worker_gets_a_plain_message(cluster, tmp_path):
    (tmp_path / "crash.py").write_text("import os\nbot = lambda view: os._exit(1)")
    cluster.scheduler.allowed_failures = 0
    for option in (("--jobs", 2), ("--scheduler", cluster.scheduler_address)):
        match = start("match", tmp_path / "crash.py", "call", "--hands", 2, *option)
        assert "error: a worker died" in match.communicate()[1]
        assert match.returncode == 2


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_scheduler_that_closes_gets_a_plain_message(cluster):
    address = cluster.scheduler_address
    match = start("match", "random", "call", "--hands", 10**9, "--scheduler", address)
    while not cluster.scheduler.tasks and match.poll() is None:
        time.sleep(0.05)
    cluster.close()
    assert f"error: the scheduler at {address} dropped the work" in match.communicate()[1]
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


STUCK = """
import os, pathlib, time

def bot(view):
    folder = pathlib.Path(__file__).parent
    (folder / f"{os.getpid()}.pid").touch()
    for _ in range(1200):
        time.sleep(0.05)
        if (folder / f"{os.getpid()}.fail").exists():
            raise RuntimeError("fell over")
"""


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["Ctrl-C", "Ctrl-C twice", "error", "kill"])
def test_no_worker_outlives_the_match(tmp_path, ending):
    (tmp_path / "stuck.py").write_text(STUCK)
    match = start(
        *("match", tmp_path / "stuck.py", "call", "--jobs", 2),
        start_new_session=True,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while len(workers := sorted(tmp_path.glob("*.pid"))) < 2 and match.poll() is None:
        time.sleep(0.02)
    if ending == "error":
        workers[-1].with_suffix(".fail").touch()
    elif ending == "kill":
        match.kill()
    else:
        os.killpg(match.pid, signal.SIGINT)
    if ending == "Ctrl-C twice":
        time.sleep(0.1)
        os.killpg(match.pid, signal.SIGINT)
    # The workers hold the pipes too, so this waits for them. The bot is stuck for a minute.
    said = match.communicate(timeout=20)[1]
    assert match.returncode != 0
    assert ("fell over" in said, "Traceback" in said) == (ending == "error", False), said


def test_a_pool_that_failed_has_closed_before_the_command_ends():
    """Python prints a traceback if it exits while a pool's thread is closing its pipes."""
    before = set(threading.enumerate())
    with pytest.raises(RuntimeError), open_executor(2, None) as pool:
        stuck = pool.submit(time.sleep, 60)
        pool.submit(int).result()
        raise RuntimeError
    left = set(threading.enumerate()) - before
    assert stuck.done() and all(isinstance(thread, threading.Timer) for thread in left)


def test_a_second_ctrl_c_does_not_cut_the_clean_up_short(python):
    program = """
import signal
from pokereval.cli._options.executors import open_executor
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
try:
    with open_executor(2, None):
        try:
            signal.raise_signal(signal.SIGINT)
        finally:
            signal.raise_signal(signal.SIGINT)
            print("cleaned up")
except KeyboardInterrupt:
    print("stopped")
"""
    assert python(program).splitlines() == ["cleaned up", "stopped"]


def test_more_jobs_than_windows_allows(run, monkeypatch):
    from concurrent.futures import process

    monkeypatch.setattr(process, "sys", type("Windows", (), {"platform": "win32"}))
    outcome = run("match", "call", "call", "--jobs", 64)
    assert (outcome.status, "--jobs 64" in outcome.err, "61" in outcome.err) == (2, True, True)


@pytest.mark.parametrize(("option", "suffix"), [("--plot", ".svg"), ("--history", ".phhs")])
@pytest.mark.parametrize("name", ["folder", "loop", "dangling"])
def test_a_bad_path_is_refused_before_the_first_hand(run, tmp_path, option, suffix, name):
    (tmp_path / "mine.py").write_text("bot = lambda view: 1 / 0")
    (tmp_path / f"folder{suffix}").mkdir()
    (tmp_path / f"loop{suffix}").symlink_to(f"loop{suffix}")
    (tmp_path / f"dangling{suffix}").symlink_to(f"absent/a{suffix}")
    outcome = run("match", tmp_path / "mine.py", "call", option, tmp_path / (name + suffix))
    assert (outcome.status, name + suffix in outcome.err) == (2, True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a\x01\x1b\n", r"a\x01\x1b\n"),
        ("caf\udce9", r"caf\udce9"),
        ("$<&$", "$<&$"),
        ("w" * 200, "w...w"),
    ],
    ids=range(4),
)
def test_any_file_name_makes_a_sound_plot(run, tmp_path, name, shown):
    bot, plot = tmp_path / f"{name}.py", tmp_path / "won.svg"
    bot.write_text("from pokereval.arena import call_bot as bot")
    assert run("match", bot, "random", "--hands", 8, "--plot", plot).status == 0
    assert ElementTree.parse(plot).getroot().tag.endswith("svg")
    assert shown in html.unescape(plot.read_text())


def test_a_raked_match_says_what_the_house_took(run):
    match = ("match", "call", "call", "--hands", 10, "--stack", 10, "--runs", 2)
    match += ("--rake", "20%", "--rake-cap", 3)
    assert "The house raked 30 chips." in run(*match).out
    report = json.loads(run(*match, "--json").out)
    assert report["rake"] == 30 == -sum(bot["net"] for bot in report["bots"])
