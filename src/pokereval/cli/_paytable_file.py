"""Reads a paytable from TOML."""

from pathlib import Path
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval._files import as_text, read_toml

_LONGEST_FILE = 20_000


def read_paytable(path: str) -> dict[str, Any]:
    """Lines such as `flush = 5`, at the top or under `[paytable]`."""
    with as_text(Path(path).open("rb")) as stream:
        text = stream.read(_LONGEST_FILE + 1)
    if len(text) > _LONGEST_FILE:
        raise PokerError(f"a paytable may have at most {_LONGEST_FILE:,} characters")
    table = read_toml(text.rstrip("\x1a"))
    if set(table) == {"paytable"} and isinstance(table["paytable"], dict):
        return table["paytable"]
    return table
