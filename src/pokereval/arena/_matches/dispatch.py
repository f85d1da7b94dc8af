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
from pokereval.arena._matches.orbits import Stretch, Terms, play_stretch

# Only so many are under way, so that memory does not grow with the match.
_IN_FLIGHT, _IN_FLIGHT_WITH_RECORDS = 256, 32
_RETRIES = 2
_SECONDS_BETWEEN_LOOKS = 0.02
_LONGEST_WAIT = 0.1  # seconds: on Windows, Ctrl-C does not interrupt a wait


class _WorkerDiedError(PokerError, BrokenProcessPool):
    """Callers may catch it as either."""


class MatchEndedError(Exception):
    """A worker gave up a stretch that nobody waits for."""


class Lease(NamedTuple):
    """An empty file that lasts as long as the match. `local` workers are sure to see it."""

    path: str
    local: bool

    def renew(self) -> None:
        """A long match must outlive a sweep of the temporary folder."""
        Path(self.path).touch()

    def watch(self) -> Callable[[], None] | None:
        """A check that raises once the match has ended, or None on another machine."""
        path, next_look = Path(self.path), 0.0
        if not self.local and not os.access(path, os.F_OK):
            return None

        def check() -> None:
            nonlocal next_look
            if (now := time.monotonic()) >= next_look:
                next_look = now + _SECONDS_BETWEEN_LOOKS
                if not path.exists():
                    raise MatchEndedError(f"the match has ended, or {path} was deleted")

        return check


@contextmanager
def new_lease(local: bool) -> Iterator[Lease | None]:
    """None where no temporary file can be made: the match is then only slower to stop."""
    path = None
    with suppress(OSError):
        handle, path = tempfile.mkstemp(prefix="pokereval-match-")
        os.close(handle)
    try:
        yield Lease(path, local) if path else None
    finally:
        if path:
            Path(path).unlink(missing_ok=True)


def check_executor(executor: Executor | None) -> None:
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)


def play_in_order(
    terms: Terms, spans: Iterable[range], executor: Executor | None
) -> Generator[Stretch, None, None]:
    if executor is None:
        yield from (play_stretch(terms, orbits) for orbits in spans)
        return
    with new_lease(isinstance(executor, ProcessPoolExecutor | ThreadPoolExecutor)) as lease:
        dispatcher = _Dispatcher(executor, terms, lease)
        try:
            yield from dispatcher.play(spans)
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
    """Hears of each stretch as it ends, so that a failure does not wait for those before it."""

    def __init__(self, executor: Executor, terms: Terms, lease: Lease | None) -> None:
        self._executor, self._lease = executor, lease
        self._most = _IN_FLIGHT_WITH_RECORDS if terms.keeps_records else _IN_FLIGHT
        self._bots = _pickled_bots(executor, terms)
        self._terms = terms if self._bots is None else terms._replace(bots=())
        self._futures: dict[range, Future[Stretch]] = {}  # oldest first
        self._played: dict[range, Stretch] = {}
        self._ended: SimpleQueue[tuple[range, int]] = SimpleQueue()

    def play(self, spans: Iterable[range]) -> Iterator[Stretch]:
        for orbits in spans:
            self._submit(orbits, _RETRIES)
            self._collect()
            if len(self._futures) >= self._most:
                yield self._oldest()
        while self._futures:
            yield self._oldest()

    def cancel(self) -> None:
        for future in self._futures.values():
            future.cancel()

    def _submit(self, orbits: range, retries: int) -> None:
        if self._lease:
            self._lease.renew()
        future = self._executor.submit(_play, self._terms, self._bots, orbits, self._lease)
        self._futures[orbits] = future
        future.add_done_callback(lambda _: self._ended.put((orbits, retries)))

    def _oldest(self) -> Stretch:
        orbits = next(iter(self._futures))
        self._collect()
        while orbits not in self._played:
            self._collect(_LONGEST_WAIT)
        del self._futures[orbits]
        return self._played.pop(orbits)

    def _collect(self, seconds: float = 0) -> None:
        """Take in every stretch that has ended, waiting so long for the first."""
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


def _pickled_bots(executor: Executor, terms: Terms) -> bytes | None:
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
    for place, bot in enumerate(terms.bots):
        try:
            dumps(bot)
        except Exception as error:
            raise PokerError(
                f"bot {place} ({terms.names[place]}) cannot be pickled for the workers: {error}"
            ) from error
    return dumps(terms.bots)  # together, so that what they share stays shared


def _play(terms: Terms, bots: bytes | None, orbits: range, lease: Lease | None) -> Stretch:
    """What a worker runs."""
    check = lease.watch() if lease else None
    if check:
        check()
    if bots is not None:
        try:
            terms = terms._replace(bots=pickle.loads(bots))
        except (Exception, SystemExit) as error:
            raise PokerError(
                f"a worker cannot load the bots ({', '.join(terms.names)}): "
                f"{type(error).__name__}: {error}\nKeep each in a module that workers can import."
            ) from error
    return play_stretch(terms, orbits, check)
