"""Win rates with the luck taken out.

Good cards are worth more than their share of the pot so far, by how much the bots will bet. So
each kind of luck has a weight for each bot, fitted to the orbits before. An orbit has no say in
its own weights, which keeps the mean unbiased and the error honest.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._pickling import Recipe, field_recipe
from pokereval.arena._luck.hands import TRAITS, has_drifted
from pokereval.arena._luck.observer import KINDS

Sums = NDArray[np.float64]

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
    """Sums over orbits, in big blinds. They are the same however the orbits are grouped.

    There is an estimate by the cards alone, and if any strategy is known, a second with those.
    """

    by_strategy: tuple[bool, ...]
    orbits: int
    fit: Sums  # [sum, bot, estimate, kind]: luck squared, luck times the rest, and that squared
    totals: Sums  # [sum, bot, estimate]: adjusted winnings, and their squares
    drift: Sums  # by bot

    @classmethod
    def start(cls, by_strategy: tuple[bool, ...]) -> Adjustment:
        bots, estimates = len(by_strategy), 1 + any(by_strategy)
        shapes = (3, bots, estimates, KINDS), (2, bots, estimates), (bots, 2, TRAITS)
        return cls(by_strategy, 0, *map(np.zeros, shapes))

    def plus(self, won: Sums, luck: Sums, drifts: Iterable[tuple[int, Sums]] = ()) -> Adjustment:
        """`won` is [orbit, bot], and `luck` has each estimate's kinds for each of those."""
        won, luck = won[..., None], luck.reshape(*won.shape, -1, KINDS)
        rest = luck * (won - luck.sum(axis=-1))[..., None]
        fits = _running(self.fit, [luck * luck, rest, rest * rest])
        squares, products, noise = np.moveaxis(fits[:-1], 1, 0)
        # Least squares, shrunk by an error that allows for big pots having the most of both.
        certainty = squares * squares + noise / _DOUBT**2
        weights = 1 + products * squares / np.where(certainty > 0, certainty, 1)
        adjusted = won - (weights * luck).sum(axis=-1)
        totals, drift = _running(self.totals, [adjusted, adjusted * adjusted]), self.drift.copy()
        for bot, each in drifts:
            drift[bot] += each
        return Adjustment(self.by_strategy, self.orbits + len(won), fits[-1], totals[-1], drift)

    def result(self, names: Sequence[str]) -> Adjusted:
        strays = [name for name, each in zip(names, self.drift, strict=True) if has_drifted(each)]
        if strays:
            warnings.warn(
                f"only the luck of the cards is taken out, since {strays[0]} does not make its "
                "moves as often as its strategy says, with a new random draw for each",
                stacklevel=4,
            )
        (sums, squares), orbits = self.totals[..., 0 if strays else -1], self.orbits
        scale, errors = 100 / (orbits * len(sums)), np.full(len(sums), np.inf)
        if orbits > 1:
            errors = np.sqrt(np.maximum(orbits * squares - sums * sums, 0) / (orbits - 1))
        used = tuple(each and not strays for each in self.by_strategy)
        return Adjusted(tuple((sums * scale).tolist()), tuple((errors * scale).tolist()), used)


def _running(start: Sums, terms: list[Sums]) -> Sums:
    """The sums before each orbit, and after the last."""
    return np.cumsum([start, *np.stack(terms, axis=1)], axis=0)
