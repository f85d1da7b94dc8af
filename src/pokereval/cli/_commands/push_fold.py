"""`pokereval push-fold`."""

from __future__ import annotations

import re
from typing import Annotated, Any

import typer

import pokereval as pe
from pokereval.cli._options import common as options
from pokereval.cli._options.common import option
from pokereval.cli._readers.amounts import read_amount, read_amounts
from pokereval.cli._terminal.output import console, new_table, progress_bar, write_json
from pokereval.cli._terminal.plots import check_can_plot, plot_grids

_BIG_BLIND = 10**6  # chips
_ONE_STACK = re.compile(r"[^\s/;,]+(,[^\s/;,]+)?( ?bbs?)?", re.IGNORECASE)


def push_fold(
    stacks: Annotated[
        list[str],
        typer.Argument(
            metavar="STACKS", help="In big blinds before posting, by seat from the small blind."
        ),
    ],
    ante: Annotated[str, option("SIZE", "Each player's ante, such as 0.125 or 12.5%.")] = "0",
    payouts: Annotated[str | None, option("PRIZES", "Solve for prizes, such as 50/30/20.")] = None,
    others: Annotated[str | None, option("STACKS", "With prizes, those at other tables.")] = None,
    seconds: Annotated[float | None, option("N", "Sample for this long.")] = None,
    seed: options.Seed = None,
    plot: options.Plot = None,
    force: options.Force = False,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Solve push or fold, and show the hands that push and those that call.

    One stack is the shorter of two players', for chips.

    \b
    Example: pokereval push-fold 10bb --ante 12.5%
             pokereval push-fold 10 25 5 20 --payouts 50 30 20
    """
    check_can_plot(plot, force)
    typed, posted = " ".join(stacks).strip(), _big_blinds("ante", ante)
    if _ONE_STACK.fullmatch(typed):
        if (payouts, others, seconds, seed) != (None,) * 4:
            raise pe.PokerError(
                "--payouts, --others, --seconds and --seed need a stack for each seat"
            )
        _heads_up(_big_blinds("stack", typed), posted, plot, threads, as_json)
        return
    rules = pe.games.holdem(blinds=(_BIG_BLIND // 2, _BIG_BLIND), ante=round(posted * _BIG_BLIND))
    game = pe.solver.Preflop.push_fold(
        rules,
        _chips("stacks", typed),
        None if payouts is None else read_amounts("payouts", payouts)[0],
        () if others is None else _chips("others", others),
    )
    _whole_table(game, {"seconds": seconds, "seed": seed, "threads": threads}, plot, as_json)


def _heads_up(
    depth: float, posted: float, plot: str | None, threads: int | None, as_json: bool
) -> None:
    with progress_bar("Counting equities") as progress:
        solved = pe.solver.push_fold(depth, posted, threads=threads, progress=progress)
    charts = {"The small blind pushes": solved.push, "The big blind calls": solved.call}
    if as_json:
        write_json(
            vars(solved) | {"push": _range_json(solved.push), "call": _range_json(solved.call)}
        )
    else:
        _show(charts, 2)
        print(f"Stack {depth:g}, ante {posted:g}. A star marks a hand that sometimes folds.")
        print(f"The small blind's value: {solved.value:+z.6f} big blinds a hand")
        print(f"Exploitability: {solved.exploitability:.1e} big blinds a hand")
    if plot:
        _plot(plot, charts, 2, f"Stack {depth:g} bb, ante {posted:g} bb")


def _whole_table(
    game: pe.solver.Preflop, arguments: dict[str, Any], plot: str | None, as_json: bool
) -> None:
    from pokereval.cli._options.solving import INTERRUPTED, run
    from pokereval.cli._terminal import preflop_report as report

    solution, is_interrupted = run(game, arguments)
    figures = report.figures_of(solution, game, is_interrupted, 1 / _BIG_BLIND)
    opens = report.first_in(solution)
    pushes = {str(node.position): _played(node) for node in opens}
    calls = [
        (node.position, each.position, _played(each))
        for node in opens
        for each in report.answers_to(node)
    ]
    charts = {f"{position} pushes": hands for position, hands in pushes.items()}
    charts |= {f"{caller} calls {pusher} with": hands for pusher, caller, hands in calls[-1:]}
    if as_json:
        figures["pushes"] = {position: _range_json(hands) for position, hands in pushes.items()}
        figures["calls"] = [
            {"pusher": one, "caller": other, **_range_json(hands)} for one, other, hands in calls
        ]
        write_json(figures)
    else:
        _show(charts, 1)
        table = new_table("Pusher", "Caller", ">Calls", "With")
        for pusher, caller, hands in calls:
            mostly = pe.Range.from_weights(hands.weights >= 0.5)
            table.add_row(pusher, caller, f"{hands.weights.mean():.1%}", str(mostly))
        console().print(table)
        print("\nA star marks a hand that sometimes folds. The table has those that mostly call.")
        shares = {node.player: pushes[str(node.position)].weights.mean() for node in opens}
        report.show_figures(figures, game, shares, 1 / _BIG_BLIND)
    if plot and not charts:
        raise pe.PokerError("nobody has a decision, so there is no chart to draw")
    if plot:
        _plot(plot, charts, 1, f"Stacks {', '.join(f'{each:g}' for each in figures['stacks'])} bb")
    if is_interrupted or figures["ev"] is None:
        raise typer.Exit(INTERRUPTED)


def _played(node: pe.solver.Node) -> pe.Range:
    """Finer than a twentieth, the weights would show only noise."""
    return pe.Range.from_weights((20 * node.strategy[-1].astype(float)).round() / 20)


def _range_json(hands: pe.Range) -> dict[str, object]:
    from pokereval.cli._terminal.range_report import hands_json

    share = float(hands.weights.mean())
    return {"range": str(hands), "share": share, "hands": hands_json(_grid(hands))}


def _show(charts: dict[str, pe.Range], digits: int) -> None:
    from pokereval.cli._terminal.range_report import show_grid

    for who, hands in charts.items():
        print(f"{who} {hands.weights.mean():.{digits}%} of hands")
        show_grid(_grid(hands))
        print(f"{hands}\n")


def _plot(path: str, charts: dict[str, pe.Range], digits: int, caption: str) -> None:
    from pokereval.cli._terminal.range_report import for_plot

    grids = {
        f"{who} {hands.weights.mean():.{digits}%} of hands\n{caption}": for_plot(_grid(hands))
        for who, hands in charts.items()
    }
    plot_grids(path, grids, "How often", "Greens")


def _grid(hands: pe.Range) -> Any:
    from pokereval._ranges.holdem.writer import grid_weights

    return grid_weights(hands.weights.tolist())


def _chips(name: str, text: str) -> list[int]:
    amounts, unit = read_amounts(name, text)
    if unit == "%":
        raise pe.PokerError(f"{name} are in big blinds, with no %")
    if max(amounts) > 1000:
        raise pe.PokerError(
            f"{name} are in big blinds, up to 1,000, and not {max(amounts):,.12g}: "
            "for chips, use pokereval preflop --push-fold --blinds"
        )
    return [round(each * _BIG_BLIND) for each in amounts]


def _big_blinds(name: str, text: str) -> float:
    number, unit = read_amount(name, text)
    return number / 100 if unit == "%" else number
