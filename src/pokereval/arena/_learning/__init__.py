"""Reinforcement learning. PettingZoo is optional, so it is imported only when it is needed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pokereval.games import Rules

if TYPE_CHECKING:
    from pokereval.arena._learning.poker_env import PokerEnv


def env(
    rules: Rules, players: int = 2, stack: int | Iterable[int] = 1000, **options: Any
) -> PokerEnv:
    """A PettingZoo AEC environment, in which an episode is one hand. It needs the `rl` extra.

    `stack` is one number, or a list with one for each seat. The options are:

    - `bet_sizes`: the raises on offer besides the least and the largest, as parts of the pot. The
      default is (0.5, 1).
    - `flat`: if true, an observation is `Encoder`'s vector. By default it is a dict of arrays.
    - `render_mode`: "ansi", "human" or None.
    - `seed`: fixes the deals, as `reset(seed)` does.

    `reset(options=...)` takes one hand's "stacks", "hands" and "board". The environment also has
    `encoder`, which numbers the actions, and `view(agent)`, which is what a bot would see.

    >>> from pokereval import arena, games
    >>> env = arena.env(games.holdem(blinds=(5, 10)), flat=True, seed=1)
    >>> env.reset()
    >>> env.step(0)  # the button folds
    >>> env.rewards
    {'player_0': 5, 'player_1': -5}
    """
    from pokereval.arena._learning.poker_env import PokerEnv

    return PokerEnv(rules, players, stack, **options)
