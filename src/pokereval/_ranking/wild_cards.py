"""A set of wild cards, as the text that names it and as the core's bits: bit n is card n.

Some games make a new set on every hand, so both directions are table look-ups.
"""

import re
from collections.abc import Iterable

from pokereval._cards.cards import CARDS, RANKS, SUITS, Card, Cards, words_of
from pokereval._checks.arguments import short_list, wrong_type
from pokereval._checks.errors import PokerError, quoted

_RANK_OR_CARD = re.compile("[2-9tjqka][cdhs]?")
_EVERY_SUIT = 0b1111
_LONGEST_PLAIN_TEXT = 200  # enough to name every card

_BITS = {
    **{letter: _EVERY_SUIT << 4 * rank for rank, letter in enumerate(RANKS)},
    **{RANKS[card >> 2] + SUITS[card & 3]: 1 << card for card in range(4 * len(RANKS))},
}
_SUITS_IN = [
    [suit for place, suit in enumerate(SUITS) if bits >> place & 1] for bits in range(_EVERY_SUIT)
] + [[""]]  # a whole rank is written without suits


def read_wild(wild: Cards) -> int:
    if isinstance(wild, str):
        return _read_text(wild)
    items = [wild] if isinstance(wild, Card) else wild
    if not isinstance(items, Iterable):
        raise wrong_type("wild", 'text such as "2" or "Js Jh"', wild)
    bits = 0
    for item in short_list("wild", items, len(CARDS), ordered=False):
        bits |= _read_text(item if isinstance(item, str) else str(Card(item)))
    return bits


def write_wild(bits: int) -> str:
    words = []
    while bits:
        rank = lowest_wild(bits) >> 2
        for suit in _SUITS_IN[bits >> 4 * rank & _EVERY_SUIT]:
            words.append(RANKS[rank] + suit)
        bits &= ~(_EVERY_SUIT << 4 * rank)
    return " ".join(words)


def lowest_wild(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _read_text(text: str) -> int:
    if len(text) > _LONGEST_PLAIN_TEXT:
        return _read_any_spelling(text)
    bits = 0
    for word in filter(None, text.split(" ")):
        if word not in _BITS:
            return _read_any_spelling(text)
        bits |= _BITS[word]
    return bits


def _read_any_spelling(text: str) -> int:
    bits = 0
    for typed, word in words_of(text):
        if "jk" in word or "joker" in word:
            raise PokerError(
                f"wild cannot name {quoted(typed)}: add jokers with jokers=, "
                "or write 'J K' for jacks and kings"
            )
        if _RANK_OR_CARD.sub("", word):
            raise PokerError(f"wild takes ranks or cards, such as '2' or 'Js', not {quoted(typed)}")
        for name in _RANK_OR_CARD.findall(word):
            bits |= _BITS[name.capitalize()]
    return bits
