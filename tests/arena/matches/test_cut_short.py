"""A match that ends early keeps the result and the history of its finished orbits."""

import json
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count

import pytest

from pokereval import arena, games, history
from pokereval.arena._matches import score

RULES = games.holdem()


def folds_until(hands, error):
    """Against a raiser, it has one decision in each hand."""
    decisions = count()

    def bot(view):
        if next(decisions) == hands:
            raise error
        return games.FOLD

    return bot


def raiser(view):
    return games.raise_to(30)


def check_history(path, result):
    records, won = list(history.read(path)), [0, 0]
    for record in records:
        for name, net in zip(record.players, record.replay().payoffs, strict=True):
            won[result.names.index(name)] += net
    assert len({record.hand_id for record in records}) == len(records) == result.hands
    assert tuple(won) == result.net


@pytest.mark.parametrize(
    ("error", "raised"), [(KeyboardInterrupt, arena.Interrupted), (KeyError, arena.BotError)]
)
def test_the_finished_orbits_are_kept(tmp_path, error, raised):
    with pytest.raises(raised) as stop:
        arena.match(RULES, [folds_until(251, error), raiser], seed=1, history=tmp_path / "a.phhs")
    result = pickle.loads(pickle.dumps(stop.value)).result
    whole = arena.match(RULES, [folds_until(-1, error), raiser], 250, seed=1)
    assert (result.hands, result.net, result.stderr) == (250, whole.net, whole.stderr)
    assert result.curve[-1] == whole.curve[-1]
    check_history(tmp_path / "a.phhs", result)


def test_so_they_are_on_an_executor(tmp_path):
    bots = [folds_until(251, KeyError), raiser]
    with ThreadPoolExecutor(1) as pool, pytest.raises(arena.BotError) as stop:
        arena.match(RULES, bots, executor=pool, history=tmp_path / "a.phhs")
    assert stop.value.result.hands >= 250
    check_history(tmp_path / "a.phhs", stop.value.result)


def fails_on_aces(view):
    time.sleep(0.001)
    if {str(card)[0] for card in view.cards} == {"A"}:
        raise KeyError
    return games.FOLD


@pytest.mark.slow
def test_workers_hand_in_what_they_have_of_a_batch(tmp_path):
    bots, path = [fails_on_aces, raiser], tmp_path / "a.phhs"
    with ProcessPoolExecutor(2) as pool, pytest.raises(arena.BotError) as stop:
        arena.match(RULES, bots, 10**6, seed=1, executor=pool, history=path)
    assert stop.value.result.hands > stop.value.hand % 500 > 2  # a batch has 500
    check_history(path, stop.value.result)


def test_ctrl_c_in_the_middle_of_writing_leaves_whole_hands(tmp_path, monkeypatch):
    as_toml, calls = score.as_toml, count()

    def interrupted(*arguments):
        if next(calls) in (150, 170):
            raise KeyboardInterrupt
        return as_toml(*arguments)

    monkeypatch.setattr(score, "as_toml", interrupted)
    with pytest.raises(arena.Interrupted) as stop:
        arena.match(RULES, [arena.call_bot, raiser_once], history=tmp_path / "a.phhs")
    assert stop.value.result.hands == 100
    check_history(tmp_path / "a.phhs", stop.value.result)


def raiser_once(view):
    return games.CALL if view.board else raiser(view)


def test_with_nothing_finished_an_old_history_stays(tmp_path):
    (path := tmp_path / "a.phhs").write_text("old")
    with pytest.raises(arena.BotError) as stop:
        arena.match(RULES, [folds_until(1, KeyError), raiser], history=path, overwrite=True)
    assert (stop.value.result, [each.read_text() for each in tmp_path.iterdir()]) == (None, ["old"])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -15), (1, -1)])
@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_reports_and_saves_after_a_signal(tmp_path, sent, status, jobs):
    (tmp_path / "mine.py").write_text(f"""
import itertools, os, multiprocessing
from pokereval import games
decisions = itertools.count()
def bot(view):
    if next(decisions) == 300:
        os.kill(os.getppid() if {jobs} > 1 else os.getpid(), {int(sent)})
    return games.CALL
""")
    line = f"match mine.py:bot call --hands 10000000 --jobs {jobs} --history a.phhs --json"
    done = subprocess.run(
        [sys.executable, "-c", "from pokereval.cli import main; main()", *line.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
        preexec_fn=lambda: signal.signal(sent, signal.SIG_DFL),  # nohup would pass on its own
    )
    assert (done.returncode, "the match stopped after" in done.stderr) == (status, True)
    assert json.loads(done.stdout)["hands"] == len(list(history.read(tmp_path / "a.phhs"))) > 0
    assert not list(tmp_path.glob("*.part"))


def test_by_default_a_bot_that_remembers_learns_no_cards():
    dealt = []
    listener = lambda view: dealt.append(frozenset(view.cards))  # noqa: E731
    arena.match(RULES, [arena.call_bot] * 2, 400, seed=1, after_hand=[listener, listener])
    assert len(set(dealt)) > 550  # 800 draws from 1,326 hands give about 600, and 400 about 345
