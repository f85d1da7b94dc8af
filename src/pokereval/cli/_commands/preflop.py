"""`pokereval preflop`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

import pokereval as pe
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, option, switch, with_ranking_options
from pokereval.cli._terminal.output import write_json, write_note
from pokereval.cli._terminal.plots import plot_drawing

Text = str | None


@with_ranking_options
def preflop(
    context: typer.Context,
    file: Annotated[
        Text, typer.Argument(metavar="FILE", help="A TOML file, which options override.")
    ] = None,
    stacks: Annotated[
        Text,
        option(
            "STACKS", "By seat from the small blind, such as 20bb/35bb/12bb.", "--stacks", "--stack"
        ),
    ] = None,
    seats: Annotated[int | None, option("N", "From 2 to 9, if they share one stack.")] = None,
    game: Annotated[Text, option("NAME", "holdem or short-deck.", "--game", "-g")] = None,
    limit: options.Limit = None,
    blinds: Annotated[
        Text, option("SMALL/BIG", "With these, amounts may be in chips. [default: 50/100]")
    ] = None,
    straddles: Annotated[Text, option("AMOUNTS", "Further blinds, such as 2bb.")] = None,
    ante: Annotated[Text, option("AMOUNT", "Such as 0.1bb.")] = None,
    ante_from: Annotated[Text, option("WHO", "all, big-blind or button.")] = None,
    rake: options.Rake = None,
    rake_cap: Annotated[Text, option("AMOUNT", "The most rake from a hand.")] = None,
    push_fold: Annotated[bool | None, switch("push-fold", "Only go all-in or fold.")] = None,
    raises: Annotated[Text, option("SIZES", "By level, such as 2bb/3x,all-in/all-in.")] = None,
    limps: Annotated[Text, option("WHO", "all, none, or positions. [default: SB]")] = None,
    cold_calls: Annotated[bool | None, switch("cold-calls", "Allow cold calls of 3-bets.")] = None,
    max_to_flop: Annotated[int | None, option("N", "The most to see a flop. [default: 3]")] = None,
    bets: Annotated[Text, option("SIZES", 'After the flop; "" checks down. [default: 60%]')] = None,
    payouts: Annotated[Text, option("PRIZES", "Solve for prizes, such as 50/30/20.")] = None,
    others: Annotated[Text, option("STACKS", "With prizes, those at other tables.")] = None,
    locks: Annotated[Text, option("TABLE", """Such as '{"fold" = "raise"}'.""")] = None,
    *,
    ranking: RankingOptions,
    exploitability: Annotated[
        Text, option("PART", "The target, as a part of the blinds and antes.")
    ] = None,
    iterations: Annotated[int | None, option("N", "Stop after this many.")] = None,
    seconds: Annotated[float | None, option("N", "Stop after this long.")] = None,
    seed: options.Seed = None,
    max_memory: Annotated[Text, option("SIZE", "Refuse more, such as 8GB.")] = None,
    threads: options.Threads = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the size and memory, and do not solve.")
    ] = False,
    node: Annotated[Text, option("PATH", 'Show one decision, such as "fold, raise".')] = None,
    cache: Annotated[bool, typer.Option(help="Use and fill your cache folder.")] = True,
    save: Annotated[Text, option("FILE", "Save the solution.")] = None,
    strategy_only: Annotated[
        bool, typer.Option("--strategy-only", help="Save the strategy alone, far smaller.")
    ] = False,
    load: Annotated[Text, option("FILE", "Show a saved solution. With a limit, solve on.")] = None,
    plot: options.Plot = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Solve a game from the blinds on, for two to nine seats, and show each seat's chart.

    \b
    Example: pokereval preflop --stacks 100bb --seats 6 --plot charts.png

    \b
    Sizes may go by position:
      --raises '["2.5bb", {ip = "3x", oop = "4x"}, "all-in"]'

    Ctrl-C stops solving, and still shows and keeps the work so far.
    """
    # These bring NumPy, which the other commands start without.
    from pokereval.cli._options.cache import from_cache, write_cached
    from pokereval.cli._options.solve_outputs import check_outputs, check_same_game, save_solution
    from pokereval.cli._options.solving import INTERRUPTED, resume, run
    from pokereval.cli._readers.preflop_file import read_job, read_settings
    from pokereval.cli._readers.settings import types_as_bad_input
    from pokereval.cli._terminal.preflop_report import figures_of
    from pokereval.cli._terminal.solution_report import show_size, size_json
    from pokereval.games._catalogue import game_named
    from pokereval.solver._solution.header import read_contents
    from pokereval.solver._solution.solution import work_of
    from pokereval.solver._spots.locks import read_locks
    from pokereval.solver._spots.routes import route_in

    if file and stacks and re.fullmatch(r"[0-9.]+(bb)?", file, re.IGNORECASE):
        raise pe.PokerError(f"set stacks apart with /, as in --stacks {stacks}/{file}")
    contents = read_contents(True, strategy_only)
    check_outputs(file, load, save, contents, plot, force, dry_run)
    settings = read_settings(file, context.params)
    if ranking != RankingOptions():
        usual = game_named(str(settings.get("game", "holdem")))().ranking
        settings["ranking"] = ranking.applied_to(settings.get("ranking", usual))
    loaded = None
    if load is None:
        spot, arguments = read_job(settings)
        with types_as_bad_input():
            fixed = read_locks(arguments.get("locks"), spot)
    else:
        loaded, arguments = resume(load, settings, is_preflop=True)
        assert isinstance(loaded.spot, pe.solver.Preflop)
        spot, fixed = loaded.spot, work_of(loaded).locks
    if node is not None:
        route_in(spot, node)
    if save is not None and not force:
        check_same_game(Path(save), spot, fixed, contents)
    memory = spot.memory()
    if not as_json:
        show_size(spot, memory)
    elif dry_run:
        write_json(size_json(spot, memory))
    if dry_run:
        return

    path = None
    if loaded is None and cache:
        loaded, arguments, path = from_cache(spot, fixed, arguments)
        if loaded and not arguments:
            write_note(f"note: this solution is from {path}")
            path = None if _is_measured(loaded) else path
    solution, is_interrupted = loaded, False
    if solution is None or arguments:
        solution, is_interrupted = run(loaded or spot, arguments)
    try:
        figures = figures_of(solution, spot, is_interrupted)
        if path:
            write_cached(path, solution)
    finally:
        if save is not None:
            save_solution(solution, Path(save), contents, force)
    _report(solution, spot, size_json(spot, memory) | figures, node, plot, as_json)
    if is_interrupted or figures["ev"] is None:
        raise typer.Exit(INTERRUPTED)


def _is_measured(solution: "pe.solver.Solution") -> bool:
    from pokereval.solver._solution.preflop.blueprint import Blueprint
    from pokereval.solver._solution.solution import work_of

    work = work_of(solution)
    return isinstance(work, Blueprint) and "ev" in work.profile.figures


def _report(
    solution: "pe.solver.Solution",
    game: "pe.solver.Preflop",
    figures: dict[str, Any],
    path: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    from pokereval.cli._terminal import preflop_report as report
    from pokereval.cli._terminal.solution_report import node_json, show_chart
    from pokereval.solver._reports.drawing import draw, side_by_side
    from pokereval.solver._solution.node import chart_of

    nodes = report.chart_for_each_seat(solution) if path is None else [solution.node(path)]
    if as_json:
        write_json(figures | {"nodes": list(map(node_json, nodes))})
    else:
        opens = {node.player: 1 - node.frequencies[0] for node in report.first_in(solution)}
        report.show_figures(figures, game, opens)
        for node in nodes:
            print()
            show_chart(chart_of(node))
    if plot and not nodes:
        raise pe.PokerError("nobody has a decision, so there is no chart to draw")
    if plot:
        plot_drawing(plot, side_by_side([draw(chart_of(node)) for node in nodes]))
