"""Observations of one hand: `Encoder`'s flat vector, and the environment's dict of small arrays."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import CARDS, JOKER, Card
from pokereval.games import Rules
from pokereval.games._betting.betting import Entry
from pokereval.games._engine.card_source import Held
from pokereval.games._engine.position import Position, betting_of, hand_of

_KINDS = ("fold", "check", "call", "bring-in", "bet", "raise", "draw")
_KIND_NUMBERS = {kind: float(number) for number, kind in enumerate(_KINDS, 1)}
_KIND_NUMBERS["discard"] = _KIND_NUMBERS["draw"]
_DECISIONS_A_STREET = 32
_FACES = JOKER + 1
# The columns of "seats", and how many "betting" has.
_STACK, _BET, _LIVE, _OBSERVER, _SEAT_COLUMNS = range(5)
_DECISION_COLUMNS = 3
_STREET_CELLS = _DECISIONS_A_STREET * _DECISION_COLUMNS


class Layout(NamedTuple):
    """The sections of one game and table size, by name and in order."""

    shapes: Mapping[str, tuple[int, ...]]
    starts: Mapping[str, int]
    size: int


def layout_for(rules: Rules, players: int) -> Layout:
    faces, streets = JOKER + (max(rules.ranking.deck) >= JOKER), len(rules.streets)
    shapes: dict[str, tuple[int, ...]] = {
        **dict.fromkeys(("cards", "board"), (faces,)),
        "street": (streets,),
        "seat": (players,),
        **dict.fromkeys(("stack", "call", "pot"), (1,)),
        **dict.fromkeys(("stacks", "bets", "folded"), (players,)),
        **dict.fromkeys(("wagered", "calls", "raises"), (streets, players)),
    }
    if rules.is_stud:
        shapes["up_cards"] = (players, faces)
    if rules.draws:
        shapes["drawn"] = (streets, players)
    if rules.wilds:
        shapes["wild"] = (faces,)
    *starts, size = accumulate(map(prod, shapes.values()), initial=0)
    return Layout(shapes, dict(zip(shapes, starts, strict=True)), size)


class _Observer(ABC):
    """Follows one hand, and keeps its arrays up to date, so that an observation is only a copy.

    It reads each entry of the hand once, or a war of raises would take quadratic time. Single
    numbers are written through flat memoryviews, which is several times as fast as through NumPy.
    """

    def __init__(self, hand: Position, unit: int) -> None:
        self._hand, self._chips, self._entries_read = hand, betting_of(hand), 0
        self._unit = unit  # so many chips are observed as 1

    @abstractmethod
    def _write(self, entries: list[Entry], mover: int | None) -> None:
        """`mover` is the one seat whose chips have moved, or None if any may have."""

    def _catch_up(self) -> None:
        chips, read = self._chips, self._entries_read
        if entries := list(chips.entries_from(read)) if chips.page else chips.entries[read:]:
            self._entries_read += len(entries)
            # The end of a round adds an entry, or else opens a discard.
            is_one_decision = len(entries) == 1 and not chips.legal.draw
            self._write(entries, entries[0][1] if is_one_decision else None)

    def _wild_cards(self, seat: int) -> tuple[Card, ...]:
        """Each card that is wild for this seat, once, with one joker for all."""
        ranking = self._hand.ranking_of(seat)
        return tuple(filter(ranking.is_wild, CARDS[: JOKER + bool(ranking.jokers)]))


class FlatObserver(_Observer):
    """It keeps what every seat may see. A seat's own cards go only into that seat's copy."""

    def __init__(self, hand: Position, unit: int, layout: Layout) -> None:
        super().__init__(hand, unit)
        self._shapes, self._at, size = layout
        self._public = np.zeros(size, np.float32)
        self._cells: Any = self._public.data
        self._wagered: dict[int, int] = {}  # summed as ints, so that each is rounded once
        self._street = 0
        self._board: Held = ()

    def observe(self, seat: int) -> NDArray[np.float32]:
        """A new vector, of what this seat may see now."""
        self._catch_up()
        vector, at, chips = self._public.copy(), self._at, self._chips
        cells: Any = vector.data
        _count_cards(cells, at["cards"], hand_of(self._hand, seat))
        cells[at["street"] + self._street] = cells[at["seat"] + seat] = 1.0
        cells[at["stack"]] = cells[at["stacks"] + seat]
        if seat == chips.actor:
            cells[at["call"]] = chips.legal.call / self._unit
        if "wild" in at:
            _count_cards(cells, at["wild"], self._wild_cards(seat))
        return vector

    def _write(self, entries: list[Entry], mover: int | None) -> None:
        self._write_betting(entries)
        cells, at, chips, unit = self._cells, self._at, self._chips, self._unit
        cells[at["pot"]] = chips.pot / unit
        if mover is not None:
            cells[at["stacks"] + mover] = chips.stacks[mover] / unit
            cells[at["bets"] + mover] = chips.bets[mover] / unit
            return
        for place, amount in enumerate(chips.stacks + chips.bets, at["stacks"]):  # side by side
            cells[place] = amount / unit
        self._write_cards()

    def _write_betting(self, entries: list[Entry]) -> None:
        cells, at, wagered, players = self._cells, self._at, self._wagered, len(self._chips.stacks)
        row, calls = self._street * players, at["calls"]
        for kind, seat, amount in entries:
            if seat is None:
                if kind == "street":
                    self._street, row = amount, amount * players
            elif kind == "check":
                cells[calls + row + seat] += 1.0
            elif kind in ("call", "bring-in"):
                cells[calls + row + seat] += 1.0
                wagered[row + seat] = total = wagered.get(row + seat, 0) + amount
                cells[at["wagered"] + row + seat] = total / self._unit
            elif kind in ("raise", "bet", "blind"):
                cells[at["raises"] + row + seat] += kind != "blind"
                wagered[row + seat] = amount
                cells[at["wagered"] + row + seat] = amount / self._unit
            elif kind == "fold":
                cells[at["folded"] + seat] = 1.0
            elif kind == "draw":
                cells[at["drawn"] + row + seat] = amount

    def _write_cards(self) -> None:
        at, board = self._at, self._hand.board
        _count_cards(self._cells, at["board"], board[len(self._board) :])
        self._board = board
        if "up_cards" in at:
            (players, faces), start = self._shapes["up_cards"], at["up_cards"]
            self._public[start : start + players * faces] = 0
            for seat, cards in enumerate(self._hand.up_cards):
                _count_cards(self._cells, start + seat * faces, cards)


class NestedObserver(_Observer):
    """It keeps an array for each kind of fact."""

    def __init__(self, hand: Position, unit: int) -> None:
        super().__init__(hand, unit)
        rules, players = hand.rules, len(hand.starting_stacks)
        self._board = _counts(())
        self._up_cards = np.zeros((players, _FACES), np.int8)
        self._seats = np.zeros((players, _SEAT_COLUMNS), np.float32)
        self._seats[:, _LIVE] = 1
        self._betting = np.zeros(_betting_shape(rules), np.float32)
        self._seat_cells: Any = self._seats.ravel().data
        self._betting_cells: Any = self._betting.ravel().data
        self._holes: list[NDArray[np.int8]] = []
        self._wilds_change = rules.wilds is not None
        self._next = self._street_end = 0  # in the cells of "betting"

    def observe(self, seat: int) -> dict[str, NDArray[Any]]:
        """New arrays, of what this seat may see now."""
        self._catch_up()
        seats = self._seats.copy()
        seats[seat, _OBSERVER] = 1.0
        seen: dict[str, NDArray[Any]] = {
            "hole": self._holes[seat].copy(),
            "board": self._board.copy(),
            "up_cards": self._up_cards.copy(),
            "seats": seats,
            "betting": self._betting.copy(),
        }
        if self._wilds_change:
            seen["wild"] = _counts(self._wild_cards(seat)).copy()
        return seen

    def _write(self, entries: list[Entry], mover: int | None) -> None:
        for kind, seat, amount in entries:
            if seat is None:
                self._write_dealing(kind, amount)
            elif kind in _KIND_NUMBERS:
                self._write_decision(kind, seat, amount)
        stacks, bets = self._chips.stacks, self._chips.bets
        cells, unit = self._seat_cells, self._unit
        for seat in range(len(stacks)) if mover is None else (mover,):
            at = seat * _SEAT_COLUMNS
            cells[at + _STACK], cells[at + _BET] = stacks[seat] / unit, bets[seat] / unit

    def _write_dealing(self, kind: str, amount: int) -> None:
        hand = self._hand
        if kind == "street":
            self._next = amount * _STREET_CELLS
            self._street_end = self._next + _STREET_CELLS
        elif kind == "board":
            self._board = _counts(hand.board)
        elif kind == "deal":
            self._holes = [_counts(cards) for cards in hand.hands]
            if hand.rules.is_stud:
                self._up_cards = np.array([_counts(cards) for cards in hand.up_cards])

    def _write_decision(self, kind: str, seat: int, amount: int) -> None:
        cells, at, unit = self._betting_cells, self._next, self._unit
        if kind == "fold":
            self._seat_cells[seat * _SEAT_COLUMNS + _LIVE] = 0.0
        elif kind in ("draw", "discard"):
            self._holes[seat] = _counts(self._hand.hands[seat])
            unit = self._hand.rules.hole_cards
        if at == self._street_end:  # the street's oldest decision makes room
            start, at = at - _STREET_CELLS, at - _DECISION_COLUMNS
            cells[start:at] = cells[start + _DECISION_COLUMNS : self._street_end]
        cells[at], cells[at + 1], cells[at + 2] = seat + 1.0, _KIND_NUMBERS[kind], amount / unit
        self._next = at + _DECISION_COLUMNS


def nested_bounds(rules: Rules, players: int, most: int) -> dict[str, NDArray[Any]]:
    """An observation with the largest value in each cell. `most` is all the chips, as observed."""
    bounds: dict[str, NDArray[Any]] = {
        "hole": np.full(_FACES, 8, np.int8),
        "board": np.full(_FACES, 8, np.int8),
        "up_cards": np.full((players, _FACES), 8, np.int8),
        "seats": np.full((players, _SEAT_COLUMNS), float(most), np.float32),
        "betting": np.full(_betting_shape(rules), float(max(most, len(_KINDS))), np.float32),
    }
    return bounds | ({"wild": np.full(_FACES, 8, np.int8)} if rules.wilds else {})


def _betting_shape(rules: Rules) -> tuple[int, int, int]:
    return len(rules.streets), _DECISIONS_A_STREET, _DECISION_COLUMNS


@lru_cache(maxsize=4096)
def _counts(cards: Held) -> NDArray[np.int8]:
    """The array is shared, so callers hand out copies."""
    counts = np.zeros(_FACES, np.int8)
    _count_cards(counts.data, 0, cards)
    return counts


def _count_cards(cells: Any, start: int, cards: Held) -> None:
    for card in cards:
        if card is not None:
            cells[start + (card if card < JOKER else JOKER)] += 1
