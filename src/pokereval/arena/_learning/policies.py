"""A batched policy, and the bot that plays one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._checks.arguments import wrong_type
from pokereval._checks.arrays import integer_array
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, field_recipe
from pokereval.arena._learning.encoder import Encoder
from pokereval.games import Action, Bot, View

Policy = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]


def policy_bot(encoder: Encoder, policy: Policy) -> Bot:
    """A bot that plays a policy, for `match` or wherever else a bot is wanted.

    `policy(observations, masks)` gets float32 [N, encoder.size] and bool [N, encoder.actions],
    and returns the numbers of N actions. Here N is 1. The bot pickles if the policy does.

    >>> from pokereval import arena, games
    >>> rules = games.holdem(blinds=(5, 10))
    >>> bot = arena.policy_bot(arena.Encoder(rules), lambda observations, masks: [2])
    >>> bot(rules.deal([1000, 1000]).view(1))
    raise_to(20)
    """
    if not isinstance(encoder, Encoder):
        raise wrong_type("encoder", "an arena.Encoder", encoder)
    return _PolicyBot(encoder, checked_policy("policy", policy))


@dataclass(frozen=True, repr=False)
class _PolicyBot:
    encoder: Encoder
    policy: Policy

    def __call__(self, view: View, /) -> Action:
        encoder = self.encoder
        numbers = self.policy(encoder.observe(view)[None], encoder.mask(view)[None])
        return encoder.action(view, action_numbers("the policy's actions", numbers, 1)[0])

    @property
    def __name__(self) -> str:
        """What a match calls this bot."""
        return getattr(self.policy, "__name__", type(self.policy).__name__)

    def __repr__(self) -> str:
        return f"<policy_bot of {self.__name__}>"

    def __reduce__(self) -> Recipe:
        return field_recipe("arena.policy_bot", self)


def checked_policy(name: str, policy: Policy) -> Policy:
    if not callable(policy):
        raise wrong_type(name, "a function of (observations, masks)", policy)
    return policy


def action_numbers(name: str, numbers: ArrayLike, count: int) -> NDArray[Any]:
    array = integer_array(name, numbers)
    if array.shape != (count,):
        raise PokerError(
            f"{name} must have shape ({count},), one for each table, not {array.shape}"
        )
    return array
