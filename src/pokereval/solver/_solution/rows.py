"""Nodes as rows of figures, for the reports by card and over many spots."""

from collections.abc import Callable
from math import nan

import numpy as np

from pokereval._checks.arguments import Progress
from pokereval._checks.errors import PokerError
from pokereval.solver._reports.holding import Row
from pokereval.solver._solution.node import Node, holdings_of
from pokereval.solver._spots.either import AnyGame
from pokereval.solver._spots.heads_up import reach_met
from pokereval.solver._spots.routes import ANY_CARD, routes_in
from pokereval.solver._tree.paths import Path, Route, read_steps


def frequencies_at(node: Node) -> dict[str, float]:
    return dict(zip(node.actions, node.frequencies.tolist(), strict=True))


def figures_at(node: Node) -> Row:
    """Each player's equity, value and realisation, under names such as "ev_oop"."""
    found = {name.lower(): each.figures() for name, each in holdings_of(node).items()}
    for name, figures in found.items():
        figures["ev"] = node.ev(name)  # which has the combos that block too much for a value
    return {f"{key}_{name}": found[name][key] for key in ("equity", "ev", "eqr") for name in found}


def rows_by_card(
    game: AnyGame, path: Path, read: Callable[[Route], Node], progress: Progress | None
) -> list[Row]:
    steps = read_steps(path)
    if steps.count(ANY_CARD) > 1:
        raise PokerError("a report by card has one * in its path, for the card that varies")
    routes = routes_in(game, steps + [ANY_CARD] * (ANY_CARD not in steps), any_node=True)
    rows: list[Row] = []
    for (card,), route in routes.items():
        node = read(route)
        deals = _deals_at(node)
        rows.append({"card": str(card), "chance": deals} | frequencies_at(node) | figures_at(node))
        if progress:
            progress(len(rows), len(routes))
    total = sum(row["chance"] for row in rows) or nan
    return [row | {"chance": row["chance"] / total} for row in rows]


def _deals_at(node: Node) -> float:
    """The weighted count of those that come here."""
    first, *others = (each.reach.astype(float) for each in holdings_of(node).values())
    return float(first @ np.prod([reach_met(each) for each in others], axis=0))
