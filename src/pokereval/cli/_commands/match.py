"""`pokereval match`."""

from itertools import chain
from typing import Annotated, Any

import typer
from rich.text import Text

import pokereval as pe
from pokereval.cli._options import common as options
from pokereval.cli._options import programs
from pokereval.cli._options.bots import BUILT_IN, load_bot
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._options.executors import Jobs, Scheduler, play_on_workers
from pokereval.cli._terminal.output import (
    console,
    finite,
    new_table,
    printable,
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
    hands: Annotated[int | None, options.option("N", "Hands to play. [default: 10000]")] = None,
    seconds: options.Seconds = None,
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
    adjust: Annotated[bool, typer.Option(help="Also report win rates with luck taken out.")] = True,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    history: options.History = None,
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
    slowest_last = sorted(dict.fromkeys(bots), key="solver".__eq__)
    loaded = {bot: load_bot(bot, rules, [stack] * len(bots)) for bot in slowest_last}
    players = programs.with_options([loaded[bot] for bot in bots], listen, timeout, repair)

    def report(result: pe.arena.MatchResult, is_whole: bool) -> None:
        if not is_whole:
            total = "" if seconds is not None else f" of {hands or 10_000:,}"
            write_note(f"note: the match stopped after {result.hands:,}{total} hands")
        (_write_json if as_json else _write_table)(result, rules)
        if plot:
            plot_winnings(plot, result)

    play_on_workers(
        jobs,
        scheduler,
        lambda executor, progress: pe.arena.match(
            *(rules, players, hands, stack, seed, duplicate, executor),
            seconds=seconds,
            adjust=adjust,
            history=history,
            progress=progress,
            overwrite=force,
        ),
        report,
    )


def _write_json(result: "pe.arena.MatchResult", rules: "pe.games.Rules") -> None:
    def rate(figures: "pe.arena.MatchResult | pe.arena.Adjusted", bot: int) -> dict[str, Any]:
        return {"bb_per_100": figures.bb_per_100[bot], "stderr": finite(figures.stderr[bot])}

    bots = []
    for bot, name in enumerate(result.names):
        bots.append({"name": name, "net": result.net[bot], **rate(result, bot)})
        if adjusted := result.adjusted:
            bots[-1]["adjusted"] = rate(adjusted, bot) | {"by_strategy": adjusted.by_strategy[bot]}
    report = {"game": str(rules), "hands": result.hands, "seed": result.seed, "bots": bots}
    write_json(report | {"rake": -sum(result.net)} if rules.rake else report)


def _write_table(result: "pe.arena.MatchResult", rules: "pe.games.Rules") -> None:
    figures: list[Any] = [result, result.adjusted] if result.adjusted else [result]
    headers = [">bb/100", ">Standard error", ">Without luck", ">Standard error"]
    table = new_table("Bot", ">Net", *headers[: 2 * len(figures)])
    for bot, name in enumerate(result.names):
        cells = [(f"{each.bb_per_100[bot]:+,.1f}", f"{each.stderr[bot]:,.1f}") for each in figures]
        table.add_row(Text(printable(name)), f"{result.net[bot]:+,}", *chain(*cells))
    console().print(table, f"\n{result.hands:,} hands of {rules}, with seed {result.seed}.")
    if rules.rake:
        console().print(f"The house raked {-sum(result.net):,} chips.")
