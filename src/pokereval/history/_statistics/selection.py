"""Which hands `stats` keeps, and the groups that it puts them in."""

from __future__ import annotations

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pokereval._cards.cards import RANKS, Card
from pokereval._checks.arguments import one_of, short_list, whole_number, wrong_type
from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval.games import Rules
from pokereval.games._catalogue import CATALOGUE
from pokereval.history._hand import MOST_PLAYERS
from pokereval.history._statistics.hud import POSITIONS
from pokereval.history._statistics.tally import PlayedHand
from pokereval.history._zones import in_utc

if TYPE_CHECKING:
    from pokereval import OmahaRange, Range

GROUPINGS = ("hand", "stake", "game", "month", "seats", "position")
UNKNOWN = "unknown"

_LIMITS = re.compile(r"(?:(no|pot|fixed)?limit)?(.*)")
_SHORT_NAMES = {"nlhe": "nolimitholdem", "nlh": "nolimitholdem", "lhe": "limitholdem"}
_SHORT_NAMES |= {f"plo{cards}": f"potlimitomaha{cards}" for cards in ("", "5", "6")}
_SHORT_NAMES |= {"plo4": "potlimitomaha", "plo8": "potlimitomahahilo"}
_POSITIONS_IN_FULL = {"lojack": "LJ", "hijack": "HJ", "cutoff": "CO", "button": "BTN"}
_POSITIONS_IN_FULL |= {"smallblind": "SB", "bigblind": "BB"}
_SITES_GAMES = re.compile(r"(courchevel|fusion)(hilo)?|acetofive(single|triple)draw")
_STAKE = re.compile(r"(?:[^\w.,/-]?\d*\.?\d+/)?[^\w.,/-]?(\d*\.?\d+)")
_DATE = re.compile(r"([0-9]{4})(?:[-/]([0-9]{1,2})(?:[-/]([0-9]{1,2}))?)?")
_SEATS = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")


class Selection(NamedTuple):
    """The filters, checked. One that is empty keeps everything."""

    by: str | None = None
    games: tuple[tuple[str | None, str], ...] = ()  # any limit, and the name
    stakes: tuple[tuple[Decimal, bool], ...] = ()  # and whether it was the second of a pair
    since: date | None = None
    until: date | None = None
    seats: frozenset[int] = frozenset()
    positions: frozenset[str] = frozenset()
    hands: str = ""

    def keeps(self, hand: PlayedHand) -> bool:
        record = hand.record
        if self.since or self.until:
            day = in_utc(record.time).date() if record.time else None
            if day is None or not (self.since or day) <= day <= (self.until or day):
                return False
        return (
            (not self.seats or len(hand.positions) in self.seats)
            and (not self.games or any(_is_game(record.rules, *each) for each in self.games))
            and (not self.stakes or any(_is_stake(hand, *each) for each in self.stakes))
        )

    def keeps_seat(self, hand: PlayedHand, seat: int) -> bool:
        if self.positions and hand.positions[seat] not in self.positions:
            return False
        if not self.hands:
            return True
        cards, is_omaha = hand.first_cards(seat), hand.record.rules.use == 2
        if is_omaha != _are_omaha(self.games) or len(cards) not in ((2,), (4, 5, 6))[is_omaha]:
            return False
        return cards in _range_of(self.hands, len(cards))

    def label(self, hand: PlayedHand, seat: int) -> str:
        """Every tally has its game and position already."""
        if self.by == "hand":
            return starting_hand(hand.first_cards(seat)) or UNKNOWN
        if self.by == "stake":
            return f"{Decimal(hand.stake).normalize():f}"
        if self.by == "month":
            time = hand.record.time
            return in_utc(time).isoformat()[:7] if time else UNKNOWN
        return str(len(hand.positions)) if self.by == "seats" else ""


def in_order(by: str, labels: Iterable[str]) -> list[str]:
    """Hands go from the pairs down, and the rest up."""

    def place(label: str) -> Any:
        if by == "hand":
            ranks = [-RANKS.index(each) for each in label if each in RANKS]
            return len(set(ranks)), ranks, label.endswith("o")
        return label if by == "month" else Decimal(label)

    return sorted(labels, key=lambda label: (1,) if label == UNKNOWN else (0, place(label)))


def starting_hand(cards: tuple[Card, ...]) -> str:
    """Such as "AKs", or of more cards their ranks alone."""
    high_first = sorted(cards, reverse=True)
    name = "".join(str(card)[0] for card in high_first)
    if len(cards) == 2 and name[0] != name[1]:
        name += "s" if cards[0].suit == cards[1].suit else "o"
    return name


def read_selection(
    by: str | None,
    game: Any,
    stake: Any,
    since: Any,
    until: Any,
    seats: Any,
    position: Any,
    hand: Any,
) -> Selection:
    selection = Selection(
        None if by is None else one_of("grouping", by, GROUPINGS),
        tuple(map(_read_game, _listed("game", game))),
        tuple(map(_read_stake, _listed("stake", stake))),
        _read_date("since", since),
        _read_date("until", until),
        frozenset(count for each in _listed("seats", seats) for count in _read_seats(each)),
        frozenset(map(_read_position, _listed("position", position))),
    )
    if selection.since and selection.until and selection.since > selection.until:
        raise PokerError(f"since is {selection.since}, which is after until")
    if hand is None:
        return selection
    if not (isinstance(hand, str) or hasattr(hand, "weight")):
        raise wrong_type("hand", 'a range, such as "QQ+, AKs"', hand)
    names = [name for _, name in selection.games if _are_omaha(selection.games)]
    with errors_of("hand"):
        for cards in {int(re.sub(r"\D", "", name) or 4) for name in names} or {2}:
            if not _range_of(str(hand), cards):
                raise PokerError("this range is empty")
    return selection._replace(hands=str(hand))


def _listed(name: str, given: Any) -> list[Any]:
    if given is None:
        return []
    if isinstance(given, str):
        if name == "stake" and re.search(r"\d,\d", given):
            raise PokerError(
                f"the comma in the stake {quoted(given)} may be a decimal point, or part two "
                'stakes: write "0.10" or "1000" for one, and "0.10, 0.25" for two'
            )
        listed: list[Any] = [each.strip() for each in given.split(",") if each.strip()]
    else:
        listed = short_list(name, given, 1000, False) if isinstance(given, Iterable) else [given]
    if not listed:
        raise PokerError(f"{name} is empty: leave it out to keep every hand")
    return listed


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _name_of(rules: Rules) -> str:
    """As the catalogue has it, if it does."""
    name = _plain(str(rules).partition(" ")[2])
    return _catalogue_names().get(name, name)


@cache
def _catalogue_names() -> dict[str, str]:
    return {_plain(str(make()).partition(" ")[2]): _plain(key) for key, make in CATALOGUE.items()}


def _read_game(typed: Any) -> tuple[str | None, str]:
    if not isinstance(typed, str):
        raise wrong_type("game", 'a name, such as "holdem"', typed)
    text = _SHORT_NAMES.get(_plain(typed), _plain(typed))
    found, names = _LIMITS.fullmatch(text), _catalogue_names()
    assert found
    limit, name = found[1] or ("fixed" if text.startswith("limit") else None), found[2]
    if name not in {*names, *names.values()} and not _SITES_GAMES.fullmatch(name):
        raise PokerError(
            f"unknown game {quoted(typed)}: choose from {', '.join(CATALOGUE)}, "
            'with any limit first, as in "no-limit holdem"'
        )
    return limit, names.get(name, name)


def _is_game(rules: Rules, limit: str | None, name: str) -> bool:
    return limit in (None, rules.limit) and _name_of(rules) == name


def _are_omaha(games: tuple[tuple[str | None, str], ...]) -> bool:
    return bool(games) and all(name.startswith("omaha") for _, name in games)


def _read_stake(given: Any) -> tuple[Decimal, bool]:
    if isinstance(given, bool) or not isinstance(given, str | int | float | Decimal):
        raise wrong_type("stake", 'a big blind, or such as "0.05/0.10"', given)
    if not (found := _STAKE.fullmatch(text := "".join(str(given).split()))):
        raise PokerError(f'a stake is a big blind, or such as "0.05/0.10": not {quoted(given)}')
    return Decimal(found[1]), "/" in text


def _is_stake(hand: PlayedHand, amount: Decimal, is_second: bool) -> bool:
    """Fixed limit names its stakes by the two bets."""
    rules = hand.record.rules
    if is_second and rules.limit == "fixed":
        return rules.streets[-1].bet * hand.replay.chip == amount
    return hand.stake == amount


def _read_date(name: str, given: Any) -> date | None:
    """A month or a year counts whole."""
    if given is None or (isinstance(given, date) and not isinstance(given, datetime)):
        return given
    if not isinstance(given, str):
        raise wrong_type(name, 'a date, or such as "2024-03-09"', given)
    found, is_end = _DATE.fullmatch(given.strip()), name == "until"
    try:
        if found:
            year, month = int(found[1]), int(found[2] or (12 if is_end else 1))
            return date(year, month, int(found[3] or (monthrange(year, month)[1] if is_end else 1)))
    except ValueError:
        pass
    raise PokerError(f"{name} must be such as 2024-03-09, 2024-03 or 2024, not {quoted(given)}")


def _read_position(typed: Any) -> str:
    if not isinstance(typed, str):
        raise wrong_type("position", 'a name, such as "BTN"', typed)
    names = {_plain(each): each for each in POSITIONS} | _POSITIONS_IN_FULL
    if _plain(typed) not in names:
        raise PokerError(
            f"unknown position {quoted(typed)}: choose from UTG, UTG+1 and so on, LJ, HJ, CO, BTN, "
            "SB and BB, or in stud bring-in and other"
        )
    return names[_plain(typed)]


def _read_seats(given: Any) -> range:
    ends = [given, given]
    if isinstance(given, str):
        if not (found := _SEATS.fullmatch(given.replace(" ", ""))):
            raise PokerError(f"seats must be such as 6 or 4-6, not {quoted(given)}")
        ends = sorted([int(found[1]), int(found[2] or found[1])])
    least, most = (whole_number("seats", each, 2, MOST_PLAYERS) for each in ends)
    return range(least, most + 1)


@lru_cache(maxsize=8)
def _range_of(text: str, cards: int) -> Range | OmahaRange:
    # These bring NumPy, which reading hands does not need.
    from pokereval._ranges.holdem.range import Range
    from pokereval._ranges.omaha.range import OmahaRange

    return Range(text) if cards == 2 else OmahaRange(text, cards)
