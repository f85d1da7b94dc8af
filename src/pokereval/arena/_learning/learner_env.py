"""The Gymnasium vector environment: one learner at each table, against a fixed policy."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._checks.errors import PokerError
from pokereval.arena._learning.encoded_tables import EncodedTables, Floats
from pokereval.arena._learning.encoder import CALL_NUMBER
from pokereval.arena._learning.policies import Policy, action_numbers, checked_policy
from pokereval.arena._learning.vector_base import VectorBase
from pokereval.games import Rules
from pokereval.games._batch.betting import Flags

try:
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ModuleNotFoundError(
        "opponents= needs Gymnasium 1.1 or later: pip install --upgrade gymnasium"
    ) from error


class _Actions(spaces.Discrete):
    """Gymnasium's spaces take a mask only as int8, and these take the environment's own too."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class _ActionsByTable(spaces.MultiDiscrete):
    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        rows = None if mask is None else tuple(np.asarray(mask, np.int8))
        return super().sample(rows, probability)


class LearnerEnv(VectorBase, VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """What `vector_env` makes if it is given `opponents`, from the same arguments.

    An episode is one hand, and the learner moves one seat on for each. Rewards are in chips.
    `info` has "action_mask" and "seat". A table deals again on the step after its hand ends, as
    Gymnasium's do by default. Where the learner has no decision, only action 1 is unmasked, and
    whatever is given is ignored. That is so after a hand, and in one that ends before the
    learner's turn, which takes one step so that its reward is not lost.
    """

    def __init__(self, rules: Rules, *arguments: Any, opponents: Policy, **options: Any) -> None:
        super().__init__(rules, *arguments, **options)
        self._opponents = checked_policy("opponents", opponents)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = self._count
        self.single_observation_space = spaces.Box(0, np.inf, (self.encoder.size,), np.float32)
        self.single_action_space = _Actions(self.encoder.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = _ActionsByTable(np.full(self.num_envs, self.encoder.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Deal at every table, and play up to the learner's turn. There are no options."""
        if options:
            raise PokerError(f"reset takes no options, and was given {list(options)}")
        tables = self._deal(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._seats = np.arange(self.num_envs) % self.encoder.players
        self._terminated = np.zeros(self.num_envs, np.bool_)
        self._play_opponents(tables)
        return self._observe(tables)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Floats, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Play the learner's action at each table, and then the opponents' up to its next turn.

        It returns observations, rewards, terminations, truncations (never true) and info. A bad
        action is refused, and no table changes.
        """
        tables = self._dealt()
        numbers = action_numbers("actions", actions, self.num_envs)
        tables.play(numbers.compress(~tables.batch.done))

        again = np.flatnonzero(self._terminated)
        self._deal_again(again)
        self._seats[again] = (self._seats[again] + 1) % self.encoder.players
        self._play_opponents(tables)

        self._terminated = tables.batch.done & ~self._terminated
        payoffs = tables.batch.payoffs[np.arange(self.num_envs), self._seats]
        rewards = np.where(self._terminated, payoffs, 0.0)
        observations, info = self._observe(tables)
        return observations, rewards, self._terminated.copy(), np.zeros_like(self._terminated), info

    def _play_opponents(self, tables: EncodedTables) -> None:
        self._tables = None  # if the policy fails, the tables are mid-step and only a reset helps
        batch = tables.batch
        while len(turns := np.flatnonzero((batch.actor != self._seats) & ~batch.done)):
            masks = tables.offer(turns)
            answers = self._opponents(tables.observe(batch.actor[turns], turns), masks)
            numbers = action_numbers("the opponents' actions", answers, len(turns))
            try:
                tables.play(numbers)
            except PokerError as error:
                raise PokerError(f"the opponents' policy failed at {error}") from None
        self._tables = tables

    def _observe(self, tables: EncodedTables) -> tuple[Floats, dict[str, Any]]:
        done = tables.batch.done
        tables.write_endings(np.flatnonzero(done))
        deciding = np.flatnonzero(~done)
        masks = np.zeros((self.num_envs, self.encoder.actions), np.bool_)
        masks[:, CALL_NUMBER] = True
        masks[deciding] = tables.offer(deciding)
        info = {"action_mask": masks, "seat": self._seats.copy()}
        # Gymnasium's wrappers look under "_key" for the tables that have "key".
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return tables.observe(self._seats), info
