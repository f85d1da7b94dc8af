"""Solves Kuhn poker and Leduc hold'em by CFR+, through the public engine.

The engine is walked once, with every deal side by side. The betting is the same whatever the cards,
so each node of the tree holds arrays with a row for each deal. `view.key` says which of those deals
the player to act cannot tell apart.
"""

from itertools import permutations

import numpy as np

from pokereval import games


def every_deal(rules):
    """A heads-up hand for each way that one hole card each, and the board, can fall."""
    return [
        rules.deal([100, 100], hands=[[first], [second]], board=board)
        for first, second, *board in permutations(rules.cards, 2 + rules.board_cards)
    ]


def choices(legal):
    """The engine lets a player fold where a check is free, which is never better."""
    folds = [games.FOLD] if legal.call else []
    return [*folds, games.CALL, *map(games.raise_to, legal.raises)]


def after(state, action):
    state = state.copy()
    state.apply(action)
    return state


def as_chances(weights):
    totals = weights.sum(axis=0)
    return np.divide(weights, totals, out=np.full_like(weights, 1 / len(weights)), where=totals > 0)


class Ending:
    def __init__(self, states):
        self.payoffs = np.array([state.payoffs for state in states], float).T
        self.information_sets = 0

    def train(self, seat, own_reach, other_reach, weight):
        return self.payoffs[seat] * other_reach

    def best_response(self, seat, other_reach):
        return self.payoffs[seat] * other_reach


class Decision:
    """Its methods return each deal's worth to `seat`, times the other player's `other_reach`.

    A reach is the chance that a player, holding that deal's card, plays to this node.
    """

    def __init__(self, states):
        self.actor = states[0].actor
        numbers = {}
        keys = (state.view(self.actor).key for state in states)
        self.set_of_deal = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        self.members = np.eye(len(numbers))[self.set_of_deal]  # [deal, information set]
        self.children = [
            tree([after(state, action) for state in states]) for action in choices(states[0].legal)
        ]
        self.information_sets = len(numbers) + sum(each.information_sets for each in self.children)
        self.regrets = np.zeros((len(self.children), len(numbers)))
        self.played = np.zeros_like(self.regrets)

    def train(self, seat, own_reach, other_reach, weight):
        strategy = as_chances(self.regrets)[:, self.set_of_deal]
        branches = zip(self.children, strategy, strict=True)
        if self.actor != seat:
            return sum(
                child.train(seat, own_reach, other_reach * chance, weight)
                for child, chance in branches
            )
        values = np.array(
            [
                child.train(seat, own_reach * chance, other_reach, weight)
                for child, chance in branches
            ]
        )
        value = (strategy * values).sum(axis=0)
        self.regrets = np.maximum(self.regrets + (values - value) @ self.members, 0)
        self.played += weight * (strategy * own_reach) @ self.members
        return value

    def best_response(self, seat, other_reach):
        if self.actor != seat:
            average = as_chances(self.played)[:, self.set_of_deal]
            branches = zip(self.children, average, strict=True)
            return sum(
                child.best_response(seat, other_reach * chance) for child, chance in branches
            )
        values = np.array([child.best_response(seat, other_reach) for child in self.children])
        best = (values @ self.members).argmax(axis=0)
        return np.choose(best[self.set_of_deal], values)


def tree(states):
    return Ending(states) if states[0].done else Decision(states)


def solve(rules, iterations):
    """The number of information sets, and two bounds on the game's value to the first player."""
    deals = every_deal(rules)
    root, certain = tree(deals), np.ones(len(deals))
    for iteration in range(1, iterations + 1):
        for seat in (0, 1):
            root.train(seat, certain, certain, weight=iteration**2)
    first, second = (root.best_response(seat, certain).mean() for seat in (0, 1))
    return root.information_sets, -second, first


if __name__ == "__main__":
    for game in games.kuhn(), games.leduc():
        sets, least, most = solve(game, iterations=1000)
        print(f"{game.name} has {sets} information sets, and is worth {least:.5f} to {most:.5f}")
