"""Lines of betting, which have no cards: playing them, adding them to a tree and removing them."""

from collections.abc import Iterable
from typing import NamedTuple

from pokereval._cards.cards import card_count
from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval.games import Action
from pokereval.solver._tree.building import Edits, Moves, Tree
from pokereval.solver._tree.lines import Line, Turn
from pokereval.solver._tree.paths import OVER, Path, find_move, named_move, place_after, read_steps
from pokereval.solver._tree.sizes import Offers, Sizing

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


def play_line(path: Path, start: Line, sizing: Offers) -> Played:
    """Play on with any legal bets."""
    played = Played(start)
    for word in read_steps(path):
        line, turn = played.line.at_next_turn()
        if turn is None:
            raise PokerError(f"{place_after(played.steps)}, {OVER}")
        move = named_move(word, turn, sizing.moves(line, turn), sizing, line)
        legal = line.betting.legal
        if move is None or not (move.amount in legal.raises or move in turn.moves(())):
            choices = str(legal)
            if not turn.call:
                choices = choices.removeprefix("fold").lstrip(", ").replace("raise to", "bet")
            raise PokerError(
                f"{place_after(played.steps)}, {_shown(word)} is no legal action with its size: "
                f"the player may {choices.removeprefix('or ')}"
            )
        played = played.then(line, turn, move)
    return played


def read_edits(
    adding: Iterable[Path], removing: Iterable[Path], root: Line, sizing: Offers
) -> tuple[list[Played], list[Played]]:
    """The lines that are added, and those of the tree that are removed."""
    with errors_of("add_lines"):
        added = [play_line(path, root, sizing) for path in adding if read_steps(path)]
    with errors_of("remove_lines"):
        return added, _find_removed(removing, root, sizing, edits_of(added, []))


def edits_of(added: Iterable[Played], removed: Iterable[Played]) -> Edits:
    return Edits([each.moves for each in added], [each.moves for each in removed])


def check_none_is_lost(added: Iterable[Played], removed: Iterable[Played]) -> None:
    gone = {each.moves: each.text for each in removed}
    for line in added:
        for end in range(len(line.moves)):
            if text := gone.get(line.moves[: end + 1]):
                raise PokerError(f"removing {text!r} would take out {line.text!r}, which is added")


def steps_added(moves: Moves, line: Line, sizing: Offers) -> set[int]:
    """The places in a legal line of the moves that the sizes lack."""
    places = set()
    for place, move in enumerate(moves):
        line, turn = line.at_next_turn()
        assert turn
        if move not in sizing.moves(line, turn):
            places.add(place)
        line = line.after(move)
    return places


def _find_removed(paths: Iterable[Path], root: Line, sizing: Offers, edits: Edits) -> list[Played]:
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
    return list(removed.values())


def find_lines(path: Path, root: Line, sizing: Offers, edits: Edits) -> list[tuple[Played, Moves]]:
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
            cause = f"{_shown(word)} is not one of the actions: {names}"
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


def _shown(step: str | Action) -> str:
    is_card = isinstance(step, str) and card_count(step) == 1
    return quoted(step) + " (a line has no cards)" * is_card
