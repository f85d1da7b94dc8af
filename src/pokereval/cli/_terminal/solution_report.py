"""What `pokereval solve` writes, for people and as JSON."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isnan

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

from pokereval.cli._terminal.output import console
from pokereval.solver._reports.chart import CALL_COLOUR, Chart
from pokereval.solver._solution.node import Node, chart_of
from pokereval.solver._solution.solution import Solution
from pokereval.solver._spots.either import AnyGame
from pokereval.solver._tree.sizes import PLAYERS

STOPS = {
    "settled": "the openings have settled",
    "exploitability": "the target was met",
    "iterations": "stopped at the limit on iterations",
    "seconds": "stopped at the limit on time",
    "stalled": "stopped, as it no longer fell",
    "interrupted": "interrupted",
}


def show_size(spot: AnyGame, memory: int) -> None:
    streets = ", ".join(f"{count:,} on the {street}" for street, count in spot.decisions.items())
    streets = streets.replace("on the preflop", "before the flop") or "none"
    size = f"{memory / 1e9:,.2f} GB" if memory >= 1e9 else f"{max(memory / 1e6, 0.1):.1f} MB"
    print(f"Decisions: {streets}\nMemory: {size}", flush=True)


def show_solution(solution: Solution, chart: Chart) -> None:
    print(
        f"Exploitability: {solution.exploitability:.3%} of the pot after "
        f"{solution.iterations:,} iterations ({STOPS[solution.stopped]})"
    )
    if not solution.exact:
        print(f"Not exact: its figures are of the game with {solution.sample_rivers} rivers a turn")
    label, style = ("Values in prizes", ",.7g") if solution.spot.payouts else ("Values", "z,.2f")
    print(f"{label}: oop {solution.ev[0]:{style}}, ip {solution.ev[1]:{style}}\n")
    show_chart(chart)


def show_chart(chart: Chart) -> None:
    screen = console()
    for spans in chart.lines():
        line = Text.assemble(*((text, _style(on, screen)) for text, on in spans))
        if not screen.is_terminal:
            line.rstrip()
        screen.print(line, soft_wrap=True)


def _style(colour: str | None, screen: Console) -> str:
    if colour and screen.color_system in ("standard", "windows"):
        # The nearest of 16 colours would make some of them grey.
        red, _, blue = bytes.fromhex(colour[1:])
        colour = "cyan" if colour == CALL_COLOUR else "red" if red > blue else "blue"
    return f"#ffffff on {colour}" if colour else ""


def size_json(spot: AnyGame, memory: int) -> dict[str, object]:
    return {"decisions": spot.decisions, "memory": memory}


def solution_json(solution: Solution, node: Node) -> dict[str, object]:
    return {
        "exact": solution.exact,
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "stopped": solution.stopped,
        "ev": solution.ev,
        "node": node_json(node) | {"player": PLAYERS[node.player or 0]},
    }


def node_json(node: Node) -> dict[str, object]:
    hands = {
        cell.hand: {"combos": cell.combos, "reach": cell.reach, "strategy": cell.mix}
        for row in chart_of(node).rows
        for cell in row
        if cell.reach
    }
    return {
        "path": node.path,
        "player": node.player,
        "position": node.position,
        "board": [str(card) for card in node.board],
        "pot": node.pot,
        "chance": node.chance,
        "solved_on_arrival": node.solved_on_arrival,
        "actions": node.actions,
        "frequencies": node.frequencies.tolist(),
        "hands": hands,
    }


@contextmanager
def solving_progress(
    figure: str, label: str = "Solving"
) -> Iterator[Callable[[int, float], object] | None]:
    """A callback that keeps a line up to date on stderr, or None where that is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    columns = (SpinnerColumn("line"), TimeElapsedColumn(), TextColumn("{task.description}"))
    screen = Console(stderr=True)
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as line:
        task = line.add_task(label, total=None)

        def tell(done: int, reached: float) -> None:
            told = "Solving, and now" if isnan(reached) else f"{figure} {reached:.3%}"
            line.update(task, description=f"{told} after {done:,} iterations")

        yield tell
