"""Checks for the kinds of argument that many public calls take."""

import operator
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from pokereval._checks.errors import PokerError, quoted
from pokereval._checks.resources import usable_cores

Progress = Callable[[int, int], object]
_T = TypeVar("_T")

MOST_THREADS = 1024


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, bool):
        raise wrong_type(name, "an int", value)
    try:
        number = int(operator.index(value))
    except TypeError:
        raise wrong_type(name, "an int", value) from None
    if not low <= number <= high:
        allowed = f"{low:,}" if low == high else f"from {low:,} to {high:,}"
        raise PokerError(f"{name} must be {allowed}, not {quoted(number)}")
    return number


def real_number(name: str, value: Any, low: float, high: float) -> float:
    several = getattr(value, "size", 1) != 1  # an array has `__float__` too
    if several or isinstance(value, bool | str) or not hasattr(value, "__float__"):
        raise wrong_type(name, "a number", value)
    if value != value or not low <= value <= high:
        raise PokerError(f"{name} must be from {low:g} to {high:g}, not {quoted(value)}")
    return float(value)


def read_part(name: str, given: float | str) -> float:
    """A number from 0 to 1, or a percentage."""
    if not isinstance(given, str):
        return real_number(name, given, 0, 1)
    text = given.strip()
    try:
        part = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise PokerError(f'{name} must be such as 0.05 or "5%", not {quoted(given)}') from None
    if not 0 <= part <= 1:
        raise PokerError(f'{name} must be from 0 to 1, or "0%" to "100%", not {quoted(given)}')
    return part


def flag(name: str, value: Any) -> bool:
    # NumPy's bools are not Python's, but "no" must not pass as true.
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_"):
        return bool(value)
    raise wrong_type(name, "True or False", value)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """The choice that `value` names, whatever its case, and with spaces or underscores."""
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    if value in choices:
        return str(value)
    choice = "-".join(value.lower().replace("_", " ").split())
    if choice not in choices:
        raise PokerError(f"unknown {name} {quoted(value)}: choose from {', '.join(choices)}")
    return choice


def short_list(name: str, values: Iterable[_T], most: int, ordered: bool = True) -> list[_T]:
    """The items of an iterable that is not text, refusing an endless one quickly."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise wrong_type(name, "a list", values)
    if ordered and isinstance(values, set | frozenset):
        raise wrong_type(name, "a list, in order", values)
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise PokerError(f"{name} may have at most {most:,} items")
    return items


def seed_or_random(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return whole_number("seed", seed, 0, 2**64 - 1)


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole_number("threads", threads, 1, MOST_THREADS)
    return usable_cores()


def progress_callback(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of (done, total)", progress)
    return progress
