"""Opens the executor that `--jobs` or `--scheduler` asks for, and words its failures."""

import logging
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError

_WORKER_DIED = "a worker died: a bot may have crashed its process"
_SECONDS_TO_LEAVE = 0.25


def open_executor(
    jobs: int | None, scheduler: str | None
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
    from multiprocessing.connection import wait

    others = set(active_children())
    try:
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    except (ValueError, NotImplementedError) as error:  # Windows allows 61
        raise PokerError(f"this system cannot run --jobs {jobs}: {error}") from None
    try:
        yield pool
    except BaseException as error:
        workers = set(active_children()) - others
        try:
            # A worker killed in the middle of sending a result would hang the pool. So they get a
            # moment to leave, and only those that are stuck in a bot are killed.
            pool.shutdown(wait=False, cancel_futures=True)
            deadline = time.monotonic() + _SECONDS_TO_LEAVE
            for worker in workers:
                wait([worker.sentinel], max(deadline - time.monotonic(), 0))
        finally:
            for worker in workers:
                worker.kill()
            if isinstance(error, KeyboardInterrupt):
                # A second Ctrl-C now ends the command at once, and not with a traceback from exit.
                signal.signal(signal.SIGINT, signal.SIG_DFL)
        if isinstance(error, BrokenExecutor):
            raise PokerError(_WORKER_DIED) from None
        raise
    pool.shutdown()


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
            raise PokerError(f"the scheduler at {scheduler} dropped the match") from None
