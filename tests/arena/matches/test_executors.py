import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from functools import partial
from types import ModuleType

import pytest

import pokereval as pe
from pokereval import arena, games
from pokereval.arena import call_bot, equity_bot, random_bot

HOLDEM, FIXED = games.holdem(), games.holdem(limit="fixed")
BOTS = [random_bot, call_bot]


@pytest.mark.slow
def test_a_process_pool_gives_the_same_result():
    bots = [random_bot, equity_bot, call_bot]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert arena.match(HOLDEM, bots, 300, seed=1, executor=pool) == arena.match(
            HOLDEM, bots, 300, seed=1
        )
        with pytest.raises(pe.PokerError, match="pickled"):
            arena.match(HOLDEM, [call_bot, lambda view: games.CALL], executor=pool)


class Lossy(Executor):
    """Runs each call at once, and loses the results of the first `losses` tries."""

    def __init__(self, losses):
        self.losses, self.calls = losses, []

    def submit(self, function, *arguments):
        self.calls.append(arguments)
        future = Future()
        try:
            if self.calls.count(arguments) <= self.losses:
                raise ConnectionError("lost")
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


def test_lost_results_are_asked_for_again_but_not_for_ever():
    expected = arena.match(FIXED, BOTS, 40, seed=1)
    assert arena.match(FIXED, BOTS, 40, seed=1, executor=Lossy(2)) == expected
    with pytest.raises(ConnectionError, match="lost"):
        arena.match(FIXED, BOTS, 40, seed=1, executor=Lossy(3))


def test_a_failing_bot_gets_no_second_try():
    executor = Lossy(0)
    with pytest.raises(arena.BotError):
        arena.match(FIXED, [lambda view: None] * 2, 2, seed=1, executor=executor)
    assert len(executor.calls) == 1


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_dask_loses_no_hand_when_a_worker_is_killed(client, tmp_path):
    def play(name, **options):
        return arena.match(FIXED, BOTS, 4000, seed=1, history=tmp_path / name, **options)

    victims = list(client.run(os.getpid).values())[:1]

    def kill_a_worker(done, total):
        if victims and done > total / 5:
            os.kill(victims.pop(), signal.SIGKILL)

    spread = play("dask.phhs", executor=client.get_executor(), progress=kill_a_worker)
    assert not victims
    assert spread == play("serial.phhs")
    assert (tmp_path / "dask.phhs").read_text() == (tmp_path / "serial.phhs").read_text()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_dask_loses_no_hand_when_a_worker_dies_as_its_result_arrives(client, monkeypatch):
    """A kill seldom hits this moment, so the scheduler's two messages about it are staged."""
    from distributed import Future as DaskFuture

    fetch, staged = DaskFuture._result, []

    async def fetch_and_lose(future, **options):
        result = await fetch(future, **options)
        if not staged:
            staged.append(future.key)
            client._handle_lost_data(key=future.key)
            client.loop.call_later(0.2, client._handle_key_in_memory, key=future.key)
        return result

    monkeypatch.setattr(DaskFuture, "_result", fetch_and_lose)
    spread = arena.match(FIXED, BOTS, 40, seed=1, executor=client.get_executor())
    assert staged
    assert spread == arena.match(FIXED, BOTS, 40, seed=1)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_dask_gives_the_cause_when_a_bot_cannot_travel(client, monkeypatch):
    module = ModuleType("only_here")
    exec("def bot(view): pass", vars(module))
    monkeypatch.setitem(sys.modules, "only_here", module)
    locked = partial(call_bot, threading.Lock())
    for bot, cause in ((module.bot, "No module named 'only_here'"), (locked, "cannot be pickled")):
        with pytest.raises(pe.PokerError, match=cause):
            arena.match(FIXED, [call_bot, bot], 4, executor=client.get_executor())
    callers = [call_bot, lambda view: games.CALL]
    assert arena.match(FIXED, callers, 4, duplicate=True, executor=client.get_executor()).net == (
        0,
        0,
    )
