"""The combos that one word of a range names, such as AKs, 22+, Kx+ or 9d8d-6d5d."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pokereval._cards.cards import ACE, RANKS, SUITS, parse_cards, plain_spelling
from pokereval._checks.errors import PokerError
from pokereval._ranges.combos import INDEX_OF, MEMBERS, PAIRS, hand_name

_EVERY_HAND = ("random", "any", "all", "xx", "anytwo", "anytwocards")

_HAND = re.compile("([2-9tjqka])([2-9tjqka])([so]?)")
_ANY_KICKER = re.compile(r"([2-9tjqka])x([so]?)(\+?)")
_COMBO = re.compile("([2-9tjqka][cdhs]){2}")


class _Hand(NamedTuple):
    """A starting hand, or one combo of it."""

    high: int
    low: int
    kind: str = ""  # "s" or "o", or neither for both
    suits: tuple[int, ...] = ()  # of the high card and the low, for one combo

    def __str__(self) -> str:
        if self.suits:
            return RANKS[self.high] + SUITS[self.suits[0]] + RANKS[self.low] + SUITS[self.suits[1]]
        return hand_name(self.high, self.low, self.kind)

    def moved_to(self, high: int, low: int) -> "_Hand":
        return self._replace(high=high, low=low)

    def combos(self) -> list[int]:
        if self.suits:
            return [INDEX_OF[4 * self.low + self.suits[1], 4 * self.high + self.suits[0]]]
        names = {hand_name(self.high, self.low, kind) for kind in self.kind or "so"}
        return [index for name in names for index in MEMBERS[name]]


@lru_cache(maxsize=1024)
def named_combos(typed: str, connectors: str | None) -> Sequence[int]:
    word = plain_spelling(typed)
    if word in _EVERY_HAND:
        return range(len(PAIRS))
    return tuple(index for hand in _hands(word, connectors) for index in hand.combos())


def _hands(word: str, connectors: str | None) -> list[_Hand]:
    if word.count("-") == 1:
        return _span(*sorted(map(_hand, word.split("-"))))
    if found := _ANY_KICKER.fullmatch(word):
        first = RANKS.index(found[1].upper())
        tops = range(first, ACE + 1) if found[3] else [first]
        return [_Hand(top, low, found[2]) for top in tops for low in range(top)]
    hand = _hand(word.removesuffix("+"))
    return _span(hand, _top_of(hand, connectors)) if word.endswith("+") else [hand]


def _top_of(hand: _Hand, connectors: str | None) -> _Hand:
    """Where a plus after this hand ends."""
    if hand.high == hand.low:
        return hand.moved_to(ACE, ACE)
    if hand.high - hand.low > 1 or hand.high == ACE or connectors == "fixed":
        return hand.moved_to(hand.high, hand.high - 1)
    ace_king = hand.moved_to(ACE, ACE - 1)
    if connectors == "climb":
        return ace_king
    raise PokerError(
        f"tools disagree on this, so write {hand} or {hand}-{ace_king}, "
        "or set connectors to 'fixed' or 'climb'"
    )


def _hand(word: str) -> _Hand:
    if _COMBO.fullmatch(word):
        lower, higher = sorted(parse_cards(word))
        if lower == higher:
            raise PokerError(f"{lower} appears twice")
        return _Hand(higher >> 2, lower >> 2, suits=(higher & 3, lower & 3))
    found = _HAND.fullmatch(word)
    if not found:
        raise PokerError("this is not a hand such as AA, AKs, KTo+, A5s-A2s or AhKh")
    low, high = sorted(RANKS.index(letter.upper()) for letter in found.group(1, 2))
    if high == low and found[3]:
        raise PokerError("a pair is neither suited nor offsuit")
    return _Hand(high, low, found[3])


def _span(first: _Hand, last: _Hand) -> list[_Hand]:
    kinds = {first.kind, last.kind} - {""}  # in AK-87s, one letter speaks for both ends
    same_gap = first.high - first.low == last.high - last.low
    same_top = first.high == last.high and first.high not in (first.low, last.low)
    if len(kinds) > 1 or first.suits != last.suits or not (same_gap or same_top):
        raise PokerError("the ends of a span must be alike, and share a top card or a gap")
    first = first._replace(kind="".join(kinds))
    return [
        first.moved_to(first.high + step * same_gap, first.low + step)
        for step in range(last.low - first.low + 1)
    ]
