"""Bet and raise sizes, as people write them: "33%, 2.5x, 150c, e, all-in"."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from pokereval._checks.arguments import (
    flag,
    one_of,
    read_part,
    short_list,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval.games import Action
from pokereval.games._betting.betting import pot_raise
from pokereval.solver._tree.lines import Line, Turn

STREETS = ("flop", "turn", "river")
PLAYERS = ("oop", "ip")
MOST_CHIPS = 10**15

GivenSizes: TypeAlias = "str | Iterable[str] | Mapping[str, Any] | None"

_MOST_SIZES = 20
_LONGEST_TEXT = 1000
_SIZE = re.compile(r"(?P<number>[0-9]{1,16}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})(?P<unit>[%xc]|bb|)")
_GEOMETRIC = re.compile(r"([1-9]?)e")
_DECIMAL_COMMA = re.compile(r"(?<![0-9.])[0-9]+,[0-9]+(?:[%xc]|bb)")


class Size(NamedTuple):
    text: str
    unit: Literal["%", "x", "c", "e", "all-in"]
    number: Fraction  # for a percentage, the part of the pot. For a bare e, 0

    def amount(self, turn: Turn) -> int:
        """What the bet or raise is to, before it is held to the limit and the stacks."""
        if self.unit == "all-in":
            return turn.all_in
        if self.unit == "c":
            return int(self.number)
        if self.unit == "e":
            return _geometric(turn, int(self.number) or turn.streets_left)
        # A multiple of the bet is rounded as a part of the pot is.
        base, whole = (turn.call_to, turn.pot) if self.unit == "%" else (0, turn.call_to)
        amount: int = pot_raise(base, whole, self.number)
        return amount

    def fit(self, turn: Turn, all_in_threshold: float = 1) -> int:
        """The legal raise that it comes to. There must be one."""
        least, most, all_in = turn.least, turn.most, turn.all_in
        assert least is not None and most is not None
        amount = min(max(self.amount(turn), least), most)
        if amount / all_in >= all_in_threshold and all_in <= most:
            return max(all_in, least)
        return amount


def _geometric(turn: Turn, bets: int) -> int:
    """The first of so many bets that are each the same part of the pot, and end all-in."""
    pot, left = turn.pot, turn.all_in - turn.call_to
    # In whole numbers, since a root in floats may round differently on another platform.
    target = (pot + 2 * left) * pot ** (bets - 1)
    chips = range(1, left + 1)
    return turn.call_to + bisect_right(chips, target, key=lambda bet: (pot + 2 * bet - 1) ** bets)


class Offers(Protocol):
    """Which of the legal moves a tree has. With none, the seat checks, and that is no node."""

    @property
    def all_in_threshold(self) -> float: ...

    def moves(self, line: Line, turn: Turn) -> tuple[Action, ...]: ...


# By the street's place in the rules, and then by seat.
Sizes: TypeAlias = dict[int, tuple[tuple[Size, ...], ...]]


class Sizing(NamedTuple):
    """The bets and raises after the flop. Leads go by `bets` on a street that `leads` lacks."""

    bets: Sizes
    raises: Sizes
    max_raises: int | None = None
    all_in_threshold: float = 1
    leads: Sizes | None = None
    reraises: Sizes | None = None

    def moves(self, line: Line, turn: Turn) -> tuple[Action, ...]:
        return turn.moves(self.amounts(line.street, turn))

    def amounts(self, street: int, turn: Turn) -> list[int]:
        return sorted({size.fit(turn, self.all_in_threshold) for size in self.sizes(street, turn)})

    def sizes(self, street: int, turn: Turn) -> tuple[Size, ...]:
        is_capped = self.max_raises is not None and turn.bets_made > self.max_raises
        if turn.least is None or is_capped:
            return ()
        if turn.call_to:
            sizes = self.reraises if self.reraises and turn.bets_made > 1 else self.raises
        else:
            is_lead = turn.would_lead and street in (self.leads or ())
            sizes = self.leads if self.leads and is_lead else self.bets
        return sizes[street][turn.seat]


def read_sizing(
    streets: Sequence[str],
    bets: GivenSizes,
    raises: GivenSizes,
    reraises: GivenSizes,
    leads: "bool | GivenSizes",
    max_raises: int | None,
    all_in_threshold: float | str = 1,
) -> Sizing:
    """From the arguments of `Spot`. Its first street has no leads."""
    return Sizing(
        read_sizes("bets", bets, streets),
        read_sizes("raises", raises, streets),
        None if max_raises is None else whole_number("max_raises", max_raises, 0, 1000),
        read_part("all_in_threshold", all_in_threshold),
        _read_leads(leads, streets[1:] or streets),
        None if reraises is None else read_sizes("reraises", reraises, streets),
    )


def read_sizes(name: str, given: GivenSizes, streets: Iterable[str]) -> Sizes:
    """`name` is "bets", "leads", "raises" or "reraises"."""
    return {
        STREETS.index(street) + 1: tuple(
            _pick(name, name, given, [street, player], []) for player in PLAYERS
        )
        for street in streets
    }


def _read_leads(given: "bool | GivenSizes", streets: Iterable[str]) -> Sizes | None:
    """None if they are as other bets."""
    if isinstance(given, Mapping):
        given = {street: "" if each is False else each for street, each in given.items()}
    if isinstance(given, Iterable):
        return read_sizes("leads", given, streets)
    return None if flag("leads", given) else read_sizes("leads", "", streets)


def bets_after_calling(bets: GivenSizes, leads: "bool | GivenSizes", street: int) -> GivenSizes:
    """`bets` for a spot that starts on this street, after `oop` called a bet on the one before."""
    if (first := _read_leads(leads, [STREETS[street - 1]])) is None:
        return bets
    sizes = read_sizes("bets", bets, STREETS[street - 1 :])
    return write_sizes(sizes | {street: (first[street][0], sizes[street][1])})


def write_sizes(sizes: Sizes) -> str | dict[str, Any]:
    """The shortest form that reads back the same."""

    def merged(parts: dict[str, Any]) -> Any:
        first, *others = parts.values()
        return first if all(each == first for each in others) else parts

    def of_street(street: int) -> Any:
        texts = (", ".join(size.text for size in each) for each in sizes[street])
        return merged(dict(zip(PLAYERS, texts, strict=True)))

    written: str | dict[str, Any] = merged(
        {STREETS[street - 1]: of_street(street) for street in sizes}
    )
    return written


def as_stored(written: Any) -> Any:
    """What `write_sizes` gave, as files have it: chips are bare numbers."""
    return _in_each(written, r"(?<=[0-9])c", "")


def from_stored(stored: Any) -> Any:
    return _in_each(stored, r"(?<=[0-9])(?=,|$)", "c")


def _in_each(sizes: Any, pattern: str, new: str) -> Any:
    if isinstance(sizes, Mapping):
        return {key: _in_each(each, pattern, new) for key, each in sizes.items()}
    return re.sub(pattern, new, sizes)


def _pick(name: str, place: str, given: Any, keys: list[str], used: list[Any]) -> tuple[Size, ...]:
    """Follow mappings by whichever of the street and the player they go by."""
    if not isinstance(given, Mapping):
        with errors_of(place):
            return read_list(name, given)
    names = STREETS if name == "leads" else STREETS + PLAYERS  # only oop leads
    by_key = {one_of(f"key of {place}", key, names): given[key] for key in given}
    kind = next((each for each in (STREETS, PLAYERS) if by_key.keys() <= set(each)), None)
    if kind is None or kind in used or len(by_key) < len(given):
        raise PokerError(f"{place} must go by street or by player, or by one inside the other")
    key = keys[kind is PLAYERS]
    if key not in by_key:
        raise PokerError(f'{place} has no sizes for {key!r}: give some, or "" for none')
    return _pick(name, f"{place}[{key!r}]", by_key[key], keys, [*used, kind])


def read_list(name: str, given: Any, big_blind: int = 0) -> tuple[Size, ...]:
    if given is None:
        return ()
    listed = isinstance(given, Iterable) and not isinstance(given, str)
    items = short_list(name, given, _MOST_SIZES, ordered=False) if listed else [given]
    sizes = [
        read_size(name, word, big_blind) for item in items for word in _words(name, item, big_blind)
    ]
    if len(sizes) > _MOST_SIZES:
        raise PokerError(f"there may be at most {_MOST_SIZES} sizes")
    for size in sizes:
        if size.unit == "x" and name in ("bets", "leads"):
            raise PokerError(f"{size.text} multiplies the bet faced, so it is only for raises")
    return tuple(sizes)


def _words(name: str, item: Any, big_blind: int) -> list[str]:
    if isinstance(item, Real) and not isinstance(item, bool):
        raise _lacks_unit(name, quoted(item), big_blind)
    if not isinstance(item, str):
        raise wrong_type(name, 'text such as "33%, 75%"', item)
    if len(item) > _LONGEST_TEXT:
        raise PokerError(f"sizes may have at most {_LONGEST_TEXT:,} characters")
    text = unicodedata.normalize("NFKC", item).lower().replace("\u00d7", "x")
    text = re.sub(r"\s+(?=[%x]|c\b|bb\b)", "", re.sub(r"all[\s_-]*in", "all-in", text))
    if doubtful := _DECIMAL_COMMA.search(text):
        raise PokerError(
            f"{quoted(doubtful[0])} is ambiguous: give each size its unit, as in 33%,75% or "
            "33c,75c, write a fraction with a point, and write thousands with no comma"
        )
    return [word for part in re.split("[,;]", text) for word in _words_between_commas(part)]


def _words_between_commas(part: str) -> list[str]:
    words = part.split()
    if "pot" in words and len(words) > 1:  # "50% pot" must not pass for two sizes
        raise PokerError(
            f"{quoted(part.strip())} may be one size or several: "
            "write a part of the pot as 50%, and set pot apart with commas"
        )
    return words


def read_size(name: str, word: str, big_blind: int = 0) -> Size:
    """Only raises before the flop have a `big_blind` to go by."""
    word = "100%" if word == "pot" else word
    if word in ("all-in", "allin", "a"):
        return Size("all-in", "all-in", Fraction())
    if geometric := _GEOMETRIC.fullmatch(word):
        return Size(word, "e", Fraction(geometric[1] or 0))
    found = _SIZE.fullmatch(word)
    if not found or (found["unit"] == "bb" and not big_blind):
        first = "2.5bb" if big_blind else "50%"
        raise PokerError(
            f"{quoted(word)} is not a size such as {first}, 2.5x, 120c, e, pot or all-in"
        )
    number, unit = Fraction(found["number"]), found["unit"]
    if not unit:
        raise _lacks_unit(name, word, big_blind)
    if unit == "c" and "." in word:
        raise PokerError(f"{quoted(word)} is no whole number of chips")
    if number <= (unit == "x"):
        raise PokerError(f"{quoted(word)} puts in nothing more")
    if unit == "%":
        return Size(word, "%", number / 100)
    if unit == "bb":
        return Size(word, "c", Fraction(pot_raise(0, big_blind, number)))
    return Size(word, "x" if unit == "x" else "c", number)


def _lacks_unit(name: str, number: str, big_blind: int) -> PokerError:
    """Solvers differ on what a bare number means."""
    spellings = [
        f"{number}bb for big blinds" if big_blind else f"{number}% for a percentage of the pot"
    ]
    if re.fullmatch(r"0?\.[0-9]+|1\.[0-9]+|1", number):
        spellings.append(f"{100 * float(number):g}% for that share of it")
    if name.endswith("raises") and re.match("[1-9]", number):
        spellings.append(f"{number}x for a multiple of the bet")
    if number.isdigit():
        spellings.append(f"{number}c for chips")
    return PokerError(f"{number} needs a unit: write {', or '.join(spellings)}")
