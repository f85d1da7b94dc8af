"""A best response for a game that is checked down, with the engine's own turns and payoffs."""

from itertools import product

import numpy as np

import pokereval as pe
from pokereval import games

# By strength. The hands of a row tie.
HANDS = [
    ["4c 5c", "4d 5d", "4h 5h"],
    ["Qc 6c", "Qd 6d", "Qh 6h"],
    ["Ac Kc", "Ad Kd", "Ah Kh"],
]
BOARD = "2c 3d 7h 9s Js"


def deal(rules, seats, count, seed):
    """[seat, deal] of combos and of starting hands, and each deal's order as a number."""
    deck = np.array(rules.cards, np.uint8)
    cards = np.random.default_rng(seed).permuted(np.tile(deck, (count, 1)), axis=1)
    holes = [cards[:, 5 + 2 * seat : 7 + 2 * seat] for seat in range(seats)]
    strengths = np.array(
        [pe.evaluate_many(np.hstack([hole, cards[:, :5]]), ranking=rules.ranking) for hole in holes]
    )
    places = (strengths[:, None] > strengths).sum(axis=1)
    index = np.zeros((52, 52), int)
    index[tuple(pe.COMBOS.T)] = index[tuple(pe.COMBOS.T[::-1])] = range(1326)
    combos = np.array([index[tuple(hole.T)] for hole in holes])
    low, high = np.sort(holes, axis=2).transpose(2, 0, 1).astype(int)
    is_suited = low % 4 == high % 4
    hands = np.where(is_suited, 13 * (low // 4) + high // 4, 13 * (high // 4) + low // 4)
    return combos, hands, np.ravel_multi_index(places, (seats,) * seats)


def values_and_gains(solution, count=400_000, seed=1):
    """By seat, in chips. The response is chosen on the same deals, so its gain errs high."""
    game = solution.spot
    seats = len(game.stacks)
    combos, hands, orders = deal(game.rules, seats, count, seed)
    # The payoffs go only by the order of the hands, so these stand for any ranking's.
    rules = games.holdem(
        game.rules.blinds,
        game.rules.ante,
        **{key: getattr(game.rules, key) for key in ("straddles", "ante_from", "rake", "rake_cap")},
    )
    tables = [
        rules.deal(game.stacks, hands=[HANDS[n][seat] for seat, n in enumerate(order)], board=BOARD)
        for order in product(range(seats), repeat=seats)
    ]

    def walk(states, path, reach, seat):
        """By starting hand: the seat's value, and that of its best response."""
        while not states[0].done and states[0].street:
            states = [after(state, games.CALL) for state in states]
        if states[0].done:
            won = np.array([state.payoffs[seat] for state in states])[orders]
            return [np.bincount(hands[seat], won * reach, 169) / count] * 2
        node, actor = solution.node(path), states[0].actor
        assert node.player == actor
        shares = np.nan_to_num(node.strategy)[:, combos[actor]]
        later = np.array(
            [
                walk(
                    [after(state, move) for state in states],
                    [*path, move],
                    reach if actor == seat else reach * share,
                    seat,
                )
                for move, share in zip(node.moves, shares, strict=True)
            ]
        )
        if actor != seat:
            return later.sum(axis=0)
        by_hand = np.zeros((len(shares), 169))
        by_hand[:, hands[seat]] = shares
        return (by_hand * later[:, 0]).sum(axis=0), later[:, 1].max(axis=0)

    own, best = np.sum([walk(tables, [], np.ones(count), seat) for seat in range(seats)], axis=2).T
    return own, best - own


def after(state, move):
    state = state.copy()
    state.apply(move)
    return state


def decisions(node):
    """Every decision before the flop, from this one on."""
    if node.actions:
        yield node
        for move in node.moves:
            yield from decisions(node.child(move))


def played(node):
    """The share of all combos that do not fold, as charts count it."""
    return 1 - np.nanmean(node.strategy[0])
