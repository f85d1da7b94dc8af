"""The core's strategies for one spot, with the units that it leaves out."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.arguments import thread_count
from pokereval._checks.errors import PokerError
from pokereval._checks.resources import in_units
from pokereval.solver._solution.work import TooLargeError, Work
from pokereval.solver._spots.heads_up import Method, Start, match_ups
from pokereval.solver._spots.locks import Lock
from pokereval.solver._spots.spot import Spot, game_of
from pokereval.solver._tree.building import AFTER_THE_FLOP
from pokereval.solver._tree.paths import Position

MOST_ITERATIONS = 10**6
ROUNDED = 8  # the bits of each number, where only the strategy is kept

_USUAL_RIVERS = 8


class Game:
    """A spot with its locks, or its part from `start` on, as the core has it."""

    def __init__(
        self, spot: Spot, locks: list[Lock], method: Method, start: Start | None = None
    ) -> None:
        self.spot, self.locks, self.method, self.start = spot, locks, method, start
        self.root = start.position if start else Position(0, ())
        self.streets = 6 - len(spot.board) - len(self.root.dealt)
        # Unless the rivers are sampled, a strategy is shown on every street.
        self.shown_streets = 1 if method.sample_rivers else self.streets
        inside = [lock for lock in locks if not start or self.root in lock.route.positions]
        self.native = game_of(spot).native(
            method, [(*self.relative(lock.route.end), lock.strategy) for lock in inside], start
        )

    def relative(self, position: Position) -> Position:
        return Position(position.node, position.dealt[len(self.root.dealt) :])

    def memory(self, threads: int) -> int:
        return self.native.bytes(self.method.bits, self.streets, threads)

    def too_large(self, size: int, reason: str) -> PokerError:
        needs = f"needs {in_units(size)} of memory, and {reason}"
        if self.start:
            return TooLargeError(f"this node must be solved on arrival, which {needs}")
        ways = {}
        if self.shown_streets == 3:
            ways[f"sample_rivers={_USUAL_RIVERS}"] = self.method._replace(
                sample_rivers=_USUAL_RIVERS
            )
        if not self.method.compress:
            ways["compress=True"] = self.method._replace(compress=True)
        advice = ""
        for way, method in ways.items():
            needed = Game(self.spot, self.locks, method).memory(thread_count(None))
            advice += f"use {way}, which needs {in_units(needed)}, "
        return TooLargeError(f"this spot {needs}: {advice}{AFTER_THE_FLOP.what_to_cut}")


class Strategies(Work):
    """It has the game's first `streets`."""

    def __init__(
        self,
        game: Game,
        *,
        streets: int | None = None,
        rounded: bool = False,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        super().__init__(rounded, threads)
        self.game, self.spot, self.locks = game, game.spot, game.locks
        self.streets = streets or game.streets
        self.values: dict[tuple[int, bool], float] = {}  # by player, and whether a best response
        self.unrounded: float | None = None  # the exploitability before rounding
        self.parts: dict[Position, Strategies] = {}  # solved on arrival, with the latest read last
        self.most_for_a_part: int | None = None  # iterations, where time matters more
        self.untrained: dict[Position, bool] = {}  # for the rare decisions that have been read
        self._shown: Strategies | None = None
        self._reach: NDArray[np.float64] | None = None  # as a part starts, once that is settled
        bits = ROUNDED if rounded else game.method.bits
        size = game.native.bytes(bits, self.streets, self.threads)
        with self.allocating(size, max_memory, game.too_large):
            self.native = _core.PostflopSolver(game.native, bits, self.streets)

    @property
    def iterations(self) -> int:
        return self.native.iterations

    @property
    def is_whole(self) -> bool:
        return self.streets == self.game.streets

    def iterate(self, pool: _core.Pool) -> None:
        with self.guard:
            self.values, self.parts, self.untrained, self._shown = {}, {}, {}, None
            self.native.iterate(pool)
            self.unwritten = 0

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """[player, combo], as the core has them."""
        return game_of(self.spot).scaled_weights(self.game.root.dealt)

    def starting_reach(self) -> NDArray[np.float64]:
        """[player, combo]"""
        if self.game.start is None:
            return np.ones_like(self.weights)
        if self._reach is not None:
            return self._reach
        with self.guard:
            return np.nan_to_num([self.native.starting_reach(player) for player in (0, 1)])

    def _chances(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The starting reach, and each combo's part in the value of its range."""
        reach = self.starting_reach()
        return reach, reach * self.weights / (match_ups(reach * self.weights) or 1)

    _fixed_chances = cached_property(_chances)

    def strategy(self, position: Position) -> NDArray[np.float32]:
        with self.guard:
            return self.native.strategy(*self.game.relative(position)).reshape(-1, 1326)

    def hand_values(
        self,
        position: Position,
        player: int,
        reach: NDArray[np.float64],
        best_response: bool = False,
        pool: _core.Pool | None = None,
    ) -> NDArray[np.float32]:
        """In starting pots from the centre, summed over the opponent's weights times `reach`."""
        with self.guard:
            (node, dealt), pool = self.game.relative(position), pool or _core.Pool(self.threads)
            return self.native.values(
                node, dealt, player, reach.astype(np.float32), best_response, pool
            )

    def value(
        self, player: int, best_response: bool = False, pool: _core.Pool | None = None
    ) -> float:
        """Of the whole range, in starting pots."""
        with self.guard:
            if (player, best_response) not in self.values:
                reach, chances = self._chances() if self.game.start else self._fixed_chances
                each = self.hand_values(
                    self.game.root, player, reach[1 - player], best_response, pool
                )
                held = chances[player] > 0
                total = float((each[held] * chances[player][held]).sum())
                self.values[player, best_response] = self.native.centre + total
            return self.values[player, best_response]

    def exploitability(self, pool: _core.Pool | None = None) -> float:
        with self.guard:
            total = sum(self.value(player, True, pool) for player in (0, 1))
            if game_of(self.spot).tree.shares_the_pot:
                return max(total - 1, 0.0) / 2
            return max(total - sum(self.value(player, False, pool) for player in (0, 1)), 0.0) / 2

    def ev(self) -> tuple[float, float]:
        """In chips or prizes."""
        tree = game_of(self.spot).tree
        with self.guard:
            first = self.value(0)
            second = 1 - first if tree.shares_the_pot else self.value(1)
        return tree.scale.value(0, first), tree.scale.value(1, second)

    def count_boards(self, streets: int) -> int:
        return sum(self.game.native.count_boards()[:streets])

    def deal_values(self, streets: int) -> NDArray[np.float32]:
        with self.guard:
            return self.native.save_deal_values(streets, _core.Pool(self.threads))

    def as_shown(self) -> Strategies:
        """Without the streets whose strategies know which rivers can come."""
        streets = self.game.shown_streets
        if self.streets <= streets:
            return self
        with self.guard:
            if self._shown is None:
                shown = Strategies(
                    self.game, streets=streets, rounded=self.rounded, threads=self.threads
                )
                shown.native.load_board(0, self.native.save_board(0))
                shown.native.load_deal_values(self.deal_values(streets))
                shown.native.least_sum, shown.unwritten = self.native.least_sum, 0
                shown._reach, self._shown = self.starting_reach(), shown
            return self._shown

    def as_rounded(self) -> Strategies:
        """The strategy alone, in a byte a number. Its figures are measured afresh."""
        if self.rounded:
            return self
        if not self.is_whole:
            raise PokerError(
                "a solution without its rivers cannot be measured again, so it cannot be rounded: "
                "give strategy_only=True when it is first saved"
            )
        with self.guard:
            rounded = Strategies(self.game, rounded=True, threads=self.threads)
            rounded.native.round_from(self.native, _core.Pool(self.threads))
            rounded.stopped, rounded.unrounded = self.stopped, self.exploitability()
        rounded.unwritten = 0
        return rounded
