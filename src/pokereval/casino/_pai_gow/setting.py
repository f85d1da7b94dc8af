"""Seven Pai Gow cards, set into a front hand of two and a back hand of five."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import CARDS, JOKER, Card, Cards, format_cards
from pokereval._checks.errors import PokerError
from pokereval._evaluator import evaluate
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.batch import evaluate_many
from pokereval._ranking.best_hand import best_hand
from pokereval._ranking.ranking import Ranking, as_ranking, check_in_deck
from pokereval.casino._deals import read_cards

# The places of the front and back cards, in each of the 21 ways to set seven.
FRONTS = list(combinations(range(7), 2))
BACKS = [[place for place in range(7) if place not in front] for front in FRONTS]


@dataclass(frozen=True, init=False, repr=False)
class Setting:
    """A front and a back hand, each kept from the highest card down. A foul is refused.

    >>> from pokereval import casino
    >>> print(casino.Setting("Kd As", "9c 9d 5h 4s 2c"))
    As Kd / 9d 9c 5h 4s 2c
    """

    front: tuple[Card, ...]
    back: tuple[Card, ...]

    def __init__(self, front: Cards, back: Cards) -> None:
        two, five = read_cards("the front hand", front, 2), read_cards("the back hand", back, 5)
        check_in_deck(two + five, as_ranking("pai-gow"))
        if is_foul(evaluate(two, "pai-gow"), evaluate(five, "pai-gow")):
            behind, ahead = (str(best_hand(cards, "pai-gow")).lower() for cards in (five, two))
            raise PokerError(f"foul: the back ({behind}) must outrank the front ({ahead})")
        vars(self).update(front=in_order(two), back=in_order(five))

    def __str__(self) -> str:
        return f"{format_cards(self.front)} / {format_cards(self.back)}"

    def __repr__(self) -> str:
        return f"Setting({format_cards(self.front)!r}, {format_cards(self.back)!r})"

    def __reduce__(self) -> Recipe:
        return recipe(
            "casino.Setting", front=format_cards(self.front), back=format_cards(self.back)
        )


def is_foul(front: Any, back: Any) -> Any:
    """Hands of all sizes share one scale, on which a missing card is the worst kicker."""
    return back <= front


def in_order(cards: list[Card]) -> tuple[Card, ...]:
    return tuple(sorted((CARDS[min(card, JOKER)] for card in cards), reverse=True))


class SettingStrengths(NamedTuple):
    """The strengths of the front and the back, by [hand, way to set it]."""

    fronts: NDArray[np.uint16]
    backs: NDArray[np.uint16]

    def chosen(self, ways: NDArray[np.intp]) -> SettingStrengths:
        """One way for each hand."""
        rows = np.arange(len(ways))
        return SettingStrengths(self.fronts[rows, ways], self.backs[rows, ways])


def set_every_way(hands: NDArray[np.uint8], ranking: Ranking) -> SettingStrengths:
    fronts = evaluate_many(hands[:, FRONTS].reshape(-1, 2), ranking)
    backs = evaluate_many(hands[:, BACKS].reshape(-1, 5), ranking)
    return SettingStrengths(fronts.reshape(-1, len(FRONTS)), backs.reshape(-1, len(FRONTS)))


def setting_of(cards: list[Card], way: int) -> Setting:
    return Setting([cards[place] for place in FRONTS[way]], [cards[place] for place in BACKS[way]])
