"""The core's strategies for one spot, with the units and the locking that the core leaves out."""

import os
import threading
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.arguments import thread_count
from pokereval._checks.errors import PokerError
from pokereval.solver._postflop.locks import Lock
from pokereval.solver._postflop.paths import Position
from pokereval.solver._postflop.spot import Spot, game_of, reach_met, scaled_weights
from pokereval.solver._postflop.tree import WHAT_TO_CUT

MOST_ITERATIONS = 10**6


class Strategies:
    """Any thread may call it. Hold `guard` while using `native` directly."""

    def __init__(
        self,
        spot: Spot,
        locks: list[Lock],
        *,
        compress: bool,
        symmetry: bool,
        rivers: bool = True,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        self.spot, self.locks, self.threads = spot, locks, thread_count(threads)
        self.compress, self.symmetry, self.rivers = compress, symmetry, rivers
        self.game = locked_game(spot, locks, symmetry)
        self._guard: threading.RLock | None = threading.RLock()
        _ALIVE.add(self)
        self.changes = 0  # counts the iterations that were begun, so that stale results show
        if rivers:
            check_fits(self.game, compress, self.threads, max_memory)
        try:
            self.native = _core.PostflopSolver(self.game, compress, rivers)
        except MemoryError:
            reason = "the system will not give that much"
            raise _too_large(self.game, compress, self.threads, reason) from None
        self._match_ups = float(scaled_weights(spot, 0) @ reach_met(scaled_weights(spot, 1)))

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

    def iterate(self) -> None:
        with self.guard:
            self.changes += 1
            self.native.iterate(1, self.threads)

    def value(self, player: int, best_response: bool = False) -> float:
        """In starting pots."""
        with self.guard:
            return self.native.value(player, best_response, self.threads) / self._match_ups

    def strategy(self, position: Position) -> NDArray[np.float32]:
        with self.guard:
            return self.native.strategy(*position).reshape(-1, 1326)

    def action_values(self, position: Position, reach: NDArray[np.float64]) -> NDArray[np.float32]:
        """In starting pots, summed over the opponent's scaled weights times `reach`."""
        with self.guard:
            found = self.native.action_values(*position, reach.astype(np.float32), self.threads)
        return found.reshape(-1, 1326)


_ALIVE: WeakSet[Strategies] = WeakSet()


def _check_all_after_fork() -> None:
    for strategies in _ALIVE:
        strategies.check_after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_check_all_after_fork)


def locked_game(spot: Spot, locks: list[Lock], symmetry: bool) -> _core.PostflopGame:
    return game_of(spot, [(*lock.route.end, lock.strategy) for lock in locks], symmetry)


def check_fits(
    game: _core.PostflopGame, compress: bool, threads: int, max_memory: int | None
) -> None:
    limit = max_memory or _physical_memory()
    if limit and game.bytes(compress, threads) > limit:
        raise _too_large(game, compress, threads, f"the limit is {_in_units(limit)}")


def _too_large(game: _core.PostflopGame, compress: bool, threads: int, reason: str) -> PokerError:
    needed, packed = (game.bytes(each, threads) for each in (compress, True))
    advice = "" if compress else f"use compress=True, which needs {_in_units(packed)}, "
    return PokerError(
        f"this spot needs {_in_units(needed)} of memory, and {reason}: {advice}{WHAT_TO_CUT}"
    )


def _physical_memory() -> int | None:
    # Windows has no such call, but there the allocation itself fails.
    return (
        os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else None
    )


def _in_units(size: int) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:,.1f} {unit}"
    return f"{size} bytes"
