"""Reads and writes GAMEDEF, the text that tells an ACPC dealer and its players their game."""

import os
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import IO

from pokereval._checks.errors import PokerError, counted, errors_of, quoted
from pokereval._files import read_text
from pokereval.games import Rules, holdem
from pokereval.history._formats.acpc.game import ENDLESS_STACK, MOST_SEATS, Game, check_game

_LONGEST_FILE = 100_000
_LIMITS = {"limit": "fixed", "nolimit": "no"}
_HOLDEM = {
    "numRounds": (4,),
    "numSuits": (4,),
    "numRanks": (13,),
    "numHoleCards": (2,),
    "numBoardCards": (0, 3, 1, 1),
}
_STAKES = ("numPlayers", "stack", "blind", "raiseSize", "firstPlayer", "maxRaises")
_KEYS = {key.lower(): key for key in (*_HOLDEM, *_STAKES)}
_SETTING = re.compile(r"([a-z]+)[\s=]*([0-9]{1,10}(?:\s+[0-9]{1,10})*)")
_NO_CAP = (255,) * 4  # more raises than a round has room for

Settings = dict[str, tuple[int, ...]]


def read_gamedef(path: str | os.PathLike[str]) -> tuple[Rules, tuple[int, ...]]:
    """The rules and each seat's stack, from an ACPC game file for limit or no-limit hold'em.

    If the file names no stacks, each is 2,147,483,647, as at the dealer.
    """
    with Path(path).open("rb") as binary:
        rules, stacks = game_in_file(binary, os.fspath(path))
    return rules, stacks


def game_in_file(binary: IO[bytes], name: str) -> Game:
    with errors_of(name):
        text = read_text(binary, _LONGEST_FILE)
        if len(text) > _LONGEST_FILE:
            raise PokerError(f"a game file may have at most {_LONGEST_FILE:,} characters")
        return game_in_text(text)


@lru_cache(maxsize=16)
def game_in_text(text: str) -> Game:
    limit, settings = _read_settings(text)

    def numbers(key: str, count: int, default: tuple[int, ...] | None = None) -> tuple[int, ...]:
        if (given := settings.get(key, default)) is None:
            raise PokerError(f"the game has no {key}")
        if len(given) != count:
            raise PokerError(f"{key} needs {counted(count, 'number')}, not {len(given)}")
        return given

    def require(key: str, given: tuple[int, ...], wanted: tuple[int, ...], why: str) -> None:
        if given != wanted:
            raise PokerError(f"{key} must be {_spaced(wanted)}, not {_spaced(given)}: {why}")

    for key, wanted in _HOLDEM.items():
        require(key, numbers(key, len(wanted)), wanted, "only Texas hold'em is played")
    (seats,) = numbers("numPlayers", 1)
    if not 2 <= seats <= MOST_SEATS:
        raise PokerError(f"numPlayers must be from 2 to {MOST_SEATS}, not {seats}")
    blinds = numbers("blind", seats)
    small, big = sorted(blinds)[-2:]
    if not big:
        raise PokerError("the game needs a big blind")
    why = "only the usual order of play is supported"
    require("blind", blinds, _blinds_by_seat(small, big, seats), why)
    require("firstPlayer", numbers("firstPlayer", 4, (1, 1, 1, 1)), _first_players(seats), why)
    raises = numbers("maxRaises", 4, _NO_CAP)
    cap = None if raises == _NO_CAP else max(raises[1], 1)
    require(
        "maxRaises", raises, _most_raises(cap), "one cap serves all rounds, and counts the blind"
    )

    rules = holdem((small, big), limit=limit, cap=cap)
    if limit == "fixed":
        sizes = zip(rules.streets, numbers("raiseSize", 4), strict=True)
        rules = replace(rules, streets=tuple(replace(each, bet=bet) for each, bet in sizes))
    game = Game(rules, numbers("stack", seats, (ENDLESS_STACK,) * seats))
    check_game(*game)
    return game


def write_gamedef(game: Game) -> str:
    rules, seats = game.rules, len(game.stacks)
    settings = {
        "numPlayers": (seats,),
        "stack": game.stacks,
        "blind": _blinds_by_seat(rules.blinds[0], rules.blinds[1], seats),
        "raiseSize": tuple(each.bet for each in rules.streets),
        "firstPlayer": _first_players(seats),
        "maxRaises": _most_raises(rules.cap),
    }
    lines = [f"{key} = {_spaced(numbers)}" for key, numbers in (settings | _HOLDEM).items()]
    limit = "limit" if rules.limit == "fixed" else "nolimit"
    return "\n".join(["GAMEDEF", limit, *lines, "END GAMEDEF"])


def _read_settings(text: str) -> tuple[str, Settings]:
    limit, settings = None, Settings()
    for number, written in enumerate(text.split("\n"), 1):
        line = " ".join(written.partition("#")[0].lower().split())
        if line == "end gamedef":
            break
        found = _SETTING.fullmatch(line)
        key = _KEYS.get(found[1]) if found else None
        if key in settings or (limit and line in _LIMITS):
            raise PokerError(f"line {number}, {quoted(written)}: this is set twice")
        if line in _LIMITS:
            limit = _LIMITS[line]
        elif found and key:
            settings[key] = tuple(map(int, found[2].split()))
        elif line not in ("", "gamedef"):
            raise PokerError(
                f"line {number}, {quoted(written)}: "
                "this is not a setting of a GAMEDEF, such as stack = 500 500"
            )
    return limit or "fixed", settings


def _blinds_by_seat(small: int, big: int, seats: int) -> tuple[int, ...]:
    return (big, small) if seats == 2 else (small, big) + (0,) * (seats - 2)


def _first_players(seats: int) -> tuple[int, ...]:
    """By round, counting from 1."""
    return (min(seats, 3), 1, 1, 1)


def _most_raises(cap: int | None) -> tuple[int, ...]:
    return _NO_CAP if cap is None else (cap - 1, cap, cap, cap)


def _spaced(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))
