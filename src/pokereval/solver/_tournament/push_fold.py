"""Heads-up play in which the small blind goes all in or folds."""

from dataclasses import dataclass
from math import comb, inf

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import Progress, progress_callback, real_number, thread_count
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranges.combos import COMBOS
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking
from pokereval.games import holdem
from pokereval.solver._solution.preflop.blueprint import Blueprint
from pokereval.solver._solving.preflop import Goal, train
from pokereval.solver._spots.preflop import Preflop
from pokereval.solver._spots.starting_hands import CELL_OF, LANES, NAMES, wins_of

_BOARDS = comb(48, 5)
_SHORTEST, _DEEPEST = 0.01, 1000
_BIG_BLIND = 10**12  # chips, so that any stack is a whole number of them
_WEIGHT_PARTS = 10**6
_TARGET = 2e-9  # big blinds
_MOST_ITERATIONS = 60_000


def preflop_equities(
    *, threads: int | None = None, progress: Progress | None = None
) -> NDArray[np.float64]:
    """Return float64[169, 169]: the exact equity of the row's starting hand against the column's.

    Hands are in the order of the range grid: AA, AKs, AQs and so on to A2s, then AKo, KK, KQs.
    The first call counts every deal, which takes seconds. Each call returns a copy of its own.
    """
    wins = wins_of(Ranking(), thread_count(threads), progress_callback(progress)).astype(np.float64)
    cards = np.zeros((len(NAMES), 52))
    np.add.at(cards, (CELL_OF[:, None], COMBOS), 1)
    sizes = np.bincount(CELL_OF)
    # A combo shares both of its cards with itself, and so is taken off twice.
    ways = np.outer(sizes, sizes) - cards @ cards.T + np.diag(sizes)
    equities: NDArray[np.float64] = 0.5 + (wins - wins.T) / (2 * _BOARDS * ways)
    return equities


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
    threads = thread_count(threads)
    wins_of(Ranking(), threads, progress_callback(progress))
    rules = holdem(blinds=(_BIG_BLIND // 2, _BIG_BLIND), ante=round(ante * _BIG_BLIND))
    game = Preflop.push_fold(rules, [round(stack * _BIG_BLIND)] * 2)
    blueprint = Blueprint(game, [], seed=0, threads=threads)
    big_blinds = blueprint.game.unit / _BIG_BLIND
    train(blueprint, Goal(_TARGET / big_blinds), _MOST_ITERATIONS, inf, None)

    # The figures are those of the ranges as they are written, with six digits.
    sums = blueprint.trainer.average().numbers().reshape(-1, 2, LANES)
    plays = np.rint(_WEIGHT_PARTS * (sums[:, 1] / sums.sum(axis=1, dtype=np.float64)))
    sums[:, 0], sums[:, 1] = _WEIGHT_PARTS - plays, plays
    profile = blueprint.profile
    profile.figures.clear()
    # A seat that is all in from its blind has no decision.
    push, call = np.vstack([plays[:, CELL_OF] / _WEIGHT_PARTS, np.ones((2, len(COMBOS)))])[:2]
    return PushFold(
        stack,
        ante,
        Range.from_weights(push),
        Range.from_weights(call),
        value=profile.ev()[0][1] / _BIG_BLIND,
        exploitability=sum(profile.exact_gains()) / 2 * big_blinds,
    )
