"""Win rates with the luck taken out.

Good cards are worth more than their share of the pot so far, by how much the bots will bet. So
each kind of luck has a weight for each bot, fitted to the orbits before. An orbit has no say in
its own weights, which keeps the mean unbiased and the error honest.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._pickling import Recipe, field_recipe
from pokereval.arena._luck.observer import KINDS

# By kind, how far a weight is thought to lie from 1 before any hand is played.
_DOUBT = np.array([2, 0.5, 0.5, 0.5, 0.02, 0.2])


@dataclass(frozen=True, repr=False)
class Adjusted:
    """A match's `adjusted` figures, by bot. They estimate the same win rates, with less error.

    - `bb_per_100`, `stderr`: as in `MatchResult`.
    - `by_strategy`: whether the bot's own luck was taken out too, by its `strategy`.
    """

    bb_per_100: tuple[float, ...]
    stderr: tuple[float, ...]
    by_strategy: tuple[bool, ...]

    def __repr__(self) -> str:
        rates = zip(self.bb_per_100, self.stderr, strict=True)
        return (
            f"<Adjusted {', '.join(f'{rate:+.1f} ± {error:.1f}' for rate, error in rates)} bb/100>"
        )

    def __reduce__(self) -> Recipe:
        return field_recipe("arena.Adjusted", self)


class Adjustment(NamedTuple):
    """Sums over orbits, in big blinds. They are the same however the orbits are grouped."""

    orbits: int
    fit: NDArray[np.float64]  # [sum, bot, kind]: luck squared, luck times the rest, and its square
    totals: NDArray[np.float64]  # [sum, bot]: adjusted winnings, and their squares

    @classmethod
    def start(cls, bots: int) -> Adjustment:
        return cls(0, np.zeros((3, bots, KINDS)), np.zeros((2, bots)))

    def plus(self, won: NDArray[np.float64], luck: NDArray[np.float64]) -> Adjustment:
        """`won` is [orbit, bot], and `luck` [orbit, bot, kind]."""
        rest = luck * (won - luck.sum(axis=2))[..., None]
        fits = _running(self.fit, [luck * luck, rest, rest * rest])
        squares, products, noise = np.moveaxis(fits[:-1], 1, 0)
        # Least squares, shrunk by an error that allows for big pots having the most of both.
        certainty = squares * squares + noise / _DOUBT**2
        weights = 1 + products * squares / np.where(certainty > 0, certainty, 1)
        adjusted = won - (weights * luck).sum(axis=2)
        totals = _running(self.totals, [adjusted, adjusted * adjusted])
        return Adjustment(self.orbits + len(won), fits[-1], totals[-1])

    def result(self, by_strategy: tuple[bool, ...]) -> Adjusted:
        (sums, squares), orbits = self.totals, self.orbits
        scale, errors = 100 / (orbits * len(sums)), np.full(len(sums), np.inf)
        if orbits > 1:
            errors = np.sqrt(np.maximum(orbits * squares - sums * sums, 0) / (orbits - 1))
        return Adjusted(
            tuple((sums * scale).tolist()), tuple((errors * scale).tolist()), by_strategy
        )


def _running(start: NDArray[np.float64], terms: list[Any]) -> NDArray[np.float64]:
    """The sums before each orbit, and after the last."""
    return np.cumsum([start, *np.stack(terms, axis=1)], axis=0)
