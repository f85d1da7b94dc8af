"""The folder that `solve_many` fills: a file for each spot, and a table of them all."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from pokereval._cards.cards import format_cards
from pokereval._checks.arguments import one_of
from pokereval._files import Replaceable, free_name, writing
from pokereval.solver._solution.header import Contents, State, read_heading
from pokereval.solver._solution.iterating import STOPS
from pokereval.solver._solution.postflop.files import summary_of
from pokereval.solver._solution.solution import load, strategies_of
from pokereval.solver._solution.work import TooLargeError
from pokereval.solver._solving.solve import Options
from pokereval.solver._spots.heads_up import match_ups
from pokereval.solver._spots.spot import Spot, game_of

SUMMARY = "summary.csv"

_ACTION = re.compile(r"check|fold|call|(bet|raise) [0-9]{1,30}")
_OWN_HEADING = re.compile(
    rb"board,weight,match_ups,ev_oop,ev_ip,exploitability(,check|,fold|,call|,(bet|raise) [0-9]+)*,"
    rb"(sample_rivers,)?iterations,stopped,file\r?\n"
)
_OWN_ROW = re.compile(rb"([\w ]+,[0-9e.,+-]+,[a-z]+,\w+-\w+\.zip|mean,[0-9e.,+-]+)\r?\n")


class Figures(NamedTuple):
    """What the table tells of one solution."""

    state: State
    seconds: float
    stopped: str
    exploitability: float
    ev: tuple[float, float]
    frequencies: dict[str, float]  # at the first decision

    def is_enough(self, spot: Spot, options: Options, contents: Contents) -> bool:
        return self.state.contents.has_all_of(contents) and (
            self.state.exploitability <= options.target_in(spot)
            or self.state.iterations >= options.iterations
            or self.seconds >= options.seconds
            # It would stall again, unless it now has more bits.
            or (self.stopped == "stalled" and self.state.method.bits >= options.method.bits)
        )


class Entry(NamedTuple):
    spot: Spot
    weight: float
    file: str


def file_name(spot: Spot, game: str) -> str:
    return f"{format_cards(spot.board).replace(' ', '')}-{game}.zip"


def figures_in(file: Path | BinaryIO) -> Figures | None:
    """From its header alone, or None if that cannot be read."""
    if (heading := read_heading(file)) is None:
        return None
    state, header = heading
    try:
        if header["version"] == 1:  # which has the figures only in its numbers
            assert isinstance(file, Path)
            header |= summary_of(strategies_of(load(file)))
        first, second = map(float, header["ev"])
        shares = {name: float(share) for name, share in header["frequencies"].items()}
        stopped = one_of("stopped", header["stopped"], STOPS)
        reached = float(header["exploitability"])
    except TooLargeError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    if not all(map(_ACTION.fullmatch, shares)):
        return None
    return Figures(state, header["seconds"], stopped, reached, (first, second), shares)


def read_figures(path: Path, spot: Spot) -> Figures | None:
    """Those of an earlier run. A file that is damaged, or not what its name says, is set aside."""
    try:
        path.open("rb").close()  # one that may not be read is not damaged
    except FileNotFoundError:
        return None
    figures = figures_in(path)
    if figures and file_name(spot, figures.state.game) == path.name:
        return figures
    path.rename(free_name(path))
    return None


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
    sampled = ["sample_rivers"] * any("sample_rivers" in row for row in rows)
    columns = ["board", "weight", "match_ups", *averaged, *sampled, "iterations", "stopped", "file"]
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
    sampled = figures.state.method.sample_rivers
    return {
        "board": format_cards(entry.spot.board),
        "weight": entry.weight,
        "match_ups": match_ups(game_of(entry.spot).weights(entry.spot.board)),
        "ev_oop": figures.ev[0],
        "ev_ip": figures.ev[1],
        "exploitability": figures.exploitability,
        **{action: figures.frequencies.get(action, 0.0) for action in actions},
        **({"sample_rivers": sampled} if sampled else {}),
        "iterations": figures.state.iterations,
        "stopped": figures.stopped,
        "file": entry.file,
    }
