"""Many tables and their observations: for arrays, what `Encoder.observe` says."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import JOKER, NO_CARD
from pokereval._cards.seeds import derived_seed
from pokereval.arena._learning.encoder import Encoder
from pokereval.arena._learning.menu import EVERY_TABLE, Chosen
from pokereval.arena._learning.stacks import StartingStacks
from pokereval.games._batch.betting import CALLS
from pokereval.games._batch.seat_sets import Ints
from pokereval.games._batch.some_tables import apply_legal, bets_at, stacks_at, turn

Floats = NDArray[np.float32]


class EncodedTables:
    """It keeps the public part of each table's observation, and rewrites only what an action
    changes. Hole cards are never kept in it: they go into a copy, for the one seat that observes.

    Cells are written by their places in the flattened rows, which NumPy does fastest.
    """

    def __init__(self, encoder: Encoder, tables: int, stacks: StartingStacks, seed: int) -> None:
        self._encoder, self._stacks = encoder, stacks
        self._rng = np.random.default_rng(derived_seed(seed, "stacks"))
        self.batch = encoder.rules.deal_many(stacks.draw(tables, self._rng), seed)

        self._at = at = {name: section.start for name, section in encoder.sections.items()}
        by_street = np.arange(len(encoder.rules.streets)) * encoder.players
        # Where seat 0's fold, call and raise are counted, on each street.
        self._tallies = np.column_stack(
            np.broadcast_arrays(at["folded"], at["calls"] + by_street, at["raises"] + by_street)
        )
        deck = encoder.rules.cards
        self._cards_are_distinct = len(set(deck)) == len(deck) and max(deck) <= JOKER

        self._indices = np.arange(tables)
        self._starts = self._indices * encoder.size
        self._public = np.zeros((tables, encoder.size), np.float32)
        self._write_new_hands(self._indices)

    def deal_again(self, tables: Ints) -> None:
        if len(tables):
            self.batch.deal_again(tables, self._stacks.draw(len(tables), self._rng))
            self._write_new_hands(tables)

    def observe(self, seats: Ints, tables: Chosen = EVERY_TABLE) -> Floats:
        """A new row for each of these tables, as one seat of it sees it."""
        batch, at, indices = self.batch, self._at, self._indices[tables]
        hands = batch.hands.reshape(-1, batch.rules.hole_cards)
        cards = hands.take(indices * self._encoder.players + seats, axis=0)
        call = turn(batch).legal.call[tables] * (batch.actor[tables] == seats)

        rows = self._public.copy() if tables is EVERY_TABLE else self._public.take(indices, axis=0)
        cells, starts = rows.reshape(-1), self._starts[: len(rows)]
        by_seat = starts + seats
        cells[at["seat"] :][by_seat] = 1
        rows[:, at["stack"]] = cells[at["stacks"] :].take(by_seat)
        rows[:, at["call"]] = self._in_stacks(call)
        self._count_cards(cells[at["cards"] :], starts, cards)
        return rows

    def play(self, moves: Ints, tables: Chosen = EVERY_TABLE) -> None:
        """Play what a `Menu` gave. A hand that ends needs `deal_again` or `write_endings`."""
        batch, at = self.batch, self._at
        seats, streets, actors = batch.actor[tables], batch.street[tables], turn(batch)
        bets = actors.bet[tables]
        new_bets = np.maximum(bets + actors.legal.call[tables] * (moves == CALLS), moves)
        stacks = actors.stack[tables] + bets - new_bets

        actions, moving = np.zeros(len(batch), np.int64), np.zeros(len(batch), np.bool_)
        actions[tables], moving[tables] = moves, True
        apply_legal(batch, actions, moving)

        cells, by_seat = self._public.reshape(-1), self._starts[tables] + seats
        cells[at["stacks"] :][by_seat] = self._in_stacks(stacks)
        cells[at["bets"] :][by_seat] = wagered = self._in_stacks(new_bets)
        self._public[tables, at["pot"]] = self._in_stacks(batch.pot[tables])
        cells[at["wagered"] :][by_seat + streets * self._encoder.players] = wagered
        tallies = by_seat + self._tallies.take(3 * streets + np.sign(moves) + 1)
        cells[tallies] = cells.take(tallies) + 1

        moved_on = self._indices[tables][(batch.street[tables] != streets) & ~batch.done[tables]]
        self._public[moved_on, at["bets"] : at["folded"]] = 0
        self._write_board(moved_on)

    def write_endings(self, tables: Ints) -> None:
        """Bring finished hands up to date, so that they can be observed."""
        self._write_board(tables)
        self._write_chips(tables)

    def _write_new_hands(self, tables: Ints) -> None:
        self._public[tables] = 0
        if self._encoder.rules.streets[0].board:
            self._write_board(tables)
        self._public[tables, self._at["street"]] = 1
        blinds, start = self._write_chips(tables), self._at["wagered"]
        self._public[tables, start : start + self._encoder.players] = blinds

    def _write_board(self, tables: Ints) -> None:
        """And the street, which follows it in the row."""
        at, cells, starts = self._at, self._public.reshape(-1), self._starts[tables]
        self._public[tables, at["board"] : at["seat"]] = 0
        self._count_cards(cells[at["board"] :], starts, self.batch.boards.take(tables, axis=0))
        cells[at["street"] :][starts + self.batch.street[tables]] = 1

    def _write_chips(self, tables: Ints) -> Floats:
        """The pot, the stacks and the bets, which lie side by side. It returns the bets."""
        batch, at = self.batch, self._at
        chips = [batch.pot[tables][None], stacks_at(batch, tables), bets_at(batch, tables)]
        written = self._in_stacks(np.concatenate(chips)).T
        self._public[tables, at["pot"] : at["folded"]] = written
        return written[:, -self._encoder.players :]

    def _in_stacks(self, chips: Ints) -> Floats:
        return (chips / self._encoder.stack).astype(np.float32)

    def _count_cards(self, cells: Floats, starts: Ints, cards: NDArray[np.uint8]) -> None:
        """`cards` has a row for each of `starts`, where a section of zeros begins."""
        columns = np.ascontiguousarray(cards.T)
        dealt = columns != NO_CARD
        if self._cards_are_distinct:
            cells[(starts + columns)[dealt]] = 1
        else:
            np.add.at(cells, (starts + np.minimum(columns, JOKER))[dealt], np.float32(1))
