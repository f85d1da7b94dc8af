"""The folder that `solve_many` fills: a file for each spot, and a table of them all."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pokereval._cards.cards import format_cards
from pokereval._checks.errors import PokerError
from pokereval._files import Replaceable, free_name, writing
from pokereval.solver._solution.files import State, fingerprint, read_seconds, state_of
from pokereval.solver._solution.solution import Solution, load, strategies_of
from pokereval.solver._solution.strategies import TooLargeError
from pokereval.solver._solving.solve import Options
from pokereval.solver._spots.heads_up import match_ups
from pokereval.solver._spots.locks import Lock
from pokereval.solver._spots.spot import Spot, game_of

SUMMARY = "summary.csv"

_OWN_HEADING = re.compile(
    rb"board,weight,match_ups,ev_oop,ev_ip,exploitability(,check|,fold|,call|,(bet|raise) [0-9]+)*,"
    rb"iterations,stopped,file\r?\n"
)
_OWN_ROW = re.compile(rb"([\w ]+,[0-9e.,+-]+,[a-z]+,\w+-\w+\.zip|mean,[0-9e.,+-]+)\r?\n")


class Figures(NamedTuple):
    """What the table tells of one solution."""

    ev: tuple[float, float]
    state: State
    seconds: float
    stopped: str
    frequencies: dict[str, float]  # at the first decision

    def is_enough(self, spot: Spot, options: Options, rivers: bool) -> bool:
        return self.state.rivers >= rivers and (
            self.state.exploitability <= options.target_in(spot)
            or self.state.iterations >= options.iterations
            or self.seconds >= options.seconds
            # It would stall again, unless it now has more bits.
            or (self.stopped == "stalled" and self.state.storage[0] <= options.compress)
        )


class Entry(NamedTuple):
    spot: Spot
    weight: float
    file: str


def file_name(spot: Spot, locks: list[Lock]) -> str:
    return f"{format_cards(spot.board).replace(' ', '')}-{fingerprint(spot, locks)}.zip"


def figures_of(solution: Solution, rivers: bool, seconds: float) -> Figures:
    root = solution.node()
    frequencies = dict(zip(root.actions, root.frequencies.tolist(), strict=True))
    return Figures(
        solution.ev,
        state_of(strategies_of(solution), rivers),
        seconds,
        solution.stopped,
        frequencies,
    )


def read_figures(path: Path) -> Figures | None:
    """Those of an earlier run. A file that is damaged, or not what its name says, is set aside."""
    try:
        solution = load(path)
    except FileNotFoundError:
        return None
    except TooLargeError:
        raise
    except PokerError:
        solution = None
    if solution is None or file_name(solution.spot, strategies_of(solution).locks) != path.name:
        path.rename(free_name(path))
        return None
    with path.open("rb") as stream:
        return figures_of(solution, strategies_of(solution).rivers, read_seconds(stream))


def is_own_summary(path: Path) -> bool:
    with path.open("rb") as stream:
        heading = _OWN_HEADING.fullmatch(stream.readline(10**6))
        return heading is not None and all(map(_OWN_ROW.fullmatch, stream))


def write_summary(
    folder: Path, entries: Sequence[Entry], finished: dict[str, Figures], replaceable: Replaceable
) -> list[dict[str, Any]]:
    """Write a row for each finished spot, and the means only if that is all of them."""
    done = [(entry, finished[entry.file]) for entry in entries if entry.file in finished]
    names = {action for _, figures in done for action in figures.frequencies}
    actions = sorted(
        names, key=lambda name: (int(name.partition(" ")[2] or 0), name != "fold", name)
    )
    rows = [_row(entry, figures, actions) for entry, figures in done]
    averaged = ["ev_oop", "ev_ip", "exploitability", *actions]
    columns = ["board", "weight", "match_ups", *averaged, "iterations", "stopped", "file"]
    table = csv.DictWriter(text := StringIO(), columns)
    table.writeheader()
    table.writerows(rows)
    if len(rows) == len(entries):
        # A board comes less often where it blocks the players' hands.
        chances = [
            row["weight"] * row["match_ups"] / match_ups(game_of(entry.spot).weights(()))
            for row, entry in zip(rows, entries, strict=True)
        ]
        means = {key: np.average([row[key] for row in rows], weights=chances) for key in averaged}
        table.writerow({"board": "mean", **means})
    with writing(folder / SUMMARY, replaceable) as stream:
        stream.write(text.getvalue().encode())
    return rows


def _row(entry: Entry, figures: Figures, actions: list[str]) -> dict[str, Any]:
    return {
        "board": format_cards(entry.spot.board),
        "weight": entry.weight,
        "match_ups": match_ups(game_of(entry.spot).weights(entry.spot.board)),
        "ev_oop": figures.ev[0],
        "ev_ip": figures.ev[1],
        "exploitability": figures.state.exploitability,
        **{action: figures.frequencies.get(action, 0.0) for action in actions},
        "iterations": figures.state.iterations,
        "stopped": figures.stopped,
        "file": entry.file,
    }
