"""Settings by name, from a TOML file with options over it, as `solve` and `preflop` take them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from decimal import Decimal
from pathlib import Path
from typing import Any

from pokereval._checks.arguments import one_of, real_number, thread_count, whole_number
from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval._files import read_text, read_toml
from pokereval._ranking.ranking import Ranking, as_ranking
from pokereval.cli._readers.amounts import read_amounts
from pokereval.solver._solving.solve import read_target
from pokereval.solver._spots.pio.settings import LONGEST_FILE

LIMITS = ("exploitability", "iterations", "seconds")

_LONGEST_TOML, _DEEPEST = 10**6, 6
_ZIP = b"PK\x03\x04"
_THOUSANDS = re.compile(r"[0-9]{3}(,[0-9]{3})+")
_MEMORY = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) *([MGT])B?", re.IGNORECASE)

Settings = dict[str, Any]


def is_saved_solution(path: str) -> bool:
    with Path(path).open("rb") as binary:
        return binary.read(len(_ZIP)) == _ZIP


def has_key(path: str, key: str) -> bool:
    """Whether a TOML file sets this."""
    return bool(
        re.search(rf"^[ \t\"']*{key}[ \t\"']*=", read_file(path), re.MULTILINE | re.IGNORECASE)
    )


def read_file(path: str) -> str:
    with Path(path).open("rb") as binary:
        if binary.peek().startswith(_ZIP):
            raise PokerError(
                f"{path}: this is not TOML: if it is a saved solution, give it to --load"
            )
        return read_text(binary, LONGEST_FILE)


def gather(
    file: str | None,
    text: str,
    given: Settings,
    keys: tuple[str, ...],
    read: Callable[[str, Any], Any],
) -> Settings:
    """The settings in the text of a TOML file, with the options over them."""
    settings: Settings = {}
    if file is not None:
        with errors_of(file):
            settings = _read_toml(text, keys)
    for key in keys:
        if key != "ranking" and (value := given.get(key)) not in (None, (), []):
            settings[key] = read(key, value)
    return settings


def _read_toml(text: str, keys: tuple[str, ...]) -> Settings:
    if len(text) > _LONGEST_TOML:
        raise PokerError(f"a file of settings may have at most {_LONGEST_TOML:,} characters")
    settings = _by_name("key", _with_floats(read_toml(text.rstrip("\x1a"))), keys)
    if "ranking" in settings:
        settings["ranking"] = _read_ranking(settings["ranking"])
    return settings


def read_numbers(name: str, text: str, units: tuple[str, ...] = ()) -> tuple[list[float], str]:
    amounts, unit = read_amounts(f"amounts in --{name}", text)
    if unit and unit not in units:
        raise PokerError(f"--{name} takes plain numbers, with no {unit}")
    if len(amounts) > 1 and _THOUSANDS.fullmatch(text.strip()):
        one, several = text.replace(",", ""), text.replace(",", "/")
        raise PokerError(f"--{name} {quoted(text)} is ambiguous: write {one} or {several}")
    return amounts, unit


def read_table(name: str, text: str) -> Any:
    """An option may be a TOML table or list on one line: {turn = "50%", river = ""}."""
    if not text.lstrip().startswith(("{", "[")):
        return text
    try:
        table, *others = _with_floats(read_toml(f"{name} = {text.strip()}")).values()
        if others:
            raise PokerError("nothing may follow the table")
    except PokerError as error:
        raise PokerError(f"--{name}: {error}") from None
    return table


def read_arguments(settings: Settings, others: tuple[str, ...], most_iterations: int) -> Settings:
    """The settings that are for `solve`, which are all but the `others`."""
    with types_as_bad_input():
        return {
            key: _read_argument(key, value, most_iterations)
            for key, value in settings.items()
            if key not in others
        }


def _read_argument(key: str, value: Any, most_iterations: int) -> Any:
    match key:
        case "exploitability":
            read_target(value)  # a percentage must reach `solve` as one
        case "iterations":
            return whole_number(key, value, 0, most_iterations)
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
    with types_as_bad_input():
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
def types_as_bad_input() -> Iterator[None]:
    """In a file, a value of the wrong type is no fault of a program's."""
    try:
        yield
    except TypeError as error:
        raise PokerError(str(error)) from None
