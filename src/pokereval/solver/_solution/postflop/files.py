"""A spot's part of a saved solution."""

import json
import zipfile
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from pokereval._checks.arguments import real_number, whole_number
from pokereval._checks.errors import PokerError
from pokereval.solver._solution.header import (
    TREE,
    Contents,
    Header,
    State,
    contents_in,
    fingerprint,
    method_in,
)
from pokereval.solver._solution.postflop.strategies import MOST_ITERATIONS, Game, Strategies
from pokereval.solver._spots.either import read_spot, write_game
from pokereval.solver._spots.heads_up import Method, frequencies_of
from pokereval.solver._spots.locks import read_locks
from pokereval.solver._spots.spot import Spot, game_of, method_for

_LARGEST_VALUE = 1e9  # in pots: above the deepest stack, won from every combo


def contents_for(spot: Spot, method: Method, wanted: Contents) -> Contents:
    if not wanted.rivers and len(spot.board) == 5:
        raise PokerError("a spot on the river cannot be saved without it")
    return wanted._replace(rivers=wanted.rivers and not method.sample_rivers)


def state_of(strategies: Strategies, wanted: Contents) -> State:
    game = strategies.game
    rivers, regrets = contents_for(game.spot, game.method, wanted)
    return State(
        fingerprint(game.spot, game.locks, game.method),
        Contents(rivers and strategies.is_whole, regrets and not strategies.rounded),
        game.method,
        strategies.native.iterations,
        strategies.exploitability() if strategies.unrounded is None else strategies.unrounded,
    )


def members_of(strategies: Strategies, state: State) -> tuple[Header, Iterator[tuple[str, bytes]]]:
    kept = strategies if state.contents.regrets else strategies.as_rounded()
    header = {
        "spot": write_game(kept.spot),
        **kept.game.method._asdict(),
        "least_sum": kept.native.least_sum,
        "values": [kept.value(player) for player in (0, 1)],
        "best_responses": [kept.value(player, True) for player in (0, 1)],
        "solved_to": state.exploitability,
    }

    def members() -> Iterator[tuple[str, bytes]]:
        streets, stand_in = _kept_streets(kept.game, state.contents.rivers)
        for board in range(kept.count_boards(streets)):
            yield f"boards/{board}", kept.native.save_board(board)
        if stand_in:
            yield stand_in, kept.as_shown().deal_values(streets).tobytes()

    return header | summary_of(kept), members()


def summary_of(strategies: Strategies) -> Header:
    """The figures that a header has for those who read no more."""
    game = game_of(strategies.spot)
    tree, weights = game.tree.nodes, game.weights(game.board)
    seat, strategy = tree.turn(0).seat, strategies.strategy(strategies.game.root)
    shares = frequencies_of(strategy, list(weights), seat).tolist()
    return {
        "exploitability": strategies.exploitability(),
        "ev": strategies.ev(),
        "frequencies": dict(zip(tree.actions(0), shares, strict=True)),
    }


def _kept_streets(game: Game, rivers: bool) -> tuple[int, str | None]:
    """How many streets a file has, and the member that stands in for the others."""
    if game.method.sample_rivers:
        return game.shown_streets, "turn-values"
    return (game.streets, None) if rivers else (game.streets - 1, "river-values")


def read_members(archive: zipfile.ZipFile, header: Header, locks: dict[str, Any]) -> Strategies:
    # Format 1 has the tree that its sizes give, which the tests hold to what it was.
    tree = list(json.loads(archive.read(TREE))) if header["version"] > 1 else None
    spot = read_spot(header["spot"], tree)
    method = method_for(spot, method_in(header))
    rivers, regrets = contents_for(spot, method, contents_in(header))
    game = Game(spot, read_locks(locks, spot), method)
    streets, stand_in = _kept_streets(game, rivers)
    strategies = Strategies(game, streets=streets, rounded=not regrets)
    strategies.unwritten, native = 0, strategies.native
    native.iterations = whole_number("iterations", header["iterations"], 0, MOST_ITERATIONS)
    native.least_sum = real_number("least_sum", header["least_sum"], 0, 1e30)
    for board in range(strategies.count_boards(streets)):
        native.load_board(board, archive.read(f"boards/{board}"))
    if stand_in:
        deal_values = np.frombuffer(archive.read(stand_in), "<f4")
        if (abs(deal_values) > _LARGEST_VALUE).any():
            raise ValueError("the values of its deals are out of range")
        native.load_deal_values(deal_values)
    if not regrets:
        strategies.unrounded = real_number("solved_to", header["solved_to"], 0, _LARGEST_VALUE)
    for key, player in product(("values", "best_responses"), (0, 1)):
        value = real_number(key, header[key][player], -_LARGEST_VALUE, _LARGEST_VALUE)
        strategies.values[player, key == "best_responses"] = value
    return strategies
