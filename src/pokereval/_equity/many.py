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
from pokereval._checks.arrays import empty_results
from pokereval._checks.errors import PokerError, counted
from pokereval._equity.layouts import MOST_SAMPLES, Layout, read_game
from pokereval._equity.rows import read_rows
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking
from pokereval.games import Rules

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
        return f"<Equities of {counted(len(self.equity), 'hand')}: {_glimpse(self.equity)}>"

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
        hands = counted(len(self.strength), "hand")
        return f"<Potentials of {hands}: strength {_glimpse(self.strength)}>"

    def __reduce__(self) -> Recipe:
        return field_recipe("Potentials", self)


def equity_many(
    hands: Hands,
    boards: Hands | Cards | None = None,
    versus: Hands | Range | str = "random",
    opponents: int = 1,
    game: Rules | str = "holdem",
    ranking: Ranking | str | None = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    *,
    dead: Cards = (),
) -> Equities:
    """Return the equity of each row's hand on that row's board.

    - `hands` is an integer array [N, cards], or a list of hands.
    - `boards` is one board for all rows, or has a row for each hand, padded with `NO_CARD` so that
      streets can mix. `None` is before the flop.
    - `versus` is "random", a range, or known hands: an array [N, cards] or [N, opponents, cards].
    - `opponents` is how many players hold a random hand or the range.
    - `samples` is the number of deals for each row. Without it the result is exact.
    - `dead` is cards that nobody holds or can be dealt, in any row.

    The other arguments are those of `equity`.

    >>> import pokereval as pe
    >>> pe.equity_many(["AhKh", "7c7d"], ["2c 7h 9h", "As Kd Qc 2h 3s"]).equity.round(3)
    array([0.706, 0.564])
    """
    layout, ranking = _read_tuned_game(game, ranking)
    samples = 0 if samples is None else whole_number("samples", samples, 1, MOST_SAMPLES)
    seed, threads = seed_or_random(seed), thread_count(threads)
    progress = progress_callback(progress)
    rows = read_rows(hands, boards, versus, opponents, dead, layout, ranking, threads)
    found = empty_results(4, len(rows.hands), np.float64)
    game_left = rows.game_without_dead()
    rows.check(game_left.equity_many(rows.for_the_core(), samples, seed, found, threads, progress))
    found[:, rows.blocked] = np.nan
    return Equities(*found)


def potential_many(
    hands: Hands,
    boards: Hands | Cards,
    versus: Range | str = "random",
    *,
    dead: Cards = (),
    game: Rules | str = "holdem",
    ranking: Ranking | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Potentials:
    """Return each hand's strength now, and its potential by the river, exactly.

    The arguments are those of `equity_many`, but each board has at least a flop, and `versus` is
    "random" or a range. `game` must be dealt like hold'em, as short deck is.

    >>> import pokereval as pe
    >>> found = pe.potential_many(["AdQc"], ["3h 4c Jh"])
    >>> found.strength.round(3), found.positive.round(3), found.negative.round(3)
    (array([0.585]), array([0.208]), array([0.274]))
    """
    layout, ranking = _read_tuned_game(game, ranking)
    if (layout.hole, layout.board, layout.use, layout.hi_lo) != (2, 5, None, False):
        raise PokerError(
            "potential needs two hole cards, a board of five, and neither use nor hi-lo, "
            f"so it cannot be worked out for {layout.name}"
        )
    threads, progress = thread_count(threads), progress_callback(progress)
    rows = read_rows(hands, boards, versus, 1, dead, layout, ranking, threads)
    if rows.known.shape[1]:
        raise PokerError('potential is against "random" or a range, and not known hands')
    found = empty_results(3, len(rows.hands), np.float64)
    refused = rows.game_without_dead().potential_many(rows.for_the_core(), found, threads, progress)
    rows.check(refused, from_the_flop=True)
    found[:, rows.blocked] = np.nan
    return Potentials(*found)


def _read_tuned_game(game: Rules | str, ranking: Ranking | str | None) -> tuple[Layout, Ranking]:
    layout, ranking, native = read_game(game, ranking)
    if ranking.decks > 1:
        raise PokerError("arrays of hands need a ranking with one deck: call equity for each row")
    if not native.is_tuned():
        raise PokerError(
            "arrays of hands need a game that is dealt like hold'em, Omaha, stud or draw, and "
            f"these rules of {layout.name} are not: call equity for each row"
        )
    return layout, ranking


def _glimpse(numbers: NDArray[np.float64]) -> str:
    return np.array2string(numbers, precision=3, threshold=6, separator=", ")
