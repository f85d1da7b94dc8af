"""`pokereval stats`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import pokereval as pe
from pokereval._checks.errors import quoted
from pokereval.cli._options import common as options
from pokereval.cli._readers.histories import read_histories
from pokereval.cli._terminal.output import printable, progress_bar, write_json, write_note
from pokereval.cli._terminal.plots import check_can_plot
from pokereval.cli._terminal.results_graph import plot_results
from pokereval.cli._terminal.stats_report import players_json, show_tables, write_csv

if TYPE_CHECKING:
    from pokereval.history._statistics.study import Study

_MOST_PANELS = 8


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
    from pokereval.history._statistics.study import Study

    if as_csv and as_json:
        raise pe.PokerError("give --csv or --json, not both")
    if everyone and player:
        raise pe.PokerError("give --all or --player, not both")
    if everyone and plot:
        raise pe.PokerError("--plot cannot draw --all: name the players with --player")
    check_can_plot(plot, force)
    study = Study(
        player or (),
        everyone,
        separate_sites,
        with_curves=plot is not None,
        report=_report_left_out,
    )
    with progress_bar("Reading") as progress:
        for record in read_histories(paths, study.leave_out, progress):
            study.add(record)
    players = study.players()
    _check_found(study, {each.name for each in players.values()}, player or [], paths)
    if plot:
        _plot(study, plot)

    if as_json:
        listed = players_json(players, by_position)
        write_json({**study.counts(), "reasons": study.reasons, "players": listed})
    elif as_csv:
        write_csv(players, by_position)
        write_note(_summary(study))
    else:
        show_tables(players, by_position)
        print(_summary(study))
    if study.without_hero and study.has_heroes:
        write_note(
            f"note: {study.without_hero:,} of the hands do not say who saved them, and are in "
            "nobody's figures: use --player or --all"
        )
    counts = study.counts()
    raise typer.Exit(2 if counts["errors"] else 1 if counts["mismatches"] else 0)


def _report_left_out(error: pe.PokerError) -> None:
    write_note(f"left out: {printable(str(error))}")


def _check_found(study: Study, found: set[str], asked: list[str], paths: list[str]) -> None:
    if not found and not study.counts()["hands"]:
        raise pe.PokerError(f"found no hands to count in {', '.join(paths)}")
    for name in asked:
        if name not in found:
            raise pe.PokerError(f"{quoted(name)} played none of these hands: --all lists who did")


def _plot(study: Study, path: str) -> None:
    curves = sorted(study.curves.items(), key=lambda pair: -len(pair[1]))
    if not curves:
        raise pe.PokerError("these hands do not say who saved them: give --plot a --player")
    panels = [
        (name if site is None else f"{name} on {site}", unit, curve.totals())
        for ((name, site), unit), curve in curves[:_MOST_PANELS]
    ]
    plot_results(path, panels)
    if len(curves) > len(panels):
        write_note(f"note: of {len(curves)} graphs, the {len(panels)} longest are drawn")


def _summary(study: Study) -> str:
    counts = study.counts()
    return (
        f"Hands: {counts['hands']:,}. Duplicates: {counts['duplicates']:,}. "
        f"Left out: {counts['unfinished']:,} unfinished, {counts['mismatches']:,} mismatched, "
        f"{counts['errors']:,} with errors."
    )
