"""The folder that `solve_many` fills: a file for each spot, and a table of them all."""

import csv
from collections.abc import Sequence
from io import StringIO
from math import fsum
from pathlib import Path
from typing import Any, NamedTuple

from pokereval._cards.cards import format_cards
from pokereval._checks.errors import PokerError
from pokereval._files import replacing
from pokereval.solver._postflop.files import fingerprint, read_seconds
from pokereval.solver._postflop.locks import Lock
from pokereval.solver._postflop.solution import Solution, load, strategies_of
from pokereval.solver._postflop.solving import Options
from pokereval.solver._postflop.spot import Spot, live_weights, reach_met

SUMMARY = "summary.csv"


class Figures(NamedTuple):
    """What the table tells of one solution."""

    ev: tuple[float, float]
    exploitability: float
    iterations: int
    stopped: str
    frequencies: dict[str, float]  # at the first decision


class Entry(NamedTuple):
    spot: Spot
    weight: float
    file: str


def file_name(spot: Spot, locks: list[Lock]) -> str:
    return f"{format_cards(spot.board).replace(' ', '')}-{fingerprint(spot, locks)}.zip"


def figures_of(solution: Solution) -> Figures:
    root = solution.node()
    frequencies = dict(zip(root.actions, root.frequencies.tolist(), strict=True))
    return Figures(
        solution.ev, solution.exploitability, solution.iterations, solution.stopped, frequencies
    )


def read_finished(path: Path, options: Options, rivers: bool) -> Figures | None:
    """The figures of the file, if it is whole, is what its name says, and needs no more work."""
    try:
        solution = load(path)
    except (FileNotFoundError, PokerError):
        return None
    strategies = strategies_of(solution)
    if file_name(solution.spot, strategies.locks) != path.name or rivers > strategies.rivers:
        return None
    with path.open("rb") as stream:
        seconds = read_seconds(stream)
    is_finished = (
        solution.exploitability <= options.target
        or solution.iterations >= options.iterations
        or seconds >= options.seconds
        # It would stall again, unless it now has more bits.
        or (solution.stopped == "stalled" and strategies.compress <= options.compress)
    )
    return figures_of(solution) if is_finished else None


def write_summary(
    folder: Path, entries: Sequence[Entry], finished: dict[str, Figures]
) -> list[dict[str, Any]]:
    """Write a row for each finished spot, and the means only if that is all of them."""
    done = [(entry, finished[entry.file]) for entry in entries if entry.file in finished]
    names = {action for _, figures in done for action in figures.frequencies}
    actions = sorted(names, key=lambda action: int(action.partition(" ")[2] or 0))
    rows = [_row(entry, figures, actions) for entry, figures in done]
    averaged = ["ev_oop", "ev_ip", "exploitability", *actions]
    columns = ["board", "weight", "match_ups", *averaged, "iterations", "stopped", "file"]
    table = csv.DictWriter(text := StringIO(), columns)
    table.writeheader()
    table.writerows(rows)
    if len(rows) == len(entries):
        total = fsum(row["weight"] for row in rows)
        means = {key: fsum(row["weight"] / total * row[key] for row in rows) for key in averaged}
        table.writerow({"board": "mean", **means})
    with replacing(folder / SUMMARY) as stream:
        stream.write(text.getvalue().encode())
    return rows


def _row(entry: Entry, figures: Figures, actions: list[str]) -> dict[str, Any]:
    oop, ip = (live_weights(entry.spot, player, entry.spot.board) for player in (0, 1))
    return {
        "board": format_cards(entry.spot.board),
        "weight": entry.weight,
        "match_ups": float(oop @ reach_met(ip)),
        "ev_oop": figures.ev[0],
        "ev_ip": figures.ev[1],
        "exploitability": figures.exploitability,
        **{action: figures.frequencies.get(action, 0.0) for action in actions},
        "iterations": figures.iterations,
        "stopped": figures.stopped,
        "file": entry.file,
    }
