"""Exact amounts and odds."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, TypeVar

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranking.strengths import Category

Exact = int | Fraction
Amount = int | Fraction | Decimal | float | str

MOST_MONEY = 10**15
_MOST_ODDS = 10**6
_FINEST = 10**6

_WHOLE = r"[0-9]{1,30}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9}"
_NUMBER = rf"(?:{_WHOLE})(?:\.[0-9]{{0,30}})?|\.[0-9]{{1,30}}"
_WRITTEN = re.compile(rf"(-?)\$?({_NUMBER})(?:\s*(%)|\s*(?:/|:|-?to-?)\s*({_NUMBER}))?")

_K = TypeVar("_K")
_V = TypeVar("_V")


class FrozenMap(Mapping[_K, _V]):
    def __init__(self, items: Mapping[_K, _V]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: _K) -> _V:
        return self._items[key]

    def __iter__(self) -> Iterator[_K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._items,)


def simplest(value: Exact) -> Exact:
    return int(value) if value.denominator == 1 else value


def payable(value: Exact) -> Exact:
    """The value, rounded down to millionths if it is finer than an amount may be."""
    return value if value.denominator <= _FINEST else Fraction(int(value * _FINEST), _FINEST)


def exact(name: str, value: Any, most: int = MOST_MONEY) -> Exact:
    """A number from 0 to `most`. A float means what it prints as, and text may be 3:2 or 5%."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal | str):
        raise wrong_type(name, "a number", value)
    if isinstance(value, Integral | Fraction):
        number = value if isinstance(value, Fraction) else Fraction(int(value))
    else:
        number = _read_number(name, value)
    if not 0 <= number <= most:
        raise PokerError(f"{name} must be from 0 to {most:,}, not {quoted(value)}")
    if number.denominator > _FINEST:
        raise PokerError(f"{name} is too fine, at {quoted(value)}: give a fraction such as '1/3'")
    return simplest(number)


def _read_number(name: str, value: Real | Decimal | str) -> Fraction:
    text = str(value).strip().lower()
    if not isinstance(value, str) and re.fullmatch(r"-?[0-9.]+e[+-]?[0-9]{1,2}", text):
        text = format(Decimal(text), "f")
    written = _WRITTEN.fullmatch(text) and _WRITTEN.fullmatch(text.replace(",", ""))
    divisor = written and (100 if written[3] else Fraction(written[4] or 1))
    if not written or not divisor:
        raise PokerError(f"{name} must be a number such as 5, 2.5 or '3:2', not {quoted(value)}")
    return Fraction(written[1] + written[2]) / divisor


def stake(name: str, value: Any) -> Exact:
    amount = exact(name, value)
    if not amount:
        raise PokerError(f"{name} must be above 0")
    return amount


def by_category(
    name: str, table: Any, allowed: Sequence[Category], most: int = _MOST_ODDS
) -> FrozenMap[Category, Exact]:
    """Read a mapping whose keys are categories or their names."""
    return FrozenMap(dict(sorted(by_name(name, table, allowed, most).items())))


def by_name(
    name: str,
    table: Any,
    allowed: Iterable[_K],
    most: int = _MOST_ODDS,
    other_names: Mapping[str, str] | None = None,
) -> dict[_K, Exact]:
    """Read a mapping from hands to numbers. Each key names one of the hands that are `allowed`."""
    if not isinstance(table, Mapping):
        raise wrong_type(name, "a mapping from Category to numbers", table)
    hands = {_spelling(hand): hand for hand in allowed}
    found: dict[_K, Exact] = {}
    for key, value in table.items():
        if not isinstance(key, Category | str):
            raise wrong_type(f"a key of {name}", "a Category or its name", key)
        hand = (other_names or {}).get(_spelling(key), _spelling(key))
        if hand not in hands:
            raise PokerError(
                f"unknown hand in {name} {quoted(str(key))}: choose from {', '.join(hands)}"
            )
        if hands[hand] in found:
            raise PokerError(f"{name} names {hand} twice")
        found[hands[hand]] = exact(f"{name}: {hand}", value, most)
    return found


def _spelling(hand: object) -> str:
    """A hand's name as a paytable's file has it, such as "royal_flush"."""
    return "_".join(str(hand).lower().replace("-", " ").replace("_", " ").split())


def complete_paytable(table: Mapping[_K, Exact], needed: Sequence[_K]) -> FrozenMap[_K, Exact]:
    if missing := [_spelling(each) for each in needed if each not in table]:
        raise PokerError(f"the paytable lacks odds for {', '.join(missing)}")
    return FrozenMap({each: table[each] for each in needed})
