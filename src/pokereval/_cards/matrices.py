"""Rows of cards, as users hold them: arrays, data frames, tensors, or lists of hands."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Sized
from itertools import chain, groupby, islice, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import NO_CARD, Card, card_count, parse_cards
from pokereval._checks.arguments import short_list, wrong_type
from pokereval._checks.arrays import integer_array, is_array, plain_array
from pokereval._checks.errors import PokerError, counted

MOST_FROM_ITERATOR = 10_000_000  # rows, since an iterator may be endless
LONGEST_ROW = 1000

_ROWS_AT_ONCE = 256

RowReader = Callable[[Any], Sequence[int]]


def read_places(row: Any) -> Sequence[int]:
    """The cards of one row, with each NO_CARD left in its place as in an array."""
    if isinstance(row, str | Mapping) or not isinstance(row, Iterable):
        return parse_cards(row)
    places: list[int] = []
    for is_padding, run in groupby(items_of_row(row), _is_no_card):
        items = list(run)
        places += [NO_CARD] * len(items) if is_padding else parse_cards(items)
    return places


def card_rows(
    name: str, rows: Any, width_if_empty: int = 0, reader: RowReader = read_places
) -> NDArray[Any]:
    """An integer array [N, k], without a copy if it is one. Short rows of a list are padded."""
    if isinstance(rows, str | bytes | Mapping) or not (
        isinstance(rows, Iterable) or is_array(rows)
    ):
        raise wrong_type(name, "an array or a list of rows", rows)
    if is_array(rows):
        rows = plain_array(name, rows)
    if isinstance(rows, np.ndarray) and (rows.dtype.kind not in "OUT" or not rows.ndim):
        array = integer_array(name, rows)
    elif isinstance(rows, Collection):
        array = _padded(name, rows, reader)
    else:
        array = _padded(name, islice(rows, MOST_FROM_ITERATOR + 1), reader)
        if len(array) > MOST_FROM_ITERATOR:
            raise PokerError(
                f"an iterator of {name} may have at most {MOST_FROM_ITERATOR:,} rows: "
                "for more, give an array or a list"
            )
    if array.shape in ((0,), (0, 0)):
        return np.empty((0, width_if_empty), np.uint8)
    if array.ndim != 2:
        raise PokerError(f"{name} must have the shape [rows, cards], not {list(array.shape)}")
    if array.dtype == np.int8 and array.size and array.min() < 0:
        # The core reads bytes, and would take -1 for NO_CARD.
        return array.astype(np.int16)
    return array


def rows_for_each(
    name: str, rows: Any, count: int, reader: RowReader = read_places
) -> NDArray[Any]:
    """`count` rows, from as many or from one set of cards that they all share."""
    is_counted = isinstance(rows, Sized) and not is_array(rows)
    rows = as_list_or_array(name, rows, len(rows) if is_counted else max(count, LONGEST_ROW))
    if is_one_row(rows):
        shared = np.array(reader(rows), np.uint8)
        return np.broadcast_to(shared, (count, len(shared)))
    array = card_rows(name, rows, reader=reader)
    if len(array) != count:
        raise rows_differ(name, len(array), f"{count:,}")
    return array


def with_stand_ins(
    hands: NDArray[Any], boards: NDArray[Any], deck: Callable[[], Iterable[int]]
) -> tuple[NDArray[Any], NDArray[np.bool_] | slice]:
    """The hands, and which of them are blocked: none, unless they are all the combos on one board.

    Then a live combo stands in for each that the board or the deck rules out, so that results
    keep the order of `COMBOS`. In any other array such a row is a mistake, and is refused.
    """
    if hands.shape != (1326, 2) or (boards.size and boards.strides[0]):
        return hands, slice(0)
    live = Counter(deck()) - Counter(boards[0].tolist())
    blocked = np.asarray(~np.isin(hands, list(live)).all(axis=1))
    if blocked.all() or not np.array_equal(hands.T, np.triu_indices(52, 1)):
        return hands, slice(0)
    return np.where(blocked[:, None], hands[blocked.argmin()], hands), blocked


def as_list_or_array(name: str, rows: Any, most: int) -> Any:
    """Takes up to `most` items from any other iterable, which may be endless. Text stays text."""
    if is_array(rows):
        return plain_array(name, rows)
    if isinstance(rows, Iterable) and not isinstance(rows, str | bytes | Mapping | list):
        listed = short_list(name, as_they_come(rows), most)
        # A set of cards is one row, but a set of rows would meet the hands in any order.
        if isinstance(rows, set | frozenset) and not is_one_row(listed):
            raise wrong_type(name, "a list, in order", rows)
        return listed
    return rows


def rows_differ(name: str, rows: int, hands: str) -> PokerError:
    return PokerError(
        f"{name} has {counted(rows, 'row')}, and hands has {hands}: give a row for each hand, or "
        "cards that all share as one text"
    )


def cards_of_row(rows: NDArray[Any], row: int) -> list[Card]:
    return read_row(rows[row])


def each_row(rows: Iterable[Any]) -> Iterator[Any]:
    """The rows, with those of an array as plain lists and texts, which the core reads quickly."""
    if not isinstance(rows, np.ndarray):
        return iter(rows)
    firsts = range(0, len(rows), _ROWS_AT_ONCE)
    return chain.from_iterable(rows[first : first + _ROWS_AT_ONCE].tolist() for first in firsts)


def as_they_come(rows: Iterable[Any]) -> Iterator[Any]:
    """Rows that are safe to keep, since a generator may yield one list again and again."""
    if isinstance(rows, Sized):
        return iter(rows)
    return (row.copy() if isinstance(row, list | np.ndarray) else row for row in rows)


def is_one_row(rows: Any) -> bool:
    """Whether this is text, or a flat list of single cards. No row of a board has just one."""
    if isinstance(rows, str | bytes):
        return True
    is_flat = isinstance(rows, list) or (isinstance(rows, np.ndarray) and rows.ndim == 1)
    return is_flat and all(map(is_one_card, rows))


def is_one_card(item: Any) -> bool:
    if isinstance(item, str):
        return card_count(item) == 1
    return isinstance(item, int) or (hasattr(item, "__index__") and not np.ndim(item))


def read_row(row: Any) -> list[Card]:
    """The cards of one row, without its padding."""
    return parse_cards([place for place in read_places(row) if place != NO_CARD])


def items_of_row(row: Iterable[Any]) -> list[Any]:
    return short_list("cards", iter(row), LONGEST_ROW)


def _is_no_card(item: Any) -> bool:
    return isinstance(item, int | np.integer) and item == NO_CARD


def _padded(name: str, rows: Iterable[Any], reader: RowReader) -> NDArray[np.uint8]:
    def read(number: int, row: Any) -> Sequence[int]:
        try:
            return reader(row)
        except (PokerError, TypeError) as error:
            raise type(error)(f"row {number} of {name}: {error}") from None

    if reader is read_places:
        return _core.pad_rows(each_row(rows), read)
    return _core.pad_rows(starmap(read, enumerate(rows)), lambda _, places: places)
