"""Heads-up play in which the small blind goes all in or folds."""

from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.arguments import Progress, progress_callback, real_number, thread_count
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranges.combos import COMBOS, GRID, MEMBERS, PAIRS
from pokereval._ranges.holdem.range import Range

# The combos of each starting hand, in the order of the range grid.
HANDS = [MEMBERS[name] for row in GRID for name in row]

_BOARDS = comb(48, 5)
_KEPT: list[NDArray[np.float64]] = []

Floats = NDArray[np.float64]

_SHORTEST, _DEEPEST = 0.01, 1000
_WEIGHT_DIGITS = 6
_NEGLIGIBLE = 1e-9
_MOST_PIVOTS = 20_000  # many times what any stack takes


def preflop_equities(
    *, threads: int | None = None, progress: Progress | None = None
) -> NDArray[np.float64]:
    """Return float64[169, 169]: the exact equity of the row's starting hand against the column's.

    Hands are in the order of the range grid: AA, AKs, AQs and so on to A2s, then AKo, KK, KQs.
    The first call counts every deal, which takes seconds. Each call returns a copy of its own.
    """
    threads, progress = thread_count(threads), progress_callback(progress)
    if not _KEPT:
        wins = _core.preflop_wins(threads, progress).astype(np.float64)
        _KEPT[:] = [0.5 + (wins - wins.T) / (2 * _BOARDS * matchups())]
    elif progress is not None:
        progress(1, 1)
    return _KEPT[0].copy()


@cache
def matchups() -> NDArray[np.float64]:
    """[169, 169]: the ways to deal a combo of each hand, with no card in both."""
    cards = np.array([np.bincount(COMBOS[combos].ravel(), minlength=52) for combos in HANDS])
    sizes = np.array([len(combos) for combos in HANDS], np.float64)
    # A combo shares both of its cards with itself, and so is taken off twice.
    ways: NDArray[np.float64] = np.outer(sizes, sizes) - cards @ cards.T + np.diag(sizes)
    return ways


@dataclass(frozen=True, repr=False)
class PushFold:
    """What `push_fold` returns. Amounts are in big blinds.

    The small blind goes all in with `push`, and the big blind calls with `call`. A weight below 1
    is how often that hand does so. `value` is what the small blind wins per hand, and
    `exploitability` is the mean of what the two players would gain by a best response.
    """

    stack: float
    ante: float
    push: Range
    call: Range
    value: float
    exploitability: float

    def __repr__(self) -> str:
        ante = f" with an ante of {self.ante:g}" if self.ante else ""
        return (
            f"<PushFold at {self.stack:g} big blinds{ante}: push {self.push.weights.mean():.2%}, "
            f"call {self.call.weights.mean():.2%}, value {self.value:+z.6f}>"
        )

    def __reduce__(self) -> Recipe:
        return field_recipe("solver.PushFold", self)


def push_fold(
    stack: float, ante: float = 0, *, threads: int | None = None, progress: Progress | None = None
) -> PushFold:
    """Solve heads-up push or fold for chips, with blinds of 0.5 and 1 and card removal.

    `stack` is the shorter one, before anything is posted, and each player posts `ante`. Both are in
    big blinds. The first call takes seconds, for `preflop_equities`.

    >>> from pokereval import solver
    >>> solver.push_fold(10)
    <PushFold at 10 big blinds: push 58.28%, call 37.38%, value -0.045371>
    """
    stack = real_number("the stack, in big blinds,", stack, _SHORTEST, _DEEPEST)
    ante = real_number("the ante, in big blinds,", ante, 0, _DEEPEST)
    equities = preflop_equities(threads=threads, progress=progress)
    small, big = min(0.5 + ante, stack), min(1 + ante, stack)

    # The small blind's gain from a push over a fold if nobody calls, and what a call adds to it.
    chances = matchups() / matchups().sum()
    steal = chances.sum(axis=1) * (small + big)
    called = chances * (stack * (2 * equities - 1) - big)
    push, call = _equilibrium(steal * len(PAIRS), called * len(PAIRS))

    gains = steal + called @ call
    best_push = np.maximum(gains, 0).sum()
    best_call = push @ steal + np.minimum(push @ called, 0).sum()
    exploitability = max(float(best_push - best_call) / 2, 0.0)
    value = float(push @ gains) - small
    return PushFold(stack, ante, _range_of(push), _range_of(call), value, exploitability)


def _equilibrium(steal: Floats, called: Floats) -> tuple[Floats, Floats]:
    """How often each hand pushes and calls, by the simplex method.

    The small blind maximises `push @ steal - sum(loss)`, where `push <= 1`, and `loss` is at least
    `-push @ called` for each hand that may call. The prices of those last limits are the calls.
    """
    hands = len(steal)
    one, none = np.eye(hands), np.zeros((hands, hands))
    # The limits on losses would all be 0, and such ties can make the method go round in circles.
    nearly_zero = np.linspace(1e-12, 2e-12, hands)[:, None]
    tableau = np.block(
        [
            [-called.T, -one, nearly_zero],
            [one, none, np.ones((hands, 1))],
            [-steal, np.ones(hands), 0],
        ]
    )
    # Each variable heads a column or a row: pushes, losses, and then the slack in each limit.
    columns, rows = np.arange(2 * hands), np.arange(2 * hands, 4 * hands)
    for _ in range(_MOST_PIVOTS):
        column = int(tableau[-1, :-1].argmin())
        if tableau[-1, column] > -_NEGLIGIBLE:
            break
        limiting = np.flatnonzero(tableau[:-1, column] > _NEGLIGIBLE)
        row = limiting[(tableau[limiting, -1] / tableau[limiting, column]).argmin()]
        _pivot(tableau, row, column)
        rows[row], columns[column] = columns[column], rows[row]

    levels, prices = np.zeros((2, 4 * hands))
    levels[rows], prices[columns] = tableau[:-1, -1], tableau[-1, :-1]
    push, call = np.clip([levels[:hands], prices[2 * hands : 3 * hands]], 0, 1)
    return push.round(_WEIGHT_DIGITS), call.round(_WEIGHT_DIGITS)


def _pivot(tableau: Floats, row: int, column: int) -> None:
    """Exchange the variable of a row with that of a column."""
    factors = tableau[:, column].copy()
    tableau[:, column] = 0
    tableau[row, column] = 1
    tableau[row] /= factors[row]
    factors[row] = 0
    changed = np.flatnonzero(factors)
    tableau[changed] -= np.outer(factors[changed], tableau[row])


def _range_of(by_hand: Floats) -> Range:
    weights = np.zeros(len(PAIRS))
    for combos, weight in zip(HANDS, by_hand, strict=True):
        weights[combos] = weight
    return Range.from_weights(weights)
