"""Reads one hand a line from text and CSV files, as people and spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TextIO

from pokereval._cards.cards import Card, card_count, parse_cards, words_of
from pokereval._checks.errors import PokerError, quoted

_LONGEST_LINE = 10_000
_MOST_HEADING_LINES = 10

_CARD_COLUMN = re.compile(
    r"((hole|board|community) ?)?(cards?|hand|hole|board|flop|turn|river|c) ?\d*"
)
_BOARD_COLUMN = re.compile("board|community|flop|turn|river")
# A card, a mistyped one or a run of them. A line with such a word is data, and never a heading.
_CARD_LIKE = re.compile(
    r"joker|jk|[2-9tjqka][a-z]|1\d?[cdhs]|([2-9tjqka][cdhs]){2}.*|[2-9t][cdhs].*"
)


class HandFile:
    """Each hand in a stream, and its board. After an error, `line` is where it was."""

    def __init__(self, stream: TextIO, columns: Sequence[str], note: Callable[[str], None]) -> None:
        self.line = 0
        self._stream = stream
        self._wanted = columns
        self._note = note

    def __iter__(self) -> Iterator[tuple[list[Card], list[Card]]]:
        lines = self._lines()
        header, first_row = self._skip_headings(lines)
        rows = chain([first_row], lines)
        delimiter = max(",;\t|", key=(header or first_row).count)
        names = [name.strip() for name in next(self._cells(iter([header]), delimiter), [])]
        if columns := self._card_columns(names):
            yield from self._pick(self._cells(rows, delimiter), columns, names)
            return
        for text in rows:
            if not text.lstrip().startswith("#") and (cards := parse_cards(text)):
                yield cards, []

    def _lines(self) -> Iterator[str]:
        while text := self._stream.readline(_LONGEST_LINE + 1):
            self.line += 1
            if len(text) > _LONGEST_LINE:
                raise PokerError(f"a line may have at most {_LONGEST_LINE:,} characters")
            if "\0" in text:
                raise PokerError("this is not a text file: save it as CSV or plain text")
            yield text.rstrip("\x1a")  # the end-of-file mark of old Windows tools

    def _skip_headings(self, lines: Iterator[str]) -> tuple[str, str]:
        """The last line above the hands, and the first line of them."""
        headings: list[tuple[int, str]] = []
        for text in lines:
            words = [word for _, word in words_of(text)]
            if not any(words) or (text.lstrip(' "').startswith("#") and not _has_card_column(text)):
                continue
            if any(map(_CARD_LIKE.fullmatch, words)) and not _has_card_column(text):
                for line, heading in headings:
                    self._note(f"line {line} was read as a heading: {quoted(heading.strip())}")
                return (headings[-1][1] if headings else ""), text
            headings.append((self.line, text))
            if len(headings) > _MOST_HEADING_LINES:
                break
        if headings and not _has_card_column(headings[-1][1]):
            self.line, text = headings[0]
            raise PokerError(f"found no hands, only text such as {quoted(text.strip())}")
        return "", ""

    @staticmethod
    def _cells(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
        try:
            yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        except csv.Error as error:
            raise PokerError(f"this is not valid CSV: {error}") from None

    def _card_columns(self, names: list[str]) -> list[int]:
        """The columns that hold the cards, or none to take the whole line."""
        if self._wanted:
            return [_column_index(wanted, names) for wanted in self._wanted]
        columns = [index for index, name in enumerate(names) if _is_card_column(name)]
        return columns if len(names) > 1 else []

    def _pick(
        self, rows: Iterator[list[str]], columns: list[int], names: list[str]
    ) -> Iterator[tuple[list[Card], list[Card]]]:
        shared = {index for index, name in enumerate(names) if _BOARD_COLUMN.match(name.lower())}
        for cells in rows:
            if not "".join(cells).strip() or (cells[0].startswith("#") and len(cells) < len(names)):
                continue
            for index, cell in enumerate(() if self._wanted else cells):
                if index not in columns and card_count(cell):
                    raise PokerError(
                        f"column {index + 1} holds {quoted(cell)}, but its heading does not say "
                        "that it is part of the hand: choose the columns with --column"
                    )
            present = [index for index in columns if index < len(cells)]
            hand = parse_cards([cells[index] for index in present if index not in shared])
            board = parse_cards([cells[index] for index in present if index in shared])
            if not hand and not board:
                raise PokerError("this row has no cards")
            if not hand and not shared.issuperset(columns):
                raise PokerError("this row has a board, but no hole cards")
            yield hand, board


def _is_card_column(name: str) -> bool:
    return bool(_CARD_COLUMN.fullmatch(" ".join(name.lower().replace("_", " ").split())))


def _has_card_column(line: str) -> bool:
    """Whether this is a header. A column may be named "#", or look like a card, as "AH" does."""
    cells = [cell.strip(' "\r\n') for cell in re.split("[,;\t|]", line)]
    return any(map(_is_card_column, cells)) and not any(map(card_count, cells))


def _column_index(wanted: str, names: list[str]) -> int:
    matches = [index for index, name in enumerate(names) if name.lower() == wanted.strip().lower()]
    if len(matches) == 1:
        return matches[0]
    if not matches and re.fullmatch(r"[1-9]\d{0,3}", wanted):
        return int(wanted) - 1
    raise PokerError(
        f"{len(matches) or 'no'} columns are named {quoted(wanted)} in {quoted(names)}: "
        "give a heading, or a number from 1"
    )
