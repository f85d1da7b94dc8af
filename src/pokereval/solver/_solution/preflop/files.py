"""A preflop game's part of a saved solution."""

import json
import zipfile
from collections.abc import Iterator
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import real_number, whole_number
from pokereval._checks.errors import PokerError
from pokereval._ranges.combos import COMBOS
from pokereval.solver._solution.header import (
    TREE,
    Contents,
    Header,
    State,
    contents_in,
    fingerprint,
)
from pokereval.solver._solution.preflop.blueprint import MOST_PREFLOP_ITERATIONS, Blueprint
from pokereval.solver._spots.either import read_preflop, write_game
from pokereval.solver._spots.heads_up import Method
from pokereval.solver._spots.locks import read_locks

_REGRETS = ("regrets", "forecasts")
_LARGEST = 1e36  # a few of these must add up in a float


def state_of(blueprint: Blueprint, wanted: Contents) -> State:
    if not wanted.rivers:
        raise PokerError("a game before the flop keeps its rivers: strategy_only makes it smaller")
    game = fingerprint(blueprint.spot, blueprint.locks, Method())
    contents = Contents(regrets=wanted.regrets and not blueprint.rounded)
    return State(game, contents, Method(), blueprint.iterations, nan)


def members_of(blueprint: Blueprint, state: State) -> tuple[Header, Iterator[tuple[str, bytes]]]:
    trainer, is_whole = blueprint.trainer, state.contents.regrets
    header = {
        "preflop": write_game(blueprint.spot),
        "seed": blueprint.seed,
        "deals": trainer.deals,
        "figures": dict(blueprint.profile.figures) if is_whole or blueprint.rounded else {},
        "openings": list(blueprint.notes),
    }

    def members() -> Iterator[tuple[str, bytes]]:
        for at, shares in blueprint.notes.items():
            yield f"openings/{at}", shares.astype("<f8").tobytes()
        if is_whole:
            yield "strategy", trainer.average().numbers().tobytes()
            yield from zip(_REGRETS, map(np.ndarray.tobytes, trainer.regrets()), strict=False)
        elif blueprint.rounded:
            yield "strategy", trainer.average().numbers().astype(np.uint8).tobytes()
        else:
            yield "strategy", blueprint.natives.game.in_bytes(trainer.average()).tobytes()

    return header, members()


def read_members(archive: zipfile.ZipFile, header: Header, locks: dict[str, Any]) -> Blueprint:
    spot, is_whole = read_preflop(header["preflop"]), contents_in(header).regrets
    seed = whole_number("seed", header["seed"], 0, 2**64 - 1)
    blueprint = Blueprint(spot, read_locks(locks, spot), seed, rounded=not is_whole)
    if json.loads(archive.read(TREE)) != blueprint.game.tree.write():
        raise PokerError("its tree is not that of its game")

    def fill(
        table: NDArray[Any], name: str, kind: str, least: float, most: float = _LARGEST
    ) -> None:
        numbers = np.frombuffer(archive.read(name), kind)
        if numbers.size != table.size or not ((numbers >= least) & (numbers <= most)).all():
            raise ValueError(f"the numbers of {name} are not those of its game")
        table[...] = numbers.reshape(table.shape)

    trainer, blueprint.unwritten = blueprint.trainer, 0
    trainer.iterations = whole_number(
        "iterations", header["iterations"], 0, MOST_PREFLOP_ITERATIONS
    )
    trainer.deals = whole_number("deals", header["deals"], 0, 1000 * trainer.iterations)
    fill(trainer.average().numbers(), "strategy", "<f4" if is_whole else "u1", 0)
    for name, table in zip(_REGRETS, trainer.regrets() if is_whole else (), strict=False):
        fill(table, name, "<f4", -_LARGEST)
    for given in header["openings"]:
        at = whole_number("each of openings", given, 0, MOST_PREFLOP_ITERATIONS)
        blueprint.notes[at] = np.zeros((len(blueprint.opening_nodes), len(COMBOS)))
        fill(blueprint.notes[at], f"openings/{at}", "<f8", 0, 1)
    seats = len(spot.stacks)
    for name, count in {"gain": 2, "stderr": seats, "ev": seats}.items():
        if name in header["figures"] and (name != "ev" or "stderr" in header["figures"]):
            figures = (header["figures"][name][each] for each in range(count))
            blueprint.profile.figures[name] = tuple(
                real_number(name, each, -_LARGEST, _LARGEST) for each in figures
            )
    return blueprint
