"""Measures the luck of a match's hands, and checks that bots play as their strategies say."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pokereval import _core
from pokereval._checks.errors import PokerError
from pokereval._ranges.combos import combo_index
from pokereval.arena._luck.observer import Observer
from pokereval.arena._luck.strategies import (
    Choice,
    PublicHand,
    Strategy,
    goes_by_combos,
    is_answer,
)
from pokereval.games import FOLD, State


class StrategyError(Exception):
    """Its cause is what went wrong with the strategy of the seat that it names."""


class HandLuck(NamedTuple):
    """By seat."""

    luck: list[Sequence[float]]  # by kind, in chips
    # Each way in which a seat's moves differ from what its strategy expects, and their variances.
    drift: dict[int, Any]


def usable_strategies(bots: Sequence[Any], names: Sequence[str], trial: State) -> tuple[bool, ...]:
    """Which bots offer one. A bot is free to have a `strategy` with some other meaning."""

    def offers(bot: Any, name: str) -> bool:
        strategy = getattr(bot, "strategy", None)
        if not (callable(strategy) and goes_by_combos(trial.rules) and trial.actor is not None):
            return False
        try:
            if is_answer(strategy(PublicHand(trial, {}).table.view(trial.actor))):
                return True
            cause = "it does not give a list of actions and their shares"
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
        warnings.warn(f"the strategy of {name} is not used to take out luck: {cause}", stacklevel=4)
        return False

    return tuple([offers(bot, name) for bot, name in zip(bots, names, strict=True)])


def luck_of(
    game: _core.Game, state: State, seed: int, strategies: Mapping[int, Strategy]
) -> HandLuck:
    if not strategies:
        return HandLuck([*zip(*Observer(game, state, seed).watch(), strict=True)], {})
    hand, choices = PublicHand(state, strategies, seed), list[Choice | None]()
    drift = {seat: np.zeros((2, 3)) for seat in strategies}
    for move in state.moves:
        seat = hand.table.actor
        assert seat is not None
        try:
            choices.append(choice := hand.follow(move))
            if choice:
                drift[seat] += _drift(choice, combo_index(state.hands[seat]))  # type: ignore[arg-type]
        except (Exception, SystemExit) as error:
            raise StrategyError(seat) from error

    # Card removal among three ranges has no quick exact form, so there each seat is hidden alone.
    seats, by_hidden = range(len(state.stacks)), {}
    hidden = [tuple(strategies.keys() & (seats if len(seats) == 2 else {seat})) for seat in seats]
    for each in set(hidden):
        by_hidden[each] = Observer(game, state, seed, each).watch(choices)
    return HandLuck([[row[seat] for row in by_hidden[hidden[seat]]] for seat in seats], drift)


def _drift(choice: Choice, combo: int) -> Any:
    """Whether the move was a fold, a raise or a likely one, less the mean of each."""
    shares, moves = choice.shares[:, combo], choice.moves
    if not shares[choice.taken]:
        raise PokerError(
            f"it played {moves[choice.taken]}, which its strategy never does with those cards. "
            "A strategy must be what the bot plays, and depend only on what is public"
        )
    traits = np.array(
        [[move == FOLD for move in moves], [move.amount > 0 for move in moves], shares]
    )
    traits -= (traits * shares).sum(axis=1, keepdims=True)
    return traits[:, choice.taken], (traits**2 * shares).sum(axis=1)


def has_drifted(drift: Any) -> bool:
    """By Bernstein's inequality, a bot that follows its strategy does so once in 10**10 checks."""
    sums, variances = drift
    return bool((abs(sums) > np.sqrt(50 * variances) + 17).any())
