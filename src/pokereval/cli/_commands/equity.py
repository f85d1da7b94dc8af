"""`pokereval equity`."""

import math
import sys
from itertools import pairwise
from textwrap import shorten
from typing import Annotated

import typer
from rich.bar import Bar

import pokereval as pe
from pokereval._cards.cards import card_count
from pokereval._equity.layouts import Layout, layout_of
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
    context: typer.Context,
    players: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYER...", help="A hand, a range or random. In a draw, the cards kept."
        ),
    ],
    board: options.Board = "",
    dead: Annotated[
        str, typer.Option(metavar="CARDS", help="Cards out of play, such as discards.")
    ] = "",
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
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Work out each player's share of the pot.

    Example: pokereval equity AhKh "QQ+,AKs" random --board 2c7d9h

    Omaha has ranges of its own: pokereval equity AA KK:xxyy --game omaha

    With one draw to come, give the cards that each player keeps, and the discards as dead. A whole
    hand stands pat: pokereval equity 7c5d4h2s 9s8d6c4d3h --dead Kh --game single-draw
    """
    from pokereval._equity.hand_order import range_under

    check_can_plot(plot, force)
    layout = layout_of(game)
    if plot and layout.hole != 2:
        raise pe.PokerError(f"--plot draws two-card hands, and {layout.name} has {layout.hole}")
    if layout.hole > 1 and not context.meta["marked"]:
        _refuse_split_hands(players)
    rules = ranking.applied_to(layout.ranking)
    climbs = connectors if layout.hole == 2 else None
    held = [
        range_under(rules, text, climbs, threads) if climbs and "+" in text else text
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
    readings = [_reading(text, layout, rules) for text in players]
    if as_json:
        columns = zip(players, result.equity, result.win, result.tie, result.stderr, strict=True)
        keys = ("hand", "equity", "win", "tie", "stderr")
        rows = [dict(zip(keys, row, strict=True)) for row in columns]
        for row, high, low in zip(rows, result.high, result.low, strict=True):
            row.update({"high": high, "low": low, "scoop": row["win"]} if layout.hi_lo else {})
        for row, reading in zip(rows, readings, strict=True):
            row.update({"read_as": reading} if reading else {})
        write_json({"method": result.method, "samples": result.samples, "players": rows})
    else:
        _show_equity(names, result, layout.hi_lo)
        for name, reading in dict(zip(names, readings, strict=True)).items():
            if reading:
                console().print(f"{name} was read as: {reading}.", markup=False)
    if plot:
        plot_grids(plot, _equity_grids(names, result), "Equity", "RdYlBu")


def _refuse_split_hands(players: list[str]) -> None:
    for first, second in pairwise(players):
        if first.endswith(",") or second.startswith(","):
            raise pe.PokerError(
                f"{first} {second} may be one range or two players: put it in quotes for one "
                "range, or leave out the comma"
            )
        if card_count(first) == card_count(second) == 1:
            raise pe.PokerError(
                f"{first} {second} may be one hand or two players: write {first}{second} for one "
                "hand, or give the options first and then -- before the players"
            )


def _reading(text: str, layout: Layout, ranking: "pe.Ranking") -> str | None:
    """What an Omaha player's text was taken for, unless it could hardly be anything else."""
    from pokereval._equity.omaha_players import is_omaha
    from pokereval._equity.players import read_player
    from pokereval._ranges.omaha.range import OmahaRange, reading_of

    player = read_player(text, layout, ranking, None) if is_omaha(layout) else None
    if isinstance(player, OmahaRange):
        return reading_of(player)
    if isinstance(player, list) and "," in text:
        return f"one hand with {pe.format_cards(player)}; for a range, fill each hand out with *"
    return None


def _show_equity(names: list[str], result: "pe.EquityResult", hi_lo: bool) -> None:
    columns = {"Equity": result.equity, "Win": result.win, "Tie": result.tie}
    if hi_lo:
        halves = {"High": result.high, "Low": result.low, "Scoop": result.scoop}
        columns = {"Equity": result.equity, **halves, "Split": result.tie}
    table = new_table("Player", *(f">{title}" for title in columns), "")
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    for seat, (name, share) in enumerate(zip(names, result.equity, strict=True)):
        bar = Bar(1, 0, share, width=24, color="green") if blocks else "#" * round(24 * share)
        table.add_row(with_suits(name), *(f"{each[seat]:.2%}" for each in columns.values()), bar)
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
