"""`pokereval match`."""

import math
from typing import Annotated

import typer
from rich.text import Text

import pokereval as pe
from pokereval.cli._options import common as options
from pokereval.cli._options import programs
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._options.executors import open_executor
from pokereval.cli._readers.bot_source import BUILT_IN, load_bot
from pokereval.cli._terminal.output import (
    console,
    new_table,
    printable,
    progress_bar,
    write_json,
    write_note,
)
from pokereval.cli._terminal.plots import check_can_plot, plot_winnings


@with_ranking_options
def match(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...", help=f"{', '.join(BUILT_IN)}, FILE.py:NAME or acpc:COMMAND."
        ),
    ],
    hands: Annotated[int, typer.Option(metavar="N", help="Hands to play.")] = 10_000,
    game: options.Game = "holdem",
    stack: options.Stack = 1000,
    limit: options.Limit = None,
    blinds: options.Blinds = None,
    ante: options.Ante = None,
    rake: options.Rake = None,
    rake_cap: options.RakeCap = None,
    runs: options.Runs = 1,
    duplicate: Annotated[
        bool, typer.Option(help="Play each deal from every seat. For bots with no memory.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Processes to use.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler.")
    ] = None,
    history: Annotated[str | None, typer.Option(metavar="FILE", help="A .phhs to write.")] = None,
    seed: options.Seed = None,
    *,
    listen: programs.Listen = None,
    timeout: programs.Timeout = None,
    repair: programs.Repair = False,
    ranking: RankingOptions,
    plot: options.Plot = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play bots against each other, and report big blinds per 100 hands.

    Example: pokereval match my_bot.py:bot equity --hands 100000 --jobs 4

    If the match is cut short, it still reports and saves the hands that were finished.
    """
    check_can_plot(plot, force)
    rules = options.table_rules(
        game, blinds, ranking, limit=limit, ante=ante, rake=rake, rake_cap=rake_cap, runs=runs
    )
    players = list(map(load_bot, bots))
    players = programs.with_options(players, listen, timeout, repair)
    result = None
    try:
        with open_executor(jobs, scheduler) as executor, progress_bar("Playing") as progress:
            try:
                result = pe.arena.match(
                    rules,
                    players,
                    hands,
                    stack,
                    seed,
                    duplicate,
                    executor,
                    history=history,
                    progress=progress,
                    overwrite=force,
                )
            except BaseException as stop:
                result = getattr(stop, "result", None)
                raise
    finally:
        if result is not None:
            if result.hands < hands:
                write_note(f"note: the match stopped after {result.hands:,} of {hands:,} hands")
            _report(result, rules, as_json)
            if plot:
                plot_winnings(plot, result)


def _report(result: "pe.arena.MatchResult", rules: "pe.games.Rules", as_json: bool) -> None:
    rows = list(zip(result.names, result.net, result.bb_per_100, result.stderr, strict=True))
    raked = -sum(result.net)
    if as_json:
        results = [
            {
                "name": name,
                "net": net,
                "bb_per_100": rate,
                "stderr": error if math.isfinite(error) else None,
            }
            for name, net, rate, error in rows
        ]
        report = {"game": str(rules), "hands": result.hands, "seed": result.seed, "bots": results}
        write_json(report | {"rake": raked} if rules.rake else report)
    else:
        table = new_table("Bot", ">Net", ">bb/100", ">Standard error")
        for name, net, rate, error in rows:
            table.add_row(Text(printable(name)), f"{net:+,}", f"{rate:+,.1f}", f"{error:,.1f}")
        console().print(table, f"\n{result.hands:,} hands of {rules}, with seed {result.seed}.")
        if rules.rake:
            console().print(f"The house raked {raked:,} chips.")
