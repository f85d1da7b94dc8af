"""What both solvers' strategies need around the core's: a guard, and memory that is really free."""

from __future__ import annotations

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from pokereval import _core
from pokereval._checks.arguments import thread_count
from pokereval._checks.errors import PokerError
from pokereval._checks.resources import available_memory, in_units

_WORTH_ASKING = 10**6  # bytes

# Words a refusal, from the bytes that are needed and why they cannot be had.
Refusal = Callable[[int, str], PokerError]


class TooLargeError(PokerError):
    """A game does not fit in memory."""


class Work(ABC):
    """Any thread may call it. Hold `guard` while using the core's objects directly.

    If it is `rounded`, it has no regrets.
    """

    def __init__(self, rounded: bool, threads: int | None) -> None:
        self.rounded, self.threads = rounded, thread_count(threads)
        self.stopped = "interrupted"
        self.size = self.unwritten = 0
        self._guard: threading.RLock | None = threading.RLock()
        _ALIVE[id(self)] = self

    @property
    @abstractmethod
    def iterations(self) -> int: ...

    @abstractmethod
    def iterate(self, pool: _core.Pool) -> None: ...

    @contextmanager
    def allocating(self, size: int, limit: int | None, refusal: Refusal) -> Iterator[None]:
        # The system counts memory as used only once it is written. Two threads that start
        # together both count the other's.
        self.size = self.unwritten = size
        try:
            check_fits(size, limit, refusal, own=self)
            yield
        except BaseException as error:
            self.unwritten = 0  # a traceback may keep it alive
            if not isinstance(error, MemoryError):
                raise
            raise refusal(size, "the system will not give that much") from None

    @property
    def guard(self) -> threading.RLock:
        if self._guard is None:
            raise PokerError(
                "another thread was using this solution when the process forked, so this copy "
                "of it cannot be trusted"
            )
        return self._guard

    def check_after_fork(self) -> None:
        """A thread that held the guard does not exist in the child, and will never finish."""
        if self._guard and self._guard.acquire(blocking=False):
            self._guard.release()
        else:
            self._guard = None


def check_fits(
    size: int, limit: int | None, refusal: Refusal, copies: int = 1, own: Work | None = None
) -> None:
    if limit:
        if size > limit:
            raise refusal(size, f"the limit is {in_units(limit)}")
    elif (needed := copies * size) > _WORTH_ASKING:
        room, holder = available_memory()
        room -= sum(each.unwritten for each in _alive() if each is not own)
        if needed > room:
            sent = "as much again to send back its rivers, and " * (copies > 1)
            raise refusal(size, f"{sent}{holder} has {in_units(max(room, 0))} free")


_ALIVE: WeakValueDictionary[int, Work] = WeakValueDictionary()


def _alive() -> list[Work]:
    return [each for reference in _ALIVE.valuerefs() if (each := reference())]


def _check_all_after_fork() -> None:
    for work in _alive():
        work.check_after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_check_all_after_fork)
