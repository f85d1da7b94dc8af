"""Cuts a stream into the text of each hand, holding one at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from pokereval.history._formats.sites.notation import LineError

LONGEST_LINE = 2_000
MOST_LINES = 5_000

# With spaces go the marks that joining files or a crash may leave.
BLANK = " \t\r\n\xa0\ufeff\x00\x1a"
HAND_NUMBER = re.compile(
    r"(?P<site>PokerStars|Poker|GGPoker)(?: [\w.]+){0,3}? (?:Hand|Game) #(?P<id>[\w-]{1,40}):"
)
_START_OF_A_NAME = re.compile(r"[\w .'&-]{1,40}")
_PHH_FIELD = re.compile(r"""^[ \t]*["']?starting_stacks["']?[ \t]*=[ \t]*\[""", re.MULTILINE)
_DATE = re.compile(r" - ?\d{4}[/-]\d\d?[/-]\d")
_OWN_HEADER = re.compile(r"^(?:PokerStars|(?:GG)?Poker Hand) .{,1000}$", re.MULTILINE)
_TOURNAMENT_SUMMARY = re.compile(
    r"^\W{,4}(?:PokerStars )?Tournament #\w+,.*\n(?:.*\n){,8}? *(?:Buy-in|Freeroll|[\d,]+ players)",
    re.MULTILINE | re.IGNORECASE,
)


class Passage(NamedTuple):
    """A hand's lines and any that follow it, or else what stands before the first hand."""

    first_line: int
    lines: list[str]
    fault: LineError | None  # the first line that is past a limit. Text after it is left out
    is_joined_on: bool  # it starts in the middle of a line


def is_site_text(head: str) -> bool:
    """Whether the start of a file has the first line of a site's hand."""
    if not HAND_NUMBER.search(head := _with_plain_spaces(head)):
        return False
    # A PHH file may quote a site's text in a field or a comment.
    if "starting_stacks" in head and _PHH_FIELD.search(head):
        return False
    return any(header_at(line[:LONGEST_LINE]) is not None for line in head.split("\n"))


def is_tournament_summary(head: str) -> bool:
    """Whether a file with no hand at its start is a site's account of who won a tournament."""
    return _TOURNAMENT_SUMMARY.search(_with_plain_spaces(head)) is not None


def header_at(line: str) -> int | None:
    """Where in the line a hand starts. After a crash, a site writes on in the middle of a line."""
    found = HAND_NUMBER.search(line) if "Poker" in line else None
    if not found or not _DATE.search(line, found.end()):
        return None
    if ' said, "' in line and line.rstrip().endswith('"'):
        return None
    start = found.start()
    # Many sites' names end in Poker.
    if start and found["site"] == "Poker" and _START_OF_A_NAME.fullmatch(line[:start].strip(BLANK)):
        return 0
    return start


def cuts(_: str, stretches: Iterator[str]) -> Iterator[tuple[str, int | None]]:
    """Another site's hands are not cut, as they are reported once for all."""
    for stretch in stretches:
        starts = (each.start() for each in _OWN_HEADER.finditer(stretch) if header_at(each[0]) == 0)
        yield stretch, next(starts, None)


def passages(stream: TextIO, first: int = 1) -> Iterator[Passage]:
    """Split at the first line of each hand."""
    number, fault, is_joined_on = first - 1, None, False
    lines: list[str] = []
    read_line = stream.readline
    while line := read_line(LONGEST_LINE + 1):
        number += 1
        if len(line) > LONGEST_LINE and line[-1] != "\n":
            why = f"a line may have at most {LONGEST_LINE:,} characters"
            if not fault:
                fault = LineError(len(lines), why)
                lines.append(line)
            # A crash can leave a long run of zeros, with the next hand at its end.
            while line[-1] != "\n" and (more := read_line(1 << 16)):
                line = (line + more)[-LONGEST_LINE:]
        if not line.isascii():
            line = _with_plain_spaces(line)
        if "#" in line and (start := header_at(line)) is not None:
            if start and not fault:
                lines.append(line[:start] + "\n")
            yield Passage(first, lines, fault, is_joined_on)
            first, lines, fault = number, [line[start:]], None
            is_joined_on = bool(line[:start].strip(BLANK))
        elif not fault:
            if len(lines) == MOST_LINES:
                fault = LineError(MOST_LINES, f"a hand may have at most {MOST_LINES:,} lines")
            lines.append(line)
    yield Passage(first, lines, fault, is_joined_on)


def _with_plain_spaces(text: str) -> str:
    """Text that is pasted from a web page has no-break spaces."""
    return text.replace("\xa0", " ").replace("\u202f", " ")
