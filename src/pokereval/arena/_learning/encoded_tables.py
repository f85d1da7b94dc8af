"""Observations, masks and numbered actions at many tables: for arrays, what `Encoder` says."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import JOKER, NO_CARD
from pokereval._checks.errors import PokerError
from pokereval.arena._learning.encoder import (
    CALL_NUMBER,
    FIRST_SIZE_NUMBER,
    FOLD_NUMBER,
    LEAST_RAISE_NUMBER,
    Encoder,
    masked_message,
)
from pokereval.games._batch.batch import Batch, apply_legal, betting_of, stacks_at
from pokereval.games._batch.betting import CALLS, FOLDS, Flags, Ints

Floats = NDArray[np.float32]
Tables = Ints | slice  # the indices of some, or `_EVERY_TABLE`

_EVERY_TABLE = slice(None)


class EncodedTables:
    """It keeps the public part of each table's observation, and rewrites only what an action
    changes. Hole cards are never kept in it: they go into a copy, for the one seat that observes.

    Cells are written by their places in the flattened rows, which NumPy does fastest.
    """

    def __init__(self, encoder: Encoder, batch: Batch) -> None:
        self._encoder, self.batch = encoder, batch
        self._at = at = {name: section.start for name, section in encoder.sections.items()}
        by_street = np.arange(len(encoder.rules.streets)) * encoder.players
        # Where seat 0's fold, call and raise are counted, on each street.
        self._tallies = np.column_stack(
            np.broadcast_arrays(at["folded"], at["calls"] + by_street, at["raises"] + by_street)
        )
        deck = encoder.rules.cards
        self._cards_are_distinct = len(set(deck)) == len(deck) and max(deck) <= JOKER

        self._indices = np.arange(len(batch))
        self._starts = self._indices * encoder.size
        self._public = np.zeros((len(batch), encoder.size), np.float32)
        self._write_new_hands(self._indices)

    def deal_again(self, tables: Ints, stacks: Ints) -> None:
        self.batch.deal_again(tables, stacks)
        self._write_new_hands(tables)

    def observe(self, seats: Ints, tables: Tables = _EVERY_TABLE) -> Floats:
        """A new row for each of these tables, as one seat of it sees it."""
        batch, at, indices = self.batch, self._at, self._indices[tables]
        hands = batch.hands.reshape(-1, batch.rules.hole_cards)
        cards = hands.take(indices * self._encoder.players + seats, axis=0)
        call = betting_of(batch).turn().legal.call[tables] * (batch.actor[tables] == seats)

        rows = self._public.copy() if tables is _EVERY_TABLE else self._public.take(indices, axis=0)
        cells, starts = rows.reshape(-1), self._starts[: len(rows)]
        by_seat = starts + seats
        cells[at["seat"] :][by_seat] = 1
        rows[:, at["stack"]] = cells[at["stacks"] :].take(by_seat)
        rows[:, at["call"]] = self._in_stacks(call)
        self._count_cards(cells[at["cards"] :], starts, cards)
        return rows

    def offer(self, tables: Tables = _EVERY_TABLE) -> Flags:
        """New masks for the actors at these tables, none of them done, which `play` then moves."""
        encoder, betting, self._to_act = self._encoder, betting_of(self.batch), tables
        legal = betting.turn().legal
        least, most = legal.min_to[tables], legal.max_to[tables]
        self._moves = moves = np.empty((encoder.actions, len(least)), np.int64)
        self._masks = masks = np.empty((len(least), encoder.actions), np.bool_)
        moves[FOLD_NUMBER], masks[:, FOLD_NUMBER] = FOLDS, legal.can_fold[tables]
        moves[CALL_NUMBER], masks[:, CALL_NUMBER] = CALLS, True
        moves[LEAST_RAISE_NUMBER], masks[:, LEAST_RAISE_NUMBER] = least, most > 0
        moves[-1], masks[:, -1] = most, most > least
        for number, size in enumerate(encoder.bet_sizes, FIRST_SIZE_NUMBER):
            moves[number] = amount = betting.pot_raise(size)[tables]
            offered = (least < amount) & (amount < most)
            for earlier in moves[FIRST_SIZE_NUMBER:number]:
                offered &= amount != earlier
            masks[:, number] = offered
        return masks.copy()

    def play(self, numbers: NDArray[Any]) -> None:
        """Play a number at each table of the last `offer`. A bad one changes no table.

        A hand that ends needs `deal_again` or `write_endings`.
        """
        batch, at, tables, moves = self.batch, self._at, self._to_act, self._moves_for(numbers)
        seats, streets, actors = batch.actor[tables], batch.street[tables], betting_of(batch).turn()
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

    def _moves_for(self, numbers: NDArray[Any]) -> Ints:
        """The numbers as the actions that a batch takes."""
        count, actions = self._masks.shape
        if count and (numbers.min() < 0 or numbers.max() >= actions):
            place = np.argmax((numbers < 0) | (numbers >= actions))
            problem = f"the action must be from 0 to {actions - 1}, not {numbers[place]}"
        else:
            numbers, places = numbers.astype(np.int64, copy=False), np.arange(count)
            offered = self._masks.take(places * actions + numbers)
            if offered.all():
                chosen: Ints = self._moves.take(numbers * count + places)
                return chosen
            place = offered.argmin()
            problem = masked_message(numbers[place], np.flatnonzero(self._masks[place]).tolist())
        raise PokerError(f"table {self._indices[self._to_act][place]}: {problem}")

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
        bets = betting_of(batch).bets.take(tables, axis=1)
        chips = [batch.pot[tables][None], stacks_at(batch, tables), bets]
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
