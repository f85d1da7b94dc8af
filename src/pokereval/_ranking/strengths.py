"""What a strength stands for: its category, its ranks, and its number in older libraries."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.ranking import Ranking, as_ranking, evaluator_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Category(IntEnum):
    """A hand's shape. Order hands by strength, since the order of shapes depends on the ranking."""

    __module__ = "pokereval"

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9
    FIVE_OF_A_KIND = 10
    NO_LOW = 11
    ONE_CARD_BADUGI = 12
    TWO_CARD_BADUGI = 13
    THREE_CARD_BADUGI = 14
    FOUR_CARD_BADUGI = 15

    def __str__(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def __repr__(self) -> str:
        return f"Category.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else str(self), spec)

    def __reduce_ex__(self, protocol: object) -> Recipe:
        return recipe("Category", value=self.value)


_CATEGORIES = tuple(Category)
SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)
RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)


class Shape(NamedTuple):
    category: Category
    ranks: tuple[int, ...]  # the most telling first


def shape_of(strength: int, ranking: Ranking) -> Shape:
    return _unpack(_shape_words(ranking.kind, ranking.wheel)[strength])


def _unpack(word: int) -> Shape:
    digits = (word >> shift & 15 for shift in (16, 12, 8, 4, 0))
    return Shape(_CATEGORIES[word >> 20], tuple(digit - 1 for digit in digits if digit))


@cache
def _shape_words(kind: str, wheel: str) -> Sequence[int]:
    """The packed shape of each strength. Wilds and decks do not change the scale."""
    return memoryview(evaluator_of(Ranking(kind, wheel=wheel)).shapes()).cast("I")


@cache
def categories_by_strength(kind: str, wheel: str) -> bytes:
    return bytes(word >> 20 for word in _shape_words(kind, wheel))


def categories_of(ranking: Ranking) -> list[Category]:
    """Those that its hands can have, the best first."""
    codes = categories_by_strength(ranking.kind, ranking.wheel)
    weakest = 0 if ranking.kind == "eight-or-better" else 1
    return [_CATEGORIES[code] for code in dict.fromkeys(reversed(codes[weakest:]))]


@cache
def _classic_ranks(wheel: str) -> array[int]:
    """By strength, with 0 for a hand that is not five cards from one deck."""
    classic = []
    for word in reversed(_shape_words("high", "lowest")):
        category, ranks = _unpack(word)
        repeats_a_card = category is Category.FLUSH and len(set(ranks)) < 5
        if len(ranks) == 5 and category is not Category.FIVE_OF_A_KIND and not repeats_a_card:
            classic.append(word)
    numbers = {word: number for number, word in enumerate(classic, 1)}
    return array("H", [numbers.get(word, 0) for word in _shape_words("high", wheel)])


@overload
def category(strength: int | np.integer[Any], ranking: Ranking | str = "high") -> Category: ...
@overload
def category(
    strength: NDArray[Any] | Sequence[int], ranking: Ranking | str = "high"
) -> NDArray[np.uint8]: ...
def category(strength: Any, ranking: Ranking | str = "high") -> Any:
    """Return the category of a strength, or for an array the `Category` values as uint8."""
    ranking = as_ranking(ranking)
    table = categories_by_strength(ranking.kind, ranking.wheel)
    found = _look_up(table, "uint8", strength, int(ranking.kind != "eight-or-better"))
    return _CATEGORIES[found] if isinstance(found, int) else found


@overload
def classic_rank(strength: int | np.integer[Any], ranking: Ranking | str = "high") -> int: ...
@overload
def classic_rank(
    strength: NDArray[Any] | Sequence[int], ranking: Ranking | str = "high"
) -> NDArray[np.uint16]: ...
def classic_rank(strength: Any, ranking: Ranking | str = "high") -> Any:
    """Return the number that treys and phevaluator give the hand: 1 (royal flush) to 7462."""
    ranking = as_ranking(ranking)
    if ranking.kind != "high":
        raise PokerError(f"only high hands have a classic rank, and not {ranking.kind} ones")
    found = _look_up(_classic_ranks(ranking.wheel), "uint16", strength, 1)
    if isinstance(found, int):
        culprit = "" if found else f"strength {strength}"
    else:
        culprit = "" if found.all() else f"the strength at index {found.argmin()}"
    if culprit:
        raise PokerError(f"{culprit} has no classic rank: one deck has no such five-card hand")
    return found


def _look_up(
    table: bytes | array[int], dtype: str, strength: Any, lowest: int
) -> int | NDArray[Any]:
    highest = len(table) - 1
    if not isinstance(strength, list | tuple) and not getattr(strength, "ndim", 0):
        return table[whole_number("strength", strength, lowest, highest)]

    import numpy as np

    from pokereval._checks.arrays import integer_array

    strengths = integer_array("strengths", strength)
    if strengths.size and not lowest <= strengths.min() <= strengths.max() <= highest:
        index = ((strengths < lowest) | (strengths > highest)).argmax()
        whole_number(f"the strength at index {index}", strengths.flat[index], lowest, highest)
    return np.array(memoryview(table), dtype).take(strengths.astype(np.intp))
