"""What locks, nodes and files ask of a `Spot` and of a `Preflop` game alike."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card, format_cards
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking
from pokereval.games import FOLD, Rules, Street
from pokereval.solver._spots.heads_up import live_weights
from pokereval.solver._spots.preflop import Preflop, hand_game_of
from pokereval.solver._spots.spot import Spot, game_of, restore_spot, tree_of
from pokereval.solver._tree.building import Nodes
from pokereval.solver._tree.paths import Position
from pokereval.solver._tree.sizes import as_stored

AnyGame = Spot | Preflop

_LEFT_OUT_IF: dict[str, Any] = {
    **dict.fromkeys(("payouts", "rules", "reraises")),
    **dict.fromkeys(("others", "add_lines", "remove_lines"), ()),
    "after": "",
}
_EVERY_HAND = Range.from_weights(np.ones(1326))


def nodes_of(game: AnyGame) -> Nodes:
    return tree_of(game) if isinstance(game, Spot) else hand_game_of(game).tree


def positions_in(game: AnyGame | None) -> tuple[str, ...]:
    """By seat. A node from an early pickle has no game, and is of a `Spot`."""
    return game.positions if isinstance(game, Preflop) else ("OOP", "IP")


def board_in(game: AnyGame, dealt: tuple[Card, ...] = ()) -> tuple[Card, ...]:
    """The cards that it starts with, and these."""
    return game.board + dealt if isinstance(game, Spot) else dealt


def ranges_on(game: AnyGame, dealt: tuple[Card, ...]) -> NDArray[np.float64]:
    """[seat, combo]: the starting ranges, without the combos that the board blocks."""
    if isinstance(game, Spot):
        return game_of(game).weights(game.board + dealt)
    return np.tile(live_weights(_EVERY_HAND, dealt, game.ranking), (len(game.stacks), 1))


def live_seats(game: Preflop, choices: Iterable[tuple[Position, int]]) -> list[int]:
    tree = nodes_of(game)
    folded = {
        tree.turn(at.node).seat for at, action in choices if tree.moves[at.node][action] == FOLD
    }
    return [seat for seat in range(len(game.stacks)) if seat not in folded]


def write_game(game: AnyGame) -> dict[str, Any]:
    """A spot that format 1 could hold is written as it was there, and so keeps its fingerprint."""
    found = {field.name: getattr(game, field.name) for field in fields(game)}
    found["rules"] = game.rules and asdict(game.rules)
    if isinstance(game, Spot):
        found |= {
            "oop": str(game.oop),
            "ip": str(game.ip),
            "board": format_cards(game.board),
            "bets": as_stored(game.bets),
            "raises": as_stored(game.raises),
            "ranking": asdict(game.ranking),
        }
    return {key: value for key, value in found.items() if (key, value) not in _LEFT_OUT_IF.items()}


def read_spot(given: dict[str, Any], tree: Any) -> Spot:
    values: dict[str, Any] = {
        "oop": Range(given["oop"]),
        "ip": Range(given["ip"]),
        "ranking": Ranking(**given["ranking"]),
    }
    values["rules"] = _read_rules(given.get("rules"))
    return restore_spot(**given | values, tree=tree)


def read_preflop(given: dict[str, Any]) -> Preflop:
    values: dict[str, Any] = {"rules": _read_rules(given["rules"])}
    return Preflop(**given | values)


def _read_rules(given: dict[str, Any] | None) -> Rules | None:
    if not given:
        return None
    streets = [Street(**each) for each in given["streets"]]
    values: dict[str, Any] = {"streets": streets, "ranking": Ranking(**given["ranking"])}
    return Rules(**given | values)
