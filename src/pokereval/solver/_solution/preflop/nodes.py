"""Reads a node from the strategies of a game that starts at the blinds."""

from __future__ import annotations

from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from pokereval import _core
from pokereval.solver._solution.estimates import Estimate
from pokereval.solver._solution.node import Node, new_node
from pokereval.solver._solution.preflop.profile import ByCombo, Profile, Table
from pokereval.solver._spots.either import ranges_on
from pokereval.solver._spots.heads_up import frequencies_of
from pokereval.solver._tree.paths import Position, Route

_MOST_REMEMBERED = 200
_FINER = -1  # in place of a seat

# After the flop, a decision that fewer deals have come to is solved on arrival.
_FEWEST_VISITS = 500
_PART_ITERATIONS, _PART_DEALS = 200, 8_000  # the deals are those of one seat


class _Place(NamedTuple):
    """Arrays are [seat, combo]."""

    position: Position
    reach: ByCombo
    supposed: ByCombo  # in proportion to the reach, without the actions that are never taken
    chance: float
    table: Table
    deals: float  # that trained the table
    shares: tuple[float, ...]  # of each seat's range, since the table's root
    strategy: ByCombo  # [action, combo]
    estimates: dict[int, Estimate]


def read_node(profile: Profile, route: Route) -> Node:
    place, tree, (node, board) = _arrive(profile, route), profile.game.tree, route.end
    point, ranges = tree.points[node], ranges_on(profile.spot, board)

    def estimate(seat: int) -> Estimate:
        if seat not in place.estimates:
            found = profile.estimate(route.end, seat, place.supposed, place.table)
            place.estimates[seat] = found
        return place.estimates[seat]

    return new_node(
        estimate,
        partial(read_node, profile),
        path=route.text,
        player=point.turn.seat if point.turn else None,
        actions=tree.actions(node),
        board=board,
        pot=point.pot,
        paid=tuple(map(int.__sub__, profile.spot.stacks, point.stacks)),
        chance=place.chance,
        strategy=np.where(ranges[0] > 0, place.strategy, np.nan).astype(np.float32),
        solved_on_arrival=place.table.root > 0,
        _spot=profile.spot,
        _ranking=profile.spot.ranking,
        _ranges=ranges,
        _reaches=place.reach,
        _supposed=place.supposed,
    )


def finer_estimate(profile: Profile, route: Route) -> Estimate:
    """That of the seat to act, with a third of the error."""
    place, seat = _arrive(profile, route), profile.game.tree.turn(route.end.node).seat
    if _FINER not in place.estimates:
        place.estimates[_FINER] = profile.estimate(route.end, seat, place.supposed, place.table, 9)
    return place.estimates[_FINER]


def _arrive(profile: Profile, route: Route) -> _Place:
    actions = dict(route.choices)
    place: _Place | None = None
    for position in route.positions:
        earlier, place = place, profile.places.get(position)
        if place is None:
            place = _step(profile, earlier, actions, position) if earlier else _first(profile)
            place = _with_strategy(profile, place._replace(position=position, estimates={}))
            if len(profile.places) >= _MOST_REMEMBERED:
                profile.places = {}  # a place comes out the same when it is read again
            profile.places[position] = place
    assert place
    return place


def _first(profile: Profile) -> _Place:
    ranges = ranges_on(profile.spot, ())
    trained = profile.table, profile.deals, (1.0,) * len(ranges)
    return _Place(Position(0, ()), ranges, ranges, 1.0, *trained, ranges[:0], {})


def _step(profile: Profile, place: _Place, actions: dict[Position, int], to: Position) -> _Place:
    if place.position not in actions:
        left = ranges_on(profile.spot, to.dealt)
        supposed = place.supposed * left
        supposed = np.where(supposed.any(axis=1, keepdims=True), supposed, left)  # all are blocked
        return place._replace(reach=place.reach * left, supposed=supposed)
    seat, action = profile.game.tree.turn(place.position.node).seat, actions[place.position]
    reach, supposed, shares = place.reach.copy(), place.supposed.copy(), list(place.shares)
    reach[seat] *= place.strategy[action]
    left = supposed[seat] * place.strategy[action]
    shares[seat] *= left.sum() / supposed[seat].sum()
    if left.any():
        supposed[seat] = left / left.max()
    often = frequencies_of(place.strategy, list(place.supposed), seat)[action]
    chance = place.chance * float(often)
    return place._replace(reach=reach, supposed=supposed, chance=chance, shares=tuple(shares))


def _with_strategy(profile: Profile, place: _Place) -> _Place:
    (node, board), (game, buckets, _) = place.position, profile.natives
    if (turn := profile.game.tree.points[node].turn) is None:
        return place._replace(strategy=place.strategy[:0])
    others = (share for seat, share in enumerate(place.shares) if seat != turn.seat)
    if board and buckets and place.deals * prod(others) < _FEWEST_VISITS:
        part = node, board, place.supposed.astype(np.float32)
        pool = _core.Pool(profile.threads)
        table = Table(
            game.solve_part(buckets, *part, profile.seed(2), _PART_ITERATIONS, pool), node
        )
        place = place._replace(table=table, deals=_PART_DEALS, shares=(1.0,) * len(place.shares))
    return place._replace(strategy=profile.strategy(node, board, place.table))
