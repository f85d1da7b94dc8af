"""Measures the luck of a match's hands, and checks that bots play as their strategies say."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pokereval import _core
from pokereval._ranges.combos import combo_index
from pokereval.arena._luck.observer import Observer
from pokereval.arena._luck.strategies import (
    Choice,
    PublicHand,
    Strategy,
    goes_by_combos,
    is_answer,
    not_by_strategy,
)
from pokereval.games import FOLD, State

TRAITS = 5


class StrategyError(Exception):
    """Its cause is what went wrong with the strategy of the seat that it names."""


class HandLuck(NamedTuple):
    """By seat."""

    luck: list[Sequence[float]]  # by kind, in chips: of the cards, and then with any strategies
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
    of_cards = Observer(game, state, seed).watch()
    if not strategies:
        return HandLuck([*zip(*of_cards, strict=True)], {})
    hand, choices = PublicHand(state, strategies, seed), list[Choice | None]()
    drift = {seat: np.zeros((2, TRAITS)) for seat in strategies}
    for move in state.moves:
        seat = hand.table.actor
        assert seat is not None
        try:
            choices.append(choice := hand.follow(move))
            if choice:
                combo = combo_index(state.hands[seat])  # type: ignore[arg-type]
                drift[seat] += _drift(choice, combo, np.sign(drift[seat][0, 0]))
        except (Exception, SystemExit) as error:
            raise StrategyError(seat) from error

    # Card removal among three ranges has no quick exact form, so there each seat is hidden alone.
    seats = range(len(state.stacks))
    hidden = [tuple(strategies.keys() & (seats if len(seats) == 2 else {seat})) for seat in seats]
    by_hidden = {
        each: Observer(game, state, seed, each).watch(choices) if each else of_cards
        for each in set(hidden)
    }
    return HandLuck(
        [[row[seat] for row in of_cards + by_hidden[hidden[seat]]] for seat in seats], drift
    )


def _drift(choice: Choice, combo: int, lean: float) -> Any:
    """Each trait of the move, less its mean by the strategy, and the variance of that.

    `lean` tells whether the seat's earlier moves in the hand came early or late in their lists. A
    bot that uses one random number for a whole hand goes on leaning that way.
    """
    shares, moves = choice.shares[:, combo], choice.moves
    if not shares[choice.taken]:
        raise not_by_strategy(moves[choice.taken])
    place = shares.cumsum() - shares / 2
    is_fold, is_raise = [move == FOLD for move in moves], [move.amount > 0 for move in moves]
    traits = np.array([place, place * lean, shares, is_fold, is_raise])
    traits -= (traits * shares).sum(axis=1, keepdims=True)
    return traits[:, choice.taken], (traits**2 * shares).sum(axis=1)


def has_drifted(drift: Any) -> bool:
    """A bot that follows its strategy does so in under one match in 3,000."""
    sums, variances = drift
    return bool((abs(sums) > 4 * np.sqrt(variances) + 2).any())
