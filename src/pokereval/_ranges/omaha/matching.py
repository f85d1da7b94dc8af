"""Finds the hands that a term names, on some rows of the grid.

For one way to seat a pattern's places on a hand's sorted cards, the ranks fit in some rows and the
suits in some columns. So a pattern is a union of rectangles, and no hand is tried by itself.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations, permutations, product
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import RANKS, SUITS
from pokereval._ranges.omaha import grid
from pokereval._ranges.omaha.grid import percentiles
from pokereval._ranges.omaha.terms import (
    ANY,
    Both,
    Choice,
    Either,
    Hands,
    Pattern,
    Percentage,
    Place,
    Span,
    Term,
)

_KINDS_AT_ONCE = 32
_CELLS: WeakKeyDictionary[Hands, tuple[grid.Rows, NDArray[np.intp]]] = WeakKeyDictionary()


def blocks_of(term: Term, cards: int) -> Iterator[tuple[grid.Bits, grid.Rows]]:
    """All of a term's hands, a few rows at a time."""
    for rows in grid.in_blocks(grid.all_rows(cards)):
        yield _matches(term, cards, rows) & grid.real_hands(cards, rows), rows


def holds(term: Term, cards: int, masks: grid.Masks) -> NDArray[np.bool_]:
    """Whether the term has each of these hands. Only their rows are worked out."""
    hand_rows, columns = grid.cells_of(masks, cards)
    found = np.zeros(len(masks), np.bool_)
    for rows in grid.in_blocks(np.unique(hand_rows)):
        here = (hand_rows >= rows[0]) & (hand_rows <= rows[-1])
        cells = grid.unpack(_matches(term, cards, rows))
        found[here] = cells[np.searchsorted(rows, hand_rows[here]), columns[here]]
    return found


def _matches(term: Term, cards: int, rows: grid.Rows) -> grid.Bits:
    """Cells that are no hands may be set too."""
    bits = grid.no_bits(cards, len(rows))
    match term:
        case Pattern():
            for ranks, suits in _demands(term):
                _add_rectangles(bits, ranks, suits, cards, rows)
        case Percentage(start, end, hi_lo):
            places = percentiles(hi_lo)[rows]
            bits = grid.pack((places >= start) & (places < end))
        case Hands():
            bits = _listed_bits(term, cards, rows)
        case Either(terms):
            for each in terms:
                bits |= _matches(each, cards, rows)
        case Both(terms, without):
            bits = ~bits
            for each, wanted in [(t, True) for t in terms] + [(t, False) for t in without]:
                if not (left := bits.any(axis=1)).any():
                    break
                found = _matches(each, cards, rows[left])
                bits[left] &= found if wanted else ~found
    return bits


def _listed_bits(hands: Hands, cards: int, rows: grid.Rows) -> grid.Bits:
    if hands not in _CELLS:
        _CELLS[hands] = grid.cells_of(hands.masks, cards)
    hand_rows, columns = _CELLS[hands]
    here = np.isin(hand_rows, rows)
    cells = np.zeros((len(rows), 4**cards), np.bool_)
    cells[np.searchsorted(rows, hand_rows[here]), columns[here]] = True
    return grid.pack(cells)


@dataclass
class _Demand:
    """What a pattern asks of the ranks of its places, or of their suits."""

    values: str
    allowed: list[str] = field(default_factory=list)  # for each place
    gaps: list[tuple[int, int, int]] = field(default_factory=list)  # the second less the first
    variables: dict[str, int] = field(default_factory=dict)  # the first place of each

    def add(self, symbol: str, written: set[str]) -> None:
        """Add a place, given the real values that variables avoid."""
        if symbol == ANY or symbol in self.values:
            self.allowed.append(self.values if symbol == ANY else symbol)
            return
        place = len(self.allowed)
        self.allowed.append("".join(value for value in self.values if value not in written))
        if (first := self.variables.setdefault(symbol, place)) != place:
            self.gaps.append((first, place, 0))

    def __hash__(self) -> int:
        return hash((*self.allowed, *self.gaps))

    def each_place(self, held: NDArray[np.int8]) -> list[NDArray[np.bool_]]:
        """For each place, which of the values held it allows."""
        return [np.array([v in some for v in self.values]).take(held) for some in self.allowed]

    def met(self, held: NDArray[np.int8], seatings: NDArray[np.intp]) -> NDArray[np.bool_]:
        """[seatings, hands], from values [cards, hands] and the card that each place sits on."""
        met = np.ones((len(seatings), held.shape[1]), np.bool_)
        for allows, seats in zip(self.each_place(held), seatings.T, strict=True):
            if not allows.all():
                met &= allows[seats]
        if self.gaps or len(self.variables) > 1:
            seated = held[seatings.T]
            for first, second, gap in self.gaps:
                met &= seated[second] - seated[first] == gap
            for first, second in combinations(self.variables.values(), 2):
                met &= seated[first] != seated[second]
        return met


def _demands(pattern: Pattern) -> Iterator[tuple[_Demand, _Demand]]:
    """Of ranks and of suits. A list such as [2s,Jc] ties the two, so it is split into cases."""
    places = [part for part in pattern.parts if isinstance(part, Place) and part != (ANY, ANY)]
    spans = [part for part in pattern.parts if isinstance(part, Span)]
    choices = [part.suits_by_ranks().items() for part in pattern.parts if isinstance(part, Choice)]
    written_ranks = {place.rank for place in places}
    written_suits = {place.suit for place in places + [p for span in spans for p in span.lowest]}
    for chosen in product(*choices):
        ranks, suits = _Demand(RANKS), _Demand(SUITS)
        for place in places:
            ranks.add(place.rank, written_ranks)
            suits.add(place.suit, written_suits)
        for span in spans:
            _add_span(ranks, span)
            for place in span.lowest:
                suits.add(place.suit, written_suits)
        ranks.allowed += [some for some, _ in chosen]
        suits.allowed += [some for _, some in chosen]
        yield ranks, suits


def _add_span(ranks: _Demand, span: Span) -> None:
    leader = None  # the first place that moves, and its lowest rank
    for place, moves in zip(span.lowest, span.moving, strict=True):
        lowest = RANKS.index(place.rank)
        if moves and leader:
            ranks.gaps.append((leader[0], len(ranks.allowed), lowest - leader[1]))
        elif moves:
            leader = len(ranks.allowed), lowest
        ranks.allowed.append(RANKS[lowest : lowest + span.steps * moves + 1])


@cache
def _seatings(cards: int, places: int) -> NDArray[np.intp]:
    return np.array(list(permutations(range(cards), places)), np.intp)


@lru_cache(maxsize=64)
def _columns_by_seating(suits: _Demand, cards: int) -> grid.Bits:
    """These are the same for every block of rows, and many patterns share them."""
    return grid.pack(suits.met(grid.column_suits(cards), _seatings(cards, len(suits.allowed))))


def _add_rectangles(
    bits: grid.Bits, ranks: _Demand, suits: _Demand, cards: int, rows: grid.Rows
) -> None:
    held = grid.row_ranks(cards)[:, rows]
    # Most rows lack some rank that the pattern needs, and are not worth seating.
    possible = np.ones(len(rows), np.bool_)
    for allows in ranks.each_place(held):
        possible &= allows.any(axis=0)
    seatings = _seatings(cards, len(ranks.allowed))
    in_rows = ranks.met(held.compress(possible, axis=1), seatings)
    if not (useful := in_rows.any(axis=1)).any():
        return
    in_rows = in_rows[useful]
    in_columns = _columns_by_seating(suits, cards)[useful]

    # Rows that fit the same seatings get the same columns, and there are few kinds of them.
    keys = np.ascontiguousarray(np.packbits(in_rows, axis=0).T)
    _, examples, kinds = np.unique(
        keys.view(f"S{keys.shape[1]}").ravel(), return_index=True, return_inverse=True
    )
    by_kind = grid.no_bits(cards, len(examples))
    for first in range(0, len(examples), _KINDS_AT_ONCE):
        some = slice(first, first + _KINDS_AT_ONCE)
        kind, seating = in_rows[:, examples[some]].T.nonzero()
        fitted, starts = np.unique(kind, return_index=True)
        by_kind[some][fitted] = np.bitwise_or.reduceat(in_columns[seating], starts)
    bits[possible] |= by_kind[kinds]
