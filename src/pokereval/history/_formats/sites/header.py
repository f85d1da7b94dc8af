"""The first line of a hand: its site, number, game, stakes and time."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pokereval._checks.errors import PokerError
from pokereval.games import Rules
from pokereval.history._formats.sites.dialects import Dialect
from pokereval.history._formats.sites.games import GAME, UNSUPPORTED, game_of
from pokereval.history._formats.sites.notation import AMOUNT
from pokereval.history._formats.sites.splitting import HAND_NUMBER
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
