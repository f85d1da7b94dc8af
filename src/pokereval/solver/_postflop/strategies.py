"""The core's strategies for one spot, with the units and the locking that the core leaves out."""

import os
import threading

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
        self.game = game_of(spot, [(*lock.route.end, lock.strategy) for lock in locks], symmetry)
        self.guard = threading.RLock()
        self.changes = 0  # counts the iterations that were begun, so that stale results show
        limit = max_memory or _physical_memory()
        if rivers and limit and self.game.bytes(compress, self.threads) > limit:
            raise self._too_large(f"the limit is {_gigabytes(limit)}")
        try:
            self.native = _core.PostflopSolver(self.game, compress, rivers)
        except MemoryError:
            raise self._too_large("the system will not give that much") from None
        self._match_ups = float(scaled_weights(spot, 0) @ reach_met(scaled_weights(spot, 1)))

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

    def _too_large(self, reason: str) -> PokerError:
        needed, packed = (self.game.bytes(each, self.threads) for each in (self.compress, True))
        advice = "" if self.compress else f"use compress=True, which needs {_gigabytes(packed)}, "
        return PokerError(
            f"this spot needs {_gigabytes(needed)} of memory, and {reason}: {advice}{WHAT_TO_CUT}"
        )


def _physical_memory() -> int | None:
    # Windows has no such call, but there the allocation itself fails.
    return (
        os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else None
    )


def _gigabytes(size: int) -> str:
    return f"{size / 1e9:,.3g} GB"
