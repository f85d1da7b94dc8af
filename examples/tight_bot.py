"""A bot for `pokereval match examples/tight_bot.py:bot random`."""

import pokereval as pe
from pokereval import games

PLAYABLE = pe.Range.top(0.3)


def bot(view):
    legal = view.legal
    if view.board:
        strong = pe.category(pe.evaluate(view.cards, board=view.board)) >= pe.Category.PAIR
    else:
        strong = view.cards in PLAYABLE
    if strong and legal.min_to and not legal.call:
        return games.raise_to(legal.min_to)
    return games.CALL if strong or not legal.call else games.FOLD
