"""Who speaks first in stud."""

from collections.abc import Mapping

from pokereval._cards.cards import Card
from pokereval._evaluator import evaluate
from pokereval._ranking.ranking import Ranking, is_low
from pokereval._ranking.strengths import Category, shape_of

Showing = Mapping[int, tuple[Card, ...]]


def bring_in_seat(showing: Showing, ranking: Ranking) -> int:
    """The worst up card, and among equals the lowest suit, or in a low game the highest."""

    def merit(card: Card) -> tuple[bool, int, int]:
        suit = -(card & 3) if is_low(ranking) else card & 3
        return ranking.is_wild(card), evaluate([card], ranking), suit

    return min(showing, key=lambda seat: min(map(merit, showing[seat])))


def best_showing_seat(showing: Showing, ranking: Ranking) -> int:
    """Ties go to the earlier seat."""
    return max(showing, key=lambda seat: evaluate(showing[seat], ranking))


def a_pair_shows(showing: Showing, ranking: Ranking) -> bool:
    shapes = (shape_of(evaluate(cards, ranking), ranking) for cards in showing.values())
    return any(shape.category is not Category.HIGH_CARD for shape in shapes)
