"""Solves a heads-up river with CFR+, on pokereval's showdown values."""

import numpy as np

import pokereval as pe
from pokereval import solver


class Node:
    """A point in the betting. `paid` is what each player has added to the pot."""

    def __init__(self, game, player=0, paid=(0, 0), bets=0, ending=None):
        self.player, self.paid, self.ending = player, paid, ending
        self.children = {}
        if ending:
            return
        other, price = 1 - player, max(paid)
        if price > paid[player]:
            self.children["fold"] = Node(game, player, paid, ending="fold")
            self.children["call"] = Node(game, player, (price, price), ending="showdown")
        else:
            self.children["check"] = Node(game, other, ending="showdown" if player else None)
        if bets < game.most_bets and price < game.stack:
            least = max(price - paid[player], 1)  # A raise is at least the last bet or raise.
            for size in game.sizes:
                amount = min(price + max(round(size * (game.pot + 2 * price)), least), game.stack)
                raised = (amount, price) if player == 0 else (price, amount)
                self.children[f"bet {amount}"] = Node(game, other, raised, bets + 1)
        self.regrets = np.zeros((len(self.children), len(pe.COMBOS)))
        self.total = np.zeros_like(self.regrets)

    def average_strategy(self):
        return normalised(self.total)


def normalised(weights):
    sums = weights.sum(axis=0)
    return np.divide(weights, sums, out=np.full_like(weights, 1 / len(weights)), where=sums > 0)


class River:
    def __init__(self, board, ranges, pot, stack, sizes, most_bets=2):
        self.pot, self.stack, self.sizes, self.most_bets = pot, stack, sizes, most_bets
        self.showdown = solver.Showdown(board)
        self.ranges = [pe.Range(text).weights for text in ranges]
        self.root = Node(self)

    def values(self, node, hero, own, theirs, weight=None):
        """Hero's value for each combo. With a `weight` it learns, and without it responds best."""
        if node.ending == "showdown":
            return (self.pot / 2 + node.paid[hero]) * self.showdown.values(theirs)
        if node.ending == "fold":
            stake = self.pot / 2 + node.paid[node.player]
            return (-stake if node.player == hero else stake) * self.showdown.fold_values(theirs)

        strategy = normalised(node.regrets) if weight else node.average_strategy()
        branches = list(zip(node.children.values(), strategy, strict=True))
        if node.player != hero:
            return sum(
                self.values(child, hero, own, theirs * odds, weight) for child, odds in branches
            )
        values = np.array(
            [self.values(child, hero, own * odds, theirs, weight) for child, odds in branches]
        )
        if not weight:
            return values.max(axis=0)
        value = (strategy * values).sum(axis=0)
        node.regrets = np.maximum(node.regrets + values - value, 0)
        node.total += weight * own * strategy
        return value

    def walk(self, hero, weight=None):
        return self.values(self.root, hero, self.ranges[hero], self.ranges[1 - hero], weight)

    def exploitability(self):
        """What a best response wins on average, as a part of the pot."""
        deals = self.ranges[0] @ self.showdown.fold_values(self.ranges[1])
        return sum(self.ranges[hero] @ self.walk(hero) for hero in (0, 1)) / (2 * deals * self.pot)

    def solve(self, target=0.005):
        iterations = 0
        while self.exploitability() > target:
            for _ in range(10):
                iterations += 1
                self.walk(0, iterations)
                self.walk(1, iterations)
        return iterations


if __name__ == "__main__":
    ranges = ["22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,ATo+,KJo+", "55+,A8s+,KTs+,QTs+,JTs,AJo+,KQo"]
    river = River("Kd 9s 6h 4s 2c", ranges, pot=100, stack=300, sizes=(0.33, 0.75, 1.5))
    print(f"{river.solve()} iterations, exploitability {river.exploitability():.2%} of the pot")
    held = river.ranges[0] * river.showdown.fold_values(river.ranges[1])
    for action, odds in zip(river.root.children, river.root.average_strategy(), strict=True):
        print(f"{action:8} {odds @ held / held.sum():.0%}")
