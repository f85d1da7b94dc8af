"""`pokereval range`."""

import math
import sys
from textwrap import shorten
from typing import Annotated

import typer
from rich.text import Text

import pokereval as pe
from pokereval._files import as_text
from pokereval.cli import _options as options
from pokereval.cli._output import console, write_json
from pokereval.cli._plots import check_can_plot, plot_grids


def range_grid(
    text: Annotated[list[str], typer.Argument(metavar="RANGE", help="The range, or - for stdin.")],
    connectors: options.Connectors = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Show a range as a 13 by 13 grid, with suited hands above the pairs.

    Example: pokereval range "22+, A2s+, KTs+, AJo+, KQo:0.5"
    """
    from pokereval._range_writer import cell_text, grid_weights

    check_can_plot(plot)
    written = as_text(sys.stdin.buffer).read(1 << 20) if text == ["-"] else " ".join(text)
    hands = pe.Range(written, connectors)
    grid, weight = grid_weights(hands.weights.tolist()), float(hands.weights.sum())
    if as_json:
        cells = {name: share for row in grid for name, share in row if share}
        write_json({"range": str(hands), "combos": len(hands), "weight": weight, "hands": cells})
    else:
        for row in grid:
            styles = (
                "black on green" if share == 1 else "black on yellow" if share else "dim"
                for _, share in row
            )
            console().print(Text(" ").join(map(Text, (cell_text(*cell) for cell in row), styles)))
        print(
            f"\n{hands}\n{len(hands):,} combos, weighing {weight:g}: {weight / 1326:.1%} of hands"
        )
    if plot:
        shown = [[(name, share or math.nan) for name, share in row] for row in grid]
        title = shorten(str(hands).replace(",", ", "), 60, placeholder="...")
        plot_grids(plot, {title: shown}, "Weight", "Greens")
