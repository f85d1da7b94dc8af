"""The core's strategies for a game from the blinds on, as they are trained."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import ceil

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.errors import PokerError
from pokereval._checks.resources import in_units
from pokereval._ranking.ranking import capsule_of
from pokereval.solver._solution.preflop.profile import Natives, Profile, Table
from pokereval.solver._solution.work import TooLargeError, Work
from pokereval.solver._spots.locks import Lock
from pokereval.solver._spots.preflop import Preflop, hand_game_of
from pokereval.solver._spots.starting_hands import buckets_of, by_hand, wins_of
from pokereval.solver._tree.whole_hands import WHAT_TO_CUT

MOST_PREFLOP_ITERATIONS = 10**8

# The iterations at which the openings are noted. The notes kept span more than a doubling.
_NOTED_AT = frozenset(ceil(1.3**power) for power in range(16, 71))
_NOTES_KEPT = 4


class Blueprint(Work):
    def __init__(
        self,
        spot: Preflop,
        locks: list[Lock],
        seed: int,
        *,
        rounded: bool = False,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        super().__init__(rounded, threads)
        self.spot, self.game, self.locks, self.seed = spot, hand_game_of(spot), locks, seed
        self.notes: dict[int, NDArray[np.float64]] = {}  # `_openings` at some earlier iterations
        self._profile: Profile | None = None
        native = self.game.native(
            {lock.route.end.node: by_hand(lock.strategy).ravel().tolist() for lock in locks}
        )
        with self.allocating(
            native.bytes(self.game.is_exact, self.threads), max_memory, _too_large
        ):
            buckets = buckets_of(spot.ranking, self.threads) if self.game.has_buckets else None
            matchups = None
            if self.game.is_exact:
                wins = wins_of(spot.ranking, self.threads)
                matchups = _core.Matchups(capsule_of(spot.ranking), wins)
            self.natives = Natives(native, buckets, matchups)
            self.trainer = _core.PreflopTrainer(*self.natives, seed)

    @property
    def iterations(self) -> int:
        return self.trainer.iterations

    def iterate(self, pool: _core.Pool) -> None:
        with self.guard:
            if self.iterations in _NOTED_AT and not self.game.is_exact:
                notes = [*self.notes.items(), (self.iterations, self._openings())]
                self.notes = dict(notes[-_NOTES_KEPT:])
            self._profile = None
            self.trainer.iterate(pool)
            self.unwritten = 0

    @property
    def profile(self) -> Profile:
        with self.guard:
            if self._profile is None:
                table, deals = Table(self.trainer.average()), self.trainer.deals
                seed = self.seed + self.iterations
                self._profile = Profile(self.spot, self.natives, table, deals, seed, self.threads)
            return self._profile

    def movement(self) -> float:
        """The share of hands that have changed between folding and playing, over the openings."""
        with self.guard:
            earlier = [at for at in self.notes if 2 * at <= self.iterations]
            if not earlier:
                return 1.0
            changes = abs(self._openings() - self.notes[max(earlier)])
            return float(changes.sum() / (self.profile.held.sum() * max(len(changes), 1)))

    def _openings(self) -> NDArray[np.float64]:
        """[opening, combo]: how often it takes the first action, which is a fold or a check."""
        profile = self.profile
        rows = [profile.strategy(node)[0] * profile.held for node in self.opening_nodes]
        return np.reshape(rows, (-1, len(profile.held)))

    @cached_property
    def opening_nodes(self) -> list[int]:
        """Each seat's decision when it is first in, and the last one that its open leads to."""
        tree, found = self.game.tree.first_round, []

        def while_others_fold(node: int) -> Iterator[int]:
            while tree.points[node].turn:
                yield node
                node = tree.first_child[node]

        for node in while_others_fold(0):
            kinds = [move.kind for move in tree.moves[node]]
            action = kinds.index("raise") if "raise" in kinds else len(kinds) - 1
            found += [node, *list(while_others_fold(tree.first_child[node] + action))[-1:]]
        return found


def _too_large(size: int, reason: str) -> PokerError:
    return TooLargeError(f"this game needs {in_units(size)} of memory, and {reason}: {WHAT_TO_CUT}")
