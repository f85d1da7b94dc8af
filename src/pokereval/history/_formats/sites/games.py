"""The games by the names that the sites give them."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from pokereval import games
from pokereval._checks.errors import PokerError
from pokereval.games import Rules, Street

# A street's bet is 1 for the small bet and 2 for the big one, until a hand's stakes are known.
_SIZES: dict[str, Any] = {"limit": "fixed", "bets": (1, 2)}
_NO_BLINDS = _SIZES | {"blinds": ()}

_HI_LO = r"(?P<hi_lo> (?:Hi/Lo|Hi-Lo|H/L))?"
_LIMIT = (
    r"(?P<limit>Pot Limit Pre-?Flop, No Limit Post-?Flop|\(NL postflop\)"
    r"|No[ -]Limit|Pot[ -]Limit|(?:Fixed[ -])?Limit)"
)
_NAME = (
    r"(?P<name>(?:6\+ |Short ?Deck |Showtime )?Hold['\u2019]?em|Short ?Deck"
    r"|(?:[456][ -]Card |Showtime )?Omaha(?:[ -]?[456])?|PLO(?:-?[456])?|NLO|NLH"
    r"|Courchevel|Fusion|7 Card Stud|Razz|5 Card Draw|Badugi"
    r"|(?:Single|Triple) Draw (?:2-7|A-5) Lowball)"
)
_LIMITS_IN_NAMES = {"pl": "Pot Limit", "nl": "No Limit"}
# It must end the text, since the name of a tournament or of a mixed game may hold another game's.
GAME = re.compile(rf"(?<![\w$.]){_NAME}{_HI_LO}(?: {_LIMIT})?[\s),-]*$", re.IGNORECASE)
# These look like a game above, but are dealt or paid in another way.
UNSUPPORTED = re.compile(r"\b(?:Split|Swap|Unfold|Power Up|Double Board) $", re.IGNORECASE)


def game_of(found: re.Match[str]) -> tuple[Rules, str]:
    """The game that `GAME` found, with no stakes, and its limit."""
    name = found["name"].lower()
    words = (found["limit"] or _LIMITS_IN_NAMES.get(name[:2], "")).lower()
    if not words:
        raise PokerError("the game's limit is not stated")
    # Where only the first round is pot limit, no limit allows all of its bets too.
    limit = "no" if "no" in words or "nl" in words else "pot" if "pot" in words else "fixed"
    return _game(name, bool(found["hi_lo"])), limit


@cache
def _game(name: str, hi_lo: bool) -> Rules:
    options: dict[str, Any] = _NO_BLINDS | {"hi_lo": hi_lo}
    if "omaha" in name or name.startswith(("plo", "nlo")):
        return games.omaha(cards=int(next(filter(str.isdigit, name), 4)), **options)
    if name == "courchevel":
        return _courchevel(games.omaha(cards=5, **options))
    if name == "fusion":
        return _fusion(games.omaha(**options))
    if name.startswith(("6+", "short")):
        return games.short_deck(**options)
    if name == "7 card stud":
        return games.seven_card_stud(0, 0, hi_lo=hi_lo, **_SIZES)
    if name == "razz":
        return games.razz(0, 0, hi_lo=hi_lo, **_SIZES)
    if name == "badugi":
        return games.badugi(**options)
    if name == "5 card draw":
        return games.five_card_draw(**options)
    if "lowball" in name:
        rules = games.deuce_to_seven(draws=1 if "single" in name else 3, **options)
        if "a-5" in name:
            name = rules.name.replace("deuce-to-seven", "ace-to-five")
            return replace(rules, name=name, ranking="ace-to-five")
        return rules
    return games.holdem(**options)


def _courchevel(omaha: Rules) -> Rules:
    """The first card of the flop is shown before any betting."""
    first, flop, *rest = omaha.streets
    streets = (replace(first, board=1), replace(flop, board=2), *rest)
    return replace(omaha, name=omaha.name.replace("Omaha", "Courchevel"), streets=streets)


def _fusion(omaha: Rules) -> Rules:
    """Two hole cards, and one more with the flop and with the turn."""
    first, flop, turn, river = omaha.streets
    streets = (replace(first, down=2), replace(flop, down=1), replace(turn, down=1), river)
    return replace(omaha, name="Fusion", streets=streets)


def from_the_flop(streets: tuple[Street, ...]) -> tuple[Street, ...]:
    """The streets of a bomb pot, which has no betting before the flop."""
    first, flop, *rest = streets
    return (replace(flop, down=first.down + flop.down, board=first.board + flop.board), *rest)
