"""`pokereval review`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import pokereval as pe
from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import counted
from pokereval.cli._options import common as options
from pokereval.cli._options.common import option
from pokereval.cli._options.executors import Jobs, Scheduler, open_executor
from pokereval.cli._options.histories import Paths, open_histories
from pokereval.cli._options.viewer import Browser, Port, viewer_on
from pokereval.cli._terminal.output import printable, progress_bar, write_json, write_note
from pokereval.cli._terminal.review_report import review_json, show_decision, show_review

if TYPE_CHECKING:
    from pokereval.history._review.work import Review


def review(
    paths: Paths,
    player: Annotated[
        list[str] | None, option("NAME", "Whose decisions to grade. [default: who saved the hands]")
    ] = None,
    top: Annotated[int, option("N", "How many of the costliest mistakes to list.")] = 10,
    every: Annotated[bool, typer.Option("--all", help="List every decision.")] = False,
    view: Annotated[int | None, option("N", "Open this one of the list in the viewer.")] = None,
    blueprint: Annotated[
        list[str] | None, option("FILE", "A game saved by preflop. It may be repeated.")
    ] = None,
    folder: Annotated[
        str | None, option("PATH", "Where to keep the work. [default: the cache]")
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    port: Port = None,
    browser: Browser = True,
    as_json: options.Json = False,
) -> None:
    """Grade your no-limit hold'em decisions against the solver, and list the costliest.

    \b
    Example: pokereval review HandHistory

    The largest pots go first. Ctrl-C shows what is finished, and the next run goes on from there.
    """
    from pokereval.cli._options.cache import cache_folder, trim_cache
    from pokereval.cli._options.solving import INTERRUPTED
    from pokereval.history._review.work import Review

    whole_number("--top", top, 0, 10**9)
    if player and len(player) > 1:
        raise pe.PokerError("a review is of one --player")
    if view is None and (port is not None or not browser):
        raise pe.PokerError("--port and --no-browser are for --view")
    if view is not None and (as_json or every):
        raise pe.PokerError("--view opens one decision, so it takes neither --json nor --all")
    blueprints = [pe.solver.load(each) for each in blueprint or ()]
    kept = cache_folder("review") if folder is None else Path(folder)
    work, errors = Review(player[0] if player else None, blueprints, kept), []

    def leave_out(error: pe.PokerError) -> None:
        errors.append(str(error))
        write_note(f"left out: {printable(str(error))}")

    with open_histories(paths, leave_out, "Reading") as (reader, _):
        work.read(reader, leave_out)
    if not work.hands:
        raise pe.PokerError(f"found no decisions to grade in {', '.join(paths)}")
    if view is not None:
        _view(work, whole_number("--view", view, 1, 10**9), port, browser, (jobs, scheduler))
        return
    is_interrupted = False
    try:
        _grade(work, jobs, scheduler)
    except KeyboardInterrupt:
        is_interrupted = True
    trim_cache()
    rows, counts = work.rows(), {"hands": work.finished, "remaining": work.hands - work.finished}
    counts |= {"duplicates": work.duplicates, "errors": len(errors)}
    if as_json:
        write_json(counts | review_json(rows))
    else:
        show_review(rows, counts, None if every else top)
    if is_interrupted:
        write_note(
            f"note: the same command goes on with the other {counted(counts['remaining'], 'hand')}"
        )
    raise typer.Exit(INTERRUPTED if is_interrupted else 2 if errors else 0)


def _grade(work: Review, jobs: int | None, scheduler: str | None) -> None:
    noted: set[object] = set()
    with open_executor(jobs, scheduler) as executor, progress_bar("Grading") as progress:

        def on_solving(game: object, iterations: int) -> None:
            if game not in noted:
                noted.add(game)
                write_note(f"note: solving the game of {game}, which is then kept")
            if progress:
                progress(work.finished, work.hands, f"Solving {game}: {iterations:,} iterations")

        work.on_solving = on_solving
        work.progress = progress and (
            lambda done, total: progress(done, total, f"Grading: {done:,} of {total:,} hands")
        )
        work.grade(executor)


def _view(
    work: Review,
    number: int,
    port: int | None,
    browser: bool,
    workers: tuple[int | None, str | None],
) -> None:
    """The list is as the last run showed it, even if that was cut short."""
    with viewer_on(port, browser) as serve:
        from pokereval.history._statistics.selection import starting_hand

        if not any(not row["reason"] for row in work.rows()):
            _grade(work, *workers)
        rows = work.rows()
        if number > len(rows):
            raise pe.PokerError(f"there is no decision {number:,}: the last is {len(rows):,}")
        if reason := (row := rows[number - 1])["reason"]:
            raise pe.PokerError(f"decision {number:,} has no grade, as {reason}")
        show_decision(number, row)
        solution, path = work.solution_of(row)
        hand = starting_hand(tuple(pe.parse_cards(row["cards"])))
        serve(
            Path(f"hand {row['hand_id'] or row['hand'] + 1}"),
            solution,
            {"path": path, "hand": hand},
        )
