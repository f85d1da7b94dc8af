"""Deals two-card hands from ranges. It loads NumPy, so it is imported only at need."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, Card
from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranges.combos import HOLDEM_ORDER, PAIRS, HandOrder, Tiers
from pokereval._ranges.holdem.range import Range, in_another_game, range_if_weights
from pokereval._ranges.holdem.reader import read_range
from pokereval._ranking.ranking import as_ranking
from pokereval.games._rules.rules import BaseRules

_MOST_RANGES = 10
_COMBOS = np.array(PAIRS)


def range_in(rules: BaseRules, given: object) -> Range:
    """A range, or the text of one, for a hand of this game."""
    if rules.ranking.decks > 1:
        raise PokerError("a range needs a ranking with one deck")
    has_holdem_order = not (rules.deck or rules.wilds) and rules.ranking == as_ranking("high")
    if isinstance(given := range_if_weights(given), Range):
        return given if has_holdem_order else in_another_game(given)
    if not isinstance(given, str):
        raise wrong_type("a range", "a Range or the text of one", given)
    return _read(given, has_holdem_order)


def deal_ranges(
    ranges: dict[int, Range], unseen: Iterable[Card], seed: int
) -> dict[int, Sequence[Card]]:
    """Two unseen cards for each of these seats. A deal's chance is the product of its weights."""
    if len(ranges) > _MOST_RANGES:
        raise PokerError(f"at most {_MOST_RANGES} seats may have ranges, not {len(ranges)}")
    ids = _dealer(tuple(ranges.items()), bytes(unseen)).deal(seed)
    cards = [CARDS[card] for card in ids]
    return {seat: cards[2 * place : 2 * place + 2] for place, seat in enumerate(ranges)}


# A search samples one view many times, and preparing takes far longer than dealing. Few are kept,
# because crowded ranges can take many megabytes.
@lru_cache(maxsize=4)
def _dealer(ranges: tuple[tuple[int, Range], ...], unseen: bytes) -> _core.RangeDealer:
    is_unseen = np.zeros(JOKER + 2, bool)
    is_unseen[list(unseen)] = True
    possible = is_unseen[_COMBOS].all(axis=1)
    weights = []
    for seat, hands in ranges:
        weights.append(hands.weights * possible)
        if not weights[-1].any():
            raise PokerError(f"seat {seat} can hold no combo of {quoted(str(hands))}")
    return _core.RangeDealer(weights)


@lru_cache(maxsize=64)
def _read(text: str, has_holdem_order: bool) -> Range:
    order = HOLDEM_ORDER if has_holdem_order else HandOrder(_refuse_percentages, 0)
    return Range.from_weights(read_range(text, None, order))


def _refuse_percentages() -> Tiers:
    raise PokerError(
        "a percentage goes by hold'em's deck and ranking, and this game has others: "
        "list the hands, or give str(Range('15%')) for hold'em's best"
    )
