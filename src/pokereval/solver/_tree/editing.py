"""Lines of betting, which have no cards: playing them, adding them to a tree and removing them."""

from collections.abc import Iterable
from typing import NamedTuple

from pokereval._checks.errors import PokerError, quoted
from pokereval.games import Action
from pokereval.solver._tree.building import Edits, Moves, Tree
from pokereval.solver._tree.lines import Line, Turn
from pokereval.solver._tree.paths import OVER, Path, find_move, named_move, place_after, read_steps
from pokereval.solver._tree.sizes import Sizing

MOST_LINES = 20_000


class Played(NamedTuple):
    line: Line  # where it leads
    moves: Moves = ()
    steps: tuple[str, ...] = ()  # their full names

    @property
    def text(self) -> str:
        return ", ".join(self.steps)

    def then(self, line: Line, turn: Turn, move: Action) -> "Played":
        return Played(line.after(move), (*self.moves, move), (*self.steps, turn.name(move)))


def play_line(path: Path, start: Line, sizing: Sizing) -> Played:
    """Play on with any legal bets."""
    played = Played(start)
    for word in read_steps(path):
        line, turn = played.line.at_next_turn()
        if turn is None:
            raise PokerError(f"{place_after(played.steps)}, {OVER}")
        move = named_move(word, turn, sizing.moves(line, turn), sizing, line)
        legal = line.betting.legal
        if move is None or not (move.amount in legal.raises or move in turn.moves(())):
            choices = str(legal) if turn.call else str(legal).removeprefix("fold").lstrip(", ")
            raise PokerError(
                f"{place_after(played.steps)}, {quoted(word)} is no legal action with its size "
                f"(a line has no cards): the player may {choices.removeprefix('or ')}"
            )
        played = played.then(line, turn, move)
    return played


def find_removed(
    paths: Iterable[Path], root: Line, sizing: Sizing, added: Iterable[Played]
) -> list[Played]:
    """The lines of the tree that these paths name."""
    edits = Edits([each.moves for each in added])
    removed: dict[Moves, Played] = {}
    left: dict[Moves, set[Action]] = {}  # at each decision that loses an action
    for path in paths:
        for played, offered in find_lines(path, root, sizing, edits):
            before, removed[played.moves] = played.moves[:-1], played
            left.setdefault(before, set(offered)).discard(played.moves[-1])
            if not left[before]:
                raise PokerError(f"{place_after(played.steps[:-1])}, no action would be left")
        if len(removed) > MOST_LINES:
            raise PokerError(f"these name over {MOST_LINES:,} lines")
    for line in added:
        for end in range(len(line.moves)):
            if lost := removed.get(line.moves[: end + 1]):
                raise PokerError(f"{lost.text!r} would take out {line.text!r}, which is added")
    return list(removed.values())


def find_lines(path: Path, root: Line, sizing: Sizing, edits: Edits) -> list[tuple[Played, Moves]]:
    """Each line that fits, with the moves at its last decision. A bare "bet" is any size."""
    found: list[tuple[Played, Moves]] = [(Played(root), ())]
    for word in read_steps(path):
        earlier, found, cause = found, [], OVER
        for played, _ in earlier:
            line, turn = played.line.at_next_turn()
            if turn is None:
                continue
            offered = edits.applied(played.moves, sizing.moves(line, turn), turn)
            one = find_move(word, turn, offered, sizing, line)
            fitting = [
                each for each in offered if each == one or turn.name(each).split()[0] == word
            ]
            found += [(played.then(line, turn, each), offered) for each in fitting]
            names = ", ".join(map(turn.name, offered))
            cause = f"{quoted(word)} is not one of the actions (a line has no cards): {names}"
        if not found:
            raise PokerError(f"{place_after(earlier[-1][0].steps)}, {cause}")
        if len(found) > MOST_LINES:
            raise PokerError(f"{quoted(path)} names over {MOST_LINES:,} lines")
    return [each for each in found if each[0].moves]


def edits_to(wanted: Tree, sizing: Sizing) -> tuple[list[Moves], list[Moves]]:
    """The lines to add to the tree of these sizes, and to remove, to make it the wanted one."""
    added: list[Moves] = []
    removed: list[Moves] = []
    lines: list[Moves] = [()]
    for line, point, moves in zip(lines, wanted.points, wanted.moves, strict=True):
        if point.turn:
            offered = point.turn.moves(sizing.amounts(point.street, point.turn))
            added += [(*line, move) for move in moves if move not in offered]
            removed += [(*line, move) for move in offered if move not in moves]
            lines += [(*line, move) for move in moves]
        elif not point.pots:
            lines.append(line)
    return added, removed
