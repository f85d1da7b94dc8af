"""The flat observation: where its sections lie, and what goes in them. `Encoder` describes both."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import CARDS, JOKER, Card
from pokereval._ranking.ranking import Ranking
from pokereval.games import Rules
from pokereval.games._betting.betting import Entry
from pokereval.games._engine.card_source import Held
from pokereval.games._engine.latest import betting_of, entries_after, hand_of
from pokereval.games._engine.position import Position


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


class FlatObserver:
    """Follows one hand, and keeps up to date the part of the vector that every seat may see.

    It reads each entry of the hand once, so a step costs no more late in a long hand. A seat's own
    cards go only into that seat's copy. Single numbers are written through memoryviews, which is
    several times as fast as through NumPy.
    """

    def __init__(self, hand: Position, unit: int, layout: Layout) -> None:
        self._hand, self._unit = hand, unit  # so many chips are observed as 1
        self._shapes, self._at, size = layout
        self._chips = betting_of(hand)
        self._public = np.zeros(size, np.float32)
        self._cells: Any = self._public.data
        self._wagered: dict[int, int] = {}  # summed as ints, so that each is rounded once
        self._entries_read = 0
        self._street = 0
        self._board: Held = ()

    def observe(self, seat: int) -> NDArray[np.float32]:
        """A new vector, of what this seat may see now."""
        hand, at, chips = self._hand, self._at, self._chips
        if entries := entries_after(hand, self._entries_read):
            self._catch_up(entries)
        vector = self._public.copy()
        cells: Any = vector.data
        _count_cards(cells, at["cards"], hand_of(hand, seat))
        cells[at["street"] + self._street] = cells[at["seat"] + seat] = 1.0
        cells[at["stack"]] = cells[at["stacks"] + seat]
        if seat == chips.actor:
            cells[at["call"]] = chips.legal.call / self._unit
        if "wild" in at:
            _count_cards(cells, at["wild"], wild_cards(hand.ranking_of(seat)))
        return vector

    def _catch_up(self, entries: list[Entry]) -> None:
        self._entries_read += len(entries)
        self._write_betting(entries)
        cells, at, chips, unit = self._cells, self._at, self._chips, self._unit
        cells[at["pot"]] = chips.pot / unit
        # A lone decision moves one seat's chips. The end of a round adds an entry, or else
        # opens a discard.
        if len(entries) == 1 and not chips.legal.draw and (seat := entries[0][1]) is not None:
            cells[at["stacks"] + seat] = chips.stacks[seat] / unit
            cells[at["bets"] + seat] = chips.bets[seat] / unit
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


def wild_cards(ranking: Ranking) -> tuple[Card, ...]:
    """Each card that is wild, once, with one joker for all."""
    return tuple(card for card in CARDS[: JOKER + bool(ranking.jokers)] if ranking.is_wild(card))


def _count_cards(cells: Any, start: int, cards: Held) -> None:
    for card in cards:
        if card is not None:
            cells[start + (card if card < JOKER else JOKER)] += 1.0
