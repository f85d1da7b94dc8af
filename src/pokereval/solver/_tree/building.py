"""The betting tree of a spot. It is the same on every run-out, so a deal has one child."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.errors import PokerError
from pokereval.solver._tree.sizes import STREETS, Sizes

MOST_NODES = 200_000
WHAT_TO_CUT = (
    "give fewer sizes, above all on the river, cap the raises with max_raises, or round large bets "
    "up with all_in_threshold"
)
_OOP, _IP = 0, 1


class Kind(IntEnum):
    """In the order of the core's Kind."""

    OOP_ACTS = 0
    IP_ACTS = 1
    DEAL = 2
    FOLD = 3
    SHOWDOWN = 4


class Point(NamedTuple):
    """Where the betting stands at a node."""

    kind: Kind
    street: int  # 0 is the flop
    before: int  # what each player paid on earlier streets
    bets: tuple[int, int] = (0, 0)
    raises: int = 0  # on this street, after the first bet
    aggressor: int | None = None  # who made the last bet of this street, or else of the one before


@dataclass(frozen=True)
class Betting:
    """The stakes, and the choices that the players have."""

    first_street: int
    pot: int
    stack: int
    bets: Sizes
    raises: Sizes
    max_raises: int | None
    all_in_threshold: float
    leads: bool
    rake: float
    rake_cap: float | None

    def moves(self, point: Point) -> Iterator[tuple[str, Point]]:
        """Each action's name and where it leads. A deal's one move has no name."""
        if point.kind is Kind.DEAL:
            following = point._replace(kind=Kind.OOP_ACTS, street=point.street + 1)
            yield "", self._end_of_street(following) if point.before == self.stack else following
            return
        if point.kind > Kind.DEAL:
            return
        player, faced = int(point.kind), max(point.bets)
        if faced:
            yield "fold", point._replace(kind=Kind.FOLD)
            yield "call", self._end_of_street(point)
        elif player == _OOP:
            yield "check", point._replace(kind=Kind.IP_ACTS)
        else:
            yield "check", self._end_of_street(point._replace(aggressor=None))
        for amount in self._amounts(point):
            bets = (amount, faced) if player == _OOP else (faced, amount)
            raises = point.raises + bool(faced)
            raised = Point(Kind(1 - player), point.street, point.before, bets, raises, player)
            yield f"{'raise' if faced else 'bet'} {amount}", raised

    def payoffs(self, point: Point) -> tuple[float, float, float]:
        """What the better hand takes, and what each player gains whatever it holds."""
        paid = point.before + min(point.bets)
        matched = self.pot + 2 * paid
        pot = matched - min(
            self.rake * matched, matched if self.rake_cap is None else self.rake_cap
        )
        if point.kind is Kind.SHOWDOWN:
            return pot, -paid, -paid
        if point.kind is Kind.FOLD:
            return (0, pot - paid, -paid) if point.aggressor == _OOP else (0, -paid, pot - paid)
        return 0, 0, 0

    def _end_of_street(self, point: Point) -> Point:
        kind = Kind.SHOWDOWN if STREETS[point.street] == "river" else Kind.DEAL
        return Point(kind, point.street, point.before + max(point.bets), aggressor=point.aggressor)

    def _amounts(self, point: Point) -> list[int]:
        player, faced, all_in = int(point.kind), max(point.bets), self.stack - point.before
        is_lead = not faced and player == _OOP and point.aggressor == _IP
        is_capped = faced and point.raises == self.max_raises
        if faced == all_in or is_capped or (is_lead and not self.leads):
            return []
        least = max(2 * faced - point.bets[player], 1)
        pot_after_calling = self.pot + 2 * (point.before + faced)
        sizes = (self.raises if faced else self.bets)[STREETS[point.street]][player]
        amounts = (max(size.amount(faced, pot_after_calling, all_in), least) for size in sizes)
        return sorted(
            {all_in if each / all_in >= self.all_in_threshold else each for each in amounts}
        )


class Tree:
    """Nodes are numbered breadth first, so each one's children lie together, by action."""

    def __init__(self, betting: Betting) -> None:
        self.betting = betting
        self.points = [Point(Kind.OOP_ACTS, betting.first_street, 0)]
        self.first_child: list[int] = []
        self.actions: list[tuple[str, ...]] = []
        for point in self.points:  # which grows as it is read
            moves = dict(betting.moves(point))
            self.first_child.append(len(self.points))
            self.actions.append(tuple(moves))
            self.points += moves.values()
            if len(self.points) > MOST_NODES:
                raise PokerError(f"the betting has over {MOST_NODES:,} nodes: {WHAT_TO_CUT}")

    def as_arrays(self) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
        """Links and payoffs, as the core takes them. Payoffs are in starting pots."""
        kinds = [point.kind for point in self.points]
        links = np.column_stack([kinds, self.first_child, list(map(len, self.actions))])
        payoffs = np.array(list(map(self.betting.payoffs, self.points)), float) / self.betting.pot
        return links.astype(np.uint32), payoffs.astype(np.float32)
