"""The 13 by 13 grid of a range, for the screen, for JSON and for a plot."""

import math

from rich.text import Text

from pokereval._ranges.holdem.writer import cell_text
from pokereval.cli._terminal.output import console
from pokereval.cli._terminal.plots import Grid


def show_grid(grid: Grid) -> None:
    for row in grid:
        styles = (
            "black on green" if share == 1 else "black on yellow" if share else "dim"
            for _, share in row
        )
        console().print(Text(" ").join(map(Text, (cell_text(*cell) for cell in row), styles)))


def hands_json(grid: Grid) -> dict[str, float]:
    return {name: share for row in grid for name, share in row if share}


def for_plot(grid: Grid) -> Grid:
    """With NaN for the hands that are not in the range, which a plot leaves empty."""
    return [[(name, share or math.nan) for name, share in row] for row in grid]
