"""What each action's number means at many tables: for arrays, what `Encoder.action` says."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.errors import PokerError
from pokereval.arena._learning.encoder import (
    CALL_NUMBER,
    FIRST_SIZE_NUMBER,
    FOLD_NUMBER,
    LEAST_RAISE_NUMBER,
    Encoder,
    masked_message,
)
from pokereval.games import Batch
from pokereval.games._batch.betting import CALLS, FOLDS
from pokereval.games._batch.seat_sets import Ints
from pokereval.games._batch.some_tables import turn

Chosen = Ints | slice  # the indices of some tables, or `EVERY_TABLE`

EVERY_TABLE = slice(None)


class Menu:
    """The choices of the actors at the chosen tables, none of which may be done."""

    def __init__(self, encoder: Encoder, batch: Batch, tables: Chosen = EVERY_TABLE) -> None:
        legal = turn(batch).legal
        least, most = legal.min_to[tables], legal.max_to[tables]
        self._tables = np.arange(len(batch))[tables]
        self._moves = moves = np.empty((encoder.actions, len(least)), np.int64)
        self._masks = masks = np.empty((len(least), encoder.actions), np.bool_)
        moves[FOLD_NUMBER], masks[:, FOLD_NUMBER] = FOLDS, legal.can_fold[tables]
        moves[CALL_NUMBER], masks[:, CALL_NUMBER] = CALLS, True
        moves[LEAST_RAISE_NUMBER], masks[:, LEAST_RAISE_NUMBER] = least, most > 0
        moves[-1], masks[:, -1] = most, most > least
        for number, size in enumerate(encoder.bet_sizes, FIRST_SIZE_NUMBER):
            moves[number] = amount = batch.pot_raise(size)[tables]
            offered = (least < amount) & (amount < most)
            for earlier in moves[FIRST_SIZE_NUMBER:number]:
                offered &= amount != earlier
            masks[:, number] = offered

    def masks(self) -> NDArray[np.bool_]:
        """[tables, actions], in a new array."""
        return self._masks.copy()

    def moves(self, numbers: NDArray[Any]) -> Ints:
        """A number for each table, as the actions that a batch takes. Any bad one is refused."""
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
            problem = masked_message(numbers[place], self._masks[place])
        raise PokerError(f"table {self._tables[place]}: {problem}")
