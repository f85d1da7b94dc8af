"""The made hands and the draws. Their numbers are those of csrc/lib/classes/classify.hpp."""

import operator
from enum import IntEnum, IntFlag
from typing import SupportsIndex, cast

from pokereval._pickling import Recipe, recipe


class Made(IntEnum):
    """What the hole cards have made with the board. The numbers run roughly from weak to strong."""

    __module__ = "pokereval"

    NOTHING = 0
    BOARD = 1
    ACE_HIGH = 2
    UNDERPAIR = 3
    LOW_PAIR = 4
    SECOND_PAIR = 5
    TOP_PAIR = 6
    OVERPAIR = 7
    TWO_PAIR = 8
    TRIPS = 9
    SET = 10
    STRAIGHT = 11
    FLUSH = 12
    FULL_HOUSE = 13
    QUADS = 14
    STRAIGHT_FLUSH = 15

    def __str__(self) -> str:
        return "Plays the board" if self is Made.BOARD else self.name.replace("_", " ").capitalize()

    def __repr__(self) -> str:
        return f"Made.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else str(self), spec)

    def __reduce_ex__(self, protocol: object) -> Recipe:
        return recipe("Made", value=self.value)


class Draw(IntFlag):
    """The draws of a hand on the flop or turn, as flags. `NUT_FLUSH` comes with `FLUSH`."""

    __module__ = "pokereval"

    FLUSH = 1
    NUT_FLUSH = 2
    BACKDOOR_FLUSH = 4
    OPEN_ENDED = 8
    GUTSHOT = 16

    def __str__(self) -> str:
        named = self & ~Draw.FLUSH if Draw.NUT_FLUSH in self else self
        return ", ".join(_WORDS[draw] for draw in named).capitalize() or "No draw"

    def __repr__(self) -> str:
        return " | ".join(f"Draw.{draw.name}" for draw in self) or f"Draw({self.value})"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith(tuple("bdx")) else str(self), spec)

    def __reduce_ex__(self, protocol: object) -> Recipe:
        return recipe("Draw", value=self.value)

    @classmethod
    def _missing_(cls, value: object) -> "Draw":
        # An item of an array of draws is NumPy's integer, which flags would refuse.
        number = operator.index(value) if isinstance(value, SupportsIndex) else value
        return cast("Draw", super()._missing_(number))


_WORDS = {
    Draw.FLUSH: "flush draw",
    Draw.NUT_FLUSH: "nut flush draw",
    Draw.BACKDOOR_FLUSH: "backdoor flush draw",
    Draw.OPEN_ENDED: "open-ended straight draw",
    Draw.GUTSHOT: "gutshot",
}
