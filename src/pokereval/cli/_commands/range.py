"""`pokereval range`."""

import sys
from textwrap import shorten
from typing import Annotated

import typer

import pokereval as pe
from pokereval._checks.errors import counted
from pokereval._equity.layouts import Layout, layout_of
from pokereval._files import read_text
from pokereval._ranking.ranking import ranking_of_game
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._terminal.output import write_json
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
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show a range as a 13 by 13 grid, with suited hands above the pairs.

    Example: pokereval range "22+, A2s+, KTs+, AJo+, KQo:0.5"

    With a board, it counts made hands and draws: pokereval range "22+, AJs+" --board Kd7h2h

    In Omaha, it counts the hands and says how it read them: pokereval range AA:xxyy --game omaha
    """
    from pokereval._equity.hand_order import range_under
    from pokereval._equity.omaha_players import is_omaha
    from pokereval._ranges.holdem.writer import grid_weights
    from pokereval.cli._terminal.range_report import for_plot, hands_json, hits_of, show_grid

    check_can_plot(plot, force)
    layout = layout_of(game)
    if layout.hole != 2 and not is_omaha(layout):
        held = counted(layout.hole, "card")
        raise pe.PokerError(
            f"a range is of two-card hands or of Omaha's, and {layout.name} has {held}"
        )
    rules = ranking_of_game(layout.name, layout.ranking, ranking.applied_to(layout.ranking))
    written = read_text(sys.stdin.buffer, 1 << 20) if text == ["-"] else " ".join(text)
    if is_omaha(layout):
        given = {"--connectors": connectors, "--board": board, "--plot": plot}
        if unfit := [name for name, value in given.items() if value is not None]:
            raise pe.PokerError(f"{unfit[0]} is for two-card hands, and not for {layout.name}")
        _show_omaha(written, layout, rules, as_json)
        return
    in_deck = range_under(rules, "100%")
    hands = range_under(rules, written, connectors) & in_deck
    grid, weight = grid_weights(hands.weights.tolist()), float(hands.weights.sum())
    hits = None if board is None else hits_of(hands, pe.parse_cards(board), rules)
    if as_json:
        cells = hands_json(grid)
        report = {"range": str(hands), "combos": len(hands), "weight": weight, "hands": cells}
        write_json({**report, "board": hits.as_json()} if hits else report)
    else:
        show_grid(grid)
        size = weight / len(in_deck)
        print(f"\n{hands}\n{len(hands):,} combos, weighing {weight:g}: {size:.1%} of hands")
        if hits:
            hits.show()
    if plot:
        title = shorten(str(hands).replace(",", ", "), 60, placeholder="...")
        plot_grids(plot, {title: for_plot(grid)}, "Weight", "Greens")


def _show_omaha(text: str, layout: Layout, ranking: pe.Ranking, as_json: bool) -> None:
    from pokereval._ranges.omaha.range import uses_percentages
    from pokereval.cli._terminal.range_report import report_omaha_range

    if (size := len(layout.cards(ranking))) != 52:
        raise pe.PokerError(f"an Omaha range is dealt from 52 cards, not {size}")
    hands = pe.OmahaRange(text, layout.hole, hi_lo=layout.hi_lo)
    if uses_percentages(hands) and ranking != pe.Ranking():
        raise pe.PokerError(f"there is no order of Omaha hands for percentages under {ranking!r}")
    report_omaha_range(hands, as_json)
