"""Table games. A game is a frozen `Rules` value, and one engine plays them all.

>>> state = holdem(blinds=(5, 10)).deal([1000, 1000], seed=7)
>>> state.apply(FOLD)
>>> state.payoffs
(5, -5)
"""

from pokereval import _pickling
from pokereval.games._actions import CALL, FOLD, Action, Legal, draw, raise_to
from pokereval.games._events import Event
from pokereval.games._pots import Pot
from pokereval.games._rules import Rules, Street
from pokereval.games._state import State
from pokereval.games._table import Table
from pokereval.games._variants import (
    badugi,
    deuce_to_seven,
    five_card_draw,
    five_card_stud,
    holdem,
    omaha,
    razz,
    seven_card_stud,
    short_deck,
)
from pokereval.games._view import View

__all__ = [
    "CALL",
    "FOLD",
    "Action",
    "Event",
    "Legal",
    "Pot",
    "Rules",
    "State",
    "Street",
    "Table",
    "View",
    "badugi",
    "deuce_to_seven",
    "draw",
    "five_card_draw",
    "five_card_stud",
    "holdem",
    "omaha",
    "raise_to",
    "razz",
    "seven_card_stud",
    "short_deck",
]

_pickling.publish_functions(globals())
