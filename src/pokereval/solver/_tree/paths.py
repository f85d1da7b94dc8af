"""Paths through a tree, such as "check, bet 66, call, 5c"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pokereval._cards.cards import CARDS, JOKER, Card, format_cards, parse_cards
from pokereval._checks.arguments import short_list, wrong_type
from pokereval._checks.errors import PokerError, counted, quoted
from pokereval._ranking.ranking import Ranking, check_in_deck
from pokereval.games import CALL, Action
from pokereval.solver._tree.building import Moves, Nodes
from pokereval.solver._tree.lines import Kind, Line, Turn
from pokereval.solver._tree.sizes import Offers, read_size

Step = str | Card | Action
Path = Step | Iterable[Step]

_LONGEST_TEXT = 10_000
_SIZE = r"(?:[0-9.]{1,30}(?:\s*(?:[%x]|bb)|c)?|pot|[1-9]?e|a|all[\s_-]*in)(?![^\s,;])"
_STEP = re.compile(rf"all[\s_-]*in|(?:bet|raise)(?:\s+to)?(?:\s*{_SIZE})?|[^\s,;]+")
_SIZED = re.compile(rf"(bet|raise)({_SIZE})")
_SLANG = {"limp": "call", "push": "allin", "shove": "allin", "jam": "allin"}
OVER = "the betting is over, and nobody has a decision"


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


def follow(path: Path, tree: Nodes, board: Sequence[Card], ranking: Ranking) -> Route:
    """The route to any node."""
    here = Position(0, ())
    steps: list[str] = []
    positions, choices = [here], []
    words = iter(read_steps(path))
    for word in words:
        point, first_child = tree.points[here.node], tree.first_child[here.node]
        try:
            if point.turn:
                action = action_number(word, tree, here.node)
                steps.append(point.turn.name(tree.moves[here.node][action]))
                choices.append((here, action))
                here = Position(first_child + action, here.dealt)
            elif point.kind is Kind.DEAL:
                seen = [*board, *here.dealt]
                cards = _read_deal(chain([word], words), seen, ranking, tree, here.node)
                steps.append(format_cards(cards))
                here = Position(first_child, (*here.dealt, *cards))
            else:
                raise PokerError(OVER)
        except PokerError as error:
            raise PokerError(f"{place_after(steps)}, {error}") from None
        positions.append(here)
    return Route(tuple(steps), tuple(positions), tuple(choices))


def check_is_decision(route: Route, tree: Nodes) -> None:
    node = route.end.node
    if tree.points[node].kind is not Kind.DECISION:
        cause = _what_comes(tree, node)
        raise PokerError(
            f"{place_after(route.steps)}, {cause}{': add it to the path' * (cause != OVER)}"
        )


def action_number(word: str | Action, tree: Nodes, node: int) -> int:
    turn, moves = tree.turn(node), tree.moves[node]
    if (move := find_move(word, turn, moves, tree.sizing, tree.root)) is None:
        shown = turn.name(word) if isinstance(word, Action) else word
        raise PokerError(
            f"{quoted(shown)} is not one of the actions: {', '.join(tree.actions(node))}"
        )
    return moves.index(move)


def find_move(
    word: str | Action, turn: Turn, moves: Moves, sizing: Offers, root: Line
) -> Action | None:
    """The one of `moves` that a step means, if any is."""
    move = named_move(word, turn, moves, sizing, root)
    if move not in moves and move and move.amount >= turn.all_in:
        # Chips past that would only go back.
        move = named_move("all-in", turn, moves, sizing, root)
    return move if move in moves else None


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


def named_move(
    word: str | Action, turn: Turn, moves: Moves, sizing: Offers, root: Line
) -> Action | None:
    """What a step means, which need not be among `moves`. "bet" will do where those have one."""
    if isinstance(word, Action):
        return word
    spelt = re.sub(r"[\s_-]|\bto", "", word.lower())
    spelt = _SLANG.get(spelt, spelt)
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
        read = read_size(f"{verb}s", size, 0 if root.street else root.rules.big_blind)
        return Action("raise", read.fit(turn, sizing.all_in_threshold))
    found = [move for move in moves if turn.name(move).split()[0] == spelt]
    return found[0] if len(found) == 1 else None


def place_after(steps: Sequence[str]) -> str:
    return f"after {', '.join(steps)!r}" if steps else "at the root"


def has_decisions(tree: Nodes, node: int) -> bool:
    """Whether this is a decision, or one follows its deals."""
    while tree.points[node].kind is Kind.DEAL:
        node = tree.first_child[node]
    return tree.points[node].turn is not None


def _what_comes(tree: Nodes, node: int) -> str:
    if not has_decisions(tree, node):
        return OVER
    street = tree.root.rules.streets[tree.points[node].street + 1]
    return f"the {street.name}{' card' * (street.board == 1)} comes next"


def _read_deal(
    words: Iterator[str | Action], seen: list[Card], ranking: Ranking, tree: Nodes, node: int
) -> list[Card]:
    """A flop takes up to three words."""
    street, cards = tree.root.rules.streets[tree.points[node].street + 1], list[Card]()
    for word in words:
        try:
            cards += parse_cards(word if isinstance(word, str) else "an action")
        except ValueError:
            if cards:
                break
            raise PokerError(f"{_what_comes(tree, node)}, and not {quoted(word)}") from None
        if len(cards) >= street.board:
            break
    if len(cards) != street.board:
        has = counted(street.board, "card")
        raise PokerError(f"the {street.name} has {has}, and not {quoted(format_cards(cards))}")
    check_in_deck([*seen, *cards], ranking)
    return [CARDS[JOKER + 1] if card >= JOKER and JOKER in seen else card for card in cards]
