"""A node of some strategies, with the reach that the players bring to it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval.solver._solution.postflop.strategies import Strategies
from pokereval.solver._spots.heads_up import within_reach
from pokereval.solver._spots.spot import game_of, tree_of
from pokereval.solver._tree.lines import Point
from pokereval.solver._tree.paths import Position

ByCombo = NDArray[np.float64]


class Place(NamedTuple):
    """Arrays are [player, combo]. Values are in starting pots."""

    strategies: Strategies
    position: Position
    weights: ByCombo  # of the ranges on this board, as the core has them
    start: ByCombo  # the reach where the strategies start
    reach: ByCombo
    supposed: ByCombo  # in proportion to the reach, without the actions that are never taken

    @classmethod
    def first(cls, strategies: Strategies) -> Place:
        reach = strategies.starting_reach()
        return cls(strategies, strategies.game.root, strategies.weights, reach, reach, reach)

    def moved_to(self, position: Position) -> Place:
        if position.dealt == self.position.dealt:
            return self._replace(position=position)
        weights = game_of(self.strategies.spot).scaled_weights(position.dealt)
        return self._replace(position=position, weights=weights)

    def narrowed(self, share: ByCombo) -> Place:
        """The player to act goes on with this share of each combo."""
        reach, supposed = self.reach.copy(), self.supposed.copy()
        reach[self.actor] *= share
        if (left := supposed[self.actor] * share).any():
            supposed[self.actor] = left / left.max()
        return self._replace(reach=reach, supposed=supposed)

    @property
    def point(self) -> Point:
        return tree_of(self.strategies.spot).points[self.position.node]

    @property
    def actor(self) -> int:
        return tree_of(self.strategies.spot).turn(self.position.node).seat

    @property
    def children(self) -> list[Position]:
        tree, (node, dealt) = tree_of(self.strategies.spot), self.position
        return [Position(tree.first_child[node] + i, dealt) for i in range(len(tree.moves[node]))]

    @property
    def valued(self) -> ByCombo:
        """What stands in for the later streets was found for the reach as it really is."""
        return self.supposed if self.strategies.is_whole else self.reach

    def strategy(self) -> NDArray[np.float32]:
        return self.strategies.strategy(self.position)

    def locked(self) -> NDArray[np.float32]:
        """[action, combo], and 0 for all actions where a combo is free."""
        locks = self.strategies.game.locks
        found = (lock.strategy for lock in locks if lock.route.end == self.position)
        return next(found, np.zeros((len(self.children), self.reach.shape[1]), np.float32))

    def shares(self) -> list[float]:
        """How much of each player's range comes here."""
        here, whole = ((each * self.weights).sum(axis=1) for each in (self.reach, self.start))
        shares: list[float] = (here / np.where(whole > 0, whole, 1)).tolist()
        return shares

    def sums(self, player: int, positions: list[Position], best_response: bool = False) -> ByCombo:
        """[position, combo]: values from the centre, summed over the opponent's reach here."""
        reach, find = self.valued[1 - player], self.strategies.hand_values
        return np.array([find(each, player, reach, best_response) for each in positions], float)

    def means(self, player: int, sums: ByCombo) -> ByCombo:
        """Those sums, against each hand that is met."""
        met = within_reach(self.valued[1 - player] * self.weights[1 - player])
        return self.strategies.native.centre + sums / met

    def action_values(self, best_response: bool = False) -> ByCombo:
        return self.means(self.actor, self.sums(self.actor, self.children, best_response))
