"""The betting tree. It is the same on every run-out, so a deal has one child."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval.games import CALL, Action
from pokereval.solver._tree.lines import Kind, Line, Point, Turn
from pokereval.solver._tree.sizes import Offers


class Limit(NamedTuple):
    nodes: int
    what_to_cut: str


AFTER_THE_FLOP = Limit(
    200_000,
    "give fewer sizes, above all on the river, cap the raises with max_raises, or round large bets "
    "up with all_in_threshold",
)

Moves = tuple[Action, ...]
_Offered = Callable[[Line, Turn], Moves]
_Streets = dict[Hashable, "_Branch"]


class Nodes:
    """Each node's children lie together, by move."""

    root: Line
    sizing: Offers
    points: Sequence[Point]
    moves: Sequence[Moves]
    first_child: Sequence[int]

    def turn(self, node: int) -> Turn:
        turn = self.points[node].turn
        assert turn is not None
        return turn

    def actions(self, node: int) -> tuple[str, ...]:
        return tuple(self.turn(node).name(move) for move in self.moves[node])


class Tree(Nodes):
    """Nodes are numbered breadth first.

    It has the bets of `sizing`, and those of the `added` lines. Or it has just those that are
    `stored`, as `write` gave them. With `one_round`, it stops at the `deals`.
    """

    def __init__(
        self,
        root: Line,
        sizing: Offers,
        added: Iterable[Moves] = (),
        stored: Any = None,
        *,
        limit: Limit = AFTER_THE_FLOP,
        one_round: bool = False,
    ) -> None:
        self.root, self.sizing, self._limit = root, sizing, limit
        self.points: list[Point] = []
        self.moves: list[Moves] = []
        self.first_child: list[int] = []
        self.deals: dict[int, Line] = {}
        self._one_round = one_round
        if stored is None:
            self._list(_Branch(root, list(added)), sizing.moves, {})
            return
        decisions = (node for node in stored if isinstance(node, list))
        self._list(_Branch(root, []), lambda _, turn: _stored_moves(next(decisions, ()), turn))
        if self.write() != stored:
            raise PokerError("its tree is not one of this spot")

    def write(self) -> list[Any]:
        """For each node, its kind, or the seat that acts and the amounts that it may raise to."""
        return [
            [point.turn.seat, *(move.amount for move in moves if move.kind == "raise")]
            + ["no call"] * (CALL not in moves)
            if point.turn
            else point.kind.value
            for point, moves in zip(self.points, self.moves, strict=True)
        ]

    def _list(self, root: _Branch, offered: _Offered, streets: _Streets | None = None) -> None:
        branches, (most, what_to_cut) = [root], self._limit
        for branch in branches:  # which grows as it is read
            point, moves, children = branch.grown or branch.grow(offered, streets)
            if self._one_round and point.kind is Kind.DEAL:
                self.deals[len(self.points)], children = children[0].line, []
            self.points.append(point)
            self.moves.append(moves)
            self.first_child.append(len(branches))
            branches += children
            if len(branches) > most:
                raise PokerError(f"the betting has over {most:,} nodes: {what_to_cut}")


class _Branch:
    """A node to be. Lines that start a street with the same chips share one, and its work."""

    __slots__ = ("added", "grown", "line", "move")

    def __init__(self, line: Line, added: list[Moves], move: Action | None = None) -> None:
        """The move is made only as it grows, so a tree that is too large is refused sooner."""
        self.line, self.added, self.move = line, added, move
        self.grown: tuple[Point, Moves, list[_Branch]] | None = None

    def grow(
        self, offered: _Offered, streets: _Streets | None
    ) -> tuple[Point, Moves, list[_Branch]]:
        line, added = self.line.after(self.move) if self.move else self.line, self.added
        del self.line  # its betting is most of the memory
        point, children = line.point(), []
        while point.turn and not (moves := offered(line, point.turn)):
            line = line.after(CALL)
            point = line.point()
        if turn := point.turn:
            moves = turn.moves(_with_added(moves, added, turn)) if added else moves
            children = [_Branch(line, added and lines_after(added, move), move) for move in moves]
        elif point.kind is Kind.DEAL:
            alike, chips = {} if streets is None or added else streets, line.between_rounds()
            if chips not in alike:
                alike[chips] = _Branch(line.after_deal(), added)
            children = [alike[chips]]
        self.grown = point, moves if turn else (), children
        return self.grown


def lines_after(lines: Iterable[Moves], move: Action) -> list[Moves]:
    """What is left of the lines that start with this move."""
    return [line[1:] for line in lines if len(line) > 1 and line[0] == move]


def _with_added(moves: Moves, added: list[Moves], turn: Turn) -> list[int]:
    amounts = [move.amount for move in moves if move.kind == "raise"]
    extra = {line[0].amount for line in added if line[0].kind == "raise"}
    # An added bet of more than can be called is the all-in already.
    has_all_in = max(extra, default=0) >= turn.all_in
    return sorted(extra.union(each for each in amounts if each < turn.all_in or not has_all_in))


def _stored_moves(node: Sequence[Any], turn: Turn) -> Moves:
    least, most = turn.least or 1, turn.most or 0
    amounts = {whole_number("a bet in its tree", each, least, most) for each in node[1:]}
    return turn.moves(sorted(amounts))
