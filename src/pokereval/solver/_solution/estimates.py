"""A node's values, and the plain tables that its pickle keeps of those and of its other arrays."""

from collections.abc import Mapping, Sequence
from math import nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._ranges.combos import COMBOS
from pokereval._ranking.ranking import Ranking
from pokereval.solver._spots.either import AnyGame
from pokereval.solver._spots.heads_up import match_ups

Table = list[list[float]]

_FACTS = ("path", "player", "actions", "board", "pot", "paid", "chance", "solved_on_arrival")


class Estimate(NamedTuple):
    """One seat's values at a node, with their standard errors."""

    values: NDArray[np.float32]  # [action, combo], if it is the seat that acts
    stderr: NDArray[np.float32]
    by_combo: NDArray[np.float32]  # as each is played
    ev: float
    ev_stderr: float


def pack(node: Mapping[str, Any], estimates: Sequence[Estimate]) -> dict[str, Any]:
    """From a node's fields. Each table has a column for each combo that some player holds."""
    held, acting = np.flatnonzero(node["_ranges"].any(axis=0)), estimates[node["player"] or 0]
    tables = {
        "strategy": node["strategy"],
        "values": acting.values,
        "stderr": acting.stderr,
        "evs_by_combo": np.array([each.by_combo for each in estimates]),
        "weights": node["_ranges"],
        "reaches": node["_reaches"],
        "supposed_reaches": node["_supposed"],
    }
    return {
        **{name: node[name] for name in _FACTS},
        **{name: table[:, held].tolist() for name, table in tables.items()},
        "ranking": node["_ranking"],
        "spot": node["_spot"],
        "combos": held.tolist(),
        "evs": tuple(each.ev for each in estimates),
        "ev_errors": tuple(each.ev_stderr for each in estimates),
    }


def unpack(
    *,
    ranking: Ranking,
    combos: list[int],
    strategy: Table,
    values: Table,
    weights: Table,
    reaches: Table,
    supposed_reaches: Table,
    spot: AnyGame | None = None,
    evs: tuple[float, ...] = (nan, nan),
    evs_by_combo: Table | None = None,
    ev_errors: tuple[float, ...] = (0.0, 0.0),
    stderr: Table | None = None,
    chance: float | None = None,
    solved_on_arrival: bool = False,
    **facts: Any,
) -> tuple[dict[str, Any], list[Estimate]]:
    """A node's fields, and each seat's values. An early pickle lacks whatever has a default."""

    def over_all_combos(table: Table, absent: np.floating[Any]) -> NDArray[Any]:
        array = np.full((len(table), len(COMBOS)), absent)
        array[:, combos] = np.reshape(table, (-1, len(combos)))
        array.flags.writeable = False
        return array

    by_action = over_all_combos(values, np.float32("nan"))
    errors = by_action * 0 if stderr is None else over_all_combos(stderr, np.float32("nan"))
    ranges, here = (over_all_combos(each, np.float64(0)) for each in (weights, reaches))
    if evs_by_combo is None:
        evs_by_combo = [[nan] * len(combos)] * len(evs)
        if values:
            evs_by_combo[facts["player"]] = np.multiply(values, strategy).sum(axis=0).tolist()
    by_seat = zip(over_all_combos(evs_by_combo, np.float32("nan")), evs, ev_errors, strict=True)
    return facts | {
        "chance": match_ups(here) / (match_ups(ranges) or 1) if chance is None else chance,
        "solved_on_arrival": solved_on_arrival,
        "strategy": over_all_combos(strategy, np.float32("nan")),
        "_spot": spot,
        "_ranking": ranking,
        "_ranges": ranges,
        "_reaches": here,
        "_supposed": over_all_combos(supposed_reaches, np.float64(0)),
    }, [Estimate(by_action, errors, *each) for each in by_seat]
