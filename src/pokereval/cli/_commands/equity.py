"""`pokereval equity`."""

import math
import sys
from textwrap import shorten
from typing import Annotated

import typer
from rich.bar import Bar

import pokereval as pe
from pokereval._equity.layouts import layout_of
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._terminal.output import (
    console,
    new_table,
    printable,
    progress_bar,
    with_suits,
    write_json,
)
from pokereval.cli._terminal.plots import Grid, check_can_plot, plot_grids


@with_ranking_options
def equity(
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER...", help="A hand, a range or random.")
    ],
    board: options.Board = "",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards out of play.")] = "",
    game: options.Game = "holdem",
    method: Annotated[str, typer.Option(metavar="NAME", help="auto, exact or sample.")] = "auto",
    samples: Annotated[int | None, typer.Option(metavar="N", help="Deals to sample.")] = None,
    stderr: Annotated[float | None, typer.Option(metavar="X", help="Sample to this error.")] = None,
    connectors: options.Connectors = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    *,
    ranking: RankingOptions,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Work out each player's share of the pot.

    Example: pokereval equity AhKh "QQ+,AKs" random --board 2c7d9h
    """
    from pokereval._equity.hand_order import range_under

    check_can_plot(plot)
    layout = layout_of(game)
    if plot and layout.hole != 2:
        raise pe.PokerError(f"--plot draws two-card hands, and {layout.name} has {layout.hole}")
    rules = ranking.applied_to(layout.ranking)
    held = [
        range_under(rules, text, connectors, threads) if connectors and "+" in text else text
        for text in players
    ]
    with progress_bar("Dealing") as progress:
        result = pe.equity(
            held,
            board,
            dead,
            game,
            rules,
            method=method,
            samples=samples,
            stderr=stderr,
            seed=seed,
            threads=threads,
            progress=progress,
        )
    names = [printable(shorten(text.replace(",", ", "), 40, placeholder="...")) for text in players]
    if as_json:
        columns = zip(players, result.equity, result.win, result.tie, result.stderr, strict=True)
        keys = ("hand", "equity", "win", "tie", "stderr")
        rows = [dict(zip(keys, row, strict=True)) for row in columns]
        write_json({"method": result.method, "samples": result.samples, "players": rows})
    else:
        _show_equity(names, result)
    if plot:
        plot_grids(plot, _equity_grids(names, result), "Equity", "RdYlBu")


def _show_equity(names: list[str], result: "pe.EquityResult") -> None:
    table = new_table("Player", ">Equity", ">Win", ">Tie", "")
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    for name, share, win, tie in zip(names, result.equity, result.win, result.tie, strict=True):
        bar = Bar(1, 0, share, width=24, color="green") if blocks else "#" * round(24 * share)
        table.add_row(with_suits(name), f"{share:.2%}", f"{win:.2%}", f"{tie:.2%}", bar)
    sampled = (
        f"Sampled from {result.samples:,} deals, with a standard error of {max(result.stderr):.3%}."
    )
    console().print(table, "\nExact." if result.exact else f"\n{sampled}")


def _equity_grids(names: list[str], result: "pe.EquityResult") -> dict[str, Grid]:
    """Each starting hand's equity, as the plain mean over its combos."""
    from pokereval._ranges.combos import GRID, MEMBERS

    def mean(values: list[float]) -> float:
        held = [value for value in values if not math.isnan(value)]
        return sum(held) / len(held) if held else math.nan

    grids: dict[str, Grid] = {}
    for seat, share in enumerate(result.equity):
        try:
            by_combo = result.by_combo(seat)
        except pe.PokerError:
            continue  # the grid has no cell for a hand with a joker
        cells = [[(name, mean(by_combo[MEMBERS[name]].tolist())) for name in row] for row in GRID]
        grids[f"Player {seat}: {names[seat]} ({share:.1%})"] = cells
    if not grids:
        raise pe.PokerError("there is nothing to plot: every hand may hold a joker")
    return grids
