"""`pokereval push-fold`."""

from typing import Annotated

import typer

import pokereval as pe
from pokereval.cli._options import common as options
from pokereval.cli._readers.amounts import read_amount
from pokereval.cli._terminal.output import progress_bar, write_json
from pokereval.cli._terminal.plots import check_can_plot, plot_grids


def push_fold(
    stack: Annotated[
        list[str],
        typer.Argument(metavar="STACK", help="The shorter stack in big blinds, before posting."),
    ],
    ante: Annotated[
        str, typer.Option(metavar="SIZE", help="Each player's ante, such as 0.125 or 12.5%.")
    ] = "0",
    plot: options.Plot = None,
    force: options.Force = False,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Solve heads-up push or fold, and show the hands that push and those that call.

    Example: pokereval push-fold 10bb --ante 12.5%
    """
    from pokereval._ranges.holdem.writer import grid_weights
    from pokereval.cli._terminal.range_grid import for_plot, hands_json, show_grid

    check_can_plot(plot, force)
    depth, posted = _big_blinds("stack", " ".join(stack)), _big_blinds("ante", ante)
    with progress_bar("Counting equities") as progress:
        solved = pe.solver.push_fold(depth, posted, threads=threads, progress=progress)

    report: dict[str, object] = dict(vars(solved))
    plots = {}
    for key, who, hands in (
        ("push", "The small blind pushes", solved.push),
        ("call", "The big blind calls", solved.call),
    ):
        grid, share = grid_weights(hands.weights.tolist()), float(hands.weights.mean())
        title = f"{who} {share:.2%} of hands"
        report[key] = {"range": str(hands), "share": share, "hands": hands_json(grid)}
        plots[f"{title}\nStack {depth:g} bb, ante {posted:g} bb"] = for_plot(grid)
        if not as_json:
            print(title)
            show_grid(grid)
            print(f"{hands}\n")
    if as_json:
        write_json(report)
    else:
        print(f"Stack {depth:g}, ante {posted:g}. A star marks a hand that sometimes folds.")
        print(f"The small blind's value: {solved.value:+z.6f} big blinds a hand")
        print(f"Exploitability: {solved.exploitability:.1e} big blinds a hand")
    if plot:
        plot_grids(plot, plots, "How often", "Greens")


def _big_blinds(name: str, text: str) -> float:
    number, unit = read_amount(name, text)
    return number / 100 if unit == "%" else number
