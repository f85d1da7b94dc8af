"""Paths through a tree, such as "check, bet 66, call, 5c"."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pokereval._cards.cards import CARDS, JOKER, Card, parse_cards
from pokereval._checks.arguments import short_list, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranking.ranking import Ranking, check_in_deck
from pokereval.solver._tree.building import Kind, Tree
from pokereval.solver._tree.sizes import STREETS

Path = str | Iterable[str | Card]

_LONGEST_TEXT = 10_000
_STEP = re.compile(r"all[\s_-]*in|(?:bet|raise)(?:\s+to)?(?:\s*[0-9.]+[%x]?(?![^\s,;]))?|[^\s,;]+")


class Position(NamedTuple):
    node: int
    dealt: tuple[Card, ...]  # after the spot's own board


class Route(NamedTuple):
    """A decision, and how it is reached."""

    text: str
    end: Position
    choices: tuple[tuple[Position, int], ...]  # each earlier decision, and its action


def follow(path: Path, tree: Tree, board: Sequence[Card], ranking: Ranking) -> Route:
    here = Position(0, ())
    steps: list[str] = []
    choices = []
    for word in _words(path):
        try:
            _check_goes_on(tree, here.node)
            if tree.points[here.node].kind is Kind.DEAL:
                card = _read_card(word, [*board, *here.dealt], ranking, tree, here.node)
                steps.append(str(card))
                here = Position(tree.first_child[here.node], (*here.dealt, card))
            else:
                action = action_number(word, tree, here.node)
                steps.append(tree.actions[here.node][action])
                choices.append((here, action))
                here = here._replace(node=tree.first_child[here.node] + action)
        except PokerError as error:
            raise PokerError(f"{_place(steps)}, {error}") from None
    try:
        _check_goes_on(tree, here.node)
        if tree.points[here.node].kind is Kind.DEAL:
            raise PokerError(f"{_next_card(tree, here.node)}: add it to the path")
    except PokerError as error:
        raise PokerError(f"{_place(steps)}, {error}") from None
    return Route(", ".join(steps), here, tuple(choices))


def action_number(word: str, tree: Tree, node: int) -> int:
    """An action may be "all-in", or just "bet" or "raise" where there is one size."""
    names = tree.actions[node]
    spelt = re.sub(r"[\s_-]|\bto\b", "", word.lower())
    found = [i for i, name in enumerate(names) if spelt in (name.replace(" ", ""), name.split()[0])]
    if spelt == "allin":
        last = tree.points[tree.first_child[node] + len(names) - 1]
        is_all_in = last.before + max(last.bets) == tree.betting.stack
        found = [len(names) - 1] if is_all_in else []
    if len(found) != 1:
        raise PokerError(f"{quoted(word)} is not one of the actions: {', '.join(names)}")
    return found[0]


def _words(path: Path) -> list[str]:
    if isinstance(path, bytes) or not isinstance(path, Iterable):
        raise wrong_type("a path", 'text such as "check, bet 66", or a list of steps', path)
    items = [path] if isinstance(path, str) else short_list("a path", path, _LONGEST_TEXT)
    for item in items:
        if not isinstance(item, str | Card):
            raise wrong_type("each step of a path", "text or a Card", item)
    text = ",".join(map(str, items))
    if len(text) > _LONGEST_TEXT:
        raise PokerError(f"a path may have at most {_LONGEST_TEXT:,} characters")
    return _STEP.findall(text.lower())


def _place(steps: list[str]) -> str:
    return f"after {', '.join(steps)!r}" if steps else "at the root"


def _check_goes_on(tree: Tree, node: int) -> None:
    point = tree.points[node]
    if point.kind > Kind.DEAL or point.before == tree.betting.stack:
        raise PokerError("the betting is over, and nobody has a decision")


def _next_card(tree: Tree, node: int) -> str:
    return f"the {STREETS[tree.points[node].street + 1]} card comes next"


def _read_card(word: str, seen: list[Card], ranking: Ranking, tree: Tree, node: int) -> Card:
    try:
        [card] = parse_cards(word)
    except ValueError:
        raise PokerError(f"{_next_card(tree, node)}, and not {quoted(word)}") from None
    check_in_deck([*seen, card], ranking)
    return CARDS[JOKER + 1] if card >= JOKER and JOKER in seen else card
