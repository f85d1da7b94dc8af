"""Thousands of tables that step together, with one policy in every seat."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._pickling import Recipe, recipe
from pokereval.arena._learning.policies import Policy, action_numbers
from pokereval.arena._learning.vector_base import VectorBase
from pokereval.games import Rules, View
from pokereval.games._batch.batch import betting_of, stacks_at

if TYPE_CHECKING:
    from pokereval.arena._learning.learner_env import LearnerEnv


class Step(NamedTuple):
    """What `vector_env` returns: new arrays, tables first, which no later step changes.

    `observation` (float32), `action_mask` (bool) and `seat` are those of the player to act next.
    `done` is true where the last action ended a hand, and there `rewards` has what each seat won
    or lost in it, in chips. Such a table has dealt again, so its observation is of the new hand.
    """

    observation: NDArray[np.float32]
    action_mask: NDArray[np.bool_]
    seat: NDArray[np.int64]
    rewards: NDArray[np.int64]
    done: NDArray[np.bool_]

    def __reduce__(self) -> Recipe:
        return recipe("arena.Step", **self._asdict())


class SelfPlayEnv(VectorBase):
    """What `vector_env` makes, from the same arguments. The caller decides for every seat."""

    def reset(self, seed: int | None = None) -> Step:
        """Deal a new hand at every table. With a seed, play starts again as if made with it."""
        self._deal(seed)
        return self._next_step()

    def step(self, actions: ArrayLike) -> Step:
        """Play an action's number at each table. A bad one is refused, and no table changes."""
        self._dealt().play(action_numbers("actions", actions, self._count))
        return self._next_step()

    def view(self, table: int) -> View:
        """One table as the seat to act sees it, to print or to hand to an ordinary bot."""
        batch = self._dealt().batch
        return batch.state(table).view(int(batch.actor[table]))

    def _next_step(self) -> Step:
        """Collect the rewards of any hands that are over, and deal again there."""
        tables = self._dealt()
        batch, done = tables.batch, tables.batch.done.copy()
        finished = np.flatnonzero(done)
        before = betting_of(batch).starting_stacks.take(finished, axis=1)
        rewards = np.zeros((self._count, self._encoder.players), np.int64)
        rewards[finished] = (stacks_at(batch, finished) - before).T
        self._deal_again(finished)
        masks, seats = tables.offer(), batch.actor.copy()
        return Step(tables.observe(seats), masks, seats, rewards, done)


@overload
def vector_env(
    rules: Rules,
    tables: int = ...,
    players: int = ...,
    stack: int | Iterable[int] = ...,
    bet_sizes: Iterable[float] = ...,
    seed: int | None = ...,
    *,
    opponents: None = ...,
) -> SelfPlayEnv: ...
@overload
def vector_env(
    rules: Rules,
    tables: int = ...,
    players: int = ...,
    stack: int | Iterable[int] = ...,
    bet_sizes: Iterable[float] = ...,
    seed: int | None = ...,
    *,
    opponents: Policy,
) -> LearnerEnv: ...
def vector_env(
    rules: Rules,
    tables: int = 4096,
    players: int = 2,
    stack: int | Iterable[int] = 1000,
    bet_sizes: Iterable[float] = (0.5, 1),
    seed: int | None = None,
    *,
    opponents: Policy | None = None,
) -> SelfPlayEnv | LearnerEnv:
    """Many tables of any game that `Rules.deal_many` plays, which deal again by themselves.

    `reset()` and `step(actions)` return a `Step`, and `encoder` says what its numbers mean. Each
    hand starts afresh from `stack`: one number, a list by seat, or a `range` from which every seat
    draws at random. Chips are observed in parts of the largest stack that it allows. `bet_sizes`
    are the raises on offer besides the least and the largest, as parts of the pot.

    With `opponents`, a batched policy as for `policy_bot`, it is instead a Gymnasium `VectorEnv`
    in which the caller plays one seat of each table. That needs the `rl` extra.

    >>> from pokereval import arena, games
    >>> env = arena.vector_env(games.holdem(blinds=(5, 10)), tables=3, seed=1)
    >>> env.reset().seat.tolist()
    [1, 1, 1]
    >>> env.step([0, 1, 2]).rewards.tolist()
    [[5, -5], [0, 0], [0, 0]]
    """
    if opponents is None:
        return SelfPlayEnv(rules, tables, players, stack, bet_sizes, seed)
    from pokereval.arena._learning.learner_env import LearnerEnv

    return LearnerEnv(rules, tables, players, stack, bet_sizes, seed, opponents=opponents)
