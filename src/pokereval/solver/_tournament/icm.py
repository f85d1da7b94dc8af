"""The Independent Chip Model, exactly and by sampling."""

from __future__ import annotations

from collections.abc import Iterator, ValuesView
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._checks.arguments import (
    Progress,
    progress_callback,
    real_number,
    seed_or_random,
    short_list,
    thread_count,
    whole_number,
    wrong_type,
)
from pokereval._checks.arrays import plain_array
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe

Floats = NDArray[np.float64]

_MOST_PLAYERS = 100_000
_LEAST_AMOUNT, _MOST_AMOUNT = 1e-30, 1e30  # as in the core
_FEWEST_SAMPLES, _MOST_SAMPLES = 100, 10**12


def icm(
    stacks: Any, payouts: Any, *, threads: int | None = None, progress: Progress | None = None
) -> Floats:
    """Return each player's expected prize under the Independent Chip Model, exactly.

    `stacks` is [players], or [N, players] to value many rows at once. `payouts` starts with first
    place, and prizes past the number of players are not paid. Players without chips share the
    prizes of the last places.

    It takes up to 23 players if all are paid, and more with fewer prizes. Past that, use
    `sample_icm`.

    >>> from pokereval import solver
    >>> solver.icm([50, 30, 20], [70, 30]).round(2).tolist()
    [45.18, 32.25, 22.57]
    """
    values = icm_if_quick(stacks, payouts, threads, progress)
    if values is None:
        chips, prizes = _read(stacks, payouts)
        players = int(np.count_nonzero(chips, axis=-1).max())
        raise PokerError(
            f"{players:,} players with {_places_paid(prizes, players):,} prizes are too many for "
            "exact ICM: use sample_icm, which gives its error"
        )
    return values


def icm_if_quick(
    stacks: Any, payouts: Any, threads: int | None, progress: Progress | None
) -> Floats | None:
    """As `icm`, but None for a field that only sampling can value."""
    chips, prizes = _read(stacks, payouts)
    # Threads share rows, and counting the processors would be a good part of one row's time.
    threads = 1 if threads is None and chips.ndim == 1 else thread_count(threads)
    values = _core.icm(chips, prizes, threads, progress_callback(progress))
    if values is None:
        _check_amounts(chips, prizes)
    return values


@dataclass(frozen=True, eq=False, repr=False)
class SampledICM:
    """What `sample_icm` returns. `values` and their `stderr` have the shape of the stacks."""

    values: Floats
    stderr: Floats
    samples: int

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SampledICM):
            return NotImplemented
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def __repr__(self) -> str:
        values = np.array2string(self.values, precision=4, threshold=10, separator=", ")
        error = self.stderr.max(initial=0)
        return f"<SampledICM {values} ± {error:.2g} from {self.samples:,} samples>"

    def __reduce__(self) -> Recipe:
        return recipe(
            "solver.SampledICM._restore",
            shape=self.values.shape,
            values=self.values.tolist(),
            stderr=self.stderr.tolist(),
            samples=self.samples,
        )

    @classmethod
    def _restore(cls, shape: tuple[int, ...], values: Any, stderr: Any, samples: int) -> SampledICM:
        return cls(np.reshape(values, shape), np.reshape(stderr, shape), samples)


def sample_icm(
    stacks: Any,
    payouts: Any,
    samples: int | None = None,
    seed: int | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> SampledICM:
    """Estimate `icm` for a field of up to 100,000 players, with a standard error for each.

    `samples` is how many finishing orders to draw for each row of stacks. The default is 100,000,
    or as few as 1,000 in a large field.

    >>> from pokereval import solver
    >>> field = solver.sample_icm(range(1000, 101_000, 1000), range(200, 0, -10), seed=1)
    >>> f"{field.values[-1]:.1f} ± {field.stderr[-1]:.2f}"
    '39.7 ± 0.02'
    """
    chips, prizes = _read(stacks, payouts)
    _check_amounts(chips, prizes)
    if samples is None:
        players = chips.shape[-1]
        steps = players + 20 * _places_paid(prizes, players)  # a draw costs as much as 20 players
        samples = min(max(200_000 // steps, 1), 100) * 1000
    samples = whole_number("samples", samples, _FEWEST_SAMPLES, _MOST_SAMPLES)
    job = thread_count(threads), progress_callback(progress)
    values, errors = _core.sample_icm(chips, prizes, samples, seed_or_random(seed), *job)
    return SampledICM(values, errors, samples)


def _places_paid(prizes: Floats, players: int) -> int:
    return len(np.trim_zeros(prizes[:players], "b"))


def _read(stacks: Any, payouts: Any) -> tuple[Floats, Floats]:
    chips, prizes = _floats("stacks", stacks), _floats("payouts", payouts)
    if chips.ndim > 2:
        raise PokerError(f"stacks must be [players] or [N, players], not {list(chips.shape)}")
    if prizes.ndim > 1:
        raise PokerError(f"payouts must be one list for all rows, not {list(prizes.shape)}")
    if not 1 <= chips.shape[-1] <= _MOST_PLAYERS:
        raise PokerError(f"there must be 1 to {_MOST_PLAYERS:,} players, not {chips.shape[-1]:,}")
    if not prizes.size:
        raise PokerError("payouts must have at least one prize")
    return chips, prizes


def _floats(name: str, amounts: Any) -> Floats:
    if isinstance(amounts, range | Iterator | ValuesView):
        amounts = short_list(name, amounts, _MOST_PLAYERS)
    array = plain_array(name, amounts)
    if array.ndim == 0:
        raise wrong_type(name, "a list of numbers", amounts)
    if array.dtype.kind == "O":  # fractions, decimals, and ints past 64 bits
        numbers = [real_number(f"each of {name}", each, 0, _MOST_AMOUNT) for each in array.flat]
        return np.reshape(numbers, array.shape)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold numbers, not {array.dtype}")
    # A copy is aligned, and no other thread can change it once the core has checked it.
    return array.astype(np.float64, order="C")


def _check_amounts(chips: Floats, prizes: Floats) -> None:
    for name, amounts in (("stacks", chips), ("payouts", prizes)):
        sound = (amounts == 0) | ((amounts >= _LEAST_AMOUNT) & (amounts <= _MOST_AMOUNT))
        if not sound.all():
            place = np.argwhere(~sound)[0].tolist()
            raise PokerError(
                f"{name}{place} must be 0, or from {_LEAST_AMOUNT:g} to {_MOST_AMOUNT:g}, "
                f"not {amounts[tuple(place)]:g}"
            )
    if (empty := np.flatnonzero(~chips.any(axis=-1))).size:
        where = f" in row {empty[0]}" if chips.ndim == 2 else ""
        raise PokerError(f"no player has chips{where}")
