"""A set of seats for each table, held as the bits of one integer."""

import numpy as np
from numpy.typing import NDArray

MOST_SEATS = 10
NOBODY = -1

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

_SETS = 1 << MOST_SEATS
_SEATS = np.arange(MOST_SEATS)
_MEMBERS = (np.arange(_SETS) >> _SEATS[:, None] & 1).astype(bool)
_BITS = np.append(1 << _SEATS, 0)  # NOBODY reads the last


def _first_members(start: int) -> Ints:
    clockwise = np.roll(_SEATS, -start)
    return np.where(_MEMBERS.any(axis=0), clockwise[_MEMBERS[clockwise].argmax(axis=0)], NOBODY)


_FIRST_MEMBERS = np.concatenate([_first_members(start) for start in range(MOST_SEATS)])


def only(seats: Ints) -> Ints:
    """The set of just this seat, which is empty for NOBODY."""
    return _BITS.take(seats)


def from_flags(flags: Flags) -> Ints:
    sets: Ints = (flags * _BITS[: len(flags), None]).sum(axis=0)
    return sets


def as_flags(sets: Ints, seats: int) -> Flags:
    return _MEMBERS[:seats].take(sets, axis=1)


def has_several(sets: Ints) -> Flags:
    several: Flags = (sets & (sets - 1)) != 0
    return several


def first_from(sets: Ints, start: Ints | int) -> Ints:
    """The first member at or clockwise from the seat `start`. An empty set gives NOBODY."""
    return _FIRST_MEMBERS.take(sets + start * _SETS)
