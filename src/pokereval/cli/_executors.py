"""Opens the executor that `--jobs` or `--scheduler` asks for, and words its failures."""

import logging
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext

from pokereval._arguments import whole_number
from pokereval._errors import PokerError

_WORKER_DIED = "a worker died: a bot may have crashed its process"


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

    # Only this process should answer Ctrl-C, or each worker prints a traceback.
    with ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise PokerError(_WORKER_DIED) from None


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
