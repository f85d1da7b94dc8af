"""The environment's default observation: a dict of small arrays, one for each kind of fact."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pokereval._cards.cards import JOKER
from pokereval.arena._learning.flat import wild_cards
from pokereval.games import Rules, State
from pokereval.games._betting.betting import Entry
from pokereval.games._engine.card_source import Held
from pokereval.games._engine.latest import betting_of, entries_after

_KINDS = ("fold", "check", "call", "bring-in", "bet", "raise", "draw")
_KIND_NUMBERS = {kind: float(number) for number, kind in enumerate(_KINDS, 1)}
_KIND_NUMBERS["discard"] = _KIND_NUMBERS["draw"]
_DECISIONS_A_STREET = 32
_FACES = JOKER + 1
# The columns of "seats", and how many "betting" has.
_STACK, _BET, _LIVE, _OBSERVER, _SEAT_COLUMNS = range(5)
_DECISION_COLUMNS = 3
_STREET_CELLS = _DECISIONS_A_STREET * _DECISION_COLUMNS


class NestedObserver:
    """Follows one hand, and keeps the arrays up to date, so that an observation is only a copy.

    It reads each entry of the hand once, or a war of raises would take quadratic time. Single
    numbers are written through flat memoryviews, which is several times as fast as through NumPy.
    """

    def __init__(self, hand: State, unit: int) -> None:
        self._hand, self._unit = hand, unit  # so many chips are observed as 1
        rules, players = hand.rules, len(hand.starting_stacks)
        self._board = _counts(())
        self._up_cards = np.zeros((players, _FACES), np.int8)
        self._seats = np.zeros((players, _SEAT_COLUMNS), np.float32)
        self._seats[:, _LIVE] = 1
        self._betting = np.zeros(_betting_shape(rules), np.float32)
        self._seat_cells: Any = self._seats.ravel().data
        self._betting_cells: Any = self._betting.ravel().data
        self._holes: list[NDArray[np.int8]] = []
        self._chips = betting_of(hand)
        self._wilds_change = rules.wilds is not None
        self._entries_read = 0
        self._next = self._street_end = 0  # in the cells of "betting"

    def observe(self, seat: int) -> dict[str, NDArray[Any]]:
        """New arrays, of what this seat may see now."""
        if entries := entries_after(self._hand, self._entries_read):
            self._catch_up(entries)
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
            seen["wild"] = _counts(wild_cards(self._hand.ranking_of(seat))).copy()
        return seen

    def _catch_up(self, entries: list[Entry]) -> None:
        self._entries_read += len(entries)
        for kind, seat, amount in entries:
            if seat is None:
                self._write_dealing(kind, amount)
            elif kind in _KIND_NUMBERS:
                self._write_decision(kind, seat, amount)
        # A lone decision moves one seat's chips. The end of a round adds an entry, or else
        # opens a discard.
        stacks, bets = self._chips.stacks, self._chips.bets
        cells, unit = self._seat_cells, self._unit
        is_lone = len(entries) == 1 and not self._chips.legal.draw
        for each in (seat,) if is_lone and seat is not None else range(len(stacks)):
            at = each * _SEAT_COLUMNS
            cells[at + _STACK], cells[at + _BET] = stacks[each] / unit, bets[each] / unit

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


def nested_space(rules: Rules, players: int, most: int) -> spaces.Dict:
    """`most` is all the chips on the table, as observed."""

    def counts(*shape: int) -> spaces.Box:
        return spaces.Box(0, 8, (*shape, _FACES), np.int8)

    parts: dict[str, spaces.Space[Any]] = {
        "hole": counts(),
        "board": counts(),
        "up_cards": counts(players),
        "seats": spaces.Box(0, float(most), (players, _SEAT_COLUMNS), np.float32),
        "betting": spaces.Box(0, float(max(most, len(_KINDS))), _betting_shape(rules), np.float32),
    }
    if rules.wilds:
        parts["wild"] = counts()
    return spaces.Dict(parts)


def _betting_shape(rules: Rules) -> tuple[int, int, int]:
    return len(rules.streets), _DECISIONS_A_STREET, _DECISION_COLUMNS


@lru_cache(maxsize=4096)
def _counts(cards: Held) -> NDArray[np.int8]:
    """The array is shared, so callers hand out copies."""
    counts = np.zeros(_FACES, np.int8)
    cells = counts.data
    for card in cards:
        if card is not None:
            cells[card if card < JOKER else JOKER] += 1
    return counts
