"""Checks for what users pass to a batch. Each returns arrays that the engine can trust."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import CARDS, NO_CARD
from pokereval._cards.matrices import card_rows, read_places
from pokereval._checks.arguments import short_list, whole_number
from pokereval._checks.arrays import integer_array, plain_array
from pokereval._checks.errors import PokerError
from pokereval.games._batch.betting import MOST_SEATS, Ints
from pokereval.games._batch.dealing import CardRows
from pokereval.games._rules.actions import Action
from pokereval.games._rules.rules import BaseRules, forced_bets_of

# Every pot and raise is then exact in a float64 too.
MOST_CHIPS = 10**14
MOST_TABLES = 2**24


def check_game(rules: BaseRules, seats: int) -> None:
    if rules.draws or rules.is_stud or rules.streets[-1].shared_if_short:
        family = "draw" if rules.draws else "stud"
        raise PokerError(
            f"deal_many plays board games, and {rules.name} is a {family} game: use deal"
        )
    if rules.wilds or rules.discards:
        what = "wilds that change" if rules.wilds else "discards"
        raise PokerError(f"deal_many cannot play {rules.name}, which has {what}: use deal")
    if rules.runs > 1:
        raise PokerError(f"deal_many deals one board, and cannot play runs={rules.runs}: use deal")
    if not 2 <= seats <= MOST_SEATS:
        raise PokerError(f"deal_many seats 2 to {MOST_SEATS} players, not {seats}")
    forced = forced_bets_of(rules, seats)
    antes, bets = (ante for _, ante in forced.antes), (street.bet for street in rules.streets)
    if (largest := max(forced.price, forced.dead_money, *antes, *bets)) > MOST_CHIPS:
        raise PokerError(f"deal_many takes stakes of at most {MOST_CHIPS:,}, not {largest:,}")


def read_shape(stacks: Any) -> tuple[int, int]:
    """How many tables and seats these stacks are for."""
    shape = _whole_numbers("stacks", stacks).shape
    if len(shape) != 2:
        raise PokerError(f"stacks must have the shape [tables, seats], not {list(shape)}")
    return whole_number("the number of tables", shape[0], 0, MOST_TABLES), shape[1]


def read_stacks(stacks: Any, tables: Ints, seats: int) -> Ints:
    """[seats, tables], from a row for each table, one row for all, or one number."""
    array, shape = _whole_numbers("stacks", stacks), (len(tables), seats)
    if array.shape == (0,) and not len(tables):
        array = array.reshape(shape)
    if array.shape not in (shape, (seats,), ()):
        raise PokerError(
            f"stacks must be one number or have the shape {[seats]} or {list(shape)}, "
            f"not {list(array.shape)}"
        )
    by_seat = np.empty(shape[::-1], np.int64)
    if by_seat.size and not 1 <= array.min() <= array.max() <= MOST_CHIPS:
        rows = np.broadcast_to(array, shape)
        row, seat = np.argwhere((rows < 1) | (rows > MOST_CHIPS))[0]
        name = f"table {tables[row]}: the stack of seat {seat}"
        whole_number(name, rows[row, seat], 1, MOST_CHIPS)
    by_seat.T[...] = array
    return by_seat


def read_actions(actions: Any, tables: int) -> tuple[NDArray[Any], Ints]:
    """The actions as given, and as int64. One that does not fit stays out of every legal range."""
    if isinstance(actions, list | tuple) and Action in (type(actions), *map(type, actions[:1])):
        raise TypeError("actions must be numbers, not Actions: -1 folds, 0 calls, and more raises")
    array = _whole_numbers("actions", actions)
    if array.shape != (tables,):
        raise PokerError(f"actions must have the shape [{tables}], not {list(array.shape)}")
    if np.can_cast(array.dtype, np.int64):
        return array, array.astype(np.int64)
    return array, array.astype(object).clip(-MOST_CHIPS, MOST_CHIPS + 1).astype(np.int64)


def read_tables(tables: Any, count: int) -> Ints:
    """Distinct indices, from those or from a mask."""
    array = plain_array("tables", tables)
    if array.dtype == bool:
        if array.shape != (count,):
            raise PokerError(f"a mask of tables needs the shape [{count}], not {list(array.shape)}")
        return array.nonzero()[0]
    array = np.atleast_1d(_whole_numbers("tables", tables))
    if array.ndim != 1:
        raise PokerError(f"tables must be a flat list of indices, not {list(array.shape)}")
    if len(array):
        for extreme in (array.min(), array.max()):
            whole_number("a table", extreme, 0, count - 1)
    indices = array.astype(np.int64)
    if not (indices[1:] > indices[:-1]).all() and (times := np.bincount(indices)).max() > 1:
        raise PokerError(f"table {times.argmax()} is listed more than once")
    return indices


def read_cards(
    rules: BaseRules, tables: Ints, seats: int, hands: Any, boards: Any
) -> CardRows | None:
    """The cards given for each table, each seat's and then the board's, padded with NO_CARD."""
    if hands is None and boards is None:
        return None
    count, hole = len(tables), rules.hole_cards
    held = np.empty((count, seats, 0), np.uint8) if hands is None else _read_hands(hands, seats)
    if held.ndim != 3 or held.shape[:2] != (count, seats) or held.shape[2] > hole:
        raise PokerError(
            f"hands must have the shape {[count, seats, hole]}, not {list(held.shape)}"
        )
    shared = np.empty((count, 0), np.uint8)
    if boards is not None:
        shared = card_rows("boards", boards, reader=_cards_or_none)
    if len(shared) != count or shared.shape[1] > rules.board_cards:
        raise PokerError(
            f"boards must have the shape {[count, rules.board_cards]}, not {list(shared.shape)}"
        )
    parts = [
        _padded("hands", held, hole, tables).reshape(count, seats * hole),
        _padded("boards", shared, rules.board_cards, tables),
    ]
    return np.concatenate(parts, axis=1)


def _read_hands(hands: Any, seats: int) -> NDArray[Any]:
    if hasattr(hands, "__array__") and plain_array("hands", hands).dtype.kind not in "OUT":
        return integer_array("hands", hands)
    listed = []
    for row, given in enumerate(short_list("hands", hands, MOST_TABLES)):
        by_seat = [None] * seats if given is None else short_list(f"hands[{row}]", given, 1000)
        if len(by_seat) != seats:
            raise PokerError(f"hands[{row}] has {len(by_seat)} entries for {seats} seats")
        for seat, cards in enumerate(by_seat):
            try:
                listed.append(bytes(_cards_or_none(cards)))
            except (PokerError, TypeError) as error:
                raise type(error)(f"hands[{row}][{seat}]: {error}") from None
    rows = card_rows("hands", listed, reader=bytes)
    return rows.reshape(len(listed) // seats, seats, rows.shape[1])


def _cards_or_none(cards: Iterable[Any] | None) -> list[int]:
    return [] if cards is None else list(read_places(cards))


def _padded(name: str, cards: NDArray[Any], width: int, tables: Ints) -> CardRows:
    wrong = np.argwhere((cards < 0) | ((cards >= len(CARDS)) & (cards != NO_CARD)))
    if len(wrong):
        raise PokerError(
            f"table {tables[wrong[0, 0]]}: {cards[tuple(wrong[0])]} in {name} is not a card, "
            f"nor NO_CARD ({NO_CARD})"
        )
    padded = np.full((*cards.shape[:-1], width), NO_CARD, np.uint8)
    padded[..., : cards.shape[-1]] = cards
    return padded


def _whole_numbers(name: str, values: Any) -> NDArray[Any]:
    """An integer array, or one of Python's ints where they are too large for that."""
    array = plain_array(name, values)
    if array.dtype.kind in "fO" and not isinstance(values, np.ndarray):
        exact = np.array(values, object)
        if all(type(each) is int for each in exact.flat):
            return exact
    return integer_array(name, array)
