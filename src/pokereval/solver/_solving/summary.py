"""The table of all the spots that `solve_many` has solved, as rows and as summary.csv."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from math import nan
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pokereval._cards.cards import format_cards
from pokereval._files import Replaceable, writing
from pokereval.solver._reports.holding import Row
from pokereval.solver._solution.node import Node
from pokereval.solver._solution.rows import figures_at, frequencies_at
from pokereval.solver._solving.folder import ACTION, Figures
from pokereval.solver._spots.heads_up import match_ups
from pokereval.solver._spots.spot import Spot, game_of
from pokereval.solver._tree.sizes import PLAYERS

SUMMARY = "summary.csv"

_FIRST_COLUMNS = ("board", "weight", "match_ups", "ev_oop", "ev_ip", "exploitability")
_LAST_COLUMNS = ("iterations", "stopped", "file")
_NOT_AVERAGED = ("board", "weight", "match_ups", "sample_rivers", *_LAST_COLUMNS)
_BETWEEN = re.compile(
    rf"(\w[\w, ]*: )?({ACTION.pattern}|chance|(equity|ev|eqr)_(oop|ip))|sample_rivers"
)
_OWN_ROW = re.compile(rb"([\w ]+,[0-9e.,+-]+,[a-z]+,\w+-\w+\.zip|mean,[0-9e.,+-]+)\r?\n")


class Entry(NamedTuple):
    spot: Spot
    weight: float
    file: str


class Decision(NamedTuple):
    """What the table tells of one node."""

    pot: int
    frequencies: dict[str, float]
    figures: Row

    @classmethod
    def of(cls, node: Node) -> "Decision":
        return cls(node.pot, frequencies_at(node), {"chance": node.chance, **figures_at(node)})


_FIGURES = [f"{key}_{player}" for key in ("equity", "ev", "eqr") for player in PLAYERS]
_UNKNOWN = Decision(0, {}, dict.fromkeys(["chance", *_FIGURES], nan))


class Result(NamedTuple):
    figures: Figures
    decisions: dict[str, Decision]  # by path


def is_own_summary(path: Path) -> bool:
    with path.open("rb") as stream:
        first = stream.readline(10**5).decode("ascii", "replace")
        [columns] = csv.reader(first.splitlines()[:1] or [""])
        start, between, end = (
            columns[: len(_FIRST_COLUMNS)],
            columns[len(_FIRST_COLUMNS) : -3],
            columns[-3:],
        )
        return (
            (*start, *end) == _FIRST_COLUMNS + _LAST_COLUMNS
            and all(map(_BETWEEN.fullmatch, between))
            and all(map(_OWN_ROW.fullmatch, stream))
        )


def read_summary(path: Path) -> list[Row]:
    """One that `is_own_summary`. The line of means has no file."""

    def read(column: str, text: str | None) -> str | float | None:
        return text if column in ("board", "stopped", "file") else float(text or nan)

    with path.open(encoding="ascii", newline="") as stream:
        try:
            return [
                {key: read(key, text) for key, text in row.items()}
                for row in csv.DictReader(stream)
            ]
        except (ValueError, TypeError, csv.Error):  # it was edited, after all
            return []


def write_summary(
    folder: Path, entries: Sequence[Entry], finished: dict[str, Result], replaceable: Replaceable
) -> list[Row]:
    """Write a row for each finished spot, and the means only if that is all of them."""
    done = [(entry, finished[entry.file]) for entry in entries if entry.file in finished]
    first = in_order(action for _, result in done for action in result.figures.frequencies)
    later: dict[str, set[str]] = {}
    for _, result in done:
        for path, decision in result.decisions.items():
            later.setdefault(path, set()).update(decision.frequencies)
    actions = {path: in_order(names) for path, names in later.items()}
    rows = [_row(entry, result, first, actions) for entry, result in done]
    columns = max(rows, key=len, default=_FIRST_COLUMNS + _LAST_COLUMNS)
    table = csv.DictWriter(text := StringIO(), columns)
    table.writeheader()
    means = [_means(rows, done)] if len(rows) == len(entries) else []
    table.writerows(
        {key: each for key, each in row.items() if each == each} for row in rows + means
    )
    with writing(folder / SUMMARY, replaceable) as stream:
        stream.write(text.getvalue().encode())
    return rows


def in_order(actions: Iterable[str]) -> list[str]:
    return sorted(
        {*actions}, key=lambda name: (int(name.partition(" ")[2] or 0), name != "fold", name)
    )


def _row(entry: Entry, result: Result, first: list[str], actions: dict[str, list[str]]) -> Row:
    spot, figures = entry.spot, result.figures
    pairs = match_ups(game_of(spot).weights(spot.board))
    start = format_cards(spot.board), entry.weight, pairs, *figures.ev, figures.exploitability
    row: Row = dict(zip(_FIRST_COLUMNS, start, strict=True))
    row |= {action: figures.frequencies.get(action, 0.0) for action in first}
    for path, names in actions.items():
        # A size in a path is another amount in a spot with another pot.
        _, frequencies, found = result.decisions.get(path) or _UNKNOWN
        if path:
            row |= {
                f"{path}: {name}": frequencies.get(name, 0.0 if frequencies else nan)
                for name in names
            }
            row |= {f"{path}: {key}": figure for key, figure in found.items()}
        else:
            row |= {key: figure for key, figure in found.items() if key.startswith("eq")}
    if sampled := figures.state.method.sample_rivers:
        row["sample_rivers"] = sampled
    return row | {
        "iterations": figures.state.iterations,
        "stopped": figures.stopped,
        "file": entry.file,
    }


def _means(rows: list[Row], done: list[tuple[Entry, Result]]) -> Row:
    # A board comes less often where it blocks the players' hands.
    chances = np.array(
        [
            row["weight"] * row["match_ups"] / match_ups(game_of(entry.spot).weights(()))
            for row, (entry, _) in zip(rows, done, strict=True)
        ]
    )
    means: Row = {"board": "mean"}
    for column in (key for key in rows[0] if key not in _NOT_AVERAGED):
        path, _, key = column.rpartition(": ")
        nodes = [result.decisions.get(path, _UNKNOWN) for _, result in done]
        weights, figures = chances, np.array([row[column] for row in rows])
        if path and key != "chance":
            weights = weights * [node.figures["chance"] for node in nodes]
        if key.startswith("eqr"):  # so that it is the mean value over the mean share of the pot
            weights = weights * [node.pot * node.figures[f"equity{key[3:]}"] for node in nodes]
        known = ~np.isnan(weights * figures)
        if weights[known].any():
            means[column] = np.average(figures[known], weights=weights[known])
    return means
