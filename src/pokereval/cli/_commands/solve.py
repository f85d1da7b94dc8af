"""`pokereval solve`."""

from pathlib import Path
from typing import Annotated

import typer

from pokereval._checks.arguments import one_of, thread_count
from pokereval._checks.errors import PokerError
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, option, switch, with_ranking_options
from pokereval.cli._terminal.output import write_json
from pokereval.cli._terminal.plots import plot_drawing


@with_ranking_options
def solve(
    context: typer.Context,
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="TOML or a PioSOLVER tree. Options override it."),
    ] = None,
    oop: Annotated[str | None, option("RANGE", "The player who acts first.")] = None,
    ip: Annotated[str | None, option("RANGE", "The player in position.")] = None,
    board: Annotated[
        str | None, typer.Option("--board", "-b", metavar="CARDS", help="A flop, turn or river.")
    ] = None,
    pot: Annotated[str | None, option("CHIPS", "What is in the middle.")] = None,
    stack: Annotated[str | None, option("CHIPS", "What each has behind, or oop/ip.")] = None,
    bets: Annotated[str | None, option("SIZES", "Sizes of bets. [default: 33%,75%]")] = None,
    raises: Annotated[str | None, option("SIZES", "Such as 2.5x,all-in. [default: 60%]")] = None,
    reraises: Annotated[str | None, option("SIZES", "After a raise. [default: as raises]")] = None,
    max_raises: Annotated[int | None, option("N", "The most raises on a street.")] = None,
    all_in_threshold: Annotated[
        str | None, option("PART", "A bet of this part of the stack becomes all-in.")
    ] = None,
    leads: Annotated[
        str | None, option("SIZES", "Of oop, after calling. [default: as bets]")
    ] = None,
    no_leads: Annotated[bool, typer.Option("--no-leads", help="Give oop no leads.")] = False,
    rake: Annotated[str | None, option("PART", "Such as 5%.")] = None,
    rake_cap: Annotated[float | None, option("CHIPS", "The most rake.")] = None,
    payouts: Annotated[str | None, option("PRIZES", "Solve for prizes, such as 50/30/20.")] = None,
    others: Annotated[str | None, option("STACKS", "With prizes, those not in the pot.")] = None,
    after: Annotated[str | None, option("PATH", 'Start in mid-street, as at "bet 66".')] = None,
    add_lines: Annotated[
        list[str] | None, option("PATH", 'Add a bet, as in "check, bet 150%". It may be repeated.')
    ] = None,
    remove_lines: Annotated[
        list[str] | None, option("PATH", 'Remove an action, as in "bet 75%". It may be repeated.')
    ] = None,
    locks: Annotated[str | None, option("TABLE", """Such as '{"check" = "check"}'.""")] = None,
    *,
    ranking: RankingOptions,
    exploitability: Annotated[
        str | None, option("PART", "The target, as a part of the pot. [default: 0.3%]")
    ] = None,
    iterations: Annotated[int | None, option("N", "Stop after this many.")] = None,
    seconds: Annotated[float | None, option("N", "Stop after this long.")] = None,
    sample_rivers: Annotated[
        int | None, option("N", "Solve a flop with this many rivers, such as 8.")
    ] = None,
    compress: Annotated[bool | None, switch("compress", "Use half the memory.")] = None,
    symmetry: Annotated[bool | None, switch("symmetry", "Solve like suits once.")] = None,
    max_memory: Annotated[str | None, option("SIZE", "Refuse more, such as 8GB.")] = None,
    threads: options.Threads = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the size and memory, and do not solve.")
    ] = False,
    node: Annotated[str, option("PATH", 'The decision to show, such as "check, bet 66".')] = "",
    show: Annotated[str, option("WHAT", "strategy, value, equity or reach.")] = "strategy",
    player: Annotated[str | None, option("NAME", "oop or ip. [default: who acts]")] = None,
    save: Annotated[str | None, option("FILE", "Save the solution.")] = None,
    rivers: Annotated[bool, typer.Option(help="Save the rivers too.")] = True,
    strategy_only: Annotated[
        bool,
        typer.Option("--strategy-only", help="Save the strategy alone, far smaller."),
    ] = False,
    load: Annotated[
        str | None, option("FILE", "Show a saved solution. With a target or limit, solve on.")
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
    from pokereval.cli._options.solving import INTERRUPTED, resume, run
    from pokereval.cli._readers.spot_file import read_job, read_settings
    from pokereval.cli._terminal import solution_report as report
    from pokereval.solver._reports.chart import SHOWN
    from pokereval.solver._reports.drawing import draw
    from pokereval.solver._solution.header import read_contents
    from pokereval.solver._solution.node import chart_of
    from pokereval.solver._solution.postflop.files import contents_for
    from pokereval.solver._solution.solution import strategies_of
    from pokereval.solver._spots.routes import route_in
    from pokereval.solver._tree.sizes import PLAYERS

    one_of("--show", show, SHOWN)
    one_of("--player", player or "oop", PLAYERS)
    if as_json and not plot and (show != "strategy" or player):
        raise PokerError("--show and --player choose a chart, which --json does not write")
    contents = read_contents(rivers, strategy_only)
    check_outputs(file, load, save, contents, plot, force, dry_run)
    if no_leads and leads is not None:
        raise PokerError("--leads and --no-leads contradict each other")
    given = context.params | {"leads": False if no_leads else leads}
    settings = read_settings(
        file, given, None if ranking == RankingOptions() else ranking.applied_to
    )
    loaded = None
    if load is None:
        game, arguments = read_job(settings)
        memory = game.memory(thread_count(arguments.get("threads")))
    else:
        loaded, arguments = resume(load, settings, is_preflop=False)
        game, memory = strategies_of(loaded).game, strategies_of(loaded).size
    spot = game.spot
    route_in(spot, node)
    contents_for(spot, game.method, contents)
    if save is not None and not force:
        check_replaceable(Path(save), loaded or game, arguments, contents)

    if not as_json:
        report.show_size(spot, memory)
    if dry_run:
        if as_json:
            write_json(report.size_json(spot, memory))
        return
    solution, is_interrupted = (
        (loaded, False) if loaded and not arguments else run(loaded or spot, arguments)
    )
    try:
        # First, so that the work outlives a closed pipe.
        if save is not None:
            save_solution(solution, Path(save), contents, force)
    finally:
        shown = solution.node(node)
        if as_json:
            write_json(report.size_json(spot, memory) | report.solution_json(solution, shown))
        else:
            report.show_solution(solution, chart_of(shown, show, player))
    if plot:
        plot_drawing(plot, draw(chart_of(shown, show, player)))
    if is_interrupted:
        raise typer.Exit(INTERRUPTED)
