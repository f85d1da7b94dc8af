"""Opens the executor that `--jobs` or `--scheduler` asks for, and words its failures."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated, TypeVar

from pokereval._checks.arguments import Progress, whole_number
from pokereval._checks.errors import PokerError
from pokereval.cli._options.common import option
from pokereval.cli._terminal.output import progress_bar

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

Jobs = Annotated[int | None, option("N", "Processes to use.")]
Scheduler = Annotated[str | None, option("ADDRESS", "A Dask scheduler.")]

_Result = TypeVar("_Result")
_WORKER_DIED = "a worker died: it may have crashed, or run out of memory"
_SECONDS_TO_LEAVE = 0.25
_SECONDS_TO_CLEAN_UP = 2


def play_on_workers(
    jobs: int | None,
    scheduler: str | None,
    play: Callable[[Executor | None, Progress | None], _Result],
    report: Callable[[_Result, bool], None],
) -> None:
    """`report` is given whatever was finished, and whether that is all."""
    result, is_whole = None, False
    try:
        with open_executor(jobs, scheduler) as executor, progress_bar("Playing") as progress:
            try:
                result, is_whole = play(executor, progress), True
            except BaseException as stop:
                result = getattr(stop, "result", None)
                raise
    finally:
        if result is not None:
            report(result, is_whole)


def open_executor(
    jobs: int | None, scheduler: str | None = None
) -> AbstractContextManager[Executor | None]:
    if scheduler is not None:
        if jobs is not None:
            raise PokerError("give --jobs or --scheduler, not both")
        return _dask(scheduler)
    if jobs is not None and whole_number("--jobs", jobs, 1, 1024) > 1:
        return _process_pool(jobs)
    return nullcontext()


@contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    others = set(active_children())
    try:
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    except (ValueError, NotImplementedError) as error:  # Windows allows 61
        raise PokerError(f"this system cannot run --jobs {jobs}: {error}") from None
    with _interrupted_once():
        try:
            yield pool
        except BaseException as error:
            # A worker killed in the middle of sending a result would hang the pool. So they get a
            # moment to leave, and only those that are stuck in a bot are killed.
            killer = threading.Timer(_SECONDS_TO_LEAVE, _kill, [set(active_children()) - others])
            killer.start()
            # It must wait: Python prints a traceback if it exits just as the pool closes its pipes.
            pool.shutdown(cancel_futures=True)
            killer.cancel()
            if isinstance(error, BrokenExecutor):
                raise PokerError(_WORKER_DIED) from None
            raise
        pool.shutdown()


def _kill(workers: "set[BaseProcess]") -> None:
    for worker in workers:
        worker.kill()


@contextmanager
def _interrupted_once() -> Iterator[None]:
    """A second Ctrl-C leaves the first one's clean-up alone, or ends the process if that hangs."""
    deadline = None

    def answer(*_: object) -> None:
        nonlocal deadline
        if deadline is None:
            deadline = time.monotonic() + _SECONDS_TO_CLEAN_UP
            raise KeyboardInterrupt
        if time.monotonic() > deadline:
            os._exit(130)

    is_ours = threading.current_thread() is threading.main_thread()
    if not is_ours or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, answer)
    try:
        yield
    finally:
        if deadline is None:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _start_worker() -> None:
    # Only the parent should answer Ctrl-C, or each worker prints a traceback. SIG_IGN would pass
    # to the programs that a bot starts, and leave them running.
    signal.signal(signal.SIGINT, lambda *_: None)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _dask(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed.client import Client, ClosedClientError
        from distributed.scheduler import KilledWorker
    except ImportError:
        raise PokerError("--scheduler needs Dask: pip install distributed") from None
    # Dask logs a traceback for each failure that it also raises.
    logging.getLogger("distributed.client").disabled = True
    try:
        client = Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise PokerError(f"cannot reach a scheduler at {scheduler}: {error}") from None
    with client:
        try:
            yield client.get_executor()
        except KilledWorker:
            raise PokerError(_WORKER_DIED) from None
        except (CancelledError, ClosedClientError):
            raise PokerError(f"the scheduler at {scheduler} dropped the work") from None
