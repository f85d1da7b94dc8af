"""Thousands of tables that step together, with one policy in every seat."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval.arena._learning.encoded_tables import EncodedTables
from pokereval.arena._learning.encoder import Encoder
from pokereval.arena._learning.menu import Menu
from pokereval.arena._learning.policies import Policy, action_numbers
from pokereval.arena._learning.setup import Setup
from pokereval.arena._learning.unpicklable import Unpicklable
from pokereval.games import Rules, View
from pokereval.games._batch.some_tables import payoffs_at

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


class SelfPlayEnv(Unpicklable):
    """Many tables, at each of which the caller decides for whichever seat is to act."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._tables: EncodedTables | None = None

    @property
    def encoder(self) -> Encoder:
        """What the observations and the actions' numbers mean. `policy_bot` takes it."""
        return self._setup.encoder

    def reset(self, seed: int | None = None) -> Step:
        """Deal a new hand at every table. With a seed, play starts again as if made with it."""
        self._tables = tables = self._setup.deal(seed)
        return self._next_step(tables, self._no_rewards(), np.zeros(self._setup.tables, np.bool_))

    def step(self, actions: ArrayLike) -> Step:
        """Play an action's number at each table. A bad one is refused, and no table changes."""
        tables = self._dealt()
        numbers = action_numbers("actions", actions, self._setup.tables)
        tables.play(self._menu.moves(numbers))
        done, rewards = tables.batch.done.copy(), self._no_rewards()
        finished = np.flatnonzero(done)
        rewards[finished] = payoffs_at(tables.batch, finished).T
        tables.deal_again(finished)
        return self._next_step(tables, rewards, done)

    def view(self, table: int) -> View:
        """One table as the seat to act sees it, to print or to hand to an ordinary bot."""
        batch = self._dealt().batch
        return batch.state(table).view(int(batch.actor[table]))

    def __repr__(self) -> str:
        return f"<SelfPlayEnv of {self._setup}>"

    def _dealt(self) -> EncodedTables:
        if self._tables is None:
            raise PokerError("no hand is dealt: call reset()")
        return self._tables

    def _no_rewards(self) -> NDArray[np.int64]:
        return np.zeros((self._setup.tables, self.encoder.players), np.int64)

    def _next_step(
        self, tables: EncodedTables, rewards: NDArray[np.int64], done: NDArray[np.bool_]
    ) -> Step:
        self._menu = Menu(self.encoder, tables.batch)
        seats = tables.batch.actor.copy()
        return Step(tables.observe(seats), self._menu.masks(), seats, rewards, done)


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
    setup = Setup(rules, tables, players, stack, bet_sizes, seed)
    if opponents is None:
        return SelfPlayEnv(setup)
    try:
        from pokereval.arena._learning.learner_env import LearnerEnv
    except ImportError as error:
        raise ModuleNotFoundError(
            "opponents= needs Gymnasium 1.1 or later: pip install --upgrade gymnasium"
        ) from error
    return LearnerEnv(setup, opponents)
