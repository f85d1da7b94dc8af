"""Asking a person at the terminal, until they give an answer that can be used."""

import re
import sys
from collections.abc import Callable
from typing import TypeVar

from pokereval._checks.errors import PokerError, quoted
from pokereval.cli._output import printable

_T = TypeVar("_T")
_LONGEST_ANSWER = 1000


class PlayerLeftError(Exception):
    """The person typed `quit`, pressed Ctrl-C, or ended the input."""


def ask(prompt: str, use: Callable[[str], _T]) -> _T:
    """`use` gets each answer in lower case, and refuses it by raising PokerError."""
    while True:
        try:
            print(f"{prompt}> ", end="", flush=True)
            line = sys.stdin.readline(_LONGEST_ANSWER)
        except KeyboardInterrupt:
            raise PlayerLeftError from None
        except UnicodeDecodeError:
            line = "?"
        answer = " ".join(line.lower().split())
        if not sys.stdin.isatty():
            print(printable(answer))
        if not line or answer in ("q", "quit", "exit"):
            raise PlayerLeftError
        try:
            return use(answer)
        except PokerError as error:
            print(printable(f"Sorry: {error}."))


def read_chips(text: str) -> int:
    if not re.fullmatch(r"\$?([0-9]{1,24}|[0-9]{1,3}(,[0-9]{3}){1,7})", text):
        raise PokerError(f"{quoted(text)} is not a whole number of chips")
    return int(re.sub("[$,]", "", text))
