"""The `Spot` that starts at a node of another spot, or of a game from the blinds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.errors import PokerError
from pokereval._ranges.holdem.range import Range
from pokereval.games import CALL, FOLD
from pokereval.solver._spots.arguments import HOUSE_KEYS, read_after
from pokereval.solver._spots.either import AnyGame, live_seats, nodes_of
from pokereval.solver._spots.preflop import Preflop
from pokereval.solver._spots.spot import Spot, betting_of, fields_of, tree_of
from pokereval.solver._tree.editing import find_lines, steps_added
from pokereval.solver._tree.lines import Kind
from pokereval.solver._tree.paths import Route
from pokereval.solver._tree.sizes import bets_after_calling

LEAST_WEIGHT = 0.002  # of the heaviest combo. Below that is what is left of early iterations

_SIZE_KEYS = ("bets", "raises", "reraises", "leads", "max_raises", "all_in_threshold")

_Reaches = Sequence[NDArray[np.float64]]


def subgame(game: AnyGame, route: Route, reaches: _Reaches, changes: dict[str, Any]) -> Spot:
    """The spot that starts at this decision, or with a board in `changes`, after this deal."""
    if isinstance(game, Spot):
        return _within_spot(game, route, reaches, changes)
    return _after_the_flop(game, route, reaches, changes)


def _within_spot(spot: Spot, route: Route, reaches: _Reaches, changes: dict[str, Any]) -> Spot:
    tree, (node, dealt) = tree_of(spot), route.end
    moves = {at: tree.moves[at.node][action] for at, action in route.choices}
    made = [] if dealt else read_after(spot.after)
    made += [move for at, move in moves.items() if at.dealt == dealt]
    point, edits = tree.points[node], betting_of(spot)[2].after(tuple(moves.values()))
    oop, ip = map(Range.from_weights, reaches)
    here: dict[str, Any] = {"oop": oop, "ip": ip, "board": spot.board + dealt, "after": made}
    here |= {"pot": point.pot, "stack": point.stacks, "add_lines": edits.added, "remove_lines": ()}
    if spot.rules and "rules" not in changes:
        house = {key: changes[key] for key in HOUSE_KEYS if key in changes}
        here["rules"] = replace(spot.rules, **house)
    elif changes.get("rules"):
        here |= dict.fromkeys(HOUSE_KEYS)

    def arguments(changed: dict[str, Any]) -> dict[str, Any]:
        given = fields_of(spot) | here | changed
        if tree.turn(node).would_lead:
            given["bets"] = bets_after_calling(given["bets"], given["leads"], point.street)
        return given

    given = arguments(changes)
    if edits.added and "add_lines" not in changes and changes.keys() & _SIZE_KEYS:
        # A line must not bring back the bets on its way, where those were of the old sizes.
        sizes = {key: each for key, each in arguments({}).items() if key in _SIZE_KEYS}
        old, new = (betting_of(Spot(**each))[:2] for each in (given | sizes, given))
        given["add_lines"] = [
            line for line in edits.added if steps_added(line, *new) <= steps_added(line, *old)
        ]
    if "remove_lines" not in changes and edits.removed:
        betting, given["remove_lines"] = betting_of(Spot(**given)), []
        for line in edits.removed:
            with suppress(PokerError):  # other sizes may not have it at all
                find_lines(line, *betting)
                given["remove_lines"].append(line)
    return Spot(**given)


def _after_the_flop(
    game: Preflop, route: Route, reaches: _Reaches, changes: dict[str, Any]
) -> Spot:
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
        Range.from_weights(np.where(reach < LEAST_WEIGHT * reach.max(), 0, reach))
        for reach in (reaches[seat] for seat in live)
    )
    here: dict[str, Any] = {"oop": oop, "ip": ip, "board": board, "pot": point.pot, "after": made}
    here |= {"stack": [point.stacks[seat] for seat in live], "rules": game.rules}
    if game.payouts:
        folded = [stack for seat, stack in enumerate(point.stacks) if seat not in live]
        here |= {"payouts": game.payouts, "others": (*folded, *game.others)}
    return Spot(**here | changes)
