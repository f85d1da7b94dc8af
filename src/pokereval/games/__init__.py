"""Table games. A game is a frozen `Rules` value, and one engine plays them all.

>>> from pokereval import games
>>> state = games.holdem(blinds=(5, 10)).deal([1000, 1000], seed=7)
>>> state.apply(games.FOLD)
>>> state.payoffs
(5, -5)
"""

import typing as _typing

from pokereval import _lazy, _pickling
from pokereval.games._catalogue import (
    badugi,
    deuce_to_seven,
    five_card_draw,
    five_card_stud,
    follow_the_queen,
    holdem,
    kuhn,
    leduc,
    low_hole_wild,
    omaha,
    pineapple,
    razz,
    seven_card_stud,
    short_deck,
)
from pokereval.games._game import Rules
from pokereval.games._rules.actions import CALL, FOLD, Action, Legal, draw, raise_to
from pokereval.games._rules.rules import Street
from pokereval.games._rules.wilds import FollowTheQueen, LowHoleWild

__all__ = [
    "CALL",
    "FOLD",
    "Action",
    "Batch",
    "BatchLegal",
    "Bot",
    "Event",
    "FollowTheQueen",
    "Legal",
    "LowHoleWild",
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
    "follow_the_queen",
    "holdem",
    "kuhn",
    "leduc",
    "low_hole_wild",
    "omaha",
    "pineapple",
    "raise_to",
    "razz",
    "seven_card_stud",
    "short_deck",
]

# The engine loads on first use, so that code which only reads a game's rules does not pay for it.
if _typing.TYPE_CHECKING:
    from pokereval.games._batch.batch import Batch
    from pokereval.games._batch.betting import BatchLegal
    from pokereval.games._betting.pots import Pot
    from pokereval.games._engine.events import Event
    from pokereval.games._engine.state import Bot, State, View
    from pokereval.games._table.table import Table
else:
    _NAMES_BY_MODULE = {
        "_batch.batch": ("Batch",),
        "_batch.betting": ("BatchLegal",),
        "_betting.pots": ("Pot",),
        "_engine.events": ("Event",),
        "_engine.state": ("Bot", "State", "View"),
        "_table.table": ("Table",),
    }

    def __getattr__(name: str) -> object:
        return _lazy.load(globals(), _NAMES_BY_MODULE, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_pickling.publish_functions(globals())
