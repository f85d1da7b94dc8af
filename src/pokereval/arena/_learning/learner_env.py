"""The Gymnasium vector environment: one learner at each table, against a fixed policy."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from pokereval._checks.errors import PokerError
from pokereval.arena._learning.encoded_tables import EncodedTables
from pokereval.arena._learning.encoder import CALL_NUMBER, Encoder
from pokereval.arena._learning.menu import Menu
from pokereval.arena._learning.policies import Policy, action_numbers, checked_policy
from pokereval.arena._learning.setup import Setup
from pokereval.arena._learning.unpicklable import Unpicklable

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]


class _Actions(spaces.Discrete):
    """Gymnasium's spaces take a mask only as int8, and these take the environment's own too."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class _ActionsByTable(spaces.MultiDiscrete):
    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        rows = None if mask is None else tuple(np.asarray(mask, np.int8))
        return super().sample(rows, probability)


class LearnerEnv(Unpicklable, VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """An episode is one hand, and the learner moves one seat on for each. Rewards are in chips.

    `info` has "action_mask" and "seat". A table deals again on the step after its hand ends, as
    Gymnasium's do by default. Where the learner has no decision, only action 1 is unmasked, and
    whatever is given is ignored. That is so after a hand, and in one that ends before the
    learner's turn, which takes one step so that its reward is not lost.
    """

    def __init__(self, setup: Setup, opponents: Policy) -> None:
        self._setup, self._opponents = setup, checked_policy("opponents", opponents)
        self._tables: EncodedTables | None = None
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = setup.tables
        self.single_observation_space = spaces.Box(0, np.inf, (setup.encoder.size,), np.float32)
        self.single_action_space = _Actions(setup.encoder.actions)
        self.observation_space = batch_space(self.single_observation_space, setup.tables)
        self.action_space = _ActionsByTable(np.full(setup.tables, setup.encoder.actions))

    @property
    def encoder(self) -> Encoder:
        """What the observations and the actions' numbers mean. `policy_bot` takes it."""
        return self._setup.encoder

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Deal at every table, and play up to the learner's turn. There are no options."""
        if options:
            raise PokerError(f"reset takes no options, and was given {list(options)}")
        tables = self._setup.deal(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._seats = np.arange(self.num_envs) % self.encoder.players
        self._terminated = np.zeros(self.num_envs, np.bool_)
        self._play_opponents(tables)
        return self._observe(tables)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Play the learner's action at each table, and then the opponents' up to its next turn.

        It returns observations, rewards, terminations, truncations (never true) and info. A bad
        action is refused, and no table changes.
        """
        if (tables := self._tables) is None:
            raise PokerError("no hand is dealt: call reset()")
        numbers = action_numbers("actions", actions, self.num_envs)
        deciding = np.flatnonzero(~tables.batch.done)
        tables.play(self._menu.moves(numbers[deciding]), deciding)

        again = np.flatnonzero(self._terminated)
        tables.deal_again(again)
        self._seats[again] = (self._seats[again] + 1) % self.encoder.players
        self._play_opponents(tables)

        self._terminated = tables.batch.done & ~self._terminated
        payoffs = tables.batch.payoffs[np.arange(self.num_envs), self._seats]
        rewards = np.where(self._terminated, payoffs, 0.0)
        observations, info = self._observe(tables)
        return observations, rewards, self._terminated.copy(), np.zeros_like(self._terminated), info

    def __repr__(self) -> str:
        return f"<LearnerEnv of {self._setup}>"

    def _play_opponents(self, tables: EncodedTables) -> None:
        self._tables = None  # if the policy fails, the tables are mid-step and only a reset helps
        batch = tables.batch
        while len(turns := np.flatnonzero((batch.actor != self._seats) & ~batch.done)):
            menu = Menu(self.encoder, batch, turns)
            answers = self._opponents(tables.observe(batch.actor[turns], turns), menu.masks())
            numbers = action_numbers("the opponents' actions", answers, len(turns))
            try:
                moves = menu.moves(numbers)
            except PokerError as error:
                raise PokerError(f"the opponents' policy failed at {error}") from None
            tables.play(moves, turns)
        self._tables = tables

    def _observe(self, tables: EncodedTables) -> tuple[Observations, dict[str, Any]]:
        done = tables.batch.done
        tables.write_endings(np.flatnonzero(done))
        deciding = np.flatnonzero(~done)
        self._menu = Menu(self.encoder, tables.batch, deciding)
        masks = np.zeros((self.num_envs, self.encoder.actions), np.bool_)
        masks[:, CALL_NUMBER] = True
        masks[deciding] = self._menu.masks()
        info = {"action_mask": masks, "seat": self._seats.copy()}
        # Gymnasium's wrappers look under "_key" for the tables that have "key".
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return tables.observe(self._seats), info
