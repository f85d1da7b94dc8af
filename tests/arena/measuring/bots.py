"""Bots whose strategies are known, and a game that is small enough to play out in full."""

from itertools import combinations
from math import comb

import numpy as np

import pokereval as pe
from pokereval import games

DECK = pe.parse_cards("Js Jh Qs Qh Ks Kh")
STREETS = [games.Street("deal", bet=2, down=2), games.Street("flop", bet=4, board=1)]
SMALL = games.Rules("small", STREETS, limit="fixed", ante=1, cap=1, deck=DECK, burns=False)
STACK = 100


class Mixer:
    """It goes on and raises more with higher cards, and with a pair on the board."""

    def __init__(self, boldness=1.0):
        self.boldness = boldness

    def strategy(self, view):
        ranks = pe.COMBOS >> 2
        pairs = np.isin(ranks, [card >> 2 for card in view.board]).any(axis=1)
        merit = np.clip(((ranks.sum(axis=1) % 7) / 7 + pairs) * self.boldness, 0, 0.9)
        mix = {games.CALL: np.full(1326, 0.5)}
        if view.legal.call:
            mix[games.FOLD] = 0.9 - merit
        if view.legal.raises:
            amounts = view.legal.raises
            mix[games.raise_to(min(max(view.pot_raise(), amounts[0]), amounts[-1]))] = merit
        shares = np.array(list(mix.values()))
        return tuple(mix), shares / shares.sum(axis=0)

    def __call__(self, view):
        moves, shares = self.strategy(view)
        return view.rng.choices(moves, shares[:, pe.combo_index(view.cards)])[0]


class Station:
    def strategy(self, view):
        return [games.CALL], np.ones((1, 1326), np.float32)

    def __call__(self, view):
        return games.CALL


def every_hand(bots):
    """Each way that a hand of the small game can go, with its chance."""

    def endings(state, chance):
        if state.done:
            yield state, chance
            return
        view = state.view(state.actor)
        moves, shares = bots[state.actor].strategy(view)
        for move, share in zip(moves, shares[:, pe.combo_index(view.cards)], strict=True):
            if share:
                (after := state.copy()).apply(move)
                yield from endings(after, chance * share)

    deals = comb(6, 2) * comb(4, 2) * 2
    for first in combinations(DECK, 2):
        for second in combinations(sorted(set(DECK) - set(first)), 2):
            for card in sorted(set(DECK) - {*first, *second}):
                yield from endings(SMALL.deal([STACK] * 2, 0, [first, second], [card]), 1 / deals)


def exact_rate(bots):
    """The first bot's big blinds per 100 hands, over both seats."""
    won = [
        sum(state.payoffs[seat] * chance for state, chance in every_hand(seated))
        for seat, seated in enumerate((bots, bots[::-1]))
    ]
    return 50 * sum(won) / SMALL.big_blind
