"""What each line between the list of players and the summary says.

A name can hold anything, so a line is read from its end, and what is left must be a player's name.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from pokereval._cards.cards import Card
from pokereval._checks.errors import PokerError
from pokereval.games._rules.actions import new_tuple
from pokereval.history._formats.sites.dialects import Dialect
from pokereval.history._formats.sites.notation import (
    ALL_IN,
    AMOUNT,
    SUM,
    LineError,
    Money,
    Phrases,
    phrases,
    read_cards,
)


class Move(NamedTuple):
    """What a line says, apart from whom it is about. Amounts are in chips."""

    verb: str
    amount: int = 0
    to: int = 0  # what a raise is to
    cards: tuple[tuple[Card, ...], ...] = ()  # each pair of brackets in turn
    is_all_in: bool = False
    title: str = ""  # of a street, such as "SECOND TURN"


# The index of a line, the player's name or "", and the move.
Statement = tuple[int, str, Move]

POSTS = frozenset(("ante", "small blind", "big blind", "both blinds", "missed blind", "straddle"))
NOT_UNDERSTOOD = "this line is not understood, and may move chips"

_NOTICE = Move("notice")
_CARDS = r"(?P<cards>(?: *\[[^\[\]]*\])+)"

# What follows a name and a colon. The commonest come first.
_AFTER_A_COLON = phrases(
    ("call", f"calls {SUM}{ALL_IN}"),
    ("raise", f"raises (?:{SUM} )?to (?P<to>{AMOUNT}){ALL_IN}"),
    ("bet", f"bets {SUM}{ALL_IN}"),
    ("show", rf"shows{_CARDS}(?: \(.*\))?"),
    ("fold", f"folds{_CARDS}?"),
    ("check", "checks"),
    ("ante", f"posts (?:the )?(?:(?:big blind |button |bomb pot )?ante|bomb pot) {SUM}{ALL_IN}"),
    ("small blind", f"posts (?:the )?small blind {SUM}{ALL_IN}"),
    ("big blind", f"posts (?:the )?(?:big|button) blind {SUM}{ALL_IN}"),
    ("both blinds", f"posts small (?:&|&amp;|and) big blinds {SUM}{ALL_IN}"),
    ("missed blind", f"posts (?:missed|dead) (?:small )?blind {SUM}{ALL_IN}"),
    ("straddle", f"(?:posts )?straddles? {SUM}{ALL_IN}"),
    ("bring-in", f"brings[ -]in (?:for|low|high) {SUM}{ALL_IN}"),
    ("draw", rf"discards (?P<count>\d) cards?{_CARDS}?"),
    ("stand pat", f"stands pat(?: on{_CARDS})?"),
    ("muck", f"mucks(?: hand)?{_CARDS}?"),
    ("notice", "doesn't show hand|(?:is sitting|sits) out"),
)
# What follows a name with no colon.
_AFTER_A_NAME = phrases(
    ("collect", rf" collected {SUM} from (?:the )?(?:main |side )?pot(?:[- ]\d+)?"),
    ("cash out", rf" cashed out the hand for {SUM}(?: \| Cash Out Fee {AMOUNT})?"),
    ("bounty", f" wins (?:the )?{SUM} (?:bounty )?for (?:eliminating|splitting the elim).*"),
)
_STREET = re.compile(rf"\*\*\* (?P<title>[\w -]+) \*\*\*{_CARDS}?")
# For a time, PokerStars wrote Courchevel's first board card over another line.
_GARBLED_STREET = re.compile(rf"\*\*\* HOLE CARDS \*\*\*.*(?P<title>PRE-FLOP) \*\*\*{_CARDS}")
_UNCALLED = re.compile(rf"Uncalled bet \({SUM}\) returned to +(?P<name>.+)")
_CASH_DROP = re.compile(f"Cash Drop to Pot ?: total {SUM}")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_CANCELLED = re.compile(r"Hand (?:was )?cancell?ed\.?", re.IGNORECASE)
_CHAT = re.compile(r'.+ said, ".*"')
# These have figures in them, but move no chips of this hand. Whom they name may not be seated.
_NOTICES_WITH_FIGURES = re.compile(
    r" (?:joins the table at seat #\d+"
    r"|(?:re-buys|takes the add-on|adds? on) and receives \S+ chips for .*"
    r"|finished the tournament\b.*|wins the tournament\b.*"
    r"|wins an? .*(?:ticket|entry|seat|package)\b.*"
    r"|has \d+ seconds (?:left )?to (?:act|reconnect)"
    r"|leaves the table|(?:is sitting|sits) out|is (?:dis)?connected|has returned"
    r"|has (?:been dis|dis|re)connected|has timed out(?: while (?:being )?disconnected)?"
    r"|will be allowed to play after the button|was removed from the table[a-z ]*)$"
)
_BOUNTY = re.compile(r" (?:wins|split) .*\b(?:bounty|eliminating|elimination)\b")
_FIGURE_OR_ACTION = re.compile(r"\b\d|[\[*]|: ")


def read_statements(
    lines: Sequence[str],
    start: int,
    end: int,
    names: Collection[str],
    money: Money,
    dialect: Dialect,
) -> list[Statement]:
    """What these lines say, without the chat and the notices."""
    statements = []
    index = start
    try:
        for index in range(start, end):
            line = lines[index]
            name, _, words = line.rpartition(": ")
            move = _after_a_colon(words, money, dialect) if name in names else None
            if move is None:
                name, move = _read_other_line(line, names, money, dialect)
            if move is not _NOTICE:
                statements.append((index, name, move))
    except PokerError as error:
        raise LineError(index, error) from None
    return statements


def is_chat_or_notice(line: str) -> bool:
    """Whether the line is of a known kind that moves no chips."""
    return bool(_CHAT.fullmatch(line) or _NOTICES_WITH_FIGURES.search(line))


def is_cancellation(line: str) -> bool:
    """Whether the site says here that the hand does not count."""
    return bool(_CANCELLED.fullmatch(line))


def _read_other_line(
    line: str, names: Collection[str], money: Money, dialect: Dialect
) -> tuple[str, Move]:
    if not line:
        return "", _NOTICE
    if line.startswith("*** ") and (found := _STREET.fullmatch(line)):
        return "", _street(found)
    if line.startswith("Dealt to ") and (dealt := _read_deal(line[9:].lstrip(), names)):
        return dealt
    found = _UNCALLED.fullmatch(line)
    if found and (name := _seated(found["name"], names)):
        return name, Move("uncalled", money.chips(found["amount"]))
    if line[-1] == '"' and _CHAT.fullmatch(line):
        return "", _NOTICE

    # One name may begin with another, so each is tried, the longest first.
    speakers = sorted(filter(line.startswith, names), key=len, reverse=True)
    for name in speakers:
        words = line[len(name) :]
        move = _after_a_colon(words[2:], money, dialect) if words[:2] == ": " else None
        if move := move or _move_in(words, _AFTER_A_NAME, money):
            return name, move
    # A longer name may be only a shorter one and the first letters of a notice.
    if any(_opens_a_notice(line[len(name) :], money) for name in speakers[1:]):
        return "", _NOTICE
    return "", _read_rare_line(line, line[len(speakers[0]) :] if speakers else line, money)


def _opens_a_notice(words: str, money: Money) -> bool:
    return bool(_NOTICES_WITH_FIGURES.match(words) or (not money.symbol and _BOUNTY.match(words)))


def _read_rare_line(line: str, after_name: str, money: Money) -> Move:
    if found := _CASH_DROP.fullmatch(line):
        return Move("cash drop", money.chips(found["amount"]))
    if found := _GARBLED_STREET.fullmatch(line):
        return _street(found)
    if line == "Pair on board - a double bet is allowed":
        return Move("open pair")
    # A tournament's bounty is money, and not the chips that the hand is played for.
    if not money.symbol and _BOUNTY.search(after_name):
        return _NOTICE
    if _NOTICES_WITH_FIGURES.search(after_name) or after_name.startswith(' said, "'):
        return _NOTICE
    # A remark with no amount and no card could not move chips without the sums showing it.
    if _FIGURE_OR_ACTION.search(after_name) or is_cancellation(line):
        raise PokerError(NOT_UNDERSTOOD)
    return _NOTICE


def _read_deal(words: str, names: Collection[str]) -> tuple[str, Move] | None:
    """A name may itself end in brackets, so they come off one by one until a name is left."""
    name = words
    groups: tuple[str, ...] = ()
    while not (seated := _seated(name, names)):
        name, bracket, cards = name.rpartition(" [")
        if not bracket or cards[-1:] != "]":
            return None
        groups = (cards[:-1], *groups)
    return seated, Move("dealt", cards=tuple(map(read_cards, groups)))


def _seated(name: str, names: Collection[str]) -> str | None:
    """The name as its seat has it. At the end of a line, it has lost any spaces of its own."""
    if name in names:
        return name
    return None if name[-1:] == "]" else next((n for n in names if n.rstrip() == name), None)


def _street(found: re.Match[str]) -> Move:
    return new_tuple(
        Move, ("street", 0, 0, _card_groups(found["cards"]), False, found["title"].upper())
    )


@lru_cache(maxsize=1 << 12)
def _after_a_colon(words: str, money: Money, dialect: Dialect) -> Move | None:
    return _move_in(words, _AFTER_A_COLON + dialect.phrases, money)


def _move_in(words: str, patterns: Phrases, money: Money) -> Move | None:
    for verb, pattern in patterns:
        if found := pattern.fullmatch(words):
            return _move(verb, found, money)
    return None


def _move(verb: str, found: re.Match[str], money: Money) -> Move:
    if verb == "notice" or (verb == "bounty" and not money.symbol):
        return _NOTICE
    part = found.groupdict().get
    amount, to = part("amount"), part("to")
    return Move(
        verb,
        money.chips(amount) if amount else int(part("count") or 0),
        money.chips(to) if to else 0,
        _card_groups(part("cards")),
        bool(part("all_in")),
    )


def _card_groups(text: str | None) -> tuple[tuple[Card, ...], ...]:
    return tuple(map(read_cards, _BRACKETS.findall(text))) if text else ()
