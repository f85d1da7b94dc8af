"""`pokereval range`."""

import math
import sys
from textwrap import shorten
from typing import Annotated

import typer
from rich.text import Text

import pokereval as pe
from pokereval._equity.layouts import layout_of
from pokereval._files import as_text
from pokereval._ranking.ranking import ranking_of_game
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._terminal.output import console, write_json
from pokereval.cli._terminal.plots import check_can_plot, plot_grids


@with_ranking_options
def range_grid(
    text: Annotated[list[str], typer.Argument(metavar="RANGE", help="The range, or - for stdin.")],
    connectors: options.Connectors = None,
    game: options.Game = "holdem",
    *,
    board: Annotated[
        str | None,
        typer.Option("--board", "-b", metavar="CARDS", help="Show how the range hits this board."),
    ] = None,
    ranking: RankingOptions,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Show a range as a 13 by 13 grid, with suited hands above the pairs.

    Example: pokereval range "22+, A2s+, KTs+, AJo+, KQo:0.5"

    With a board, it counts made hands and draws: pokereval range "22+, AJs+" --board Kd7h2h
    """
    from pokereval._equity.hand_order import range_under
    from pokereval._ranges.holdem_writer import cell_text, grid_weights
    from pokereval.cli._terminal.range_hits import hits_of

    check_can_plot(plot)
    layout = layout_of(game)
    if layout.hole != 2:
        raise pe.PokerError(f"a range is of two-card hands, and {layout.name} has {layout.hole}")
    rules = ranking_of_game(layout.name, layout.ranking, ranking.applied_to(layout.ranking))
    written = as_text(sys.stdin.buffer).read(1 << 20) if text == ["-"] else " ".join(text)
    in_deck = range_under(rules, "100%")
    hands = range_under(rules, written, connectors) & in_deck
    grid, weight = grid_weights(hands.weights.tolist()), float(hands.weights.sum())
    hits = None if board is None else hits_of(hands, pe.parse_cards(board), rules)
    if as_json:
        cells = {name: share for row in grid for name, share in row if share}
        report = {"range": str(hands), "combos": len(hands), "weight": weight, "hands": cells}
        write_json({**report, "board": hits.as_json()} if hits else report)
    else:
        for row in grid:
            styles = (
                "black on green" if share == 1 else "black on yellow" if share else "dim"
                for _, share in row
            )
            console().print(Text(" ").join(map(Text, (cell_text(*cell) for cell in row), styles)))
        size = weight / len(in_deck)
        print(f"\n{hands}\n{len(hands):,} combos, weighing {weight:g}: {size:.1%} of hands")
        if hits:
            hits.show()
    if plot:
        shown = [[(name, share or math.nan) for name, share in row] for row in grid]
        title = shorten(str(hands).replace(",", ", "), 60, placeholder="...")
        plot_grids(plot, {title: shown}, "Weight", "Greens")
