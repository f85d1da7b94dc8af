"""The lines that name the table and its players."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pokereval._checks.errors import quoted
from pokereval.history._formats.sites.notation import AMOUNT, LineError
from pokereval.history._hand import MOST_PLAYERS

_TABLE = re.compile(
    r"Table '(?P<name>.*)'(?: +\d+-max)?(?P<play> +\(Play Money\))?(?: +\([\w ]+\))?"
    r"(?: +Seat #(?P<button>\d{1,2}) is the button)?"
)
_CHAIR = re.compile(rf"Seat (\d{{1,2}}): +(.+) \(({AMOUNT}) in chips(?:, [^()]*)?\)( [^\"]*)?")


class Chair(NamedTuple):
    """A place at the table, as the site numbers them."""

    number: int
    name: str
    stack: str
    is_away: bool  # sitting out, which in a tournament does not stop the deal
    line: int  # an index into the text


class Seating(NamedTuple):
    table: str | None
    is_play_money: bool
    button: int | None
    chairs: dict[str, Chair]  # by the player's name
    end: int  # the index of the line after them


def read_seating(lines: Sequence[str]) -> Seating:
    """The table and chairs, whose lines follow the first."""
    table, index = None, 0
    chairs: dict[str, Chair] = {}
    for index in range(1, len(lines)):
        line = lines[index]
        if found := _CHAIR.fullmatch(line):
            number, name, stack, remark = found.groups()
            if name in chairs:
                raise LineError(index, f"{quoted(name)} is seated twice")
            chairs[name] = Chair(int(number), name, stack, bool(remark), index)
        elif line and (table or chairs or not (table := _TABLE.fullmatch(line))):
            break
    if not 0 < len(chairs) <= MOST_PLAYERS:
        raise LineError(index, f"a list of 2 to {MOST_PLAYERS} players is expected here")
    if len({chair.number for chair in chairs.values()}) < len(chairs):
        raise LineError(index - 1, "two players have the same seat")
    if not table:
        return Seating(None, False, None, chairs, index)
    button = int(table["button"]) if table["button"] else None
    return Seating(table["name"], bool(table["play"]), button, chairs, index)


def dealt_in(seating: Seating, active: Collection[str], summed_up: Collection[str]) -> list[Chair]:
    """The players of the hand in the engine's order, which starts left of the button.

    Whoever does nothing is left out, unless the text has them both present and in the summary.
    """
    chairs = sorted(
        chair
        for name, chair in seating.chairs.items()
        if name in active or (name in summed_up and not chair.is_away)
    )
    button = seating.button or 0
    first = sum(chair.number <= button for chair in chairs)
    return chairs[first:] + chairs[:first]
