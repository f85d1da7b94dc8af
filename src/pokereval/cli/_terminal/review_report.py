"""A review's decisions and totals, as text and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from pokereval._checks.errors import counted
from pokereval.cli._terminal.output import console, finite, new_table, printable, with_suits

_Row = Mapping[str, Any]

_STREETS = ("preflop", "flop", "turn", "river")


def show_review(rows: Sequence[_Row], counts: Mapping[str, int], top: int | None) -> None:
    """It lists the `top` mistakes, or with None every decision."""
    mistakes = [row for row in rows if row["loss"] > 0]
    for number, row in enumerate(rows if top is None else mistakes[:top], 1):
        show_decision(number, row)
    for by, totals in _totals(rows).items():
        if totals and (by != "player" or len(totals) > 1):
            table = new_table(by.title(), ">Graded", ">Mistakes", ">Loss, bb")
            for label, each in totals.items():
                figures = f"{each['graded']:,}", f"{each['mistakes']:,}", f"{each['loss']:,.1f}"
                table.add_row(Text(printable(label)), *figures)
            console().print(table, "")
    games = Counter(row["assumed"].partition(". ")[0] for row in rows if not row["reason"])
    reasons = Counter(row["reason"] for row in rows if row["reason"])
    for heading, found in (("Game assumed", games), ("Not graded, because", reasons)):
        if found:
            table = new_table(">Decisions", heading)
            for text, count in found.most_common():
                table.add_row(f"{count:,}", Text(printable(text)))
            console().print(table, "")
    print(
        f"Hands: {counts['hands']:,}. Decisions: {len(rows):,}. Graded: {games.total():,}. "
        f"Mistakes: {len(mistakes):,}, costing {sum(row['loss'] for row in mistakes):,.1f} bb."
        + f" Duplicates: {counts['duplicates']:,}." * bool(counts["duplicates"])
        + f" Left out: {counted(counts['errors'], 'error')}." * bool(counts["errors"])
    )
    if mistakes:
        print("To see the first in the viewer, add --view 1")


def show_decision(number: int, row: _Row) -> None:
    from pokereval.history._review.decisions import SELDOM_TAKEN

    board = f" on {row['board']}" * bool(row["board"])
    if row["reason"]:
        verdict = f"is not graded: {row['reason']}"
    elif row["loss"]:
        verdict = f"loses {row['loss']:,.2f} bb against {row['best']}"
    elif row["frequency"] < SELDOM_TAKEN:
        verdict = f"is too close to call: any loss is under {row['error']:,.2f} bb"
    else:
        verdict = "is sound"
    lines = [
        f"{number}. {row['position']} with {row['cards']}{board}: {row['action']} {verdict}",
        f"   {row['line'] or 'First in'}. Pot {row['pot']:,g} bb",
        *[f"   Solver: {row['mix']}. Assumed: {row['assumed']}"] * bool(row["mix"]),
    ]
    for line in lines:
        console().print(with_suits(printable(line)))
    print(printable(f"   {row['player']} in {row['source']}"), end="\n\n")


def review_json(rows: Sequence[_Row]) -> dict[str, Any]:
    decisions = [
        {key: finite(each) if isinstance(each, float) else each for key, each in row.items()}
        for row in rows
    ]
    totals = {f"by_{by}": each for by, each in _totals(rows).items()}
    return {**totals, "decisions": decisions}


def _totals(rows: Sequence[_Row]) -> dict[str, dict[str, dict[str, float]]]:
    from pokereval.history._statistics.hud import POSITIONS

    found = {}
    for by, order in (("street", _STREETS), ("position", POSITIONS), ("player", ())):
        losses = defaultdict(list)
        for row in rows:
            if not row["reason"]:
                losses[row[by]].append(row["loss"])
        found[by] = {
            label: {
                "graded": len(losses[label]),
                "mistakes": sum(each > 0 for each in losses[label]),
                "loss": round(sum(losses[label]), 3),
            }
            for label in sorted(losses, key=order.index if order else None)
        }
    return found
