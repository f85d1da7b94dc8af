"""What the text of an Omaha range says: as a tree of terms, and in words, as it often surprises."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import RANKS, SUITS, format_cards
from pokereval._ranges.omaha.grid import cards_of

ANY = "*"
SUIT_VARIABLES = "wxyz"

_RANK_WORDS = "deuce three four five six seven eight nine ten jack queen king ace"
_RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_SUIT_NAMES = dict(zip(SUITS, ("club", "diamond", "heart", "spade"), strict=True))
_MOST_HANDS_NAMED = 3


class Place(NamedTuple):
    """One card of a pattern. Its rank and its suit are each a real one, a variable or `ANY`."""

    rank: str
    suit: str

    @property
    def is_a_card(self) -> bool:
        return self.rank in RANKS and self.suit in SUITS

    def __str__(self) -> str:
        return (self.rank + self.suit).replace(ANY, "") or ANY


@dataclass(frozen=True)
class Span:
    """Places whose ranks climb together from `lowest`, by up to `steps`, if they are `moving`."""

    lowest: tuple[Place, ...]
    moving: tuple[bool, ...]
    steps: int

    def member(self, step: int) -> tuple[Place, ...]:
        return tuple(
            Place(RANKS[RANKS.index(rank) + step * moves], suit)
            for (rank, suit), moves in zip(self.lowest, self.moving, strict=True)
        )


@dataclass(frozen=True)
class Choice:
    """One place, which any of the items may fill."""

    items: tuple[Place, ...]

    def suits_by_ranks(self) -> dict[str, str]:
        """The same cards, as the fewest sets of the form "these ranks in these suits"."""
        found: dict[str, str] = {}
        for suit in SUITS:
            named = {item.rank for item in self.items if item.suit in (suit, ANY)}
            if ranks := "".join(rank for rank in RANKS if named & {rank, ANY}):
                found[ranks] = found.get(ranks, "") + suit
        return found


Part: TypeAlias = Place | Span | Choice


@dataclass(frozen=True)
class Pattern:
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Percentage:
    """The best `end` percent of hands less the best `start`."""

    start: float
    end: float
    hi_lo: bool


@dataclass(frozen=True, eq=False)
class Hands:
    """Whole hands, as distinct 52-bit masks in rising order."""

    masks: NDArray[np.uint64]


@dataclass(frozen=True)
class Either:
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Both:
    """The hands that are in all of `terms`, and in none of `without`."""

    terms: tuple[Term, ...]
    without: tuple[Term, ...]


Term: TypeAlias = Pattern | Percentage | Hands | Either | Both

EVERYTHING = Pattern((Place(ANY, ANY),))
NOTHING = Either(())


def has_percentage(term: Term) -> bool:
    if isinstance(term, Both):
        return any(map(has_percentage, term.terms + term.without))
    if isinstance(term, Either):
        return any(map(has_percentage, term.terms))
    return isinstance(term, Percentage)


def words_for(term: Term, cards: int) -> str:
    def bracketed(terms: tuple[Term, ...]) -> list[str]:
        return [f"({words_for(each, cards)})" for each in terms]

    match term:
        case Pattern():
            return _pattern(term)
        case Percentage(start, end, hi_lo):
            less = f" less the best {start:g}%" if start else ""
            game = "hi-lo" if hi_lo else "high"
            return f"the best {end:g}%{less}, by {game} equity against a random hand"
        case Hands(masks) if len(masks) > _MOST_HANDS_NAMED:
            return f"{len(masks):,} listed hands"
        case Hands(masks):
            names = [format_cards(hand[::-1]) for hand in cards_of(masks, cards).tolist()]
            return " or ".join(names) or "no hand"
        case Either(terms):
            return " or ".join(bracketed(terms)) or "no hand"
        case Both(terms, without):
            return " but not ".join([" and ".join(bracketed(terms)), *bracketed(without)])


def _pattern(pattern: Pattern) -> str:
    names = [_part(part) for part in pattern.parts if part != (ANY, ANY)]
    if not names:
        return "any hand"
    words = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    places = [part for part in pattern.parts if isinstance(part, Place)]
    variables = {place.suit for place in places if place.suit in SUIT_VARIABLES}
    # Players often fill a hand with x, as in AAKx, and mean any cards.
    if variables == {"x"} and pattern.parts[-1] == (ANY, "x") and places[0].rank != ANY:
        words += "; x stands for one suit, so write * for any card"
    return words


def _part(part: Part) -> str:
    match part:
        case Span():
            lowest, highest = ("".join(map(str, part.member(step))) for step in (0, part.steps))
            return f"one of {lowest} up to {highest}"
        case Choice(items):
            return f"one of {'/'.join(map(str, items))}"
        case Place():
            return _place(part)


def _place(place: Place) -> str:
    rank, suit = place
    if rank == ANY and suit in SUITS:
        return f"a {_SUIT_NAMES[suit]}"
    noun = _RANK_NAMES.get(rank, "card" if rank == ANY else f"card of rank {rank}")
    article = "the" if place.is_a_card else "an" if rank in "8A" else "a"
    if suit == ANY:
        return f"{article} {noun}"
    of_suit = f"{_SUIT_NAMES[suit]}s" if suit in SUITS else f"suit {suit}"
    return f"{article} {noun} {'of' if rank in RANKS + ANY else 'in'} {of_suit}"
