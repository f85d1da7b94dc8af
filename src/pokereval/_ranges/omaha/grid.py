"""Omaha hands as a grid of bits, so that ranks and suits can be matched apart, and their order.

Sort a hand's cards. Their ranks choose its row, and their suits its column. The 20 million hands of
six cards then take 18,564 rows of 4,096 bits. In a hand, the suits of equal ranks rise.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.intp]  # numbers of rows, rising
Bits: TypeAlias = NDArray[np.uint64]  # [rows, columns / 64]
Masks: TypeAlias = NDArray[np.uint64]  # a bit for each card of a hand

CARD_MASKS = np.uint64(1) << np.arange(52, dtype=np.uint64)

_ROWS_AT_ONCE = 2048


ORDERED_CARDS = 4
EQUITY_SCALE = 65_535
EQUITIES_FILE = "equities.npy"


@cache
def row_ranks(cards: int) -> NDArray[np.int8]:
    """[cards, rows]"""
    return np.array(list(combinations_with_replacement(range(13), cards)), np.int8).T.copy()


@cache
def column_suits(cards: int) -> NDArray[np.int8]:
    """[cards, columns]"""
    return np.indices((4,) * cards, np.int8).reshape(cards, -1)


def all_rows(cards: int) -> Rows:
    return np.arange(row_ranks(cards).shape[1])


def in_blocks(rows: Rows) -> Iterator[Rows]:
    """A few rows at a time, which bounds the memory in use."""
    return (rows[first : first + _ROWS_AT_ONCE] for first in range(0, len(rows), _ROWS_AT_ONCE))


def no_bits(cards: int, rows: int) -> Bits:
    return np.zeros((rows, 4**cards // 64), np.uint64)


def pack(cells: NDArray[np.bool_]) -> Bits:
    return np.ascontiguousarray(np.packbits(cells, axis=-1)).view(np.uint64)


def unpack(bits: Bits) -> NDArray[np.bool_]:
    return np.unpackbits(bits.view(np.uint8), axis=-1).view(np.bool_)


def real_hands(cards: int, rows: Rows) -> Bits:
    """The cells of these rows that are hands."""
    ties = np.diff(row_ranks(cards)[:, rows], axis=0) == 0
    bits: Bits = _hands_by_ties(cards).take(np.packbits(ties, axis=0, bitorder="little")[0], axis=0)
    return bits


@cache
def _hands_by_ties(cards: int) -> Bits:
    """Bit i of the index says that cards i and i + 1 have one rank."""
    not_rising = np.diff(column_suits(cards), axis=0) <= 0
    faults = np.packbits(not_rising, axis=0, bitorder="little")
    return pack(np.arange(1 << (cards - 1))[:, None] & faults == 0)


def cells_of(masks: Masks, cards: int) -> tuple[Rows, NDArray[np.intp]]:
    """The row and the column of each hand."""
    held = cards_of(masks, cards).T
    ranks = np.ravel_multi_index(tuple(held >> 2), (13,) * cards)
    columns = np.ravel_multi_index(tuple(held & 3), (4,) * cards)
    return np.searchsorted(_row_numbers(cards), ranks), np.asarray(columns)


@cache
def _row_numbers(cards: int) -> NDArray[np.intp]:
    """The ranks of each row, as a number in base 13."""
    return np.asarray(np.ravel_multi_index(tuple(row_ranks(cards)), (13,) * cards))


def cards_of(masks: Masks, cards: int) -> NDArray[np.uint8]:
    """[hands, cards], with the lowest card first."""
    held = np.empty((len(masks), cards), np.uint8)
    for place in range(cards):
        rest = masks & (masks - np.uint64(1))
        held[:, place] = np.frexp(masks ^ rest)[1] - 1
        masks = rest
    return held


def masks_in(bits: Bits, cards: int, rows: Rows) -> Masks:
    return _sums(np.tile(CARD_MASKS, (cards, 1)), bits, rows)


def colex_indices_in(bits: Bits, cards: int, rows: Rows) -> NDArray[np.int32]:
    values = [[comb(card, place + 1) for card in range(52)] for place in range(cards)]
    return _sums(np.array(values, np.int32), bits, rows)


def _sums(values: NDArray[Any], bits: Bits, rows: Rows) -> NDArray[Any]:
    """For each hand that is set, the sum of `values[place, card]` over its sorted cards."""
    used = bits.any(axis=1)
    if not used.any():
        return np.empty(0, values.dtype)
    ranks = row_ranks(len(values))[:, rows[used]]
    sums = np.zeros((ranks.shape[1], 1), values.dtype)
    for of_place, rank in zip(values[::-1], ranks[::-1], strict=True):
        by_suit = of_place.reshape(13, 4)[rank]
        sums = (by_suit[:, :, None] + sums[:, None, :]).reshape(len(rank), -1)
    return sums[unpack(bits[used])]


@cache
def starting_hands() -> tuple[Masks, NDArray[np.intp]]:
    """One hand of each of the 16,432 kinds that differ by more than the names of their suits.

    Also the kind of every hand, in the order of the
    """
    rows = all_rows(ORDERED_CARDS)
    masks = masks_in(real_hands(ORDERED_CARDS, rows), ORDERED_CARDS, rows)
    clubs = CARD_MASKS[::4].sum()
    shifts = np.arange(4, dtype=np.uint64)
    suits = np.sort(masks[:, None] >> shifts & clubs)
    return np.unique((suits << shifts).sum(axis=1), return_inverse=True)


def stored_equities(hi_lo: bool) -> NDArray[np.float64]:
    """Of each starting hand against a random hand. tools/omaha_equities.py samples them."""
    with files(__package__).joinpath(EQUITIES_FILE).open("rb") as file:
        scaled: NDArray[np.uint16] = np.load(file)[int(hi_lo)]
    return scaled / EQUITY_SCALE


@cache
def percentiles(hi_lo: bool) -> NDArray[np.float64]:
    """For each cell of the grid, the percentage of hands above the middle of its starting hand."""
    _, kinds = starting_hands()
    best_first = np.argsort(-stored_equities(hi_lo), kind="stable")
    sizes = np.bincount(kinds)[best_first]
    middles = np.empty(len(sizes))
    middles[best_first] = 100 * (sizes.cumsum() - sizes / 2) / len(kinds)
    is_hand = unpack(real_hands(ORDERED_CARDS, all_rows(ORDERED_CARDS)))
    cells = np.full(is_hand.shape, np.inf)
    cells[is_hand] = middles[kinds]
    return cells
