"""What each seat has when the hand ends: chips, less any rake, or their worth in prizes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.errors import PokerError
from pokereval.games._betting.pots import Pot, is_raked, less_rake
from pokereval.games._rules.rake import rake_of
from pokereval.solver._tree.lines import Line, Point

# An ending, and a strength for each seat. The highest wins, and equal ones tie.
Outcome = tuple[Point, Sequence[int]]

# Where chips divide, the rake is counted in these parts of one.
_PARTS = 720_720 * 10**6


class Endings(NamedTuple):
    """As the core takes them. It gives each pot to the best hands among its seats."""

    stacks: NDArray[np.float64]  # [ending, seat], without the pots
    pot_counts: NDArray[np.uint32]  # [ending]
    amounts: NDArray[np.float64]  # [pot], less the rake
    seats: NDArray[np.uint32]  # [pot]: a bit for each that can win it

    @classmethod
    def join(cls, parts: Iterable[Endings]) -> Endings:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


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
        points, strengths = zip(*outcomes, strict=True)
        native = self.native(self.endings(root, points), root.starting_stacks)
        return native.settle(np.array(strengths, np.uint16)) - (
            0 if self.payouts else np.array(root.betting.stacks)
        )

    def worth(self, stacks: NDArray[np.float64], before: Sequence[int]) -> NDArray[np.float64]:
        """[row, seat], by ICM. Of seats that bust together, the one that had more places higher."""
        no_pots = np.zeros(len(stacks), np.uint32), np.zeros(0), np.zeros(0, np.uint32)
        native = self.native(Endings(stacks.astype(np.float64), *no_pots), before)
        return native.settle(np.zeros(stacks.shape, np.uint16))

    def worth_of_pot(self, pot: int, stacks: Sequence[int]) -> tuple[float, float]:
        """What exploitability is a part of, and how much of that is not yet sure for everybody."""
        if not self.payouts:
            return pot, 1
        players = len(stacks) + len(self.others)
        prizes = (*self.payouts, *[0] * players)[:players]
        pool, chips = sum(prizes), pot + sum(stacks) + sum(self.others)
        return pool * pot / chips, max(1 - players * min(prizes) / pool, 1e-6)

    def endings(self, root: Line, points: Sequence[Point]) -> Endings:
        pots = [pot for point in points for pot in self._raked(root, point)]
        return Endings(
            np.array([each.stacks for each in points], np.float64).reshape(
                -1, len(root.starting_stacks)
            ),
            np.array([len(each.pots) for each in points], np.uint32),
            np.array([amount for amount, _ in pots], np.float64),
            np.array([sum(1 << seat for seat in seats) for _, seats in pots], np.uint32),
        )

    def native(self, endings: Endings, before: Sequence[int]) -> _core.Payoffs:
        self.check_field(len(before), _core.MOST_ICM_SETS)
        return _core.Payoffs(*endings, self.whole_chips, before, self.others, self.payouts or ())

    def check_field(self, seats: int, most_sets: int) -> None:
        players = seats + len(self.others)
        if self.payouts and _core.count_icm_sets(players, self.payouts) > most_sets:
            raise PokerError(
                f"{players:,} players with {len(self.payouts):,} prizes are too "
                "many for exact ICM: see its limits in the manual's page on tournaments"
            )

    def _raked(self, root: Line, ending: Point) -> list[tuple[float, tuple[int, ...]]]:
        parts = 1 if self.whole_chips else _PARTS
        pots = [Pot(pot.amount * parts, pot.seats) for pot in ending.pots]
        if self.rake and is_raked(root.rules, ending.street):
            cap = None if self.rake_cap is None else round(self.rake_cap * parts)
            pots = less_rake(pots, rake_of(ending.pot * parts, self.rake, cap))
        return [(pot.amount / parts, pot.seats) for pot in pots]
