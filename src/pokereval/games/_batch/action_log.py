"""The actions of each table's current hand, from which the one-hand engine can play it again."""

import numpy as np

from pokereval.games._batch.seat_sets import Flags, Ints

_PAGE_LENGTH = 32


class ActionLog:
    """Every table has one page. A long hand sets its full pages aside, at no cost to the rest."""

    def __init__(self, tables: int) -> None:
        self._page = np.zeros((_PAGE_LENGTH, tables), np.int64)
        self._tables = np.arange(tables)
        self._lengths = np.zeros(tables, np.int64)
        self._earlier: dict[int, list[int]] = {}

    def append(self, actions: Ints, moving: Flags) -> None:
        # Tables that do not move write past their end, which is cheaper than leaving them out.
        self._page.reshape(-1)[self._lengths * len(self._tables) + self._tables] = actions
        self._lengths += moving
        for table in (self._lengths == _PAGE_LENGTH).nonzero()[0].tolist():
            self._earlier.setdefault(table, []).extend(self._page[:, table].tolist())
            self._lengths[table] = 0

    def clear(self, tables: Ints) -> None:
        self._lengths[tables] = 0
        if self._earlier:
            for table in self._earlier.keys() & tables.tolist():
                del self._earlier[table]

    def of_table(self, table: int) -> list[int]:
        return [*self._earlier.get(table, ()), *self._page[: self._lengths[table], table].tolist()]
