"""What each seat has when the hand ends: chips, less any rake, or their worth in prizes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.errors import PokerError
from pokereval._ranking.strengths import winners_by_half
from pokereval.games._betting.pots import Pot, is_raked, less_rake, split
from pokereval.games._rules.rake import rake_of
from pokereval.solver._tournament.icm import icm_if_quick
from pokereval.solver._tree.lines import Line, Point

# An ending, and a strength for each seat. The highest wins, and equal ones tie.
Outcome = tuple[Point, Sequence[int]]

# Chips that divide are paid out in these parts, which any number of winners up to 16 can share.
_PARTS = 720_720 * 10**6


@dataclass(frozen=True)
class Payoffs:
    """With `whole_chips`, the rake and a split pot are rounded as they are at the table."""

    whole_chips: bool
    rake: float = 0
    rake_cap: float | None = None
    payouts: tuple[float, ...] | None = None
    others: tuple[int, ...] = ()  # stacks that are not in the hand

    def of(self, root: Line, outcomes: Iterable[Outcome]) -> NDArray[np.float64]:
        """[outcome, seat]: the change in chips since `root`, or with payouts the worth in prizes.

        Rake and prizes both make the sum over the seats differ from one outcome to the next.
        """
        parts = 1 if self.whole_chips else _PARTS
        rows = [self._stacks_after(root, *outcome, parts) for outcome in outcomes]
        if self.payouts:
            stacks = np.array([[each / parts for each in row] for row in rows])
            return self.worth(stacks, root.starting_stacks)
        before = [stack * parts for stack in root.betting.stacks]
        return np.array(
            [[(new - old) / parts for new, old in zip(row, before, strict=True)] for row in rows]
        )

    def worth(self, stacks: NDArray[np.float64], before: Sequence[int]) -> NDArray[np.float64]:
        """[row, seat], by ICM. Of seats that bust together, the one that had more places higher."""
        rows, places = np.unique(stacks, axis=0, return_inverse=True)
        everyone = np.hstack([rows, np.tile(self.others, (len(rows), 1))])
        values = icm_if_quick(everyone, self.payouts, None, None)
        if values is None:
            raise PokerError(
                f"{everyone.shape[1]:,} players with {len(self.payouts or ()):,} prizes are too "
                "many for exact ICM: see its limits in the manual's page on tournaments"
            )
        prizes = np.pad(self.payouts or (), (0, everyone.shape[1]))
        for row, value in zip(everyone, values, strict=True):
            if len(bust := np.flatnonzero(row == 0)) > 1:
                had = np.take(before, bust)
                last_places = prizes[len(row) - len(bust) : len(row)]
                value[bust] = [last_places[np.sort(had)[::-1] == each].mean() for each in had]
        found: NDArray[np.float64] = values[places.ravel(), : stacks.shape[1]]
        return found

    def _stacks_after(
        self, root: Line, ending: Point, strengths: Sequence[int], parts: int
    ) -> list[int]:
        pots = [Pot(pot.amount * parts, pot.seats) for pot in ending.pots]
        if self.rake and is_raked(root.rules, ending.street):
            cap = None if self.rake_cap is None else round(self.rake_cap * parts)
            pots = less_rake(pots, rake_of(ending.pot * parts, self.rake, cap))
        stacks = [stack * parts for stack in ending.stacks]
        for amount, seats, _ in pots:
            for seat, won in split(amount, winners_by_half(dict(enumerate(strengths)), {}, seats)):
                stacks[seat] += won
        return stacks
