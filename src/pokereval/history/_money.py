"""A record's exact amounts, and the whole chips that the engine counts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import MAX_PREC, Context, Decimal
from itertools import repeat
from math import floor

from pokereval._checks.errors import PokerError, quoted
from pokereval.games import State

Amount = int | Decimal

# An unknown stack is recorded as infinite, and played as chips that no known amount may reach.
UNKNOWN_STACK = Decimal("inf")
UNKNOWN_STACK_CHIPS = 10**24
_MOST_DECIMALS = 18

_times = Context(prec=MAX_PREC).multiply  # which never rounds, whatever the user's own context


@dataclass(frozen=True)
class Chip:
    """A hand's unit of money. With two decimals, one of the engine's chips is a cent."""

    decimals: int = 0
    _scale: int = field(init=False, repr=False)
    _limit: int = field(init=False, repr=False)
    _unit: Decimal = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_scale", 10**self.decimals)
        object.__setattr__(self, "_limit", UNKNOWN_STACK_CHIPS // self._scale)
        object.__setattr__(self, "_unit", Decimal(f"1e-{self.decimals}"))

    @staticmethod
    def finest(amounts: Iterable[Amount]) -> Chip:
        """The finest unit that any of these amounts shows."""
        exponents = [each.as_tuple().exponent for each in amounts if not isinstance(each, int)]
        if not exponents:
            return WHOLE_CHIP
        decimals = max([0, *(-each for each in exponents if isinstance(each, int))])
        if decimals > _MOST_DECIMALS:
            raise PokerError(f"an amount may have at most {_MOST_DECIMALS} decimals")
        return _CHIPS[decimals]

    def fine_enough_for(self, amounts: Iterable[Amount]) -> Chip:
        """This chip, or a finer one if any of these amounts shows more decimals."""
        is_alike = self._unit.same_quantum  # which is far quicker than to count decimals
        other = Chip.finest([each for each in amounts if not is_alike(each)])
        return other if other.decimals > self.decimals else self

    def count(self, amount: Amount) -> int:
        """How many chips make this amount."""
        limit = self._limit
        if -limit < amount < limit:
            return (
                amount * self._scale if type(amount) is int else floor(_times(amount, self._scale))
            )
        if amount == UNKNOWN_STACK:
            return UNKNOWN_STACK_CHIPS
        raise PokerError(f"the amount {quoted(amount)} is too large")

    def counts(self, amounts: tuple[Amount, ...]) -> tuple[int, ...]:
        """How many chips make each of these amounts. Most records count in chips already."""
        if amounts and not -self._limit < min(amounts) <= max(amounts) < self._limit:
            return tuple(map(self.count, amounts))
        if not self.decimals and set(map(type, amounts)) == {int}:
            return amounts  # type: ignore[return-value]
        return tuple(map(floor, map(_times, amounts, repeat(self._scale))))

    def worths(self, chips: Iterable[int]) -> tuple[Amount, ...]:
        """The amount that each of these numbers of chips makes."""
        return tuple(map(_times, chips, repeat(self._unit)) if self.decimals else chips)

    def worth(self, chips: int) -> Amount:
        """The amount that so many chips make."""
        return _times(chips, self._unit) if self.decimals else chips

    def stacks_of(self, state: State) -> tuple[Amount, ...]:
        """The engine's stacks as amounts."""
        if UNKNOWN_STACK_CHIPS not in state.starting_stacks:
            return self.worths(state.stacks)
        stacks = [
            UNKNOWN_STACK if start == UNKNOWN_STACK_CHIPS else self.worth(end)
            for start, end in zip(state.starting_stacks, state.stacks, strict=True)
        ]
        return tuple(stacks)


_CHIPS = [Chip(decimals) for decimals in range(_MOST_DECIMALS + 1)]
WHOLE_CHIP = _CHIPS[0]
