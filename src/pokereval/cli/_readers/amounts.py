"""Reads stacks and prizes as people type them, such as "$1,250.50", "12.5k" or "50/30/20"."""

import csv
import re
from itertools import pairwise
from typing import NamedTuple

from pokereval._checks.errors import PokerError, quoted

LONGEST_TEXT = 2_000_000

_AMOUNT = re.compile(
    r"[$€£¥₹]?(?P<number>(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]*|0)(?:\.[0-9]*)?|\.[0-9]+)"
    r"(?:(?P<scale>[km])|e(?P<power>[+-]?[0-9]{1,2}))?(?P<unit>%|bbs?)?[$€£¥₹]?",
    re.IGNORECASE | re.ASCII,
)
_POWERS = {"k": 3, "m": 6}
_SEPARATOR = re.compile(r",?[\s;/\[\]]+|,$")
_SPACE_BEFORE_UNIT = re.compile(r"(?<=[0-9]) (?=(?:%|bbs?\b|[km]\b))", re.IGNORECASE)
_THREE_DIGIT_LIST = re.compile(r"[1-9][0-9]{2}(,[1-9][0-9]{2})+")
_POINT_BETWEEN_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")
_THREE_DECIMALS = re.compile(r"[$€£¥₹]?([1-9][0-9]{0,2}\.[0-9]{3})[$€£¥₹]?")
_DECIMAL_COMMA = re.compile(r"[$€£¥₹][0-9.]+,[0-9]{1,2}|[0-9.]+,[0-9]{1,2}[$€£¥₹]")
# Spreadsheets group thousands by no-break and thin spaces, which nobody types between amounts.
_SPACE_BETWEEN_THOUSANDS = re.compile(r"(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9]{3}(?![0-9]))")


class Amount(NamedTuple):
    number: float
    unit: str  # "%", "bb" or ""


def read_amount(name: str, text: str) -> Amount:
    found = _AMOUNT.fullmatch(_SPACE_BEFORE_UNIT.sub("", text.strip()))
    if not found:
        raise PokerError(f"{name}: {quoted(text)} is not an amount such as 1500, 1,500 or 1.5k")
    number, scale, power, unit = found.groups("")
    if _POINT_BETWEEN_THOUSANDS.fullmatch(number) and not (scale or power or unit):
        raise PokerError(
            f"{name}: {quoted(text)} is ambiguous: "
            f"write {number.replace('.', '')} or {float(number):g}"
        )
    exponent = _POWERS.get(scale.lower(), power or 0)
    return Amount(float(f"{number.replace(',', '')}e{exponent}"), unit.lower()[:2])


def read_amounts(name: str, text: str) -> tuple[list[float], str]:
    """The numbers of a list, and the unit that they share."""
    if len(text) > LONGEST_TEXT:
        raise PokerError(f"{name} may take at most {LONGEST_TEXT:,} characters")
    words = _words(name, text)
    if not words:
        raise PokerError(f"there are no {name}")
    if len(words) == 1:
        words = _split_at_commas(name, words[0])
    amounts = [read_amount(name, word) for word in words]
    _refuse_points_between_thousands(name, words)
    units = {amount.unit for amount in amounts if amount.number} or {""}
    if len(units) > 1:
        raise PokerError(f"{name}: put {max(units)} after every amount, or after none")
    return [amount.number for amount in amounts], units.pop()


def _words(name: str, text: str) -> list[str]:
    """The words of one row or one column, or of a long list that wraps."""
    text = _SPACE_BEFORE_UNIT.sub("", _SPACE_BETWEEN_THOUSANDS.sub(",", text))
    lines = [line for line in text.splitlines() if line.strip(",; \t")]
    if '"' in text:
        try:
            lines = [" ".join(cells) for cells in csv.reader(lines, skipinitialspace=True)]
        except csv.Error as error:
            raise PokerError(f"{name}: {error}") from None
    rows = [[word for word in _SEPARATOR.split(line) if word] for line in lines]
    wraps = (
        all(line.rstrip().endswith(",") for line in lines[:-1]) and "," not in text.rstrip()[-1:]
    )
    # Two words a line are a seat and its stack, or the halves of "12 500".
    if len(rows) > 1 and max(map(len, rows)) == 2 and not wraps:
        line = next(line for line, row in zip(lines, rows, strict=True) if len(row) == 2)
        raise PokerError(
            f"{name}: {quoted(line.strip())} may be one amount or two: "
            "put one amount on each line, with no space in it, or all on one line"
        )
    return [word for row in rows for word in row]


def _refuse_points_between_thousands(name: str, words: list[str]) -> None:
    """The point of "12.525" may group thousands, unless another, as in "8.5", cannot."""
    pointed = [_THREE_DECIMALS.fullmatch(word) for word in words if "." in word]
    if pointed and pointed[0] and all(pointed):
        number = pointed[0][1]
        raise PokerError(
            f"{name}: {quoted(number)} is ambiguous: write {number.replace('.', '')} or {number}0"
        )


def _split_at_commas(name: str, word: str) -> list[str]:
    """Where nothing else parts the amounts, commas may. They also stand between thousands."""
    if _AMOUNT.fullmatch(word) and not _THREE_DIGIT_LIST.fullmatch(word):
        return [word]
    if _DECIMAL_COMMA.fullmatch(word):
        raise PokerError(
            f"{name}: {quoted(word)} may be one amount or two: "
            "put a point before cents, or a space between amounts"
        )
    pieces = word.split(",")
    if not re.search("[0-9]{4}", word):
        for one, other in pairwise(pieces):
            if re.fullmatch(r"\D?[0-9]{1,2},[0-9]{3}(\.[0-9]*)?\D?", f"{one},{other}"):
                raise PokerError(
                    f"{name}: {quoted(f'{one},{other}')} may be one amount or two: "
                    "put spaces or slashes between amounts"
                )
    return pieces
