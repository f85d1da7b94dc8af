"""Tells an Omaha range from part of a hand, and checks that the game can take it."""

import re

from pokereval._cards.cards import Card, parse_cards
from pokereval._checks.errors import PokerError, quoted
from pokereval._equity.layouts import Layout
from pokereval._ranges.omaha.range import (
    OmahaRange,
    is_ordered_for_hi_lo,
    read_omaha_range,
    uses_percentages,
)
from pokereval._ranking.ranking import Ranking, as_ranking

_CARD = re.compile(r"(?:[2-9tjqka]|10)[shdc♠♥♦♣]", re.IGNORECASE)
_SIGN_OF_A_RANGE = re.compile(r"[:!%()\[\]$*+@]")
# The syntax would read the letters of these words as ranks and suits.
_ANY_HAND = re.compile(r"(any|random)\s*(two|four|five|six|\d)?\s*(hands?|cards?)?", re.IGNORECASE)


def is_omaha(layout: Layout) -> bool:
    return layout.use == 2 and layout.board == 5 and 4 <= layout.hole <= 6


def read_omaha_text(text: str, layout: Layout, ranking: Ranking) -> OmahaRange | list[Card]:
    """Cards that could be one hand are that hand, or part of it. Other text is a range."""
    if _ANY_HAND.fullmatch(text.strip()):
        raise PokerError(f"{quoted(text)} is not a hand or a range: for any hand, write random")
    try:
        cards = parse_cards(text)
    except PokerError as not_cards:
        try:
            return _read_range(text, layout, ranking)
        except PokerError as not_a_range:
            raise not_cards if _is_mostly_cards(text) else not_a_range from None
    if not ranking.jokers and "jk" in text.lower():
        raise PokerError(
            f"{quoted(text)} names a joker, and this ranking has none: write KJ for king-jack"
        )
    has_repeats = ranking.decks == 1 and len(set(cards)) < len(cards)
    # With one card between commas, a hand with a slip in it is likelier than a range.
    lists_hands = "," in text and all(len(_CARD.findall(item)) > 1 for item in text.split(","))
    if lists_hands and (has_repeats or len(cards) > layout.hole):
        return _read_range(text, layout, ranking)
    if lists_hands:
        first, *rest = ("".join(_CARD.findall(item)) for item in text.split(","))
        raise PokerError(
            f"{quoted(text)} may be one hand or a range: write {first}{''.join(rest)} for one "
            f"hand, or {'**,'.join([first, *rest])}** for hands with any of these"
        )
    return cards


def check_omaha_range(given: OmahaRange, layout: Layout, ranking: Ranking) -> OmahaRange:
    if not is_omaha(layout):
        raise PokerError(f"an OmahaRange is for Omaha, not {layout.name}: is the game right?")
    if given.cards != layout.hole:
        raise PokerError(
            f"this range is of {given.cards}-card hands, and {layout.name} has {layout.hole}"
        )
    if ranking.decks > 1:
        raise PokerError("an Omaha range needs a ranking with one deck")
    if uses_percentages(given) and (layout.deck is not None or ranking != as_ranking("high")):
        game = "a chosen deck" if layout.deck is not None else repr(ranking)
        raise PokerError(
            f"there is no order of Omaha hands for {game}, so {quoted(str(given))} has no meaning: "
            "write patterns, or give OmahaRange.from_hands the hands of the usual game's range"
        )
    if uses_percentages(given) and is_ordered_for_hi_lo(given) != layout.hi_lo:
        raise PokerError(
            f"the percentages of {quoted(given)} go by another order than {layout.name}'s: "
            f"make it with hi_lo={layout.hi_lo}, or give OmahaRange.from_hands its hands"
        )
    return given


def _read_range(text: str, layout: Layout, ranking: Ranking) -> OmahaRange:
    return check_omaha_range(read_omaha_range(text, layout.hole, layout.hi_lo), layout, ranking)


def _is_mostly_cards(text: str) -> bool:
    if "," in text or _SIGN_OF_A_RANGE.search(text):
        return False
    return 4 * len(_CARD.findall(text)) >= len("".join(text.split()))
