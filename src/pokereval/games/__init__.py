"""Table games. A game is a frozen `Rules` value, and one engine plays them all.

>>> from pokereval import games
>>> state = games.holdem(blinds=(5, 10)).deal([1000, 1000], seed=7)
>>> state.apply(games.FOLD)
>>> state.payoffs
(5, -5)
"""

import typing as _typing
from importlib import import_module as _import_module

from pokereval import _pickling
from pokereval.games._rules.actions import CALL, FOLD, Action, Legal, draw, raise_to
from pokereval.games._rules.rules import Rules, Street
from pokereval.games._rules.variants import (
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
    _MODULE_BY_NAME = {
        "Batch": "_batch.batch",
        "BatchLegal": "_batch.betting",
        "Bot": "_engine.state",
        "Event": "_engine.events",
        "Pot": "_betting.pots",
        "State": "_engine.state",
        "Table": "_table.table",
        "View": "_engine.state",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULE_BY_NAME:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"{__name__}.{_MODULE_BY_NAME[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_pickling.publish_functions(globals())
