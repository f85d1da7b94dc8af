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
    """Return a PettingZoo AEC environment, in which an episode is one hand.

    It needs the `rl` extra. `stack` is one number, or one for each seat. The options are
    `bet_sizes`, as parts of the pot; `flat`, to observe `Encoder`'s vector and not a dict of
    arrays; and `render_mode`. `reset(options=...)` takes one hand's "stacks", "hands" and "board".
    """
    try:
        from pokereval.arena._learning.poker_env import PokerEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("arena.env needs PettingZoo: pip install pettingzoo") from error
    return PokerEnv(rules, players, stack, **options)


def __getattr__(name: str) -> object:
    """Stored pickles look for `PokerEnv` in `arena._env`, for which this module stands in."""
    if name != "PokerEnv":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pokereval.arena._learning.poker_env import PokerEnv

    return PokerEnv
