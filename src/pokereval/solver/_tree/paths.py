"""Paths through a tree, such as "check, bet 66, call, 5c", and lines, which have no cards."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pokereval._cards.cards import CARDS, JOKER, Card, parse_cards
from pokereval._checks.arguments import short_list, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranking.ranking import Ranking, check_in_deck
from pokereval.games import CALL, Action
from pokereval.solver._tree.building import Moves, Tree
from pokereval.solver._tree.lines import Kind, Line, Point, Turn
from pokereval.solver._tree.sizes import Sizing, read_size

Step = str | Card | Action
Path = Step | Iterable[Step]

_LONGEST_TEXT = 10_000
_SIZE = r"(?:[0-9.]{1,30}(?:\s*[%x]|c)?|pot)(?![^\s,;])"
_STEP = re.compile(rf"all[\s_-]*in|(?:bet|raise)(?:\s+to)?(?:\s*{_SIZE})?|[^\s,;]+")
_SIZED = re.compile(rf"(bet|raise)({_SIZE})")
_OVER = "the betting is over, and nobody has a decision"


class Position(NamedTuple):
    node: int
    dealt: tuple[Card, ...]  # after the spot's own board


class Route(NamedTuple):
    """A node, and how it is reached."""

    steps: tuple[str, ...]
    positions: tuple[Position, ...]  # from the root to the node
    choices: tuple[tuple[Position, int], ...]  # each earlier decision, and its action

    @property
    def end(self) -> Position:
        return self.positions[-1]

    @property
    def text(self) -> str:
        return ", ".join(self.steps)


def follow(path: Path, tree: Tree, board: Sequence[Card], ranking: Ranking) -> Route:
    """The route to any node."""
    here = Position(0, ())
    steps: list[str] = []
    positions, choices = [here], []
    for word in read_steps(path):
        point, first_child = tree.points[here.node], tree.first_child[here.node]
        try:
            if point.turn:
                action = action_number(word, tree, here.node)
                steps.append(point.turn.name(tree.moves[here.node][action]))
                choices.append((here, action))
                here = Position(first_child + action, here.dealt)
            elif point.kind is Kind.DEAL:
                card = _read_card(word, [*board, *here.dealt], ranking, _what_comes(tree, point))
                steps.append(str(card))
                here = Position(first_child, (*here.dealt, card))
            else:
                raise PokerError(_OVER)
        except PokerError as error:
            raise PokerError(f"{_place(steps)}, {error}") from None
        positions.append(here)
    return Route(tuple(steps), tuple(positions), tuple(choices))


def check_is_decision(route: Route, tree: Tree) -> None:
    node = route.end.node
    if tree.points[node].kind is not Kind.DECISION:
        cause = _what_comes(tree, tree.points[node])
        raise PokerError(
            f"{_place(route.steps)}, {cause}{': add it to the path' * (cause != _OVER)}"
        )


def action_number(word: str | Action, tree: Tree, node: int) -> int:
    turn, moves = tree.turn(node), tree.moves[node]
    move = _named(word, turn, moves, tree.sizing)
    if move not in moves and move and move.amount >= turn.all_in:
        move = _named("all-in", turn, moves, tree.sizing)  # chips past that would only go back
    if move not in moves:
        shown = turn.name(word) if isinstance(word, Action) else word
        raise PokerError(
            f"{quoted(shown)} is not one of the actions: {', '.join(tree.actions(node))}"
        )
    return moves.index(move)


def play_line(path: Path, line: Line, sizing: Sizing) -> tuple[Line, Moves, str]:
    """Play on with any legal bets. Returns where that leads, the moves, and their full names."""
    moves: list[Action] = []
    steps: list[str] = []
    for word in read_steps(path):
        while (point := line.point()).kind is Kind.DEAL:
            line = line.after_deal()
        if (turn := point.turn) is None:
            raise PokerError(f"{_place(steps)}, {_OVER}")
        move = _named(word, turn, turn.moves(sizing.amounts(point.street, turn)), sizing)
        legal = line.betting.legal
        if move is None or not (move.amount in legal.raises or move in turn.moves(())):
            choices = str(legal) if turn.call else str(legal).removeprefix("fold").lstrip(", ")
            raise PokerError(
                f"{_place(steps)}, {quoted(word)} is no legal action with its size "
                f"(a line has no cards): the player may {choices.removeprefix('or ')}"
            )
        moves.append(move)
        steps.append(turn.name(move))
        line = line.after(move)
    return line, tuple(moves), ", ".join(steps)


def read_steps(path: Path) -> list[str | Action]:
    if isinstance(path, bytes) or not isinstance(path, Iterable | Card):
        raise wrong_type("a path", 'text such as "check, bet 66", or a list of steps', path)
    items = [path] if isinstance(path, Step) else short_list("a path", path, _LONGEST_TEXT)
    steps: list[str | Action] = []
    for item in items:
        if not isinstance(item, Step):
            raise wrong_type("each step of a path", "text, a games.Action or a Card", item)
        if len(str(item)) + len(steps) > _LONGEST_TEXT:
            raise PokerError(f"a path may have at most {_LONGEST_TEXT:,} characters")
        steps += [item] if isinstance(item, Action) else _STEP.findall(str(item).lower())
    return steps


def _named(word: str | Action, turn: Turn, moves: Moves, sizing: Sizing) -> Action | None:
    """What a step means, which need not be among `moves`. "bet" will do where those have one."""
    if isinstance(word, Action):
        return word
    spelt = re.sub(r"[\s_-]|\bto", "", word.lower())
    if spelt == "allin":
        if turn.call_to >= turn.all_in:
            return CALL
        if moves[-1].amount >= turn.all_in or turn.least is None:
            return moves[-1] if moves[-1].amount else None
        return Action("raise", max(turn.all_in, turn.least))
    if sized := _SIZED.fullmatch(spelt):
        verb, size = sized.groups()
        if turn.least is None or (verb == "raise") != bool(turn.call_to):
            return None
        if size.isdigit():
            return Action("raise", int(size))
        if size[-1] in "0123456789." or (verb, size[-1]) == ("bet", "x"):
            return None
        return Action("raise", sizing.fit(read_size(f"{verb}s", size), turn))
    found = [move for move in moves if turn.name(move).split()[0] == spelt]
    return found[0] if len(found) == 1 else None


def _place(steps: Sequence[str]) -> str:
    return f"after {', '.join(steps)!r}" if steps else "at the root"


def _what_comes(tree: Tree, point: Point) -> str:
    if point.kind is not Kind.DEAL or sum(map(bool, point.stacks)) < 2:
        return _OVER
    return f"the {tree.root.rules.streets[point.street + 1].name} card comes next"


def _read_card(word: str | Action, seen: list[Card], ranking: Ranking, what_comes: str) -> Card:
    try:
        [card] = parse_cards(word if isinstance(word, str) else "")
    except ValueError:
        raise PokerError(f"{what_comes}, and not {quoted(word)}") from None
    check_in_deck([*seen, card], ranking)
    return CARDS[JOKER + 1] if card >= JOKER and JOKER in seen else card
