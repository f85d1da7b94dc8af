"""Splits a PHH file into its hands, holding one at a time."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TextIO

from pokereval._checks.errors import PokerError
from pokereval._files import read_toml
from pokereval.history._formats.phh.fields import HandWithFields, read_fields

LONGEST_HAND = 1_000_000
_MOST_FALSE_HEADERS = 20
_KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
_HEADER = re.compile(rf"\s*\[\[?\s*({_KEY})\s*(\.[^\n]*)?\]\]?\s*(#.*)?")
_HEADER_AND_FIELD = re.compile(r"^\[[\w-]{1,99}\]\n\w+ ?=", re.MULTILINE)
_FIELD_LINE = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_REQUIRED_FIELD = re.compile(r"^[ \t\xa0]*(variant|starting_stacks)[ \t\xa0]*=", re.MULTILINE)


class _Section(NamedTuple):
    name: str | None
    first_line: int
    text: str


def is_phh(head: str) -> bool:
    """Whether a file that starts with this text is PHH."""
    has_name = "variant" in head or "starting_stacks" in head  # which is far quicker to find
    return has_name and _REQUIRED_FIELD.search(head) is not None


def is_named_phh(name: str) -> bool:
    return PurePath(name).suffix.lower() in (".phh", ".phhs")


def is_empty(name: str, text: str) -> bool:
    """Whether this is a .phhs file of comments alone."""
    return name.lower().endswith(".phhs") and not _FIELD_LINE.search(text)


def holds_many(file: Path) -> bool:
    """Whether the name is that of a .phhs file. One that is not even a .phh is refused."""
    if not is_named_phh(file.name):
        raise PokerError(f"{file}: a hand history's name must end in .phh or .phhs")
    return file.suffix.lower() == ".phhs"


def cuts(file: str, stretches: Iterator[str]) -> Iterator[tuple[str, int | None]]:
    """After a long string has begun, what looks like a header may be a line of it."""
    is_safe = file.lower().endswith(".phhs")
    for stretch in stretches:
        is_safe = is_safe and "'''" not in stretch and '"""' not in stretch
        found = _HEADER_AND_FIELD.search(stretch) if is_safe else None
        yield stretch, found.start() if found else None


def read_hands(stream: TextIO, file: str, first: int = 1) -> Iterator[HandWithFields | PokerError]:
    """Each hand of a PHH file, or what is wrong with it."""
    named_many = file.lower().endswith(".phhs")
    many, sections = (True, _sections(stream, first)) if named_many else _one_or_many(stream)
    ahead: deque[_Section] = deque()
    while section := ahead.popleft() if ahead else next(sections, None):
        source = file if section.name is None else f"{file}, hand {section.name}"
        try:
            fields = _parse(section, ahead, sections)
        except PokerError as error:
            yield PokerError(
                f"{source}{f' (from line {section.first_line})' if many else ''}: {error}"
            )
            continue
        if section.name is not None:
            fields = next(iter(fields.values())) if len(fields) == 1 else {}
        elif many and not fields:
            continue  # only comments stand above the first hand
        try:
            yield (
                read_fields(fields, source)
                if isinstance(fields, dict)
                else PokerError(f"{source}: this is not a table")
            )
        except PokerError as error:
            yield error


def _one_or_many(stream: TextIO) -> tuple[bool, Iterator[_Section]]:
    """Whether a .phh file holds many hands, and its hands. A lone one starts with a field."""
    sections = _sections(stream)
    text = next(sections).text
    if not _FIELD_LINE.search(text) and (first := next(sections, None)):
        return True, chain([first], sections)
    while len(text) <= LONGEST_HAND and (table := next(sections, None)):
        text += table.text
    return False, iter([_Section(None, 1, text)])


def _parse(
    section: _Section, ahead: deque[_Section], sections: Iterator[_Section]
) -> dict[str, Any]:
    """What looked like the next header may be a line of a long string, so it is tried as one."""
    if len(section.text) > LONGEST_HAND:
        raise PokerError(f"a hand may have at most {LONGEST_HAND:,} characters")
    try:
        return read_toml(section.text.rstrip("\x1a"))
    except PokerError as error:
        failure = error
    ahead.extend(islice(sections, max(_MOST_FALSE_HEADERS - len(ahead), 0)))
    text = section.text
    for joined, following in enumerate(ahead if "end of document" in str(failure) else (), 1):
        text += following.text
        try:
            fields = read_toml(text)
        except PokerError:
            continue
        for _ in range(joined):
            ahead.popleft()
        return fields
    raise failure


def _sections(stream: TextIO, first: int = 1) -> Iterator[_Section]:
    """Splits at each header of a hand. Past the longest hand, it keeps no more of a section."""
    name, size, number = None, 0, first - 1
    lines: list[str] = []
    while line := stream.readline(LONGEST_HAND + 1):
        number += 1
        header = line[0] in "[ \t" and len(line) < 1000 and _HEADER.fullmatch(line.rstrip())
        if header and not (header[2] and header[1].strip("\"'") == name):
            yield _Section(name, first, "".join(lines))
            name, first, size, lines = header[1].strip("\"'"), number, 0, []
        if size <= LONGEST_HAND:
            lines.append(line)
            size += len(line)
    yield _Section(name, first, "".join(lines))
