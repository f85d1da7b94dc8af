"""`pokereval solve`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import pokereval as pe
from pokereval._checks.arguments import thread_count
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._terminal.output import write_json
from pokereval.cli._terminal.plots import plot_drawing

_INTERRUPTED = 130  # what a shell reports after Ctrl-C


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


def _switch(name: str, text: str) -> Any:
    return typer.Option(f"--{name}/--no-{name}", help=text, show_default=False)


@with_ranking_options
def solve(
    context: typer.Context,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="A TOML file, which options override.")
    ] = None,
    oop: Annotated[str | None, _option("RANGE", "The player who acts first.")] = None,
    ip: Annotated[str | None, _option("RANGE", "The player in position.")] = None,
    board: Annotated[
        str | None, typer.Option("--board", "-b", metavar="CARDS", help="A flop, turn or river.")
    ] = None,
    pot: Annotated[str | None, _option("CHIPS", "What is in the middle.")] = None,
    stack: Annotated[str | None, _option("CHIPS", "What each has behind, or oop/ip.")] = None,
    bets: Annotated[str | None, _option("SIZES", "Sizes of bets. [default: 33%,75%]")] = None,
    raises: Annotated[str | None, _option("SIZES", "Such as 2.5x,all-in. [default: 60%]")] = None,
    max_raises: Annotated[int | None, _option("N", "The most raises on a street.")] = None,
    all_in_threshold: Annotated[
        str | None, _option("PART", "A bet of this part of the stack becomes all-in.")
    ] = None,
    leads: Annotated[bool | None, _switch("leads", "Whether oop may lead after calling.")] = None,
    rake: Annotated[str | None, _option("PART", "Such as 5%.")] = None,
    rake_cap: Annotated[float | None, _option("CHIPS", "The most rake.")] = None,
    payouts: Annotated[str | None, _option("PRIZES", "Solve for prizes, such as 50/30/20.")] = None,
    others: Annotated[str | None, _option("STACKS", "With prizes, those not in the pot.")] = None,
    after: Annotated[str | None, _option("PATH", 'Start in mid-street, as at "bet 66".')] = None,
    add_lines: Annotated[
        list[str] | None, _option("PATH", 'Add a bet, as in "check, bet 150%". It may be repeated.')
    ] = None,
    locks: Annotated[str | None, _option("TABLE", """Such as '{"check" = "check"}'.""")] = None,
    *,
    ranking: RankingOptions,
    exploitability: Annotated[
        str | None, _option("PART", "The target, as a part of the pot. [default: 0.3%]")
    ] = None,
    iterations: Annotated[int | None, _option("N", "Stop after this many.")] = None,
    seconds: Annotated[float | None, _option("N", "Stop after this long.")] = None,
    sample_rivers: Annotated[
        int | None, _option("N", "Solve a flop with this many rivers, such as 8.")
    ] = None,
    compress: Annotated[bool | None, _switch("compress", "Use half the memory.")] = None,
    symmetry: Annotated[bool | None, _switch("symmetry", "Solve like suits once.")] = None,
    max_memory: Annotated[str | None, _option("SIZE", "Refuse more, such as 8GB.")] = None,
    threads: options.Threads = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the size and memory, and do not solve.")
    ] = False,
    node: Annotated[str, _option("PATH", 'The decision to show, such as "check, bet 66".')] = "",
    save: Annotated[str | None, _option("FILE", "Save the solution.")] = None,
    rivers: Annotated[bool, typer.Option(help="Save the rivers too.")] = True,
    strategy_only: Annotated[
        bool,
        typer.Option("--strategy-only", help="Save the strategy alone, far smaller."),
    ] = False,
    load: Annotated[
        str | None, _option("FILE", "Show a saved solution. With a target or limit, solve on.")
    ] = None,
    plot: options.Plot = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Solve a flop, turn or river for two ranges, and show the strategy.

    \b
    Example: pokereval solve --oop "22+,AQs+" --ip "77+,AK" --board Ks8d3h5c \\
               --pot 200 --stack 900 --bets 50% --node check --plot check.png

    \b
    Sizes may go by street or player:
      --bets '{turn = "50%", river = "75%,all-in"}'

    Ctrl-C stops solving, and still shows and saves the work so far.
    """
    # These bring NumPy, which the other commands start without.
    from pokereval.cli._options.solve_outputs import check_outputs, check_replaceable, save_solution
    from pokereval.cli._readers.spot_file import read_job
    from pokereval.cli._terminal import solution_report as report
    from pokereval.solver._solution.files import contents_for, read_contents
    from pokereval.solver._solution.node import chart_of
    from pokereval.solver._solution.solution import strategies_of
    from pokereval.solver._spots.spot import route_to
    from pokereval.solver._viewer.drawing import draw

    contents = read_contents(rivers, strategy_only)
    check_outputs(file, load, save, contents, plot, force, dry_run)
    settings = _settings(file, context.params, ranking)
    loaded = None
    if load is None:
        game, arguments = read_job(settings)
        memory = game.memory(thread_count(arguments.get("threads")))
    else:
        loaded, arguments = _resume(load, settings)
        game, memory = strategies_of(loaded).game, strategies_of(loaded).size
    spot = game.spot
    route_to(spot, node)
    contents_for(spot, game.method, contents)
    if save is not None and not force:
        check_replaceable(Path(save), loaded or game, arguments, contents)

    if not as_json:
        report.show_size(spot, memory)
    if dry_run:
        if as_json:
            write_json(report.size_json(spot, memory))
        return
    solution, is_interrupted = _run(loaded or spot, arguments)
    try:
        # First, so that the work outlives a closed pipe.
        if save is not None:
            save_solution(solution, Path(save), contents, force)
    finally:
        shown = solution.node(node)
        if as_json:
            write_json(report.size_json(spot, memory) | report.solution_json(solution, shown))
        else:
            report.show_solution(solution, shown)
    if plot:
        plot_drawing(plot, draw(chart_of(shown)))
    if is_interrupted:
        raise typer.Exit(_INTERRUPTED)


def _settings(file: str | None, given: dict[str, Any], ranking: RankingOptions) -> dict[str, Any]:
    """The file's settings, with the options over them."""
    from pokereval.cli._readers.spot_file import KEYS, read_option, read_spot_file

    settings = {} if file is None else read_spot_file(file)
    for key in KEYS:
        if key != "ranking" and (value := given[key]) not in (None, (), []):
            settings[key] = read_option(key, value)
    if ranking != RankingOptions():
        settings["ranking"] = ranking.applied_to(settings.get("ranking", "high"))
    return settings


def _resume(path: str, settings: dict[str, Any]) -> tuple["pe.solver.Solution", dict[str, Any]]:
    """A saved solution, and the arguments to solve on with if there is a limit."""
    from pokereval.cli._readers.spot_file import LIMITS, read_arguments
    from pokereval.solver._solution.solution import strategies_of
    from pokereval.solver._solving.solve import check_can_go_on

    if fixed := [key for key in settings if key not in (*LIMITS, "threads")]:
        raise pe.PokerError(
            f"a saved solution keeps its own settings, so --load takes no {', '.join(fixed)}"
        )
    arguments = read_arguments(settings)
    solution = pe.solver.load(path)
    if not any(key in arguments for key in LIMITS):
        return solution, {}
    check_can_go_on(strategies_of(solution), path)
    # The usual target may be met already, and then a limit alone would do nothing.
    return solution, {"exploitability": 0, **arguments}


def _run(
    start: "pe.solver.Spot | pe.solver.Solution", arguments: dict[str, Any]
) -> tuple["pe.solver.Solution", bool]:
    """The solution, and whether Ctrl-C cut it short."""
    from pokereval.cli._terminal.solution_report import solving_progress

    if isinstance(start, pe.solver.Solution) and not arguments:
        return start, False
    try:
        with solving_progress() as progress:
            return pe.solver.solve(start, progress=progress, **arguments), False
    except pe.solver.Interrupted as stop:
        return stop.solution, True
