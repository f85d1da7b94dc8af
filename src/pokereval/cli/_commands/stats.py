"""`pokereval stats`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import pokereval as pe
from pokereval._checks.errors import quoted
from pokereval.cli._commands.histories import read_histories
from pokereval.cli._options import common as options
from pokereval.cli._terminal.output import printable, progress_bar, write_json, write_note
from pokereval.cli._terminal.plots import check_can_plot, plot_results
from pokereval.cli._terminal.stats_report import players_json, show_tables, write_csv

if TYPE_CHECKING:
    from pokereval.history._statistics.tracker import Tracker

_MOST_PANELS = 8
_MOST_REASONS = 1000


def stats(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help=options.HISTORIES)],
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Whose figures to show. It may be repeated."),
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Show every player.")] = False,
    by_position: Annotated[
        bool, typer.Option("--by-position", help="Show each position apart.")
    ] = False,
    separate_sites: Annotated[
        bool, typer.Option("--separate-sites", help="Take one name on two sites for two players.")
    ] = False,
    plot: options.Plot = None,
    force: options.Force = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write CSV.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show results and statistics, by default for the player who saved the files.

    Example: pokereval stats HandHistory --by-position --plot graph.png
    """
    from pokereval.history._statistics.tally import HandCounter
    from pokereval.history._statistics.tracker import Tracker

    if as_csv and as_json:
        raise pe.PokerError("give --csv or --json, not both")
    if everyone and player:
        raise pe.PokerError("give --all or --player, not both")
    if everyone and plot:
        raise pe.PokerError("--plot cannot draw --all: name the players with --player")
    check_can_plot(plot, force)
    reasons: list[str] = []

    def leave_out(error: pe.PokerError) -> None:
        if len(reasons) < _MOST_REASONS:
            reasons.append(str(error))
        write_note(f"left out: {printable(str(error))}")

    counter = HandCounter(leave_out)
    tracker = Tracker(counter, player or (), everyone, separate_sites, plot is not None)
    with progress_bar("Reading") as progress:
        for record in read_histories(paths, counter.leave_out, progress):
            tracker.add(record)
    players, counts = tracker.ledger.players(), counter.counts()
    if not players and not counter.hands:
        raise pe.PokerError(f"found no hands to count in {', '.join(paths)}")
    _check_found({each.name for each in players.values()}, player or [])
    if plot:
        _plot(tracker, plot)

    if as_json:
        listed = players_json(players, by_position)
        write_json({**counts, "reasons": reasons, "players": listed})
    elif as_csv:
        write_csv(players, by_position)
        write_note(_summary(counts))
    else:
        show_tables(players, by_position)
        print(_summary(counts))
    if tracker.without_hero and tracker.has_heroes:
        write_note(
            f"note: {tracker.without_hero:,} of the hands do not say who saved them, and are in "
            "nobody's figures: use --player or --all"
        )
    raise typer.Exit(2 if counts["errors"] else 1 if counts["mismatches"] else 0)


def _check_found(found: set[str], asked: list[str]) -> None:
    for name in asked:
        if name not in found:
            raise pe.PokerError(f"{quoted(name)} played none of these hands: --all lists who did")


def _plot(tracker: Tracker, path: str) -> None:
    curves = sorted(tracker.curves.items(), key=lambda pair: -len(pair[1]))
    if not curves:
        raise pe.PokerError("these hands do not say who saved them: give --plot a --player")
    panels = [
        (name if site is None else f"{name} on {site}", unit, curve.totals())
        for ((name, site), unit), curve in curves[:_MOST_PANELS]
    ]
    plot_results(path, panels)
    if len(curves) > len(panels):
        write_note(f"note: of {len(curves)} graphs, the {len(panels)} longest are drawn")


def _summary(counts: dict[str, int]) -> str:
    return (
        f"Hands: {counts['hands']:,}. Duplicates: {counts['duplicates']:,}. "
        f"Left out: {counts['unfinished']:,} unfinished, {counts['mismatches']:,} mismatched, "
        f"{counts['errors']:,} with errors."
    )
