"""Runs tasks on any `Executor`: asks again for lost results, and stops workers at the end."""

import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Generic, NamedTuple, TypeVar

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_RETRIES = 2
_SECONDS_BETWEEN_POLLS = 0.02
_LONGEST_WAIT = 0.1  # seconds: on Windows, Ctrl-C does not interrupt a wait


class _WorkerDiedError(PokerError, BrokenProcessPool):
    """Callers may catch it as either."""


class RunEndedError(Exception):
    """A worker gave up a task that nobody waits for."""


class SentinelFile(NamedTuple):
    """An empty file that lasts as long as the run. `local` workers are sure to see it.

    An executor cannot stop a call that has begun, so workers watch this file to know when to stop.
    """

    path: str
    local: bool

    def touch(self) -> None:
        """A long run must outlive a sweep of the temporary folder."""
        Path(self.path).touch()

    def watch(self) -> Callable[[], None] | None:
        """A check that raises once the run has ended, or None on another machine."""
        path, next_poll = Path(self.path), 0.0
        if not self.local and not os.access(path, os.F_OK):
            return None

        def check() -> None:
            nonlocal next_poll
            if (now := time.monotonic()) >= next_poll:
                next_poll = now + _SECONDS_BETWEEN_POLLS
                if not path.exists():
                    raise RunEndedError(f"the run has ended, or {path} was deleted")

        return check


@contextmanager
def _sentinel_file(local: bool) -> Iterator[SentinelFile | None]:
    """None where no temporary file can be made: the run is then only slower to stop."""
    path = None
    with suppress(OSError):
        handle, path = tempfile.mkstemp(prefix="pokereval-run-")
        os.close(handle)
    try:
        yield SentinelFile(path, local) if path else None
    finally:
        if path:
            Path(path).unlink(missing_ok=True)


def check_executor(executor: Executor | None) -> None:
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)


def is_local(executor: Executor | None) -> bool:
    """Whether the work is sure to run on this machine."""
    return executor is None or isinstance(executor, ProcessPoolExecutor | ThreadPoolExecutor)


class Dispatcher(Generic[_Task, _Result]):
    """Hears of each task as it ends, so that a failure does not wait for those before it.

    Only `most` tasks are under way at once, so that memory does not grow with the run.
    """

    def __init__(
        self,
        executor: Executor,
        work: Callable[[_Task, SentinelFile | None], _Result],
        sentinel: SentinelFile | None,
    ) -> None:
        self._executor, self._function, self._sentinel = executor, work, sentinel
        self._under_way: dict[int, tuple[_Task, Future[_Result]]] = {}  # by number, oldest first
        self._ended: SimpleQueue[tuple[int, int]] = SimpleQueue()  # numbers, and retries left
        self._ready: set[int] = set()

    def results(
        self, tasks: Iterable[_Task], most: int, in_order: bool
    ) -> Iterator[tuple[_Task, _Result]]:
        for number, task in enumerate(tasks):
            self._submit(number, task, _RETRIES)
            self._collect()
            if len(self._under_way) >= most:
                yield from self._hand_over(in_order)
        while self._under_way:
            yield from self._hand_over(in_order)

    def unclaimed(self, seconds: float = 0) -> list[tuple[_Task, _Result | BaseException]]:
        """After a run that was cut short: how each task under way has ended, within this time."""
        begun = [each for each in self._under_way.values() if not each[1].cancelled()]
        with suppress(KeyboardInterrupt):  # a second one ends the wait
            wait([future for _, future in begun], seconds)
        ended = [each for each in begun if each[1].done() and not each[1].cancelled()]
        return [(task, future.exception() or future.result()) for task, future in ended]

    def cancel(self) -> None:
        for _, future in self._under_way.values():
            future.cancel()

    def _submit(self, number: int, task: _Task, retries: int) -> None:
        if self._sentinel:
            self._sentinel.touch()
        future = self._executor.submit(self._function, task, self._sentinel)
        self._under_way[number] = task, future
        ended = self._ended  # and not `self`, or a cycle would keep results alive
        future.add_done_callback(lambda _: ended.put((number, retries)))

    def _hand_over(self, in_order: bool) -> Iterator[tuple[_Task, _Result]]:
        """Yields one result, and forgets it only when the caller comes back for the next."""
        wanted = {next(iter(self._under_way))} if in_order else self._under_way.keys()
        self._collect()
        while not (ready := wanted & self._ready):
            self._collect(_LONGEST_WAIT)
        task, future = self._under_way[number := min(ready)]
        yield task, future.result()
        del self._under_way[number]
        self._ready.remove(number)

    def _collect(self, seconds: float = 0) -> None:
        """Take in every task that has ended, waiting so long for the first."""
        while True:
            try:
                number, retries = self._ended.get(timeout=seconds)
            except Empty:
                return
            seconds, (task, future) = 0, self._under_way[number]
            # Dask's executor fails a future whose worker dies just as the result arrives. A task's
            # own faults all come as PokerError, so any other is worth another try.
            error = future.exception()
            if retries and isinstance(error, Exception) and not isinstance(error, PokerError):
                self._submit(number, task, retries - 1)
            else:
                future.result()
                self._ready.add(number)


@contextmanager
def dispatching(
    executor: Executor, work: Callable[[_Task, SentinelFile | None], _Result], why_workers_die: str
) -> Iterator[Dispatcher[_Task, _Result]]:
    """One run. However it ends, no task is left waiting, and those that watch are told to stop."""
    with _sentinel_file(is_local(executor)) as sentinel:
        dispatcher = Dispatcher(executor, work, sentinel)
        try:
            yield dispatcher
        except BrokenProcessPool as error:
            # The pool is failing its futures, and prints a traceback if it meets a cancelled one.
            raise _WorkerDiedError(f"a worker died: {why_workers_die}") from error
        except BaseException:
            dispatcher.cancel()
            raise
