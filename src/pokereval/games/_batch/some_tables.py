"""Reads and moves at some of a batch's tables, for callers that take millions of steps.

A `Batch` checks every action and copies every table's chips. These do neither.
"""

from pokereval.games._batch.batch import Batch
from pokereval.games._batch.betting import Turn
from pokereval.games._batch.seat_sets import Flags, Ints


def apply_legal(batch: Batch, actions: Ints, moving: Flags) -> None:
    """Play legal actions at the tables in `moving`, none of them done, while the rest wait."""
    batch._move(actions, moving)


def turn(batch: Batch) -> Turn:
    """Each actor's stack, bet and choices. The arrays are the batch's own, and only to be read."""
    return batch._betting.turn()


def stacks_at(batch: Batch, tables: Ints) -> Ints:
    """[seats, tables], with any winnings."""
    return batch._betting.stacks.take(tables, axis=1) + batch._won.take(tables, axis=1)


def bets_at(batch: Batch, tables: Ints) -> Ints:
    """[seats, tables]."""
    return batch._betting.bets.take(tables, axis=1)


def payoffs_at(batch: Batch, tables: Ints) -> Ints:
    """[seats, tables]."""
    return stacks_at(batch, tables) - batch._betting.starting_stacks.take(tables, axis=1)
