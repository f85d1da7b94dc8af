"""A decision's strategy by starting hand. Every view of it takes its numbers and colours here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._ranges.combos import GRID, MEMBERS, unblocked

_PASSIVE = {"fold": ("F", "#3d7cc0"), "check": ("X", "#3f9b5c"), "call": ("C", "#3f9b5c")}
_PALEST_RED, _DEEPEST_RED = np.array([240, 106, 84]), np.array([128, 20, 32])
# A solver's mistakes fade without reaching zero, and text has no height to show that with.
_LEAST_SHOWN = 0.005


class Action(NamedTuple):
    name: str
    key: str  # what stands for it in text
    colour: str
    frequency: float


class Cell(NamedTuple):
    hand: str
    combos: int  # that the board leaves
    reach: float  # the mean over those combos
    mix: tuple[float, ...]  # by action, with each combo weighed by its reach


class Span(NamedTuple):
    text: str
    colour: str | None = None  # behind it


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    actions: tuple[Action, ...]
    rows: list[list[Cell]]

    def bands(self, mix: Sequence[float]) -> Iterator[tuple[float, float, str]]:
        """Where each action starts and ends across a cell, and its colour. The boldest is first."""
        start = 0.0
        for action, part in reversed(list(zip(self.actions, mix, strict=True))):
            if part:
                yield start, start + part, action.colour
            start += part

    def lines(self) -> Iterator[list[Span]]:
        """The chart as text. The colours are an extra, and it reads without them."""
        width = max(2, *(len(action.key) for action in self.actions)) + 3
        least = _LEAST_SHOWN * max(cell.reach for row in self.rows for cell in row)
        yield from ([Span(self.title)], [Span(self.caption)], [])
        for row in self.rows:
            for line in zip(*(self._cell_lines(cell, width, least) for cell in row), strict=True):
                yield [span for spans in line for span in (*spans, Span(" "))]
        yield []
        longest = max(len(action.name) for action in self.actions)
        for name, key, colour, frequency in self.actions:
            yield [Span(key.ljust(width - 2), colour), Span(f" {name:{longest}} {frequency:6.1%}")]
        yield [Span("Under a hand is its main action, and the percentage unless that is 100.")]
        yield [Span("A star means that only part of the hand is here.")]

    def text(self) -> str:
        return "\n".join("".join(span.text for span in line).rstrip() for line in self.lines())

    def _cell_lines(self, cell: Cell, width: int, least: float) -> list[list[Span]]:
        if cell.reach <= least:
            return [[Span(("." if cell.combos else "-").ljust(width))], [Span(" " * width)]]
        name = cell.hand + "*" * (cell.reach < 1 - _LEAST_SHOWN)
        main = int(np.argmax(cell.mix))
        key, percent = self.actions[main].key, round(100 * cell.mix[main])
        colours = [
            next(colour for _, end, colour in self.bands(cell.mix) if end * width > place + 0.5)
            for place in range(width)
        ]
        texts = (name, key if percent == 100 else f"{key} {percent}")
        return [list(map(Span, text.ljust(width), colours)) for text in texts]


def read_actions(names: Sequence[str], frequencies: NDArray[np.float64]) -> tuple[Action, ...]:
    """Bets and raises come smallest first, and each is a deeper red than the last."""
    sizes = [name for name in names if name not in _PASSIVE]
    looks = dict(_PASSIVE)
    for place, name in enumerate(sizes):
        depth = place / max(len(sizes) - 1, 1.5) if len(sizes) > 1 else 0.3
        red = _PALEST_RED + (_DEEPEST_RED - _PALEST_RED) * depth
        key = name[0].upper() + (str(place + 1) if len(sizes) > 1 else "")
        looks[name] = key, "#" + bytes(map(round, red)).hex()
    return tuple(
        Action(name, *looks[name], float(part))
        for name, part in zip(names, frequencies, strict=True)
    )


def read_cells(
    strategy: NDArray[np.float32],
    reach: NDArray[np.float64],
    board: Sequence[int],
    lowest_card: int,
) -> list[list[Cell]]:
    """The grid has only the ranks of the deck, so a short deck's is 9 by 9."""
    is_left = unblocked(board)
    taken = np.nan_to_num(strategy) * reach

    def cell(hand: str) -> Cell:
        combos, parts = int(is_left[MEMBERS[hand]].sum()), taken[:, MEMBERS[hand]].sum(axis=1)
        mean = float(reach[MEMBERS[hand]].sum()) / (combos or 1)
        return Cell(hand, combos, mean, tuple((parts / (parts.sum() or 1)).tolist()))

    ranks = len(GRID) - lowest_card // 4
    return [[cell(hand) for hand in row[:ranks]] for row in GRID[:ranks]]
