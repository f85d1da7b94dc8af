"""Cards, and the ways that people write them."""

from __future__ import annotations

import operator
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, islice
from types import GeneratorType
from typing import Any, SupportsIndex, TypeAlias

from pokereval._checks.arguments import short_list, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._evaluator import read_plainly
from pokereval._pickling import Recipe, recipe

RANKS = "23456789TJQKA"
SUITS = "cdhs"
ACE = 12
JOKER = 52
NO_CARD = 255
"""255, which pads a row of an array where a hand has fewer cards than the row has room for."""

_MOST_CARDS = 1000
_LONGEST_TEXT = 20_000
_PLAIN_ITERABLES = {list, tuple, set, frozenset, bytes, bytearray, range, GeneratorType, map, chain}

_NAMES = [rank + suit for rank in RANKS for suit in SUITS] + ["Jk", "Jk"]
_IDS = {name.lower(): card for card, name in enumerate(_NAMES[: JOKER + 1])} | {"joker": JOKER}

_WORD = re.compile(r"""[^\s,;|/\-\[\](){}"'\u2018\u2019\u201c\u201d]+""")
_CARD = re.compile("joker|jk|[2-9tjqka][cdhs]")
# Suit symbols become letters. Emoji selectors and zero-width marks come along when people paste.
_SYMBOLS = str.maketrans("♣♧♦♢♥♡❤♠♤", "ccddhhhss", "\ufe0e\ufe0f\ufeff\u200b\u200d\u200e\u200f")


class Card(int):
    """A card, as the int `4 * rank + suit`. The jokers are 52 and 53.

    Make one from its number, or from text such as "As", "10♥" or "Jk".

    >>> import pokereval as pe
    >>> pe.Card("As") == 51, pe.Card(34)
    (True, Card('Th'))
    """

    __module__ = "pokereval"
    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> Card:
        cards = read_plainly((card,), CARDS) or parse_cards([card])
        if len(cards) != 1:
            raise PokerError(f"{quoted(card)} is not one card")
        return cards[0]

    @property
    def rank(self) -> int | None:
        """0 for a deuce up to 12 for an ace, or None for a joker."""
        return self >> 2 if self < JOKER else None

    @property
    def suit(self) -> int | None:
        """0 to 3 for clubs, diamonds, hearts and spades, or None for a joker."""
        return self & 3 if self < JOKER else None

    def __str__(self) -> str:
        return _NAMES[self]

    def __repr__(self) -> str:
        return f"Card('{self}')" if self <= JOKER else f"Card({int(self)})"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith(tuple("bdnoxX")) else str(self), spec)

    def __reduce__(self) -> Recipe:
        return recipe("Card", card=int(self))


Cards: TypeAlias = str | Card | Iterable[SupportsIndex | str]

CARDS = tuple(int.__new__(Card, card) for card in range(len(_NAMES)))


def parse_cards(cards: Cards) -> list[Card]:
    """Read cards from text, or from any iterable of cards, ints and texts.

    >>> import pokereval as pe
    >>> pe.parse_cards("A♠, 10h joker")
    [Card('As'), Card('Th'), Card('Jk')]
    """
    if (found := read_plainly(cards, CARDS)) is not None:
        return found
    if type(cards) is Card:
        return [cards]
    if type(cards) is str and len(cards) <= 20:
        return list(_parse_short_text(cards))
    items = _items_of(cards)
    return read_plainly(items, CARDS) or _parse_items(items)


def _items_of(cards: Cards) -> list[Any]:
    if type(cards) in _PLAIN_ITERABLES:  # asking the abstract classes takes longer than reading
        items = list(islice(cards, _MOST_CARDS + 1))  # type: ignore[arg-type]
        return items if len(items) <= _MOST_CARDS else short_list("cards", items, _MOST_CARDS)
    if isinstance(cards, str | Card):
        return [cards]
    if isinstance(cards, Mapping) or not isinstance(cards, Iterable):
        raise wrong_type("cards", "text or a list of cards", cards)
    return short_list("cards", cards, _MOST_CARDS, ordered=False)


def _parse_items(items: list[Any]) -> list[Card]:
    found: list[Card] = []
    for item in items:
        if not isinstance(item, str):
            found.append(_card_with_id(item))
            continue
        for card in _read_text(item):
            # A second joker takes the second id, so that a deck's cards stay distinct.
            found.append(CARDS[card + (card == JOKER and JOKER in found)])
        if len(found) > _MOST_CARDS:
            raise PokerError(f"cards may have at most {_MOST_CARDS:,} items")
    return found


@lru_cache(maxsize=1 << 14)
def _parse_short_text(text: str) -> tuple[Card, ...]:
    return tuple(_parse_items([text]))


def format_cards(cards: Cards) -> str:
    """Write cards as text that reads back.

    >>> import pokereval as pe
    >>> pe.format_cards([51, 34])
    'As Th'
    """
    return " ".join([_NAMES[card] for card in parse_cards(cards)])


def card_count(text: str) -> int:
    """0 for text that is not cards."""
    try:
        return len(parse_cards(text))
    except PokerError:
        return 0


def words_of(text: str) -> list[tuple[str, str]]:
    """Each word between separators: as typed, and in lower case with plain ranks and suits."""
    if len(text) > _LONGEST_TEXT:
        raise PokerError(f"a text of cards may have at most {_LONGEST_TEXT:,} characters")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    return [(word, plain_spelling(word)) for word in _WORD.findall(text)]


def plain_spelling(word: str) -> str:
    return word.translate(_SYMBOLS).lower().replace("10", "t")


def _read_text(text: str) -> list[int]:
    cards = []
    for typed, word in words_of(text):
        names = _CARD.findall(word)
        if "".join(names) != word:
            rest = re.sub(f"^(?:{_CARD.pattern})*", "", word)
            culprit = quoted(typed) if rest == word else f"{quoted(rest[:2])} in {quoted(typed)}"
            raise PokerError(
                f"{culprit} is not a card: write a rank and a suit, such as As or 10h, or Jk"
            )
        cards += [_IDS[name] for name in names]
    return cards


def _card_with_id(item: Any) -> Card:
    if isinstance(item, bool):
        raise wrong_type("a card", "an int or text", item)
    try:
        card = operator.index(item)
    except TypeError:
        raise wrong_type("a card", "an int or text", item) from None
    if not 0 <= card < len(CARDS):
        raise PokerError(f"{quoted(card)} is not a card: ids run from 0 to 53")
    return CARDS[card]
