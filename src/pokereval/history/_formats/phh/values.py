"""The values in a record's fields: as amounts, as copies to keep or hand out, and as TOML."""

from collections.abc import Mapping
from copy import deepcopy
from datetime import date, time
from decimal import Decimal
from numbers import Integral
from typing import Any

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._files import read_toml
from pokereval.history._money import Amount

_DEEPEST = 100
_PLAIN = frozenset({str, int, bool, float, Decimal})


def read_number(name: str, value: object) -> Amount:
    """The exact amount in the field `name`. A float means what it prints as."""
    if type(value) is float:
        value = Decimal(repr(value))
    if type(value) is int or (isinstance(value, Decimal) and not value.is_nan()):
        return value
    raise PokerError(f"{name} must hold numbers, not {quoted(value)}")


def from_numpy(value: Any) -> Any:
    """A NumPy scalar or array, or a list of such scalars, in Python's own types."""
    if isinstance(value, list | tuple):
        return [from_numpy(each) if _is_numpy(each) else each for each in value]
    if not _is_numpy(value):
        return value
    if value.ndim:
        return from_numpy(list(value))
    # Widening a float32 would give 0.1 the digits of its rounding error.
    return float(str(value)) if value.dtype.kind == "f" else value.item()


def _is_numpy(value: object) -> bool:
    """Asked without importing NumPy, which reading hands does not need."""
    return type(value).__module__ == "numpy" and hasattr(value, "ndim")


def deep_copy(value: Any, depth: int = 0) -> Any:
    """An equal value that shares nothing mutable with this one."""
    if type(value) in _PLAIN:
        return value
    if depth > _DEEPEST:
        raise PokerError(f"a field may be nested at most {_DEEPEST} deep")
    if isinstance(value, list):
        if _PLAIN.issuperset(map(type, value)):
            return list(value)
        return [deep_copy(each, depth + 1) for each in value]
    if type(value) is tuple:
        return tuple([deep_copy(each, depth + 1) for each in value])
    if isinstance(value, Mapping):
        return {name: deep_copy(each, depth + 1) for name, each in value.items()}
    return deepcopy(value)


def for_toml(value: Any) -> Any:
    """The value in built-in types. The writer trusts `str`, which spells a `Card` as a bare As."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list | tuple):
        return value if _PLAIN.issuperset(map(type, value)) else [*map(for_toml, value)]
    if isinstance(value, Mapping):
        return {_name(name): for_toml(each) for name, each in value.items()}
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float):
        return float(value)
    if _is_numpy(value) and value.dtype.kind in "biufU":
        return from_numpy(value)
    if isinstance(value, Decimal):
        return Decimal(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, date | time):
        # TOML lacks some of Python's time zones, and its reader knows which.
        return read_toml(f"moment = {value.isoformat()}")["moment"]
    return value


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise wrong_type("a field's name", "a str", name)
    return str.__str__(name)
