"""Walks a solution node by node, with a matrix of match-ups and nothing of the solver's method."""

from fractions import Fraction
from functools import cache

import numpy as np

import pokereval as pe
from tests.hands import deck_of
from tests.solver.tournament.test_icm import plain_icm

icm_of, evaluate = cache(plain_icm), cache(pe.evaluate)


class PlainGame:
    def __init__(self, solution, locked=()):
        """A best response keeps the strategies at the `locked` paths."""
        self.solution, self.spot, self.locked = solution, solution.spot, locked
        self.deck = deck_of(self.spot.ranking)
        live = np.isin(pe.COMBOS, sorted(set(self.deck) - set(self.spot.board))).all(axis=1)
        weights = [self.spot.oop.weights * live, self.spot.ip.weights * live]
        self.held = [np.flatnonzero(each) for each in weights]
        self.hands = [pe.COMBOS[each] for each in self.held]
        apart = ~(self.hands[0][:, None, :, None] == self.hands[1][None, :, None, :]).any(
            axis=(2, 3)
        )
        self.chances = np.outer(*(w[h] for w, h in zip(weights, self.held, strict=True))) * apart
        self.chances /= self.chances.sum()
        self.nodes, self.stacks = {}, np.broadcast_to(self.spot.stack, 2).tolist()

    def value(self, player, best_response=False):
        self.player, self.best_response = player, best_response
        return self.decide("", self.spot.board, self.chances).sum()

    def exploitability(self):
        gains = [self.value(player, True) - self.value(player) for player in (0, 1)]
        return sum(gains) / 2 / self.worth_of_the_pot()

    def decide(self, path, board, chances):
        """The value of each of the player's hands, where `chances` leaves out its own choices."""
        if path not in self.nodes:
            self.nodes[path] = self.solution.node(path)
        node = self.nodes[path]
        strategy = np.nan_to_num(node.strategy[:, self.held[node.player]])
        if node.player != self.player:
            shares = strategy[:, :, None] if node.player == 0 else strategy[:, None, :]
            taken = zip(node.actions, shares, strict=True)
            return sum(self.take(node, action, board, chances * share) for action, share in taken)
        values = np.array([self.take(node, action, board, chances) for action in node.actions])
        is_free = self.best_response and node.path not in self.locked
        return values.max(axis=0) if is_free else (values * strategy).sum(axis=0)

    def take(self, node, action, board, chances):
        path = f"{node.path}, {action}"
        if action == "fold":
            return self.pay(min(node.paid), chances, node.player != self.player)
        if action == "call" or (action == "check" and node.player == 1):
            return self.deal(path, board, max(node.paid), chances)
        return self.decide(path, board, chances)

    def deal(self, path, board, paid, chances):
        if len(board) == 5:
            first, second = (
                np.array([self.strength(hand, board) for hand in hands.tolist()])
                for hands in self.hands
            )
            share = (np.sign(first[:, None] - second) + 1) / 2
            return self.pay(paid, chances, 1 - share if self.player else share)
        unseen, total = [card for card in self.deck if card not in board], 0
        for card in unseen:
            left = chances * np.outer(*((hands != card).all(axis=1) for hands in self.hands))
            longer = (*board, card)
            if paid == min(self.stacks):
                total += self.deal(path, longer, paid, left)
            else:
                total += self.decide(f"{path}, {pe.Card(card)}", longer, left)
        return total / (len(unseen) - 4)

    def strength(self, hand, board):
        return 0 if set(hand) & set(board) else evaluate((*hand, *board), self.spot.ranking)

    def worth_of_the_pot(self):
        pot, payouts = self.spot.pot, self.spot.payouts
        return pot * sum(payouts) / sum([pot, *self.stacks, *self.spot.others]) if payouts else pot

    def pay(self, paid, chances, share):
        pot = self.spot.pot + 2 * paid
        pot -= min(pot * self.spot.rake, self.spot.rake_cap or pot)
        gains = share * pot - paid
        if self.spot.payouts:
            by_halves = [self.prize(paid, pot, Fraction(halves, 2)) for halves in range(3)]
            gains = np.take(by_halves, np.asarray(2 * share, int))
        return (chances * gains).sum(axis=1 - self.player)

    def prize(self, paid, pot, share):
        own, other = self.stacks[self.player] - paid, self.stacks[1 - self.player] - paid
        stacks = own + share * int(pot), other + (1 - share) * int(pot), *self.spot.others
        return icm_of(stacks, self.spot.payouts)[0]


def flop_loss(solution, target, **options):
    """What a flop's strategy loses in the whole game, as a share of the pot.

    It is locked for one player and then the other, and the rest is solved to `target`. The loss is
    half the gap between the two values.
    """
    nodes = [solution.node()]
    for node in nodes:
        nodes += [child for child in map(node.child, node.actions) if child.actions]
    values = []
    for player in (0, 1):
        locks = {node.path: node.strategy for node in nodes if node.player == player}
        values.append(pe.solver.solve(solution.spot, target, locks=locks, **options).ev[0])
    return (values[1] - values[0]) / 2 / solution.spot.pot
