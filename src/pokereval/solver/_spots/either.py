"""What locks, nodes and files ask of a `Spot` and of a `Preflop` game alike."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card, format_cards
from pokereval._checks.errors import PokerError
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking
from pokereval.games import CALL, FOLD, Rules, State, Street, View
from pokereval.solver._spots.heads_up import live_weights
from pokereval.solver._spots.preflop import Preflop, hand_game_of, route_from_blinds
from pokereval.solver._spots.spot import Spot, game_of, restore_spot, route_to, tree_of
from pokereval.solver._spots.spot import subgame as subgame_of_spot
from pokereval.solver._tree.building import Nodes
from pokereval.solver._tree.lines import Kind
from pokereval.solver._tree.paths import Path, Position, Route
from pokereval.solver._tree.sizes import as_stored

AnyGame = Spot | Preflop

_OPTIONAL_KEYS = ("others", "payouts", "rules", "after", "add_lines")
_EVERY_HAND = Range.from_weights(np.ones(1326))
_LEAST_WEIGHT = 0.002  # of the heaviest combo. Below that is what is left of early iterations


def nodes_of(game: AnyGame) -> Nodes:
    return tree_of(game) if isinstance(game, Spot) else hand_game_of(game).tree


def route_in(game: AnyGame, place: Path | View | State, any_node: bool = False) -> Route:
    if isinstance(game, Spot):
        return route_to(game, place, any_node)
    return route_from_blinds(game, place, any_node)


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


def subgame(
    game: AnyGame, route: Route, reaches: Sequence[NDArray[np.float64]], changes: dict[str, Any]
) -> Spot:
    """The spot that starts at this decision, or with a board in `changes`, after this deal."""
    if isinstance(game, Spot):
        return subgame_of_spot(game, route, list(map(Range.from_weights, reaches)), changes)
    tree, board = nodes_of(game), route.end.dealt
    point = tree.points[route.end.node]
    if point.pots:
        raise PokerError("the hand is over after this line")
    if not (board or point.kind is Kind.DEAL):
        position = game.positions[tree.turn(route.end.node).seat]
        raise PokerError(f"a Spot starts after the flop, and {position} has yet to act before it")
    live, made = live_seats(game, route.choices), []
    for (node, dealt), action in route.choices:
        turn, move = tree.turn(node), tree.moves[node][action]
        if not (board and dealt == board):
            continue
        if turn.seat in live:
            made.append(move)
        elif move != FOLD and (turn.call or move != CALL):
            raise PokerError(
                f"{game.positions[turn.seat]} put chips in on this street and then folded, "
                "which a Spot for two cannot hold: start from the next street"
            )
    if len(live) != 2:
        names = ", ".join(game.positions[seat] for seat in live)
        raise PokerError(f"a Spot has two players, and this line leaves {names}")
    if not (made or all(point.stacks[seat] for seat in live)):
        raise PokerError("a player is all-in after this line, so there is nothing left to solve")
    oop, ip = (
        Range.from_weights(np.where(reach < _LEAST_WEIGHT * reach.max(), 0, reach))
        for reach in (reaches[seat] for seat in live)
    )
    here: dict[str, Any] = {"oop": oop, "ip": ip, "board": board, "pot": point.pot, "after": made}
    here |= {"stack": [point.stacks[seat] for seat in live], "rules": game.rules}
    if game.payouts:
        folded = [stack for seat, stack in enumerate(point.stacks) if seat not in live]
        here |= {"payouts": game.payouts, "others": (*folded, *game.others)}
    return Spot(**here | changes)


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
    return {key: value for key, value in found.items() if value or key not in _OPTIONAL_KEYS}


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
