"""The core's strategies for one spot, with the units, memory and locking that it leaves out."""

import os
import threading
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.arguments import thread_count
from pokereval._checks.errors import PokerError
from pokereval._checks.resources import available_memory, in_units
from pokereval.solver._spots.heads_up import match_ups
from pokereval.solver._spots.locks import Lock
from pokereval.solver._spots.spot import Spot, game_of
from pokereval.solver._tree.building import WHAT_TO_CUT
from pokereval.solver._tree.paths import Position

MOST_ITERATIONS = 10**6

_WORTH_ASKING = 10**6  # bytes


class TooLargeError(PokerError):
    """A spot does not fit in memory."""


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
        self.stopped = "interrupted"
        self.values: dict[tuple[int, bool], float] = {}  # by player, and whether a best response
        # The system counts memory as used only once it is written. Two threads that start
        # together both count the other's.
        self.unwritten = self.game.bytes(compress, self.threads) if rivers else 0
        _ALIVE[id(self)] = self
        try:
            if rivers:
                check_fits(self.game, compress, self.threads, max_memory, own=self)
            self.native = _core.PostflopSolver(self.game, compress, rivers)
        except BaseException as error:
            self.unwritten = 0  # a traceback may keep it alive
            if not isinstance(error, MemoryError):
                raise
            reason = "the system will not give that much"
            raise _too_large(self.game, compress, self.threads, reason) from None
        self._match_ups = match_ups(game_of(spot).scaled_weights())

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
            self.values = {}
            self.native.iterate(1, self.threads)
            self.unwritten = 0

    def value(self, player: int, best_response: bool = False) -> float:
        """In starting pots."""
        with self.guard:
            if (player, best_response) not in self.values:
                total = self.native.value(player, best_response, self.threads)
                self.values[player, best_response] = total / self._match_ups
            return self.values[player, best_response]

    def exploitability(self) -> float:
        with self.guard:
            total = 1 if game_of(self.spot).tree.shares_the_pot else self.value(0) + self.value(1)
            return max((self.value(0, True) + self.value(1, True) - total) / 2, 0.0)

    def strategy(self, position: Position) -> NDArray[np.float32]:
        with self.guard:
            return self.native.strategy(*position).reshape(-1, 1326)

    def action_values(
        self, position: Position, player: int, reach: NDArray[np.float64]
    ) -> NDArray[np.float32]:
        """In starting pots, summed over the opponent's scaled weights times `reach`."""
        with self.guard:
            found = self.native.action_values(
                *position, player, reach.astype(np.float32), self.threads
            )
        return found.reshape(-1, 1326)


_ALIVE: WeakValueDictionary[int, Strategies] = WeakValueDictionary()


def _alive() -> list[Strategies]:
    return [each for reference in _ALIVE.valuerefs() if (each := reference())]


def _check_all_after_fork() -> None:
    for strategies in _alive():
        strategies.check_after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_check_all_after_fork)


def locked_game(spot: Spot, locks: list[Lock], symmetry: bool) -> _core.PostflopGame:
    return game_of(spot).native([(*lock.route.end, lock.strategy) for lock in locks], symmetry)


def check_fits(
    game: _core.PostflopGame,
    compress: bool,
    threads: int,
    max_memory: int | None,
    *,
    copies: int = 1,
    own: Strategies | None = None,
) -> None:
    size = game.bytes(compress, threads)
    if max_memory:
        if size > max_memory:
            raise _too_large(game, compress, threads, f"the limit is {in_units(max_memory)}")
    elif (needed := copies * size) > _WORTH_ASKING:
        room, holder = available_memory()
        room -= sum(each.unwritten for each in _alive() if each is not own)
        if needed > room:
            reason = f"{holder} has {in_units(max(room, 0))} free"
            sent = "as much again to send back its rivers, and " * (copies > 1)
            raise _too_large(game, compress, threads, sent + reason)


def _too_large(game: _core.PostflopGame, compress: bool, threads: int, reason: str) -> PokerError:
    needed, packed = (game.bytes(each, threads) for each in (compress, True))
    advice = "" if compress else f"use compress=True, which needs {in_units(packed)}, "
    return TooLargeError(
        f"this spot needs {in_units(needed)} of memory, and {reason}: {advice}{WHAT_TO_CUT}"
    )
