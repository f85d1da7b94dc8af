"""The betting tree. It is the same on every run-out, so a deal has one child."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval.games import Action
from pokereval.solver._tree.lines import Kind, Line, Point, Turn
from pokereval.solver._tree.sizes import Sizing

MOST_NODES = 200_000
WHAT_TO_CUT = (
    "give fewer sizes, above all on the river, cap the raises with max_raises, or round large bets "
    "up with all_in_threshold"
)

Moves = tuple[Action, ...]
_Amounts = Callable[[int, Turn], Sequence[int]]  # by street and turn
_Streets = dict[Hashable, "_Branch"]


class Tree:
    """Nodes are numbered breadth first, so each one's children lie together, by move.

    It has the bets of `sizing`, and those of the `added` lines. Or it has just those that are
    `stored`, as `write` gave them.
    """

    def __init__(
        self, root: Line, sizing: Sizing, added: Iterable[Moves] = (), stored: Any = None
    ) -> None:
        self.root, self.sizing = root, sizing
        self.points: list[Point] = []
        self.moves: list[Moves] = []
        self.first_child: list[int] = []
        if stored is None:
            self._list(_Branch(root, list(added)), sizing.amounts, {})
            return
        decisions = (node for node in stored if isinstance(node, list))
        self._list(_Branch(root, []), lambda _, turn: _stored_amounts(next(decisions, ()), turn))
        if self.write() != stored:
            raise PokerError("its tree is not one of this spot")

    def turn(self, node: int) -> Turn:
        turn = self.points[node].turn
        assert turn is not None
        return turn

    def actions(self, node: int) -> tuple[str, ...]:
        return tuple(self.turn(node).name(move) for move in self.moves[node])

    def write(self) -> list[Any]:
        """For each node, its kind, or the seat that acts and the amounts that it may raise to."""
        return [
            [point.turn.seat, *(move.amount for move in moves if move.kind == "raise")]
            if point.turn
            else point.kind.value
            for point, moves in zip(self.points, self.moves, strict=True)
        ]

    def _list(self, root: _Branch, amounts: _Amounts, streets: _Streets | None = None) -> None:
        branches = [root]
        for branch in branches:  # which grows as it is read
            point, moves, children = branch.grown or branch.grow(amounts, streets)
            self.points.append(point)
            self.moves.append(moves)
            self.first_child.append(len(branches))
            branches += children
            if len(branches) > MOST_NODES:
                raise PokerError(f"the betting has over {MOST_NODES:,} nodes: {WHAT_TO_CUT}")


class _Branch:
    """A node to be. Lines that start a street with the same chips share one, and its work."""

    __slots__ = ("added", "grown", "line")

    def __init__(self, line: Line, added: list[Moves]) -> None:
        self.line, self.added = line, added
        self.grown: tuple[Point, Moves, list[_Branch]] | None = None

    def grow(
        self, amounts: _Amounts, streets: _Streets | None
    ) -> tuple[Point, Moves, list[_Branch]]:
        line, added = self.line, self.added
        del self.line  # its betting is most of the memory
        point, children = line.point(), []
        moves: Moves = ()
        if turn := point.turn:
            offered = amounts(point.street, turn)
            moves = turn.moves(_with_added(offered, added, turn) if added else offered)
            children = [
                _Branch(line.after(move), added and lines_after(added, move)) for move in moves
            ]
        elif point.kind is Kind.DEAL:
            alike, chips = {} if streets is None or added else streets, line.between_rounds()
            if chips not in alike:
                alike[chips] = _Branch(line.after_deal(), added)
            children = [alike[chips]]
        self.grown = point, moves, children
        return self.grown


def lines_after(lines: Iterable[Moves], move: Action) -> list[Moves]:
    """What is left of the lines that start with this move."""
    return [line[1:] for line in lines if len(line) > 1 and line[0] == move]


def _with_added(amounts: Sequence[int], added: list[Moves], turn: Turn) -> list[int]:
    extra = {line[0].amount for line in added if line[0].kind == "raise"}
    # An added bet of more than can be called is the all-in already.
    has_all_in = max(extra, default=0) >= turn.all_in
    return sorted(extra.union(each for each in amounts if each < turn.all_in or not has_all_in))


def _stored_amounts(node: Sequence[Any], turn: Turn) -> list[int]:
    least, most = turn.least or 1, turn.most or 0
    return sorted({whole_number("a bet in its tree", each, least, most) for each in node[1:]})
