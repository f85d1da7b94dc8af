"""A match is refused before its first hand where it can be, and otherwise stops promptly."""

import multiprocessing
import os
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from types import ModuleType

import pytest

import pokereval as pe
from pokereval import arena, games, history

HOLDEM = games.holdem()
SPAWN = multiprocessing.get_context("spawn")


def never(view):
    pytest.fail("a hand was played")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("folder.phhs", "Is a directory"),
        ("loop.phhs", "symbolic links"),
        ("dangling.phhs", "No such file"),
        ("absent/a.phhs", "No such file"),
        ("pipe.phhs", "not an ordinary file"),
        ("x" * 300 + ".phhs", "too long"),
        ("\0.phhs", "cannot name a file"),
        ("one.phh", "must end in .phhs"),
        ("a.txt", "must end in .phhs"),
    ],
    ids=range(9),
)
def test_a_history_that_cannot_be_written(tmp_path, name, message):
    (tmp_path / "folder.phhs").mkdir()
    (tmp_path / "loop.phhs").symlink_to("loop.phhs")
    (tmp_path / "dangling.phhs").symlink_to("absent/a.phhs")
    os.mkfifo(tmp_path / "pipe.phhs")
    with pytest.raises((OSError, pe.PokerError), match=message):
        arena.match(HOLDEM, [never] * 2, history=tmp_path / name)
    assert len(list(tmp_path.iterdir())) == 4


def test_a_game_that_phh_cannot_express(tmp_path):
    with pytest.raises(pe.PokerError, match="PHH"):
        arena.match(games.holdem(ranking="joker"), [never] * 2, history=tmp_path / "a.phhs")


def test_a_name_that_is_not_utf8_is_escaped(tmp_path):
    bot = partial(arena.call_bot)
    bot.__name__ = "caf\udce9"
    arena.match(HOLDEM, [bot, arena.call_bot], 2, history=tmp_path / "a.phhs")
    assert next(iter(history.read(tmp_path / "a.phhs"))).players[0] == "caf\\udce9"


@pytest.mark.parametrize("lock", [threading.Lock, SPAWN.Lock])
def test_a_bot_that_cannot_be_pickled_is_named(lock):
    refusal = pytest.raises(pe.PokerError, match=r"bot 1 \(partial\) cannot be pickled")
    with ProcessPoolExecutor(1, SPAWN) as pool, refusal:
        arena.match(HOLDEM, [never, partial(never, lock())], executor=pool)


def test_a_bot_that_a_worker_cannot_import_leaves_the_pool_sound(monkeypatch):
    module = ModuleType("only_here")
    exec("def bot(view): pass", vars(module))
    monkeypatch.setitem(sys.modules, "only_here", module)
    with ProcessPoolExecutor(1, SPAWN) as pool:
        with pytest.raises(pe.PokerError, match="No module named 'only_here'"):
            arena.match(HOLDEM, [arena.call_bot, module.bot], executor=pool)
        assert arena.match(HOLDEM, [arena.call_bot] * 2, 2, duplicate=True, executor=pool).net == (
            0,
            0,
        )


def crash(view):
    os._exit(1)


def test_a_dead_worker_is_explained():
    with ProcessPoolExecutor(1, SPAWN) as pool, pytest.raises(BrokenProcessPool) as failure:
        arena.match(HOLDEM, [crash] * 2, executor=pool)
    assert isinstance(failure.value, pe.PokerError)
    assert "crashed its process" in str(failure.value)


def slow(log, fatal, view):
    with log.open("a") as stream:
        stream.write(".")
    if view.cards == fatal:
        raise RuntimeError("fell over")
    time.sleep(0.05)
    return games.CALL


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=SPAWN)]
)
def test_an_error_in_a_later_hand_stops_the_earlier_ones(pool, tmp_path, monkeypatch):
    dealt = []
    spy = [lambda view: dealt.append(view.cards) or games.FOLD] * 2
    arena.match(HOLDEM, spy, 102, seed=1)
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    # Each worker has 100 hands of 8 decisions, and the second worker's first hand fails.
    bot = partial(slow, tmp_path / "log", dealt[100])
    with pool(2) as executor, pytest.raises(arena.BotError, match="hand 100"):
        arena.match(HOLDEM, [bot] * 2, 10_000, seed=1, executor=executor)
    assert len((tmp_path / "log").read_text()) < 200
    assert not list((tmp_path / "temp").iterdir())


def test_an_interrupt_stops_the_workers(tmp_path):
    class Interrupted(ThreadPoolExecutor):
        def submit(self, *arguments):
            if (tmp_path / "log").exists():
                raise KeyboardInterrupt
            time.sleep(0.01)
            return super().submit(*arguments)

    with Interrupted(2) as executor, pytest.raises(KeyboardInterrupt):
        arena.match(HOLDEM, [partial(slow, tmp_path / "log", None)] * 2, executor=executor)
    assert len((tmp_path / "log").read_text()) < 50


def test_a_match_outlives_a_sweep_of_the_temporary_folder(tmp_path, monkeypatch):
    def sweep(done, total):
        if done == 2:
            next(tmp_path.iterdir()).unlink()

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    bots = [arena.random_bot, arena.equity_bot]
    with ThreadPoolExecutor(2) as pool:
        swept = arena.match(HOLDEM, bots, 200, seed=1, executor=pool, progress=sweep)
    assert swept == arena.match(HOLDEM, bots, 200, seed=1)
