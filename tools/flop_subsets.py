"""Chooses the small sets of flops that `solver.flops(count=)` gives, and their weights.

A flop is described by what each starting hand makes of it, and by its texture. A set is built so
that its weighted mean of that description is the mean over all flops. No solution is used, so
bench/test_flop_subsets.py can measure the error on spots that the choice never saw.
"""

import json
from pathlib import Path

import numpy as np

import pokereval as pe
from pokereval._ranges.combos import MEMBERS
from pokereval.solver._solving.flops import SUBSETS_FILE

COUNTS = (25, 50, 100, 200)
OPPONENTS = ("random", "40%", "15%", "5%")
ALL_FLOPS = 22_100
EVENNESS = 0.05  # uneven weights would lean on a few flops for all that the description misses
SWEEPS = 6

BY_HAND = np.array([np.isin(np.arange(1326), combos) for combos in MEMBERS.values()], float)


def describe(flop):
    """Groups of numbers. Each is summed over the combos that are left, as a real deal counts it."""
    cards = np.array(pe.parse_cards(flop))
    classes = pe.classify_many(pe.COMBOS, flop)
    equities = np.nan_to_num([pe.equity_many(pe.COMBOS, flop, each).equity for each in OPPONENTS])
    is_left = classes.made != pe.NO_CARD
    edges = (equities - 0.5) * is_left
    ranks, suits = np.sort(cards // 4), len(set(cards % 4))
    return [
        edges @ BY_HAND.T,
        edges**2 @ BY_HAND.T,
        (equities > 0.8) @ BY_HAND.T,
        is_left @ BY_HAND.T,
        [(classes.made == made).sum() for made in pe.Made],
        [(classes.draws & draw > 0).sum() for draw in map(int, pe.Draw)],
        [suits == 1, suits == 2, suits == 3, len(set(ranks)) < 3],
        ranks[:, None] >= np.arange(13),
    ]


def likeness(flops, shares):
    """[flop, flop]. Each group of the description has the same say."""
    table = 0
    for group in zip(*map(describe, flops), strict=True):
        numbers = np.array(group, float).reshape(len(flops), -1)
        numbers -= shares @ numbers
        table = table + numbers @ numbers.T / (shares @ (numbers**2).sum(axis=1))
    return table / (shares @ table.diagonal()) + EVENNESS * np.eye(len(flops))


def best_to_add(table, chosen, shares):
    """The least squared error of weights that sum to 1 is 1 / sum(inverse), so raise that sum."""
    inverse = np.linalg.inv(table[np.ix_(chosen, chosen)])
    through = inverse @ table[chosen]
    left = table.diagonal() - (through * table[chosen]).sum(axis=0)
    left[chosen] = np.inf
    gains = np.maximum(1 - through.sum(axis=0), 0) ** 2 / left
    # Of two flops that do nearly as well, the likelier is the better one to study.
    return int((gains * (shares / shares.max()) ** 0.05).argmax())


def choose(table, shares, count):
    chosen = [int(table.diagonal().argmin())]
    while len(chosen) < count:
        chosen.append(best_to_add(table, chosen, shares))
    for _ in range(SWEEPS * count):
        chosen = [*chosen[1:], best_to_add(table, chosen[1:], shares)]
    chosen.sort()
    weights = np.linalg.solve(table[np.ix_(chosen, chosen)], np.ones(count))
    whole = np.diff(np.rint(np.cumsum([0, *weights]) / weights.sum() * ALL_FLOPS)).astype(int)
    assert whole.min() > 0
    return dict(zip(chosen, whole.tolist(), strict=True))


def main():
    flops, weights = zip(*pe.solver.flops(), strict=True)
    shares = np.array(weights) / ALL_FLOPS
    table = likeness(flops, shares)
    subsets = {
        count: {flops[place]: weight for place, weight in choose(table, shares, count).items()}
        for count in COUNTS
    }
    folder = Path(__file__).parents[1] / "src" / "pokereval" / "solver" / "_solving"
    (folder / SUBSETS_FILE).write_text(json.dumps(subsets) + "\n")


if __name__ == "__main__":
    main()
