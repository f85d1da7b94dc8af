"""The 1,326 two-card combos, and the 169 starting hands that they fall into."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import JOKER, RANKS, Cards, format_cards, parse_cards
from pokereval._checks.errors import PokerError, quoted

PAIRS = list(combinations(range(JOKER), 2))
INDEX_OF = {pair: index for index, pair in enumerate(PAIRS)}

COMBOS = np.frombuffer(bytes(card for pair in PAIRS for card in pair), np.uint8).reshape(-1, 2)
"""The 1,326 two-card hands, as rows of card ids. Every array by combo is in this order."""


def combo_index(hand: Cards) -> int:
    """The place of two cards in `COMBOS`, in whichever order they are given.

    >>> import pokereval as pe
    >>> pe.combo_index("As Ah")
    1325
    """
    pair = parse_cards(hand)
    index = INDEX_OF.get((min(pair), max(pair))) if len(pair) == 2 else None
    if index is None:
        raise PokerError(f"{quoted(format_cards(pair))} is not two different natural cards")
    return index


def unblocked(cards: Sequence[int]) -> NDArray[np.bool_]:
    """Whether each combo has none of these cards."""
    return np.asarray(~np.isin(COMBOS, cards).any(axis=1))


def hand_name(high: int, low: int, kind: str) -> str:
    """Such as "AKs", from two ranks and "s" or "o". A pair has no kind."""
    return RANKS[high] + RANKS[low] + ("" if high == low else kind)


def _members() -> dict[str, list[int]]:
    members: dict[str, list[int]] = {}
    for index, (low, high) in enumerate(PAIRS):
        name = hand_name(high >> 2, low >> 2, "s" if high & 3 == low & 3 else "o")
        members.setdefault(name, []).append(index)
    return members


MEMBERS = _members()

# Pairs lie on the diagonal, with suited hands above it.
GRID = [
    [
        hand_name(max(row, col), min(row, col), "s" if row > col else "o")
        for col in range(12, -1, -1)
    ]
    for row in range(12, -1, -1)
]

# By exact equity against one random hand. Working it out takes seconds, so a test does that.
_BEST_FIRST = """
AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs A8s KTs KQo A7s A9o KJo 55
QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o A5o A6o Q9s K7s JTs A2s QTo 44 A4o K6s K8o Q8s
A3o K5s J9s Q9o JTo K7o A2o K4s Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s Q5s T8s K4o J7s Q4s Q7o
T9o J8o K3o Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s J4s T6s J3s Q3o 98o 87s T7o J6o
96s J2s Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o T2s 85s 96o J2o T5o 94s 75s T4o 93s 86o
65s 84s 95o T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o 75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s
54o 64o 52s 62s 83o 42s 82o 73o 53o 63o 32s 43o 72o 52o 62o 42o 32o
"""
BEST_FIRST = _BEST_FIRST.split()


Tiers = list[list[int]]  # combos of equal strength, the best first


class HandOrder:
    """What a percentage means in one game. `tiers` may be slow, so it is called only at need."""

    def __init__(self, tiers: Callable[[], Tiers], lowest_card: int = 0) -> None:
        self._tiers = tiers
        self.combos: list[int] = np.flatnonzero(COMBOS[:, 0] >= lowest_card).tolist()

    def between(self, start: float, end: float) -> list[int]:
        """The best `end` of the deck's combos less the best `start`, each to the nearest tier."""
        if end - start in (0, 1):
            return self.combos if end > start else []
        chosen: list[int] = []
        above = 0
        for tier in self._tiers():
            middle = above + len(tier) / 2
            if middle >= end * len(self.combos):
                break
            if middle >= start * len(self.combos):
                chosen += tier
            above += len(tier)
        return chosen


HOLDEM_TIERS = [MEMBERS[name] for name in BEST_FIRST]
HOLDEM_ORDER = HandOrder(lambda: HOLDEM_TIERS)
