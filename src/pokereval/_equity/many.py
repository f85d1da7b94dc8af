"""Equity and potential for whole data sets, in which each row has its own hand and board."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Cards
from pokereval._checks.arguments import (
    Progress,
    progress_callback,
    seed_or_random,
    thread_count,
    whole_number,
)
from pokereval._checks.errors import PokerError
from pokereval._equity.layouts import MOST_SAMPLES, read_game
from pokereval._equity.rows import read_rows
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranges.holdem import Range
from pokereval._ranking.ranking import Ranking

Hands = NDArray[Any] | Iterable[Cards]


@dataclass(frozen=True, repr=False, eq=False)
class Equities:
    """What `equity_many` returns: float64 arrays with a number for each row.

    A row is NaN in all four where its cards leave the opponents nothing to hold.
    """

    __module__ = "pokereval"

    equity: NDArray[np.float64]
    """The mean share of the pot."""
    win: NDArray[np.float64]
    """How often the hand takes all of the pot."""
    tie: NDArray[np.float64]
    """How often it takes a part."""
    stderr: NDArray[np.float64]
    """The standard error of `equity`, which is 0 where that is exact."""

    def __repr__(self) -> str:
        return f"<Equities of {len(self.equity):,} hands: {_glimpse(self.equity)}>"

    def __reduce__(self) -> Recipe:
        return field_recipe("Equities", self)


@dataclass(frozen=True, repr=False, eq=False)
class Potentials:
    """What `potential_many` returns: float64 arrays with a number for each row.

    Ties count as half. A row is NaN in all three where it blocks the whole range.
    """

    __module__ = "pokereval"

    strength: NDArray[np.float64]
    """The part of the opponent's hands that this one beats on the board as it stands."""
    positive: NDArray[np.float64]
    """The chance of being ahead on the river, when behind now. It is 0 if never behind."""
    negative: NDArray[np.float64]
    """The chance of being behind on the river, when ahead now. It is 0 if never ahead."""

    def __repr__(self) -> str:
        return f"<Potentials of {len(self.strength):,} hands: strength {_glimpse(self.strength)}>"

    def __reduce__(self) -> Recipe:
        return field_recipe("Potentials", self)


def equity_many(
    hands: Hands,
    boards: Hands | Cards | None = None,
    versus: Hands | Range | str = "random",
    opponents: int = 1,
    game: str = "holdem",
    ranking: Ranking | str | None = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Equities:
    """Return the equity of each row's hand on that row's board.

    `hands` is an integer array [N, cards], and `boards` is [N, 5] or narrower, padded with
    `NO_CARD` so that streets can mix. `versus` is "random", a range, or an array of known hands.
    The result is exact unless `samples` gives a number of deals for each row.

    >>> equity_many(["AhKh", "7c7d"], ["2c 7h 9h", "As Kd Qc 2h 3s"]).equity.round(3)
    array([0.706, 0.564])
    """
    layout, ranking, native = read_game(game, ranking)
    samples = 0 if samples is None else whole_number("samples", samples, 1, MOST_SAMPLES)
    seed, threads = seed_or_random(seed), thread_count(threads)
    progress = progress_callback(progress)
    rows = read_rows(hands, boards, versus, opponents, layout, ranking, threads)
    found = rows.empty_results(4)
    rows.check(native.equity_many(rows.for_the_core(), samples, seed, found, threads, progress))
    return Equities(*found)


def potential_many(
    hands: Hands,
    boards: Hands | Cards,
    versus: Range | str = "random",
    *,
    ranking: Ranking | str = "high",
    threads: int | None = None,
    progress: Progress | None = None,
) -> Potentials:
    """Return each hold'em hand's strength now, and its potential by the river, exactly.

    The arrays are those of `equity_many`, and each board has at least a flop.

    >>> found = potential_many(["AdQc"], ["3h 4c Jh"])
    >>> found.strength.round(3), found.positive.round(3), found.negative.round(3)
    (array([0.585]), array([0.208]), array([0.274]))
    """
    layout, ranking, native = read_game("holdem", ranking)
    threads, progress = thread_count(threads), progress_callback(progress)
    rows = read_rows(hands, boards, versus, 1, layout, ranking, threads)
    if rows.known.shape[1]:
        raise PokerError('potential is against "random" or a range, and not known hands')
    found = rows.empty_results(3)
    refused = native.potential_many(rows.for_the_core(), found, threads, progress)
    rows.check(refused, from_the_flop=True)
    return Potentials(*found)


def _glimpse(numbers: NDArray[np.float64]) -> str:
    return np.array2string(numbers, precision=3, threshold=6, separator=", ")
