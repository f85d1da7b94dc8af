"""A range on the screen, as JSON and for a plot: its grid, and how it hits a board."""

import math
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

import pokereval as pe
from pokereval._classes.classify import check_board
from pokereval._ranges.combos import unblocked
from pokereval._ranges.holdem.writer import cell_text
from pokereval._ranges.omaha.range import OmahaRange, reading_of
from pokereval.cli._terminal.output import console, new_table, with_suits, write_json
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


class Part(NamedTuple):
    combos: int
    weight: float
    share: float


class Hits(NamedTuple):
    board: list[pe.Card]
    whole: Part
    made: dict[pe.Made, Part]
    draws: dict[pe.Draw, Part]  # Draw(0) has the combos with none

    def as_json(self) -> dict[str, object]:
        return {
            "cards": [str(card) for card in self.board],
            "combos": self.whole.combos,
            "weight": self.whole.weight,
            "made": {made.name: part._asdict() for made, part in self.made.items()},
            "draws": {draw.name or "NONE": part._asdict() for draw, part in self.draws.items()},
        }

    def show(self) -> None:
        left = f"{self.whole.combos:,} combos are left, weighing {self.whole.weight:g}"
        console().print(with_suits(f"\nOn {pe.format_cards(self.board)}, {left}."))
        for title, parts in (("Made hand", self.made), ("Draw", self.draws)):
            table = new_table(title, ">Combos", ">Weight", ">Share")
            for name, part in parts.items():
                table.add_row(
                    str(name), f"{part.combos:,}", f"{part.weight:g}", f"{part.share:.1%}"
                )
            if parts:
                console().print("", table)


def hits_of(hands: pe.Range, board: list[pe.Card], ranking: pe.Ranking) -> Hits:
    """The classes that the range has on this board, from the strongest, after card removal."""
    if ranking != pe.Ranking():
        raise pe.PokerError("--board names hands in the plain high ranking only")
    # Checked here, so that an error speaks of the board and not of a row.
    check_board(board)
    live = (hands.weights > 0) & unblocked(board)
    if not live.any():
        raise pe.PokerError(f"the range has no combo left on {pe.format_cards(board)}")
    weights, found = hands.weights[live], pe.classify_many(pe.COMBOS[live], board)

    def part(chosen: NDArray[np.bool_]) -> Part:
        weight = float(weights[chosen].sum())
        return Part(int(chosen.sum()), weight, weight / float(weights.sum()))

    made = {made: part(found.made == made) for made in reversed(pe.Made)}
    draws = {draw: part(found.draws & draw != 0) for draw in pe.Draw}
    if len(board) < 5:
        draws[pe.Draw(0)] = part(found.draws == 0)
    return Hits(
        board,
        part(weights > 0),
        {name: each for name, each in made.items() if each.combos},
        {name: each for name, each in draws.items() if each.combos},
    )


def report_omaha_range(hands: OmahaRange, as_json: bool) -> None:
    every = comb(52, hands.cards)
    share, reading = len(hands) / every, reading_of(hands)
    if as_json:
        size = {"cards": hands.cards, "combos": len(hands), "share": share}
        write_json({"range": str(hands).strip(), **size, "read_as": reading})
    else:
        print(f"Read as: {reading}")
        print(f"{len(hands):,} of {every:,} combos: {share:.2%} of hands")
