"""A record's exact amounts, and the whole chips that the engine counts."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from pokereval._checks.errors import PokerError, quoted

Amount = int | Decimal

# An unknown stack is played as this many chips, which no known amount may reach.
ENDLESS = 10**24
_MOST_DECIMALS = 18


def amount_in(fields: Mapping[str, Any], name: str) -> Amount:
    amount = _checked(name, required(fields, name))
    if not 0 < amount < ENDLESS:
        raise PokerError(f"{name} must be above 0 and finite, not {amount}")
    return amount


def amounts_in(fields: Mapping[str, Any], name: str, seats: int) -> tuple[Amount, ...]:
    values = required(fields, name)
    if not isinstance(values, list) or len(values) != seats:
        raise PokerError(f"{name} must be a list of {seats} amounts, not {quoted(values)}")
    if set(map(type, values)) == {int}:
        return tuple(values)
    return tuple([_checked(name, value) for value in values])


def required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise PokerError(f"the field {name} is missing")
    return fields[name]


def _checked(name: str, value: Any) -> Amount:
    if type(value) is float:
        value = Decimal(repr(value))
    if type(value) is int or (isinstance(value, Decimal) and not value.is_nan()):
        return value
    raise PokerError(f"{name} must hold numbers, not {quoted(value)}")


class Chip:
    """The finest unit that any of these amounts shows."""

    def __init__(self, amounts: Iterable[Amount]) -> None:
        exponents = [each.as_tuple().exponent for each in amounts if type(each) is not int]  # type: ignore[union-attr]
        self.decimals = max([0, *(-each for each in exponents if isinstance(each, int))])
        if self.decimals > _MOST_DECIMALS:
            raise PokerError(f"an amount may have at most {_MOST_DECIMALS} decimals")
        self._scale: int = 10**self.decimals
        self._most = ENDLESS // self._scale

    def count(self, amount: Amount) -> int:
        if type(amount) is int and -self._most < amount < self._most:
            return amount * self._scale
        if isinstance(amount, Decimal) and amount == Decimal("inf"):
            return ENDLESS
        if not -self._most < amount < self._most:
            raise PokerError(f"the amount {quoted(amount)} is too large")
        numerator, denominator = amount.as_integer_ratio()
        return numerator * self._scale // denominator

    def worth(self, chips: int) -> Amount:
        return Decimal(f"{chips}e-{self.decimals}") if self.decimals else chips
