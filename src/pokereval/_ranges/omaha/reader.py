"""Reads Omaha ranges in ProPokerTools' generic syntax. docs/omaha-ranges.md has the grammar."""

import re
from math import prod

import numpy as np

from pokereval._cards.cards import ACE, RANKS, SUITS
from pokereval._checks.errors import PokerError
from pokereval._ranges.omaha.grid import ORDERED_CARDS
from pokereval._ranges.omaha.terms import (
    ANY,
    EVERYTHING,
    NOTHING,
    SUIT_VARIABLES,
    Both,
    Choice,
    Either,
    Hands,
    Part,
    Pattern,
    Percentage,
    Place,
    Span,
    Term,
)
from pokereval._ranges.omaha.text import RangeText, ambiguity_in

_DEEPEST = 50
_MOST_PATTERNS = {4: 5000, 5: 1000, 6: 200}  # by the cards in a hand

_SUITISH = SUITS + SUIT_VARIABLES
_PLACE = re.compile(f"(10|[2-9*]|(?![{_SUITISH}])[a-z])([{_SUITISH}])?|([{_SUITISH}])")
_PERCENTAGE = re.compile(r"([0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})%")
_TABLE_SIZE = re.compile("[0-9]{1,2}h")
_RANDOM = re.compile("(random|all|any(hand|(two|four|five|six)(cards)?)?)(?![^,:!)])")
# The grammar would make ranks, suits and variables of these words' letters, which nobody means.
_WORD = re.compile(
    "(any[0-9](cards)?|(any|all|no)?"
    "(ace|king|queen|jack|ten|nine|eight|seven|sixe?|five|four|three|trey|twos|deuce|duck"
    "|pair|paired|trip|quad|nut|low|high|wheel|suited|offsuit|rainbow|rundown|broadway"
    "|none|nothing|hand|card|range|tight|loose)s?)(?![^,:!)])"
)
_WEIGHT = re.compile(r"(?<=:)[01]?\.[0-9]+")

_NO_WEIGHTS = "the text of an Omaha range has no weights: give them to OmahaRange.from_hands"
_STRAYS = {
    "{": "ProPokerTools' braces are not supported",
    "}": "ProPokerTools' braces are not supported",
    "@": _NO_WEIGHTS,
    "$": "this starts no macro, such as $ds or $B",
    "%": "a percentage stands alone, as in 15%, 5%-15% or AA:(15%)",
    ")": "this closes no bracket",
    "]": "this closes no bracket",
}
_SUIT_SHAPES = {  # what players mean by the endings of AAKKds, AAKKss and AAKKr
    "ds": "double-suited, write $ds",
    "ss": "single-suited, write $ss",
    "r": "four suits, write :wxyz",
}
_SUIT_SUFFIX = re.compile(f"[0-9tjqka]({'|'.join(_SUIT_SHAPES)})$")
_SPAN_ALONE = "a span beside other cards needs square brackets, as in [Q+]Q"


def read_term(text: str, cards: int, hi_lo: bool, strict: bool) -> Term:
    """With `strict`, text that people mean in two ways is refused."""
    return _Reader(RangeText(text), cards, hi_lo, strict).whole()


class _Reader:
    def __init__(self, text: RangeText, cards: int, hi_lo: bool, strict: bool) -> None:
        self._strict = strict
        self._text = text
        self._cards = cards
        self._hi_lo = hi_lo
        self._patterns = 0

    def whole(self) -> Term:
        if self._strict:
            self._text.check_macros()
        term = self._either(0) if self._text.next else NOTHING
        if self._text.next:
            raise self._stray()
        return term

    def _stray(self, otherwise: str = "this does not belong here") -> PokerError:
        start = self._text.at
        if self._text.take(_WEIGHT):
            return self._text.error(_NO_WEIGHTS, start)
        return self._text.error(_STRAYS.get(self._text.next, otherwise))

    def _either(self, depth: int) -> Term:
        terms: list[Term] = []
        hands: set[int] = set()  # a long list of whole hands is quick as one term
        while not (terms or hands) or self._text.skip(","):
            start, before = self._text.at, self._patterns
            term = self._both(depth)
            if mask := self._whole_hand(term):
                self._patterns = before + (not hands)
                hands.add(mask)
            else:
                terms.append(term)
            self._check_work(start)
        if hands:
            terms.append(Hands(np.array(sorted(hands), np.uint64)))
        return terms[0] if len(terms) == 1 else Either(tuple(terms))

    def _whole_hand(self, term: Term) -> int | None:
        parts = term.parts if isinstance(term, Pattern) else ()
        named = {part for part in parts if isinstance(part, Place) and part.is_a_card}
        if len(named) < self._cards:
            return None
        return sum(1 << 4 * RANKS.index(rank) + SUITS.index(suit) for rank, suit in named)

    def _check_work(self, start: int) -> None:
        if self._patterns > (most := _MOST_PATTERNS[self._cards]):
            raise self._text.error(
                f"a range of {self._cards}-card hands may have at most {most:,} patterns, "
                "where one with lists of mixed suits counts as several",
                start,
            )

    def _both(self, depth: int) -> Term:
        terms, without = [self._atom(depth)], list[Term]()
        while (sign := self._text.next) in (":", "!"):
            self._text.skip(sign)
            start = self._text.at
            (terms if sign == ":" else without).append(self._atom(depth))
            if sign == ":" and self._strict and isinstance(terms[-1], Percentage):
                self._refuse_a_weight(start)
            self._check_work(start)
        return Both(tuple(terms), tuple(without)) if terms[1:] or without else terms[0]

    def _refuse_a_weight(self, start: int) -> None:
        if _PERCENTAGE.fullmatch(part := self._text.plain[start : self._text.at]):
            raise self._text.error(
                f"this may be a weight or the best hands: write :({part}) for those among the "
                f"best {part}, or give weights to OmahaRange.from_hands",
                start,
            )

    def _atom(self, depth: int) -> Term:
        text, start = self._text, self._text.at
        if text.skip("("):
            if depth == _DEEPEST:
                raise text.error(f"brackets may be at most {_DEEPEST} deep", start)
            inside = self._either(depth + 1)
            self._close(")", start)
            return inside
        if not _RANDOM.match(text.plain, start) and text.take(_WORD):
            raise text.error("this is a word: write such as AA for aces, or * for any hand", start)
        # The grammar would make an ace and a variable of "any", which nobody means.
        term = EVERYTHING if text.take(_RANDOM) else self._percentage() or self._pattern()
        parts = term.parts if isinstance(term, Pattern) else ()
        self._patterns += prod(len(p.suits_by_ranks()) for p in parts if isinstance(p, Choice))
        return term

    def _close(self, bracket: str, start: int) -> None:
        if not self._text.next:
            raise self._text.error("this bracket is never closed", start)
        if not self._text.skip(bracket):
            closes_another = self._text.next in ")]"
            reason = f"a {bracket} should come here"
            raise self._text.error(reason) if closes_another else self._stray(reason)

    def _percentage(self) -> Term | None:
        text, start = self._text, self._text.at
        if not (first := text.take(_PERCENTAGE)):
            return None
        other = 0.0
        if text.skip("-"):
            if not (second := text.take(_PERCENTAGE)):
                raise text.error("write both ends as percentages, as in 5%-15%", start)
            other = float(second[1])
        if text.take(_TABLE_SIZE):
            raise text.error(
                "ProPokerTools' orders, such as 6h, are not supported: "
                "percentages go by equity against one random hand",
                start,
            )
        low, high = sorted((float(first[1]), other))
        if high > 100:
            raise text.error("a percentage is from 0% to 100%", start)
        if high - low in (0, 100):
            return EVERYTHING if high > low else NOTHING
        if self._cards != ORDERED_CARDS:
            raise text.error(
                f"there is no order of {self._cards}-card hands, so percentages are only for "
                f"hands of {ORDERED_CARDS}",
                start,
            )
        return Percentage(low, high, self._hi_lo)

    def _pattern(self) -> Pattern:
        text, start = self._text, self._text.at
        parts: list[Part] = [*(places := self._places())]
        if places and text.next in ("+", "-"):
            parts = self._span(places, start)
            if text.next == "[" or self._places():
                raise text.error(_SPAN_ALONE, start)
        while text.next == "[":
            parts += self._bracket()
            parts += self._places()
            if text.next in ("+", "-"):
                raise text.error(_SPAN_ALONE)
            self._check_size(parts, start)
        if not parts:
            if not text.next:
                raise text.error("a pattern should follow this")
            reason = "a pattern should come before this"
            raise text.error(reason) if text.next in ",:!)+-" else self._stray()
        self._check_size(parts, start)
        if "\n" in (typed := text.typed_since(start)):
            raise text.error("a pattern must be on one line: is a comma missing?", start)
        if self._strict and (spellings := ambiguity_in(text.words_since(start), typed)):
            raise text.error(f"people mean this in two ways, so {spellings}", start)
        return Pattern(tuple(parts))

    def _check_size(self, parts: list[Part], start: int) -> None:
        size = sum(len(part.lowest) if isinstance(part, Span) else 1 for part in parts)
        if size > self._cards:
            reason = f"this is {size} cards, and a hand has {self._cards}"
            if suffix := _SUIT_SUFFIX.search(self._text.plain, start, self._text.at):
                reason += f": for {_SUIT_SHAPES[suffix[1]]}"
            raise self._text.error(reason, start)

    def _places(self) -> list[Place]:
        places = []
        while found := self._text.take(_PLACE):
            rank = (found[1] or ANY).replace("10", "t").upper()
            places.append(Place(rank, found[2] or found[3] or ANY))
        return places

    def _bracket(self) -> list[Part]:
        text, opens = self._text, self._text.at
        text.skip("[")
        start, places = text.at, self._places()
        if places and text.next in ("+", "-"):
            parts = self._span(places, start)
        else:
            items = [self._item(places, start)]
            while text.skip(","):
                start = text.at
                items.append(self._item(self._places(), start))
            parts = [Choice(tuple(dict.fromkeys(items)))]
        self._close("]", opens)
        return parts

    def _item(self, places: list[Place], start: int) -> Place:
        if len(places) == 1 and self._text.plain[start] != ANY:
            rank, suit = places[0]
            if rank in RANKS + ANY and suit in SUITS + ANY:
                return places[0]
        reason = "an item of a list is one rank, suit or card, with no variables"
        raise self._text.error(reason, start) if places else self._stray(reason)

    def _span(self, places: list[Place], start: int) -> list[Part]:
        """The cursor is at the sign. A span with one member is given as that member's places."""
        text = self._text
        upward = text.next == "+"
        text.skip(text.next)
        others = [] if upward else self._places()
        if any(place.rank not in RANKS for place in places + others):
            raise text.error("each card of a span needs a real rank", start)
        ranks = [RANKS.index(place.rank) for place in places]
        if not others:
            moves = [ACE - max(ranks) if upward else -min(ranks)] * len(places)
        elif [place.suit for place in places] != [place.suit for place in others]:
            raise text.error("the ends of a span must have as many cards, in the same suits", start)
        else:
            moves = [RANKS.index(end.rank) - rank for rank, end in zip(ranks, others, strict=True)]
        if len(set(moves) - {0}) > 1:
            raise text.error("the ranks that change along a span must all move equally", start)
        if not any(moves):
            return [*places]
        lowest = tuple(
            Place(RANKS[rank + min(move, 0)], place.suit)
            for place, rank, move in zip(places, ranks, moves, strict=True)
        )
        return [Span(lowest, tuple(map(bool, moves)), max(map(abs, moves)))]
