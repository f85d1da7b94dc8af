"""Checks the hands and weights that users list for an Omaha range."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import JOKER, NO_CARD, Cards, format_cards, parse_cards
from pokereval._cards.matrices import card_rows, read_row
from pokereval._checks.arguments import whole_number
from pokereval._checks.arrays import weight_array
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranges.omaha.grid import CARD_MASKS, Masks

MOST_LISTED = 3_000_000  # above all the hands of five cards


def hand_size(cards: int) -> int:
    return whole_number("the number of cards in an Omaha hand", cards, 4, 6)


def mask_of(hand: Cards, cards: int) -> Masks:
    """An array of the one mask."""
    held = parse_cards(hand)
    if len(held) != cards or len(set(held)) != cards or max(held) >= JOKER:
        raise PokerError(f"{quoted(format_cards(held))} is not {cards} different natural cards")
    return np.array([sum(1 << card for card in held)], np.uint64)


def check_can_list(hands: int) -> None:
    if hands > MOST_LISTED:
        raise PokerError(
            f"a range that lists its hands may have at most {MOST_LISTED:,}, not {hands:,}"
        )


def read_list(
    hands: Any, weights: Any, cards: int | None
) -> tuple[int, Masks, NDArray[np.float64]]:
    """The size of a hand, the distinct hands in rising order, and their weights."""
    rows = card_rows("hands", hands)
    check_can_list(len(rows))
    if cards is None:
        cards = int(np.count_nonzero(rows[0] != NO_CARD)) if len(rows) else rows.shape[1] or 4
    masks = _masks(rows, cards := hand_size(cards))
    given = np.ones(len(masks)) if weights is None else weight_array(weights, len(masks))
    distinct, firsts, kinds = np.unique(masks, return_index=True, return_inverse=True)
    if (clashes := np.flatnonzero(given != given[firsts][kinds])).size:
        row = clashes[0]
        raise PokerError(
            f"rows {firsts[kinds[row]]} and {row} of hands are both "
            f"{format_cards(read_row(rows[row]))}, with different weights"
        )
    return cards, distinct, given[firsts]


def _masks(rows: NDArray[Any], cards: int) -> Masks:
    masks = np.zeros(len(rows), np.uint64)
    bad = np.count_nonzero(rows != NO_CARD, axis=1) != cards
    for column in rows.T:
        natural = (column >= 0) & (column < JOKER)
        card = CARD_MASKS[np.where(natural, column, 0)] * natural
        bad |= (masks & card != 0) | (~natural & (column != NO_CARD))
        masks |= card
    for row in np.flatnonzero(bad):
        try:
            mask_of(read_row(rows[row]), cards)
        except PokerError as error:
            raise PokerError(f"row {row} of hands: {error}") from None
    return masks
