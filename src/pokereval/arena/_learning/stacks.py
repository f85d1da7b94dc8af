"""The stacks with which an environment starts each hand."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval.games import Rules
from pokereval.games._rules.rules import chips, chips_by_seat, forced_bets_of


class StartingStacks:
    """One stack for all, one for each seat, or a `range` from which each seat draws its own."""

    def __init__(self, rules: Rules, players: int, stack: int | Iterable[int]) -> None:
        players = whole_number("players", players, 2, rules.max_players)
        self._choices = stack if isinstance(stack, range) else None
        if isinstance(stack, range):
            if not stack:
                raise PokerError(f"stack is an empty range: {stack}")
            ends = sorted(chips("stack", end, 1) for end in (stack[0], stack[-1]))
            least, self.largest = (ends[0],) * players, (ends[1],) * players
        else:
            least = self.largest = read_stack(stack, players)
        _check_above_forced_bets(rules, least)

    def draw(self, tables: int, rng: np.random.Generator) -> NDArray[np.int64]:
        if self._choices is None:
            return np.tile(self.largest, (tables, 1))
        places = rng.integers(len(self._choices), size=(tables, len(self.largest)))
        return self._choices.start + self._choices.step * places


def read_stack(stack: Any, players: int) -> tuple[int, ...]:
    """Each seat's chips, from one number for all or one for each."""
    if isinstance(stack, Iterable) and getattr(stack, "shape", None) != ():
        return read_stacks("stack", stack, players)
    return (chips("stack", stack, 1),) * players


def read_stacks(name: str, amounts: Iterable[int], players: int) -> tuple[int, ...]:
    stacks = chips_by_seat(name, amounts, 1)
    if len(stacks) != players:
        raise PokerError(f"{players} players need {players} stacks, not {len(stacks)}")
    return stacks


def _check_above_forced_bets(rules: Rules, stacks: tuple[int, ...]) -> None:
    """A hand that was over as soon as it was dealt would have no step to carry its rewards."""
    forced = forced_bets_of(rules, len(stacks))
    antes, blinds = dict(forced.antes), dict(forced.blinds)
    for seat, stack in enumerate(stacks):
        if stack <= (posts := antes.get(seat, 0) + blinds.get(seat, 0)):
            raise PokerError(
                f"a stack of {stack:,} is too short: seat {seat} posts {posts:,}, "
                "and must have chips left, so that every hand has a decision"
            )
