"""The checked arguments of a vector environment, from which each reset deals."""

from __future__ import annotations

from collections.abc import Iterable

from pokereval._cards.seeds import derived_seed
from pokereval._checks.arguments import seed_or_random, whole_number
from pokereval._checks.errors import counted
from pokereval.arena._learning.encoded_tables import EncodedTables
from pokereval.arena._learning.encoder import Encoder
from pokereval.arena._learning.stacks import StartingStacks
from pokereval.games import Rules
from pokereval.games._rules.rules import check_rules

_MOST_TABLES = 2**20


class Setup:
    def __init__(
        self,
        rules: Rules,
        tables: int,
        players: int,
        stack: int | Iterable[int],
        bet_sizes: Iterable[float],
        seed: int | None,
    ) -> None:
        check_rules(rules)
        self.tables = whole_number("tables", tables, 1, _MOST_TABLES)
        self._stacks = StartingStacks(rules, players, stack)
        largest = self._stacks.largest
        self.encoder = Encoder(rules, players, max(largest), bet_sizes)
        self._seed, self._resets = seed_or_random(seed), 0
        rules.deal_many([largest], 0)  # so that what it refuses is refused now

    def deal(self, seed: int | None) -> EncodedTables:
        if seed is not None:
            self._seed, self._resets = seed_or_random(seed), 0
        self._resets += 1
        this_deal = derived_seed(self._seed, f"reset {self._resets}")
        return EncodedTables(self.encoder, self.tables, self._stacks, this_deal)

    def __str__(self) -> str:
        return (
            f"{self.encoder.rules} for {self.encoder.players}, at {counted(self.tables, 'table')}"
        )
