"""A range by starting hand. The terminal, the notebook, pictures and the page all draw this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor, isnan, log10, nan
from typing import NamedTuple

import numpy as np

from pokereval._ranges.combos import GRID, MEMBERS, unblocked
from pokereval._ranking.ranking import lowest_card
from pokereval.solver._reports.holding import ByCombo, Holding

SHOWN = ("strategy", "value", "equity", "reach")

# No two differ only as red does from green: they go from blue to orange, and by lightness.
FOLD_COLOUR, CALL_COLOUR, _WAITING = "#3558a8", "#2a9db3", "#6f7685"
_PASSIVE = {"fold": ("F", FOLD_COLOUR), "check": ("X", CALL_COLOUR), "call": ("C", CALL_COLOUR)}
_BETS = ("#dd8a1e", "#bd4f17", "#751c14")
_HEAT = ("#23327a", "#4f6496", "#8d7a5c", "#cf8412")

# A solver's mistakes fade without reaching zero, and text has no height to show that with.
LEAST_SHOWN = 0.005
_LEAST_SCALED, _LEAST_UNSCALED = 1e-4, 0.2  # for the fullest cell

Band = tuple[float, float, str]  # where it starts and ends across a cell, and its colour


class Action(NamedTuple):
    name: str
    key: str  # what stands for it in text
    colour: str
    frequency: float


class Cell(NamedTuple):
    """Its means weigh each combo by its reach."""

    hand: str
    combos: int  # that the board leaves
    reach: float  # the mean over those combos
    mix: tuple[float, ...]  # by action
    figure: float  # what is shown, unless that is the strategy


class Paint(NamedTuple):
    height: float  # from the bottom, as a part of the cell
    bands: list[Band]
    figure: str
    tip: str


class Span(NamedTuple):
    text: str
    colour: str | None = None  # behind it


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    shows: str
    actions: tuple[Action, ...]  # none, unless the player acts
    rows: list[list[Cell]]

    @cached_property
    def fullest(self) -> float:
        return max(cell.reach for row in self.rows for cell in row)

    @property
    def zoom(self) -> float:
        """What heights are multiplied by, since little of a range comes to a late decision."""
        return 1 / self.fullest if _LEAST_SCALED < self.fullest < _LEAST_UNSCALED else 1

    @cached_property
    def scale(self) -> tuple[float, float]:
        """The figures at the two ends of the colours."""
        if self.shows != "value":
            return 0, 1 / self.zoom if self.shows == "reach" else 1
        figures = [cell.figure for row in self.rows for cell in row if self._has_figure(cell)]
        return min(figures, default=0), max(figures, default=0)

    def key(self) -> tuple[str, list[Band], str]:
        """The colours of the figures, between the lowest and the highest."""
        bands = [(step / 24, (step + 1) / 24, self._heat(step / 23)) for step in range(24)]
        return self.written(self.scale[0]), bands, self.written(self.scale[1])

    def written(self, figure: float) -> str:
        if self.shows != "value":
            return f"{100 * figure:.2g}%" if self.scale[1] < 0.1 else f"{figure:.0%}"
        low, high = self.scale
        if (largest := max(-low, high)) >= 1e5:
            return f"{figure / 1e3:z.0f}k" if largest < 1e7 else f"{figure:.2g}"
        return f"{figure:z.{min(max(2 - floor(log10(high - low or largest or 1)), 0), 4)}f}"

    def paint(self, cell: Cell) -> Paint:
        tip = f"{cell.hand}: {cell.reach * cell.combos:.3g} of {cell.combos} combos"
        if self.shows == "strategy":
            mix = zip(self.actions, cell.mix, strict=True)
            tip += "".join(f", {action.name} {part:.0%}" for action, part in mix if cell.reach)
            return Paint(cell.reach * self.zoom, self.bands(cell.mix), "", tip)
        if not self._has_figure(cell):
            return Paint(0, [], "", tip)
        (low, high), figure = self.scale, self.written(cell.figure)
        colour = self._heat((cell.figure - low) / (high - low) if high > low else 0.5)
        return Paint(1, [(0, 1, colour)], figure, f"{tip}, {self.shows} {figure}")

    def bands(self, mix: Sequence[float]) -> list[Band]:
        return bands_of(self.actions, mix)

    def lines(self) -> Iterator[list[Span]]:
        """The chart as text. The colours are an extra, and it reads without them."""
        texts = [[self._under(cell) for cell in row] for row in self.rows]
        width = max(5, *(len(text) for row in texts for text in row))
        yield from ([Span(self.title)], [Span(self.caption)], [])
        for row, unders in zip(self.rows, texts, strict=True):
            cells = (self._cell_lines(*each, width) for each in zip(row, unders, strict=True))
            for line in zip(*cells, strict=True):
                yield [span for spans in line for span in (*spans, Span(" "))]
        yield []
        if self.shows != "strategy":
            yield [Span(f"Under a hand is its {self.shows}.")]
        elif self.actions:
            longest = max(len(action.name) for action in self.actions)
            for name, key, colour, frequency in self.actions:
                yield [Span(key.ljust(3), colour), Span(f" {name:{longest}} {frequency:6.1%}")]
            yield [Span("Under a hand is its main action, and the percentage unless that is 100.")]
        yield [Span("A star means that only part of the hand is here.")]

    def text(self) -> str:
        return "\n".join("".join(span.text for span in line).rstrip() for line in self.lines())

    def _heat(self, place: float) -> str:
        """A few hands are worth far more than the rest, which must not all look alike."""
        return _between(_HEAT, place ** (0.6 if self.shows == "value" else 1))

    def _has_figure(self, cell: Cell) -> bool:
        return cell.reach > LEAST_SHOWN * self.fullest and not isnan(cell.figure)

    def _under(self, cell: Cell) -> str:
        if self.shows != "strategy" or not self.actions:
            return self.paint(cell).figure
        main = int(np.argmax(cell.mix))
        key, percent = self.actions[main].key, round(100 * cell.mix[main])
        return key if percent == 100 else f"{key} {percent}"

    def _cell_lines(self, cell: Cell, under: str, width: int) -> list[list[Span]]:
        if cell.reach <= LEAST_SHOWN * self.fullest:
            return [[Span(("." if cell.combos else "-").ljust(width))], [Span(" " * width)]]
        name, bands = cell.hand + "*" * (cell.reach < 1 - LEAST_SHOWN), self.paint(cell).bands
        colours = [
            next((colour for _, end, colour in bands if end * width > place + 0.5), None)
            for place in range(width)
        ]
        return [list(map(Span, text.ljust(width), colours)) for text in (name, under)]


def bands_of(actions: Sequence[Action], mix: Sequence[float]) -> list[Band]:
    """The boldest action is first."""
    bands, start = [], 0.0
    for action, part in reversed(list(zip(actions, mix, strict=True))):
        if part > 0:
            bands.append((start, start + part, action.colour))
            start += part
    return bands if actions else [(0, 1, _WAITING)]


def read_actions(frequencies: dict[str, float]) -> tuple[Action, ...]:
    """Bets and raises come smallest first, and each is deeper than the last."""
    sizes = [name for name in frequencies if name not in _PASSIVE]
    looks = dict(_PASSIVE)
    for place, name in enumerate(sizes):
        depth = place / max(len(sizes) - 1, 1.4) if len(sizes) > 1 else 0.3
        key = name[0].upper() + (str(place + 1) if len(sizes) > 1 else "")
        looks[name] = key, _between(_BETS, depth)
    return tuple(Action(name, *looks[name], part) for name, part in frequencies.items())


def read_cells(holding: Holding, shows: str, board: Sequence[int]) -> list[list[Cell]]:
    """The grid has only the ranks of the deck, so a short deck's is 9 by 9."""
    is_left, reach = unblocked(board), holding.reach
    figures: ByCombo = np.full(len(reach), nan)
    if shows in ("value", "equity"):
        figures = holding.values() if shows == "value" else holding.equities()
    known = np.where(np.isnan(figures), 0, reach)
    table = [is_left, reach, known, np.nan_to_num(figures) * known]
    by_combo = np.array([*table, *np.nan_to_num(holding.strategy) * reach], float)

    def cell(hand: str) -> Cell:
        combos, here, weight, total, *parts = by_combo[:, MEMBERS[hand]].sum(axis=1).tolist()
        mean, mix = here / (combos or 1), tuple(part / (sum(parts) or 1) for part in parts)
        return Cell(
            hand, int(combos), mean, mix, mean if shows == "reach" else total / (weight or nan)
        )

    ranks = len(GRID) - lowest_card(holding.ranking) // 4
    return [[cell(hand) for hand in row[:ranks]] for row in GRID[:ranks]]


def _between(colours: Sequence[str], place: float) -> str:
    """`place` runs from 0 at the first colour to 1 at the last."""
    step = min(int(place := min(max(place, 0), 1) * (len(colours) - 1)), len(colours) - 2)
    pairs = zip(*(bytes.fromhex(each[1:]) for each in colours[step : step + 2]), strict=True)
    return "#" + bytes(round(low + (high - low) * (place - step)) for low, high in pairs).hex()
