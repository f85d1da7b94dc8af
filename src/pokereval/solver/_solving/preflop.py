"""Trains a game before the flop, and decides when that is done."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pokereval import _core
from pokereval._checks.arguments import seed_or_random
from pokereval._checks.errors import PokerError
from pokereval.solver._solution.iterating import iterate_until, sample_until
from pokereval.solver._solution.preflop.blueprint import MOST_PREFLOP_ITERATIONS, Blueprint
from pokereval.solver._solution.solution import NO_FIGURE
from pokereval.solver._spots.locks import read_locks
from pokereval.solver._spots.preflop import Preflop, hand_game_of, is_push_or_fold

# Of the blinds and antes. With prizes, a small gain can hide a larger shift between the seats.
_EXACT_TARGET, _CHIPS_TARGET, _PRIZES_TARGET = 5e-6, 5e-4, 2e-4
_SETTLED = 0.015
# Iterations for each seat. The openings widen one seat after another, so at nine seats the movement
# stays level for 25,000 before it falls.
_PATIENCE = 12_000
_FEWEST = 5000  # iterations by default. A small gain comes before the charts are clean


class Goal(NamedTuple):
    """A target of 0 leaves it to the limits."""

    target: float
    is_movement: bool = False  # or else it is exploitability
    first_check: int = 250


def goal_for(spot: Preflop, exploitability: float | None, has_limit: bool) -> Goal:
    game = hand_game_of(spot)
    if exploitability is not None:
        if game.has_buckets:
            raise PokerError(f"{NO_FIGURE}. Give seconds or iterations, or no target at all")
        if not (exploitability or has_limit or game.is_exact):
            raise PokerError("sampling never comes to an exploitability of 0: give seconds too")
        return Goal(exploitability * game.at_stake)
    if game.is_exact:
        return Goal(_EXACT_TARGET * game.at_stake)
    if is_push_or_fold(spot) and not has_limit:
        target = _PRIZES_TARGET if spot.payouts else _CHIPS_TARGET
        return Goal(target * game.at_stake, first_check=_FEWEST)
    return Goal(0 if has_limit else _SETTLED, is_movement=True)


def begin(
    start: Preflop | Blueprint,
    locks: Mapping[Any, Any] | None,
    seed: int | None,
    threads: int,
    max_memory: int | None,
) -> Blueprint:
    if isinstance(start, Preflop):
        chosen = seed_or_random(seed) * (not hand_game_of(start).is_exact)
        return Blueprint(
            start, read_locks(locks, start), chosen, threads=threads, max_memory=max_memory
        )
    if (
        locks is not None
        or max_memory
        or (seed not in (None, start.seed) and not start.game.is_exact)
    ):
        raise PokerError("a solution keeps its locks, storage and seed: solve its .spot afresh")
    start.threads = threads
    return start


def train(
    blueprint: Blueprint,
    goal: Goal,
    iterations: int,
    deadline: float,
    progress: Callable[[int, float], object] | None,
) -> str:
    """Returns what stopped it."""
    last = min(blueprint.iterations + iterations, MOST_PREFLOP_ITERATIONS)

    def measure(pool: _core.Pool) -> float:
        if goal.is_movement:
            return blueprint.movement()
        return sum(blueprint.profile.gain(pool))  # with its error

    if blueprint.game.is_exact:
        return iterate_until(
            blueprint, measure, goal.target, last, deadline=deadline, progress=progress
        )
    if not goal.is_movement:
        return sample_until(
            blueprint,
            measure,
            goal.target,
            goal.first_check,
            last,
            deadline=deadline,
            progress=progress,
        )
    told = progress and (lambda done, _: progress(done, blueprint.movement()))
    stop = sample_until(
        blueprint,
        measure,
        goal.target,
        _FEWEST,
        last,
        growth=1.02,
        first_stall=_PATIENCE * len(blueprint.spot.stacks),
        deadline=deadline,
        progress=told,
    )
    return "settled" if stop == "exploitability" else stop
