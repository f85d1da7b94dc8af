"""Plays a match's tasks, here or on an executor, and hands their totals back in order.

A task is a range of orbits.
"""

import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError
from pokereval.arena._matches.orbits import MatchSettings, OrbitTotals, play_orbits

# Only so many are under way, so that memory does not grow with the match.
_IN_FLIGHT, _IN_FLIGHT_WITH_RECORDS = 256, 32
_RETRIES = 2
_SECONDS_BETWEEN_POLLS = 0.02
_LONGEST_WAIT = 0.1  # seconds: on Windows, Ctrl-C does not interrupt a wait


class _WorkerDiedError(PokerError, BrokenProcessPool):
    """Callers may catch it as either."""


class MatchEndedError(Exception):
    """A worker gave up a task that nobody waits for."""


class SentinelFile(NamedTuple):
    """An empty file that lasts as long as the match. `local` workers are sure to see it.

    An executor cannot stop a call that has begun, so workers watch this file to know when to stop.
    """

    path: str
    local: bool

    def touch(self) -> None:
        """A long match must outlive a sweep of the temporary folder."""
        Path(self.path).touch()

    def watch(self) -> Callable[[], None] | None:
        """A check that raises once the match has ended, or None on another machine."""
        path, next_poll = Path(self.path), 0.0
        if not self.local and not os.access(path, os.F_OK):
            return None

        def check() -> None:
            nonlocal next_poll
            if (now := time.monotonic()) >= next_poll:
                next_poll = now + _SECONDS_BETWEEN_POLLS
                if not path.exists():
                    raise MatchEndedError(f"the match has ended, or {path} was deleted")

        return check


@contextmanager
def _sentinel_file(local: bool) -> Iterator[SentinelFile | None]:
    """None where no temporary file can be made: the match is then only slower to stop."""
    path = None
    with suppress(OSError):
        handle, path = tempfile.mkstemp(prefix="pokereval-match-")
        os.close(handle)
    try:
        yield SentinelFile(path, local) if path else None
    finally:
        if path:
            Path(path).unlink(missing_ok=True)


def check_executor(executor: Executor | None) -> None:
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)


def play_in_order(
    settings: MatchSettings, tasks: Iterable[range], executor: Executor | None
) -> Generator[OrbitTotals, None, None]:
    if executor is None:
        yield from (play_orbits(settings, orbits) for orbits in tasks)
        return
    with _sentinel_file(isinstance(executor, ProcessPoolExecutor | ThreadPoolExecutor)) as sentinel:
        dispatcher = _Dispatcher(executor, settings, sentinel)
        try:
            yield from dispatcher.play(tasks)
        except BrokenProcessPool as error:
            # The pool is failing its futures, and prints a traceback if it meets a cancelled one.
            raise _WorkerDiedError(
                "a worker died: a bot may have crashed its process, or the main script cannot be "
                'imported, or starts its match outside `if __name__ == "__main__":`'
            ) from error
        except BaseException:
            dispatcher.cancel()
            raise


class _Dispatcher:
    """Hears of each task as it ends, so that a failure does not wait for those before it."""

    def __init__(
        self, executor: Executor, settings: MatchSettings, sentinel: SentinelFile | None
    ) -> None:
        self._executor, self._sentinel = executor, sentinel
        self._most_in_flight = _IN_FLIGHT_WITH_RECORDS if settings.keeps_records else _IN_FLIGHT
        self._bots = _pickled_bots(executor, settings)
        self._settings = settings if self._bots is None else settings._replace(bots=())
        self._futures: dict[range, Future[OrbitTotals]] = {}  # oldest first
        self._played: dict[range, OrbitTotals] = {}
        self._ended: SimpleQueue[tuple[range, int]] = SimpleQueue()

    def play(self, tasks: Iterable[range]) -> Iterator[OrbitTotals]:
        for orbits in tasks:
            self._submit(orbits, _RETRIES)
            self._collect()
            if len(self._futures) >= self._most_in_flight:
                yield self._oldest()
        while self._futures:
            yield self._oldest()

    def cancel(self) -> None:
        for future in self._futures.values():
            future.cancel()

    def _submit(self, orbits: range, retries: int) -> None:
        if self._sentinel:
            self._sentinel.touch()
        future = self._executor.submit(
            _run_task, self._settings, self._bots, orbits, self._sentinel
        )
        self._futures[orbits] = future
        future.add_done_callback(lambda _: self._ended.put((orbits, retries)))

    def _oldest(self) -> OrbitTotals:
        orbits = next(iter(self._futures))
        self._collect()
        while orbits not in self._played:
            self._collect(_LONGEST_WAIT)
        del self._futures[orbits]
        return self._played.pop(orbits)

    def _collect(self, seconds: float = 0) -> None:
        """Take in every task that has ended, waiting so long for the first."""
        while True:
            try:
                orbits, retries = self._ended.get(timeout=seconds)
            except Empty:
                return
            seconds, future = 0, self._futures[orbits]
            # Dask's executor fails a future whose worker dies just as the result arrives. A bot's
            # own faults all come as PokerError, so any other is worth another try.
            error = future.exception()
            if retries and isinstance(error, Exception) and not isinstance(error, PokerError):
                self._submit(orbits, retries - 1)
            else:
                self._played[orbits] = future.result()


def _pickled_bots(executor: Executor, settings: MatchSettings) -> bytes | None:
    """The bots as bytes, for the executors that are known to pickle them.

    Left to the executor, a bot that a worker cannot import kills the worker, and no cause is given.
    """
    dumps: Callable[[Any], bytes]
    dask = sys.modules.get("distributed.cfexecutor")
    if isinstance(executor, ProcessPoolExecutor):
        dumps = pickle.dumps
    elif dask and isinstance(executor, dask.ClientExecutor):
        from distributed.protocol.pickle import dumps
    else:
        return None
    for place, bot in enumerate(settings.bots):
        try:
            dumps(bot)
        except Exception as error:
            raise PokerError(
                f"bot {place} ({settings.names[place]}) cannot be pickled for the workers: {error}"
            ) from error
    return dumps(settings.bots)  # together, so that what they share stays shared


def _run_task(
    settings: MatchSettings, bots: bytes | None, orbits: range, sentinel: SentinelFile | None
) -> OrbitTotals:
    """What a worker runs."""
    check = sentinel.watch() if sentinel else None
    if check:
        check()
    if bots is not None:
        try:
            settings = settings._replace(bots=pickle.loads(bots))
        except (Exception, SystemExit) as error:
            raise PokerError(
                f"a worker cannot load the bots ({', '.join(settings.names)}): "
                f"{type(error).__name__}: {error}\nKeep each in a module that workers can import."
            ) from error
    return play_orbits(settings, orbits, check)
