from typing import TypeVar

from typing_extensions import disjoint_base

from pokereval._cards.cards import Card, Cards
from pokereval._ranking.ranking import Ranking

_T = TypeVar("_T")

@disjoint_base
class Evaluator:
    def __new__(
        cls, kind: int, jokers: int, wild: int, bug: bool, decks: int, wheel_second: bool
    ) -> Evaluator: ...
    @property
    def capsule(self) -> object: ...
    def shapes(self) -> bytes: ...

def read_plainly(cards: object, by_id: tuple[Card, ...]) -> list[Card] | None: ...
def entry_at(table: tuple[_T, ...], number: object) -> _T | None: ...
def evaluate(
    cards: Cards, ranking: Ranking | str = "high", *, board: Cards = (), use: int | None = None
) -> int: ...
