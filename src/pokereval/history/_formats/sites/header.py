"""The lines that open a hand: its site, number, game, stakes and time, its table and players."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pokereval._checks.errors import PokerError, quoted
from pokereval.games import Rules
from pokereval.games._rules.actions import new_tuple
from pokereval.history._formats.sites.dialects import Dialect
from pokereval.history._formats.sites.games import GAME, UNSUPPORTED, game_of
from pokereval.history._formats.sites.notation import AMOUNT, LineError
from pokereval.history._formats.sites.splitting import HAND_NUMBER
from pokereval.history._hand import MOST_PLAYERS
from pokereval.history._zones import zone_named

_STAMP = r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d?)(?::(\d\d?))?"
_STAMP += r" *([AP]M\b)? *\(?([A-Z]*(?:[+-][\d:]+)?)"
# The player's own clock may come first, and then PokerStars' follows in brackets.
_TIMES = re.compile(rf" - ?{_STAMP}[^\[\]#]*(?:\[{_STAMP}[^\[\]]*\])?[^#]*$")
_CLUB = re.compile(r"^\s*\{.*\}")
_LICENCE = re.compile(r"\[[A-Z]+ ID: [^\]]*\]")
_TOURNAMENT = re.compile(r"Tournament #(\w+)")
_LEVEL = re.compile(
    r"(?:- )?(?:Match )?(?:Round \w+, )?Level ?\w* ?"
    r"\((?P<stakes>[^()]*\d(?:\([^()]*\)|[^()])*)\)\s*$"
)
_STAKES = re.compile(
    rf"(?:\(|, )(?P<stakes>(?:Button Blind )?{AMOUNT}(?= *[/()-]| +[A-Z]{{3}}\b)"
    r"(?:\([^()]*\)|[^()])*)\)[^()]*$"
)
_AMOUNT = re.compile(r"\d(?:[\d,.]*\d)?")
_CAP = re.compile(r"(\d(?:[\d,.]*\d)?) Cap\b")
_CURRENCY = re.compile(r"\b([A-Z]{3})\s*$")

_TABLE = re.compile(
    r"Table '(?P<name>.*)'(?: +\d+-max)?(?P<play> +\(Play Money\))?(?: +\([\w ]+\))?"
    r"(?: +Seat #(?P<button>\d{1,2}) is the button)?"
)
_CHAIR = re.compile(rf"Seat (\d{{1,2}}): +(.+) \(({AMOUNT}) in chips(?:, [^()]*)?\)( [^\"]*)?")


class Contest(NamedTuple):
    """What is being played, and for how much. Amounts are still text, with no symbol."""

    game: Rules  # with no stakes
    limit: str
    stakes: tuple[str, ...]  # the blinds, or in fixed limit the bets
    cap: str | None  # the most that a player can put into one hand
    currency: str | None
    tournament: str | None


class Header(NamedTuple):
    dialect: Dialect
    hand_id: str
    time: datetime
    contest: Contest


def read_header(line: str, dialect: Dialect) -> Header:
    """What the first line of a hand says."""
    number = HAND_NUMBER.match(line)
    times = number and _TIMES.search(line, number.end())
    if not number or not times:
        raise PokerError("this is not the first line of a hand, with its number and time")
    parts = times.groups("")
    time = _time_of(*parts[8:] if parts[8] else parts[:8])
    if parts[8] and time.utcoffset() != time.replace(fold=1).utcoffset():
        # When summer time ends an hour comes twice, and the player's own clock tells which.
        with suppress(PokerError):
            if (own := _time_of(*parts[:8])).tzinfo:
                time = time.replace(fold=int(own.timestamp() > time.timestamp()))
    contest = _read_contest(line[number.end() : times.start()])
    if (limit := dialect.limit(number["id"], contest.limit)) != contest.limit:
        contest = contest._replace(limit=limit)
    return Header(dialect, number["id"], time, contest)


def _time_of(*parts: str) -> datetime:
    *numbers, half, zone = parts
    year, month, day, hour, minute, second = (int(each or 0) for each in numbers)
    hour = hour % 12 + 12 * (half == "PM") if half and hour <= 12 else hour
    try:
        return datetime(
            year, month, day, hour, minute, second, 0, zone_named(zone) if zone else None
        )
    except ValueError:
        raise PokerError("there is no such time") from None


@lru_cache(maxsize=256)
def _read_contest(text: str) -> Contest:
    text = _LICENCE.sub("", _CLUB.sub("", " ".join(text.split())))
    tournament = _TOURNAMENT.search(text)
    found = _LEVEL.search(text) or _STAKES.search(text)
    if not found:
        raise PokerError("the stakes are not understood")
    game = GAME.search(text, 0, found.start())
    if not game or (not tournament and UNSUPPORTED.search(text, 0, game.start())):
        raise PokerError("this game is not supported")

    stakes = found["stakes"]
    cap, currency = _CAP.search(stakes), _CURRENCY.search(stakes)
    # An ante may follow the blinds, after a dash or in brackets.
    blinds = _AMOUNT.findall(re.split(r" - |\(", stakes)[0])
    if not blinds:
        raise PokerError("the stakes are not understood")
    return Contest(
        *game_of(game),
        stakes=tuple(blinds),
        cap=cap[1] if cap else None,
        currency=currency[1] if currency else None,
        tournament=tournament[1] if tournament else None,
    )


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
            chairs[name] = new_tuple(Chair, (int(number), name, stack, bool(remark), index))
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
