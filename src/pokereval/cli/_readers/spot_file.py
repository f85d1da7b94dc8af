"""The settings of `pokereval solve`: the arguments of `Spot` and `solve`, by name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from decimal import Decimal
from pathlib import Path
from typing import Any

from pokereval._checks.arguments import (
    one_of,
    real_number,
    thread_count,
    whole_number,
)
from pokereval._checks.errors import PokerError, quoted
from pokereval._files import read_text, read_toml
from pokereval._ranking.ranking import Ranking, as_ranking
from pokereval.cli._readers.amounts import read_amounts
from pokereval.solver._solution.strategies import MOST_ITERATIONS, Game
from pokereval.solver._solving.solve import read_target
from pokereval.solver._spots.arguments import read_method
from pokereval.solver._spots.locks import read_locks
from pokereval.solver._spots.spot import Spot, method_for

LIMITS = ("exploitability", "iterations", "seconds")
_SPOT_KEYS = tuple(field.name for field in fields(Spot) if field.name != "rules")
KEYS = (
    *_SPOT_KEYS,
    *LIMITS,
    "locks",
    "sample_rivers",
    "compress",
    "symmetry",
    "threads",
    "max_memory",
)

_REQUIRED = ("oop", "ip", "board", "pot", "stack")
_LONGEST_FILE, _DEEPEST = 10**6, 6
_THOUSANDS = re.compile(r"[0-9]{3}(,[0-9]{3})+")
_MEMORY = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) *([MGT])B?", re.IGNORECASE)

Settings = dict[str, Any]


def read_spot_file(path: str | Path) -> Settings:
    with Path(path).open("rb") as binary:
        is_zip = binary.peek().startswith(b"PK\x03\x04")
        text = read_text(binary, _LONGEST_FILE)
    try:
        if is_zip:
            raise PokerError("this is not TOML: if it is a saved solution, give it to --load")
        if len(text) > _LONGEST_FILE:
            raise PokerError(f"a spot's file may have at most {_LONGEST_FILE:,} characters")
        settings = _by_name("key", _with_floats(read_toml(text.rstrip("\x1a"))), KEYS)
        if "ranking" in settings:
            settings["ranking"] = _read_ranking(settings["ranking"])
    except PokerError as error:
        raise PokerError(f"{path}: {error}") from None
    return settings


def read_option(name: str, text: Any) -> Any:
    """Some options take a list of amounts, and some a table: {turn = "50%", river = ""}."""
    if name in ("pot", "stack", "others", "payouts"):
        amounts, unit = read_amounts(f"amounts in --{name}", text)
        if unit and (name, unit) != ("payouts", "%"):
            raise PokerError(f"--{name} takes plain numbers, with no {unit}")
        if len(amounts) > 1 and _THOUSANDS.fullmatch(text.strip()):
            one, several = text.replace(",", ""), text.replace(",", "/")
            raise PokerError(f"--{name} {quoted(text)} is ambiguous: write {one} or {several}")
        return amounts[0] if name in ("pot", "stack") and len(amounts) == 1 else amounts
    if name not in ("bets", "raises", "locks") or not text.lstrip().startswith("{"):
        return text
    try:
        table, *others = _with_floats(read_toml(f"{name} = {text.strip()}")).values()
        if others:
            raise PokerError("nothing may follow the table")
    except PokerError as error:
        raise PokerError(f"--{name}: {error}") from None
    return table


def read_job(settings: Settings) -> tuple[Game, Settings]:
    """The game, and the arguments of `solve`. Refuses all that it would, but a lack of memory."""
    if missing := [key for key in _REQUIRED if key not in settings]:
        raise PokerError(
            f"the spot lacks {', '.join(missing)}: give each as an option or in a TOML file"
        )
    arguments = read_arguments(settings)
    with _types_as_bad_input():
        spot = Spot(**{key: settings[key] for key in _SPOT_KEYS if key in settings})
        locks = read_locks(arguments.get("locks"), spot)
        given = arguments.get
        method = read_method(
            given("compress", False), given("symmetry", True), given("sample_rivers")
        )
    return Game(spot, locks, method_for(spot, method)), arguments


def read_arguments(settings: Settings) -> Settings:
    """The settings that are for `solve`."""
    with _types_as_bad_input():
        return {
            key: _read_argument(key, value)
            for key, value in settings.items()
            if key not in _SPOT_KEYS
        }


def _read_argument(key: str, value: Any) -> Any:
    match key:
        case "exploitability":
            read_target(value)  # a percentage must reach `solve` as one
        case "iterations":
            return whole_number(key, value, 0, MOST_ITERATIONS)
        case "seconds":
            return real_number(key, value, 0, 1e9)
        case "threads":
            return thread_count(value)
        case "max_memory":
            return _read_memory(value)
    return value


def _read_memory(given: object) -> int:
    found = _MEMORY.fullmatch(given.strip()) if isinstance(given, str) else None
    size = int(Decimal(found[1]) * 1000 ** ("MGT".index(found[2].upper()) + 2)) if found else 0
    if not size:
        raise PokerError(f'max_memory must be such as "8GB" or "500MB", not {quoted(given)}')
    return size


def _read_ranking(given: Any) -> Ranking:
    with _types_as_bad_input():
        if not isinstance(given, dict):
            return as_ranking(given)
        names = tuple(field.name for field in fields(Ranking))
        return Ranking(**_by_name("key of ranking", given, names))


def _by_name(what: str, table: Settings, names: tuple[str, ...]) -> Settings:
    """A key may be spelt as its option is, so max-raises is max_raises."""
    found = {}
    for key, value in table.items():
        name = key.lower().replace("-", "_")
        name = name if name in names else one_of(what, key, names)
        if name in found:
            raise PokerError(f"{name} is given twice")
        found[name] = value
    return found


def _with_floats(value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise PokerError("this TOML is nested too deeply")
    if isinstance(value, dict):
        return {key: _with_floats(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_floats(each, depth + 1) for each in value]
    return float(value) if isinstance(value, Decimal) else value


@contextmanager
def _types_as_bad_input() -> Iterator[None]:
    """In a file, a value of the wrong type is no fault of a program's."""
    try:
        yield
    except TypeError as error:
        raise PokerError(str(error)) from None
