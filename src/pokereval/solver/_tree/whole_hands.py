"""A tree from the blinds to the river.

Most lines come to a flop with the same pot and live stacks as many others, though in other seats.
Those share one tree of the later streets, so Python builds about a twentieth of the nodes.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.errors import PokerError
from pokereval.games import FOLD
from pokereval.games._betting.pots import open_pots
from pokereval.solver._tree.building import Limit, Nodes, Tree
from pokereval.solver._tree.lines import Kind, Line, Point
from pokereval.solver._tree.payoffs import Endings, Payoffs
from pokereval.solver._tree.sizes import Offers

WHAT_TO_CUT = (
    "give fewer sizes, allow fewer limps and no cold calls, lower max_to_flop, or check the hand "
    'down with bets=""'
)

_BUILT = Limit(400_000, WHAT_TO_CUT)  # for the first round, and again for all later trees
_MOST_NODES = 30_000_000

# The columns of a node for the core. Its actor is a seat, or one of these.
_ACTOR, _FIRST_CHILD, _CHILDREN, _DETAIL = range(4)  # whether it may fold, or which ending it is
_DEAL, _ENDING = 9, 10

_Item = TypeVar("_Item")


class _Flop(NamedTuple):
    """A line that ends the first round, and the tree that follows."""

    node: int
    first: int  # the number of the later tree's root
    later: Tree
    seats: dict[int, int]  # the live ones, by their numbers in that tree
    stacks: tuple[int, ...]

    def point(self, node: int) -> Point:
        point, seats = self.later.points[node - self.first], self.seats
        stacks, bets = list(self.stacks), [0] * len(self.stacks)
        for theirs, ours in seats.items():
            stacks[ours], bets[ours] = point.stacks[theirs], point.bets[theirs]
        return point._replace(
            stacks=tuple(stacks),
            bets=tuple(bets),
            turn=point.turn and point.turn._replace(seat=seats[point.turn.seat]),
            pots=tuple(
                pot._replace(seats=tuple(map(seats.__getitem__, pot.seats))) for pot in point.pots
            ),
        )


class _Column(Sequence[_Item]):
    def __init__(self, find: Callable[[int], _Item], size: int) -> None:
        self._find, self._size = find, size

    def __getitem__(self, node: Any) -> Any:
        return self._find(range(self._size)[node])

    def __len__(self) -> int:
        return self._size


class HandTree(Nodes):
    """The first round's nodes come first, and then those after each of its flops."""

    def __init__(self, root: Line, sizing: Offers) -> None:
        self.root, self.sizing = root, sizing
        self.first_round = first = Tree(root, sizing, limit=_BUILT, one_round=True)
        self._flops: list[_Flop] = []
        self._later: dict[Hashable, Tree] = {}
        size, built = len(first.points), 0
        for node in list(first.deals):
            line = first.deals.pop(node)
            if (key := _chips_of(line)) not in self._later:
                self._later[key] = Tree(line, sizing, limit=_BUILT)
                built += len(self._later[key].points)
            later = self._later[key]
            seats = dict(zip(later.root.betting.live, line.betting.live, strict=True))
            self._flops.append(_Flop(node, size, later, seats, first.points[node].stacks))
            first.first_child[node] = size
            size += len(later.points)
            if built > 2 * _BUILT.nodes or size > _MOST_NODES:
                raise PokerError(f"the betting after the flop has too many nodes: {WHAT_TO_CUT}")

        self.points = self._column(first.points, _Flop.point, size)
        self.moves = self._column(
            first.moves, lambda flop, node: flop.later.moves[node - flop.first], size
        )
        self.first_child = self._column(
            first.first_child,
            lambda flop, node: flop.first + flop.later.first_child[node - flop.first],
            size,
        )

    def count_decisions(self) -> Counter[int]:
        """By street."""
        found = Counter[int]()
        copies = Counter([self.first_round, *(flop.later for flop in self._flops)])
        for tree, times in copies.items():
            for street, count in Counter(each.street for each in tree.points if each.turn).items():
                found[street] += times * count
        return found

    def write(self) -> dict[str, Any]:
        numbers = {tree: number for number, tree in enumerate(self._later.values())}
        return {
            "first": self.first_round.write(),
            "later": [{"live": tree.root.betting.live, "nodes": tree.write()} for tree in numbers],
            "flops": [numbers[flop.later] for flop in self._flops],
        }

    def arrays(self, payoffs: Payoffs) -> tuple[NDArray[np.uint32], Endings]:
        """A row for each node, and the endings that the rows name."""
        of_tree = cache(lambda tree: _arrays_of(tree, payoffs))
        first, endings = _arrays_of(self.first_round, payoffs)
        rows, parts, count = (
            np.empty((len(self.points), 4), np.uint32),
            [endings],
            len(endings.stacks),
        )
        rows[: len(first)] = first
        for flop in self._flops:
            later, endings = of_tree(flop.later)
            theirs, ours = list(flop.seats), list(flop.seats.values())
            actors = np.arange(_ENDING + 1)
            actors[theirs] = ours
            block = rows[flop.first : flop.first + len(later)]
            block[:] = later
            block[:, _ACTOR] = actors[later[:, _ACTOR]]
            block[:, _FIRST_CHILD] += flop.first
            block[later[:, _ACTOR] == _ENDING, _DETAIL] += count
            stacks = np.full(endings.stacks.shape, flop.stacks, np.float64)
            stacks[:, ours] = endings.stacks[:, theirs]
            seats = (endings.seats[:, None] >> theirs & 1) @ np.left_shift(1, ours)
            parts.append(endings._replace(stacks=stacks, seats=seats.astype(np.uint32)))
            count += len(stacks)
        return rows, Endings.join(parts)

    def _column(
        self, first: Sequence[_Item], later: Callable[[_Flop, int], _Item], size: int
    ) -> Sequence[_Item]:
        flops = self._flops

        def find(node: int) -> _Item:
            if node < len(first):
                return first[node]
            return later(flops[bisect_right(flops, node, key=lambda flop: flop.first) - 1], node)

        return _Column(find, size)


def _chips_of(line: Line) -> Hashable:
    """All that the later streets depend on, but for the numbers of the seats."""
    betting = line.betting
    pots = open_pots(betting, line.starting_stacks, line.forced)
    return (
        tuple(betting.stacks[seat] for seat in betting.live),
        tuple((pot.amount, tuple(map(betting.live.index, pot.seats))) for pot in pots),
    )


def _arrays_of(tree: Tree, payoffs: Payoffs) -> tuple[NDArray[np.uint32], Endings]:
    endings: dict[Point, int] = {}  # many lines end with the same chips
    rows = []
    for point, moves, first in zip(tree.points, tree.moves, tree.first_child, strict=True):
        if point.turn:
            rows.append((point.turn.seat, first, len(moves), int(moves[0] == FOLD)))
        elif point.kind is Kind.DEAL:
            rows.append((_DEAL, first, 1, 0))
        else:
            rows.append((_ENDING, first, 0, endings.setdefault(point, len(endings))))
    return np.array(rows, np.uint32), payoffs.endings(tree.root, list(endings))
