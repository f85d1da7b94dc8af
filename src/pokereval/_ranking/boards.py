"""What `board=` means to a batch: one board for all of its hands, or a board for each."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import chain, islice
from typing import Any

import numpy as np

from pokereval._cards.cards import Card, parse_cards
from pokereval._cards.matrices import each_row, read_row
from pokereval._checks.arguments import wrong_type
from pokereval._checks.arrays import is_array, plain_array
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking, check_in_deck
from pokereval._ranking.selection import MOST_IN_TABLES, MOST_TO_CHOOSE_FROM

# The most items that parse_cards takes.
MOST_ITEMS = 1000

# No board is spelled in more items than this, empty texts aside.
_MOST_PARTS = 16


def split_board(board: Any) -> tuple[list[Card], Iterable[Any] | None]:
    """The cards that all hands share and None, or else no cards and what may be a row for each."""
    if isinstance(board, tuple) and not board:
        return [], None
    if is_array(board):
        board = plain_array("board", board)
        if board.ndim > 1:
            return [], board
        if not board.ndim:
            raise wrong_type("board", "cards, or a row of them for each hand", board)
    if isinstance(board, str | bytes | Mapping) or not isinstance(board, Iterable):
        return parse_cards(board), None
    rest = each_row(board)
    items = list(as_they_come(islice(rest, MOST_ITEMS + 1)))
    parts = islice((item for item in items if not isinstance(item, str) or item), _MOST_PARTS)
    if not items or any(map(_is_less_than_a_street, parts)):
        return read_row(items), None
    return [], board if isinstance(board, Sized) else chain(items, as_they_come(rest))


def as_they_come(rows: Iterable[Any]) -> Iterator[Any]:
    """Rows that are safe to keep, since a generator may yield one list again and again."""
    return (row.copy() if isinstance(row, list | np.ndarray) else row for row in rows)


def as_one_board(texts: Any, hands: Any, ranking: Ranking, use: int | None) -> list[Card] | None:
    """The board that a few texts, such as ["2c 7d 9h"], spell together, if all hands can take it.

    Without `use`, that is up to seven cards in all: two flops are a board for each of two hands.
    """
    if len(texts) > MOST_ITEMS or not all(isinstance(text, str) for text in texts):
        return None
    if sum(map(bool, texts)) > _MOST_PARTS:
        return None
    try:
        board = parse_cards(texts)
        check_in_deck(board, ranking)
    except PokerError:
        return None
    is_ambiguous = len(texts) == len(hands) > 1 and bool(board)
    if len(texts) > 1 and len(board) > MOST_TO_CHOOSE_FROM:
        return None
    if is_ambiguous and not all(_can_take(hand, board, ranking, use) for hand in hands):
        return None
    if is_ambiguous:
        warnings.warn(
            f"board={list(map(str, texts))} is read as one board that all hands share: "
            "for a board each, put each text in a list of its own",
            stacklevel=4,
        )
    return board


def _can_take(hand: Any, board: list[Card], ranking: Ranking, use: int | None) -> bool:
    try:
        cards = parse_cards(hand) + board
        check_in_deck(cards, ranking)
    except (PokerError, TypeError):
        return False
    return use is not None or len(cards) <= MOST_IN_TABLES


def _is_less_than_a_street(item: Any) -> bool:
    """Whether this is one card or two, and so only part of a board."""
    if not isinstance(item, str):
        return hasattr(item, "__index__") and not np.ndim(item)
    try:
        return len(parse_cards(item)) in (1, 2)
    except PokerError:
        return False
