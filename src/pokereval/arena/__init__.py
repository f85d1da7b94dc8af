"""Matches between bots. A bot is a function from a `games.View` to an action."""

import sys as _sys

from pokereval import _pickling
from pokereval.arena import _learning
from pokereval.arena._bots import call_bot, equity_bot, random_bot
from pokereval.arena._learning import env
from pokereval.arena._learning.encoder import Encoder
from pokereval.arena._learning.policies import policy_bot
from pokereval.arena._learning.vector import Step, vector_env
from pokereval.arena._matches.match import MatchResult, match
from pokereval.arena._matches.orbits import BotError

__all__ = [
    "BotError",
    "Encoder",
    "MatchResult",
    "Step",
    "call_bot",
    "env",
    "equity_bot",
    "match",
    "policy_bot",
    "random_bot",
    "vector_env",
]

_pickling.publish_functions(globals())
_pickling.stand_in_for(__name__, "_hands", "_match")
_sys.modules[f"{__name__}._env"] = _learning
