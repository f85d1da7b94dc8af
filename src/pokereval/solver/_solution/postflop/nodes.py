"""Reads a node from the strategies of a spot."""

from functools import partial
from math import nan

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import Progress
from pokereval._ranges.combos import COMBOS
from pokereval.solver._solution.estimates import Estimate
from pokereval.solver._solution.node import Node, new_node
from pokereval.solver._solution.postflop.arrival import arrive
from pokereval.solver._solution.postflop.places import ByCombo
from pokereval.solver._solution.postflop.strategies import Strategies
from pokereval.solver._spots.heads_up import LEAST_LEFT, Scale, match_ups
from pokereval.solver._spots.spot import game_of
from pokereval.solver._tree.paths import Route


def read_node(strategies: Strategies, route: Route, progress: Progress | None = None) -> Node:
    spot, game = strategies.spot, game_of(strategies.spot)
    tree, scale, board = game.tree.nodes, game.tree.scale, spot.board + route.end.dealt
    point, ranges = tree.points[route.end.node], game.weights(board)
    player = point.turn.seat if point.turn else 0
    strategy, values = np.ones((2, 0, len(COMBOS)), np.float32)
    sums: dict[int, ByCombo] = {}
    with strategies.guard:
        place, taken = arrive(strategies, route, progress)
        if point.turn:
            strategy, by_action = place.strategy(), place.sums(player, place.children)
            sums[player] = (by_action * strategy).sum(axis=0)
            values = _in_units(scale, player, place.means(player, by_action))
        else:
            [sums[player]] = place.sums(player, [route.end])
        [sums[1 - player]] = place.sums(1 - player, [route.end])

    weights, centre = place.valued * place.weights, place.strategies.native.centre
    pairs, all_pairs = match_ups(weights), weights.sum(axis=1).prod()
    pairs = pairs if pairs > max(LEAST_LEFT * all_pairs, 1e-30) else nan
    pots = {seat: centre + float(np.nansum(sums[seat] * weights[seat])) / pairs for seat in sums}
    if game.tree.shares_the_pot:  # so that rounding leaves their sum as it is
        pots[1 - player] = 1 - pots[player]

    actions = tree.actions(route.end.node)
    error = nan if strategies.game.method.sample_rivers else 0.0
    estimates = [
        Estimate(
            *(values, values * 0 + error, _in_units(scale, seat, place.means(seat, sums[seat]))),
            *(scale.value(seat, pots[seat]), error),
        )
        for seat in (0, 1)
    ]
    return new_node(
        estimates.__getitem__,
        partial(read_node, strategies),
        path=route.text,
        player=player if actions else None,
        actions=actions,
        board=board,
        pot=point.pot,
        paid=tuple(map(int.__sub__, tree.points[0].stacks, point.stacks)),
        chance=match_ups(ranges * taken) / (match_ups(ranges) or 1),
        strategy=strategy,
        solved_on_arrival=place.strategies.game.start is not None,
        _spot=spot,
        _ranking=spot.ranking,
        _ranges=ranges,
        _reaches=ranges * taken,
        _supposed=ranges * place.supposed,
    )


def _in_units(scale: Scale, seat: int, pots: ByCombo) -> NDArray[np.float32]:
    return (scale.zeros[seat] + pots * scale.pot).astype(np.float32)
