"""The betting tree. It is the same on every run-out, so a deal has one child."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval.games import CALL, FOLD, Action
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
_LACKS = {FOLD: "no fold", CALL: "no call"}


class Edits:
    """The lines that are added to a tree and removed from it, by the moves that lead to each."""

    def __init__(self, added: Sequence[Moves] = (), removed: Sequence[Moves] = ()) -> None:
        self.added, self.removed = added, removed
        self._at: dict[Moves, tuple[set[int], set[Action]]] = {}
        for line in (*added, *removed):
            for end in range(len(line)):
                self._at.setdefault(line[:end], (set(), set()))
        for line in added:
            for end, move in enumerate(line):
                if move.kind == "raise":
                    self._at[line[:end]][0].add(move.amount)
        for line in removed:
            self._at[line[:-1]][1].add(line[-1])

    def go_through(self, made: Moves) -> bool:
        return made in self._at

    def applied(self, made: Moves, moves: Moves, turn: Turn) -> Moves:
        if made not in self._at:
            return moves
        extra, gone = self._at[made]
        amounts = [move.amount for move in moves if move.kind == "raise"]
        # An added bet of more than can be called is the all-in already.
        if max(extra, default=0) >= turn.all_in:
            amounts = [each for each in amounts if each < turn.all_in]
        return tuple(move for move in turn.moves(sorted(extra.union(amounts))) if move not in gone)

    def after(self, made: Moves) -> Edits:
        """What is left of the lines that start with these moves."""
        added, removed = (
            [line[len(made) :] for line in lines if line[: len(made)] == made != line]
            for lines in (self.added, self.removed)
        )
        return Edits(added, removed)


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

    It has the moves of `sizing`, with the `edits`. Or it has just those that are `stored`, as
    `write` gave them. With `one_round`, it stops at the `deals`.
    """

    def __init__(
        self,
        root: Line,
        sizing: Offers,
        edits: Edits | None = None,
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
        self._edits, self._one_round = edits or Edits(), one_round
        if stored is None:
            self._list(_Branch(root, () if edits else None), sizing.moves, {})
            return
        decisions = (node for node in stored if isinstance(node, list))
        self._list(_Branch(root, None), lambda _, turn: _stored_moves(next(decisions, ()), turn))
        if self.write() != stored:
            raise PokerError("its tree is not one of this spot")

    def write(self) -> list[Any]:
        """For each node, its kind, or the seat that acts and the amounts that it may raise to."""
        return [
            [point.turn.seat, *(move.amount for move in moves if move.kind == "raise")]
            + [
                mark
                for move, mark in _LACKS.items()
                if move in set(point.turn.moves(())) - {*moves}
            ]
            if point.turn
            else point.kind.value
            for point, moves in zip(self.points, self.moves, strict=True)
        ]

    def _list(self, root: _Branch, offered: _Offered, streets: _Streets | None = None) -> None:
        branches, (most, what_to_cut) = [root], self._limit
        for branch in branches:  # which grows as it is read
            point, moves, children = branch.grown or branch.grow(offered, self._edits, streets)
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

    __slots__ = ("grown", "line", "made", "move")

    def __init__(self, line: Line, made: Moves | None, move: Action | None = None) -> None:
        """The move is made only as it grows, so a tree that is too large is refused sooner.

        `made` has the moves from the root, or is None once no edit can follow.
        """
        self.line, self.made, self.move = line, made, move
        self.grown: tuple[Point, Moves, list[_Branch]] | None = None

    def grow(
        self, offered: _Offered, edits: Edits, streets: _Streets | None
    ) -> tuple[Point, Moves, list[_Branch]]:
        line = self.line.after(self.move) if self.move else self.line
        made = self.made if self.made is not None and edits.go_through(self.made) else None
        del self.line  # its betting is most of the memory
        point, children = line.point(), []
        while point.turn and not (moves := offered(line, point.turn)):
            line = line.after(CALL)
            point = line.point()
        if turn := point.turn:
            moves = moves if made is None else edits.applied(made, moves, turn)
            children = [
                _Branch(line, None if made is None else (*made, move), move) for move in moves
            ]
        elif point.kind is Kind.DEAL:
            alike = streets if streets is not None and made is None else {}
            if (chips := line.between_rounds()) not in alike:
                alike[chips] = _Branch(line.after_deal(), made)
            children = [alike[chips]]
        self.grown = point, moves if turn else (), children
        return self.grown


def _stored_moves(node: Sequence[Any], turn: Turn) -> Moves:
    least, most = turn.least or 1, turn.most or 0
    bets = [each for each in node[1:] if each not in _LACKS.values()]
    amounts = {whole_number("a bet in its tree", each, least, most) for each in bets}
    lacking = [move for move, mark in _LACKS.items() if mark in node]
    return tuple(move for move in turn.moves(sorted(amounts)) if move not in lacking)
