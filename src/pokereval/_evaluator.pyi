from typing_extensions import disjoint_base

from pokereval._cards.cards import Cards
from pokereval._ranking.ranking import Ranking

@disjoint_base
class Evaluator:
    def __new__(
        cls, kind: int, jokers: int, wild: int, bug: bool, decks: int, wheel_second: bool
    ) -> Evaluator: ...
    @property
    def capsule(self) -> object: ...
    def shapes(self) -> bytes: ...

def evaluate(
    cards: Cards, ranking: Ranking | str = "high", *, board: Cards = (), use: int | None = None
) -> int: ...
