"""What the text of an Omaha range says, as a tree of terms."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import RANKS, SUITS

ANY = "*"
SUIT_VARIABLES = "wxyz"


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
