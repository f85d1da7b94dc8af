"""Every seat's strategy at one moment, and what it is worth. Solving on leaves it as it is."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import Card
from pokereval.solver._solution.estimates import Estimate
from pokereval.solver._spots.either import ranges_on
from pokereval.solver._spots.heads_up import reach_met
from pokereval.solver._spots.preflop import Preflop, hand_game_of
from pokereval.solver._spots.starting_hands import CELL_OF, LANES, by_hand
from pokereval.solver._tree.paths import Position

BUCKETS = 48

ByCombo = NDArray[np.float64]

# Deals, without buckets and with them.
_FOR_A_NODE, _FOR_THE_GAME = (64_000, 16_000), (1_500_000, 20_000)
_FEWEST_FOR_A_GAIN = 20_000
_TRACE = 1e-20  # the core leaves less than this on an action that is never taken
_BLOCKS, _GAIN_BLOCK = 32, 256


class Natives(NamedTuple):
    game: _core.PreflopGame
    buckets: _core.Buckets | None
    matchups: _core.Matchups | None  # if the game is exact


class Table(NamedTuple):
    """The core's numbers for the decisions from `root` on."""

    native: _core.PreflopTable
    root: int = 0


class Profile:
    def __init__(
        self, spot: Preflop, natives: Natives, table: Table, deals: int, seed: int, threads: int
    ) -> None:
        self.spot, self.game, self.natives = spot, hand_game_of(spot), natives
        self.table, self.deals, self._seed, self.threads = table, deals, seed, threads
        self.figures: dict[str, tuple[float, ...]] = {}  # those that have been measured
        self.places: dict[Position, Any] = {}  # those that have been read

    def seed(self, purpose: int) -> int:
        """Measuring must not use the deals that solving did."""
        return (self._seed + 0x9E3779B97F4A7C15 * (purpose + 1)) % 2**64

    def strategy(
        self, node: int, board: Sequence[Card] = (), table: Table | None = None
    ) -> ByCombo:
        """[action, combo], for the combos that are not held too."""
        (native, root), (game, buckets, _) = table or self.table, self.natives
        lanes, lane_of = (BUCKETS, buckets.of_all(board)) if board and buckets else (LANES, CELL_OF)
        start, actions = game.start_of(node) - game.start_of(root), len(self.game.tree.moves[node])
        sums = native.numbers()[start : start + actions * lanes].reshape(actions, lanes)
        sums = np.where(sums.any(axis=0), sums, 1).astype(np.float64)
        shares = sums / sums.sum(axis=0)
        shares[shares < _TRACE] = 0
        by_combo: ByCombo = shares[:, lane_of]
        return by_combo

    def ev(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """By seat, and its standard errors."""
        if "ev" not in self.figures:
            seats = range(len(self.spot.stacks))
            if self.game.is_exact:
                units, errors = np.array([self._exact_value(seat) for seat in seats]), np.zeros(2)
            else:
                units, errors = self._sample_ev()
            self.figures["stderr"] = tuple((errors * self.game.unit).tolist())
            self.figures["ev"] = tuple(self.game.value(seat, units[seat].item()) for seat in seats)
        return self.figures["ev"], self.figures["stderr"]

    def gain(self, pool: _core.Pool | None = None) -> tuple[float, ...]:
        """The most that any seat could gain, in units, and its error."""
        if "gain" not in self.figures:
            if self.game.is_exact:
                self.figures["gain"] = max(self.exact_gains()), 0.0
            else:
                self.figures["gain"] = self._sample_gain(pool or _core.Pool(self.threads))
        return self.figures["gain"]

    def exact_gains(self) -> list[float]:
        return [
            max(self._exact_value(seat, True) - self._exact_value(seat), 0.0) for seat in (0, 1)
        ]

    def estimate(
        self, position: Position, seat: int, reaches: ByCombo, table: Table, effort: int = 1
    ) -> Estimate:
        """Against the other seats' reaches. Its own weighs the value of its range."""
        (node, board), tree = position, self.game.tree
        turn, nodes = tree.points[node].turn, [node]
        if acts := turn is not None and turn.seat == seat:
            nodes = [tree.first_child[node] + action for action in range(len(tree.moves[node]))]
        if self.game.is_exact:
            other = reaches[1 - seat]
            sums = np.array([[self._exact_sums(each, seat, other) for each in nodes]])
            counts = reach_met(other)[None] * self.held
        else:
            deals = effort * _FOR_A_NODE[self.game.has_buckets]
            sums, counts = self._sample(
                [(each, seat) for each in nodes], board, reaches, table, deals
            )
        values, errors = _ratio(sums, counts[:, None])
        mixed = (sums * self.strategy(node, board, table)).sum(axis=1) if acts else sums[:, 0]
        ev, error = _ratio(*((each * reaches[seat]).sum(axis=1) for each in (mixed, counts)))
        rows = slice(len(nodes) * acts)
        return Estimate(
            self.game.value(seat, values[rows]).astype(np.float32),
            (errors[rows] * self.game.unit).astype(np.float32),
            self.game.value(seat, _ratio(mixed, counts)[0]).astype(np.float32),
            self.game.value(seat, float(ev)),
            float(error) * self.game.unit,
        )

    def _exact_sums(self, node: int, seat: int, reach: ByCombo, best: bool = False) -> ByCombo:
        game, _, matchups = self.natives
        assert matchups
        lanes = by_hand(reach).tolist()
        return np.take(
            game.exact_values(matchups, self.table.native, node, seat, lanes, best), CELL_OF
        )

    def _exact_value(self, seat: int, best_response: bool = False) -> float:
        held = self.held
        total = (self._exact_sums(0, seat, held, best_response) * held).sum()
        return float(total / (reach_met(held) * held).sum())

    @cached_property
    def held(self) -> ByCombo:
        """1 for each combo that the deck has."""
        held: ByCombo = ranges_on(self.spot, ())[0]
        return held

    def _sample(
        self,
        questions: list[tuple[int, int]],
        board: Sequence[Card],
        reaches: ByCombo,
        table: Table,
        deals: int,
    ) -> tuple[ByCombo, ByCombo]:
        """[block, question, combo], and [block, combo] of the deals that were added up."""
        game, buckets, _ = self.natives
        # A block is one task, which Ctrl-C must wait for.
        blocks = max(_BLOCKS, deals // (2_000 if buckets else 12_000))
        sampling = blocks, deals // blocks, self.seed(0)
        asked = questions, board, reaches.astype(np.float32)
        found = game.sample_values(
            buckets, table.native, *asked, sampling, _core.Pool(self.threads)
        )
        return found[:, :-1], found[:, -1]

    def _sample_ev(self) -> tuple[ByCombo, ByCombo]:
        deals = _FOR_THE_GAME[self.game.has_buckets]
        deals = min(max(deals, self.deals // 16), 10 * deals)
        questions = [(0, seat) for seat in range(len(self.spot.stacks))]
        sums, counts = self._sample(questions, (), np.zeros(0), self.table, deals)
        blocks = sums.sum(axis=2) / counts.sum(axis=1, keepdims=True)
        if not (self.spot.rules.rake or self.spot.others):
            # The seats share only the dead money, so any other sum of their values is error.
            total = 0 if self.spot.payouts else self.spot.rules.dead_money / self.game.unit
            variances = blocks.var(axis=0) + 1e-300
            blocks -= (blocks.sum(axis=1, keepdims=True) - total) * (variances / variances.sum())
        return _ratio(blocks, np.ones((len(blocks), 1)))

    def _sample_gain(self, pool: _core.Pool) -> tuple[float, float]:
        """With buckets, the response changes only its play before the flop."""
        (game, buckets, _), deals = self.natives, max(2 * self.deals, _FEWEST_FOR_A_GAIN)
        sampling = deals // _GAIN_BLOCK, _GAIN_BLOCK, self.seed(1)
        gains = game.sample_gains(buckets, self.table.native, sampling, pool)
        high, low, error = np.transpose(gains)
        # A bias is in proportion to the noise's variance, and the low figure has half of the deals.
        bias = np.maximum(high - low, 0) / 3
        seat = (high - bias).argmax()
        return max(float((high - bias)[seat]), 0.0), float((bias + error)[seat])


def _ratio(sums: ByCombo, counts: ByCombo) -> tuple[ByCombo, ByCombo]:
    """Over the blocks of the first axis, with its standard error. One block is exact."""
    total = counts.sum(axis=0)
    total = np.where(total > 0, total, np.nan)
    means, blocks = sums.sum(axis=0) / total, len(sums)
    if blocks == 1:
        return means, means * 0
    squares = ((sums - means * counts) ** 2).sum(axis=0)
    return means, np.sqrt(squares * blocks / (blocks - 1)) / total
