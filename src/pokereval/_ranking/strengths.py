"""What a strength stands for: its category, its ranks, its classic number, and who wins."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval._evaluator import entry_at
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.ranking import Ranking, as_ranking, evaluator_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_Player = TypeVar("_Player")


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


_BLOCK = 1 << 15
_CATEGORIES = tuple(Category)
SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)
RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)


class Shape(NamedTuple):
    category: Category
    ranks: tuple[int, ...]  # the most telling first


def shape_of(strength: int, ranking: Ranking) -> Shape:
    return _unpack(_shape_words(ranking.kind, ranking.wheel)[strength])


@lru_cache(maxsize=1 << 13)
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


class _Scale:
    """What each strength of one order of hands stands for. None marks a gap."""

    def __init__(self, kind: str, wheel: str) -> None:
        self.kind, self.wheel = kind, wheel
        codes = categories_by_strength(kind, wheel)
        self.lowest, self.highest = int(kind != "eight-or-better"), len(codes) - 1
        self.categories = (None,) * self.lowest + tuple(
            _CATEGORIES[code] for code in codes[self.lowest :]
        )

    @cached_property
    def classic_ranks(self) -> tuple[int | None, ...]:
        if self.kind != "high":
            raise PokerError(f"only high hands have a classic rank, and not {self.kind} ones")
        return tuple(number or None for number in _classic_ranks(self.wheel))


_scale = cache(_Scale)


def _scale_of(ranking: Ranking | str) -> _Scale:
    ranking = as_ranking(ranking)
    return _scale(ranking.kind, ranking.wheel)


_named_scale = lru_cache(maxsize=100)(_scale_of)


@overload
def category(strength: int | np.integer[Any], ranking: Ranking | str = "high") -> Category: ...
@overload
def category(
    strength: NDArray[Any] | Sequence[int], ranking: Ranking | str = "high"
) -> NDArray[np.uint8]: ...
def category(strength: Any, ranking: Ranking | str = "high") -> Any:
    """Return the category of a strength, or for an array the `Category` values as uint8.

    `ranking` must be the one that gave the strength, since a number can mean another hand in
    another kind of ranking.

    >>> import pokereval as pe
    >>> pe.category(pe.evaluate("Ks Kd 7h 7c 2s"))
    Category.TWO_PAIR
    """
    scale = _named_scale(ranking) if type(ranking) is str else _scale_of(ranking)
    if (found := entry_at(scale.categories, strength)) is not None:
        return found
    if _is_array(strength):
        return _look_up_each(categories_by_strength(scale.kind, scale.wheel), strength, scale)
    return scale.categories[whole_number("strength", strength, scale.lowest, scale.highest)]


@overload
def classic_rank(strength: int | np.integer[Any], ranking: Ranking | str = "high") -> int: ...
@overload
def classic_rank(
    strength: NDArray[Any] | Sequence[int], ranking: Ranking | str = "high"
) -> NDArray[np.uint16]: ...
def classic_rank(strength: Any, ranking: Ranking | str = "high") -> Any:
    """Return the number that treys and phevaluator give the hand: 1 (royal flush) to 7462.

    It takes a strength or an array of them. A hand that is not five cards from one deck has no such
    number, and is refused.

    >>> import pokereval as pe
    >>> pe.classic_rank(pe.evaluate("7s 5d 4h 3c 2s"))
    7462
    """
    scale = _named_scale(ranking) if type(ranking) is str else _scale_of(ranking)
    if found := entry_at(scale.classic_ranks, strength):
        return found
    table = _classic_ranks(scale.wheel)
    if _is_array(strength):
        numbers = _look_up_each(table, strength, scale)
        if numbers.min(initial=1):
            return numbers
        culprit = f"the strength at index {numbers.argmin()}"
    elif number := table[whole_number("strength", strength, scale.lowest, scale.highest)]:
        return number
    else:
        culprit = f"strength {strength}"
    raise PokerError(f"{culprit} has no classic rank: one deck has no such five-card hand")


def _is_array(strength: Any) -> bool:
    return bool(getattr(strength, "ndim", 0)) or isinstance(strength, (list, tuple))


def _look_up_each(table: bytes | array[int], given: Any, scale: _Scale) -> NDArray[Any]:
    import numpy as np

    from pokereval._checks.arrays import integer_array

    strengths = integer_array("strengths", given)
    entries, flat = np.asarray(memoryview(table)), strengths.reshape(-1)
    found = np.empty(len(flat), entries.dtype)
    # NumPy widens indices to eight bytes, so a block at a time keeps them in the cache.
    for first in range(0, len(flat), _BLOCK):
        block = flat[first : first + _BLOCK]
        if block.min() < scale.lowest or block.max() > scale.highest:
            index = first + ((block < scale.lowest) | (block > scale.highest)).argmax()
            whole_number(f"the strength at index {index}", flat[index], scale.lowest, scale.highest)
        entries.take(block.astype(np.intp), out=found[first : first + _BLOCK], mode="wrap")
    return found.reshape(strengths.shape)


def winners_by_half(
    highs: Mapping[_Player, int], lows: Mapping[_Player, int], among: Collection[_Player]
) -> list[list[_Player]]:
    """The winners of each equal part of a pot that the players `among` can win.

    The best high hand takes the whole pot, unless a low qualifies: then the best low takes half.
    `highs` and `lows` hold strengths, and a low of 0 does not qualify. `lows` is empty unless the
    game is hi-lo. Players who tie stay in the order of those mappings.

    >>> winners_by_half({"Ann": 9, "Bob": 5}, {"Ann": 3, "Bob": 3}, among=["Ann", "Bob"])
    [['Ann'], ['Ann', 'Bob']]
    """
    high = _strongest(highs, among)
    if lows and (low := _strongest(lows, among)) and lows[low[0]]:
        return [high, low]
    return [high]


def _strongest(strengths: Mapping[_Player, int], among: Collection[_Player]) -> list[_Player]:
    best, winners = -1, []
    for player, strength in strengths.items():
        if strength > best and player in among:
            best, winners = strength, [player]
        elif strength == best and player in among:
            winners.append(player)
    return winners
