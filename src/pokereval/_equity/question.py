"""A checked question of equity, which the core can be asked more than once."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import JOKER
from pokereval._checks.arguments import Progress
from pokereval._equity.layouts import METHODS, Layout, native_game
from pokereval._ranges.combos import INDEX_OF
from pokereval._ranges.holdem.range import Range
from pokereval._ranges.omaha.range import OmahaRange, is_weighted, listed, members
from pokereval._ranking.ranking import Ranking

# Equity by combo, or the index of the one combo held, or None where it does not apply.
ByCombo = NDArray[np.float64] | int | None


class Question(NamedTuple):
    """Cards are bytes, in which each joker has its own id."""

    layout: Layout
    ranking: Ranking
    players: Sequence[Range | OmahaRange | bytes]
    board: bytes
    dead: bytes
    seed: int = 0

    def ask(
        self,
        method: str,
        samples: int,
        threads: int,
        *,
        error: float = 0,
        by_combo: bool = False,
        categories_of: int = -1,
        progress: Progress | None = None,
    ) -> tuple[Any, ...]:
        """Equity, win, tie, error and low by player; samples; equity by combo; by category."""
        players = [_for_the_core(each) for each in self.players]
        options = (METHODS.index(method), samples, error, self.seed, by_combo, categories_of)
        game = native_game(self.layout, self.ranking)
        return game.equity(players, self.board, self.dead, options, threads, progress)

    def is_quicker_without_combos(self) -> bool:
        """Whether finding equity by combo would be most of the work, so that it should wait."""
        sizes = [len(each) if isinstance(each, bytes) else 0 for each in self.players]
        return len(self.board) >= 3 and sizes in ([0, 2], [2, 0])

    def by_combo(self, found: NDArray[np.float64] | None) -> tuple[ByCombo, ...]:
        """Each player's part of what the core found."""
        known = [each for each in self.players if isinstance(each, bytes)]
        jokers_seen = sum(card >= JOKER for card in chain(self.board, self.dead, *known))
        combos: list[ByCombo] = [None] * len(self.players)
        for seat, player in enumerate(self.players if self.layout.hole == 2 else ()):
            if isinstance(player, bytes):
                could_draw_one = len(player) < 2 and jokers_seen < self.ranking.jokers
                has_copies = len(set(player)) < len(player)
                if could_draw_one or has_copies or any(card >= JOKER for card in player):
                    continue
                if len(player) == 2:
                    combos[seat] = INDEX_OF[min(player), max(player)]
                    continue
            if found is not None:
                combos[seat] = found[seat]
        return tuple(combos)


def _for_the_core(player: Range | OmahaRange | bytes) -> object:
    """An Omaha range goes as a bit for each hand, or else as a list of hands and their weights."""
    if not isinstance(player, OmahaRange):
        return player.weights if isinstance(player, Range) else player
    if is_weighted(player):
        return np.empty(0, np.uint8), *listed(player)
    return members(player), np.empty(0, np.uint64), np.empty(0)
