"""`pokereval stats`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import pokereval as pe
from pokereval._checks.errors import quoted
from pokereval.cli._options import common as options
from pokereval.cli._options.common import option
from pokereval.cli._options.histories import Paths, Readers, open_histories
from pokereval.cli._terminal.output import printable, write_json, write_note
from pokereval.cli._terminal.plots import check_can_plot, plot_results
from pokereval.cli._terminal.stats_report import players_json, show_tables, write_csv

if TYPE_CHECKING:
    from pokereval.history._statistics.tracker import Tracker

_MOST_PANELS = 8
_MOST_REASONS = 1000


def stats(
    paths: Paths,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Whose figures to show. It may be repeated."),
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Show every player.")] = False,
    by: Annotated[
        str | None, option("GROUP", "Group by hand, stake, game, month, seats or position.")
    ] = None,
    by_position: Annotated[bool, typer.Option("--by-position", help="As --by position.")] = False,
    game: Annotated[
        str | None, option("NAMES", "Only these, such as holdem or plo.", "--game", "-g")
    ] = None,
    stake: Annotated[str | None, option("STAKES", "Only these, such as 0.05/0.10.")] = None,
    since: Annotated[str | None, option("DATE", "Only from then, such as 2024-03-09.")] = None,
    until: Annotated[str | None, option("DATE", "Only to then, such as 2024-03.")] = None,
    seats: Annotated[str | None, option("N", "Only with so many dealt in, such as 4-6.")] = None,
    position: Annotated[str | None, option("NAMES", "Only these, such as CO,BTN.")] = None,
    hand: Annotated[
        str | None, option("RANGE", "Only these starting hands, such as QQ+,AK.")
    ] = None,
    separate_sites: Annotated[
        bool, typer.Option("--separate-sites", help="Take one name on two sites for two players.")
    ] = False,
    plot: options.Plot = None,
    force: options.Force = False,
    jobs: Readers = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write CSV.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show results and statistics, by default for the player who saved the files.

    Example: pokereval stats HandHistory --game holdem --by position --plot graph.png
    """
    from pokereval.history._statistics.ledger import HandCounter
    from pokereval.history._statistics.selection import Selection, read_selection
    from pokereval.history._statistics.tracker import Tracker

    if as_csv and as_json:
        raise pe.PokerError("give --csv or --json, not both")
    if everyone and player:
        raise pe.PokerError("give --all or --player, not both")
    if everyone and plot:
        raise pe.PokerError("--plot cannot draw --all: name the players with --player")
    if by and by_position:
        raise pe.PokerError("give --by or --by-position, not both")
    by = "position" if by_position else by
    selection = read_selection(by, game, stake, since, until, seats, position, hand)
    by, is_filtered = selection.by, selection != Selection(selection.by)
    check_can_plot(plot, force)
    reasons: list[str] = []

    def leave_out(error: pe.PokerError) -> None:
        if len(reasons) < _MOST_REASONS:
            reasons.append(str(error))
        write_note(f"left out: {printable(str(error))}")

    counter = HandCounter(leave_out)
    tracker = Tracker(counter, selection, player or (), everyone, separate_sites, plot is not None)
    with open_histories(paths, counter.leave_out, "Reading", jobs) as (reader, executor):
        tracker.read(reader, executor)
    players, counts = tracker.ledger.players(), counter.counts()
    passing = " that pass the filters" * is_filtered
    if not players and (is_filtered or not counter.hands) and not (player and counter.hands):
        raise pe.PokerError(f"found no hands{passing or ' to count'} in {', '.join(paths)}")
    for name in player or []:
        if all(name != each.name for each in players.values()):
            raise pe.PokerError(
                f"{quoted(name)} played none of these hands{passing}: --all lists who did"
            )
    if plot:
        _plot(tracker, plot)

    if as_json:
        listed = players_json(players, by)
        write_json({**counts, "reasons": reasons, "players": listed})
    elif as_csv:
        write_csv(players, by)
        write_note(_summary(counts))
    else:
        show_tables(players, by)
        print(_summary(counts))
    if tracker.without_hero and tracker.has_heroes:
        write_note(
            f"note: {tracker.without_hero:,} of the hands do not say who saved them, and are in "
            "nobody's figures: use --player or --all"
        )
    raise typer.Exit(2 if counts["errors"] else 1 if counts["mismatches"] else 0)


def _plot(tracker: Tracker, path: str) -> None:
    curves = sorted(tracker.curves.items(), key=lambda pair: -len(pair[1]))
    if not curves:
        raise pe.PokerError("these hands do not say who saved them: give --plot a --player")
    has_games = len({game for (_, game, _), _ in curves}) > 1
    panels = [
        (name + f" on {site}" * bool(site) + f", {game}" * has_games, unit, curve.totals())
        for ((name, site), game, unit), curve in curves[:_MOST_PANELS]
    ]
    plot_results(path, panels)
    if len(curves) > len(panels):
        write_note(f"note: of {len(curves)} graphs, the {len(panels)} longest are drawn")


def _summary(counts: dict[str, int]) -> str:
    filtered = f" Filtered out: {counts['filtered']:,}." if "filtered" in counts else ""
    return (
        f"Hands: {counts['hands']:,}.{filtered} Duplicates: {counts['duplicates']:,}. "
        f"Left out: {counts['unfinished']:,} unfinished, {counts['mismatches']:,} mismatched, "
        f"{counts['errors']:,} with errors."
    )
