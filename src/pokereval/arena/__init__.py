"""Matches between bots. A bot is a function from a `games.View` to an action."""

from pokereval import _pickling
from pokereval.arena._bots import call_bot, equity_bot, random_bot
from pokereval.arena._learning import env
from pokereval.arena._learning.encoder import Encoder
from pokereval.arena._learning.policies import policy_bot
from pokereval.arena._learning.vector import Step, vector_env
from pokereval.arena._matches.match import match
from pokereval.arena._matches.result import BotError, Interrupted, MatchResult

__all__ = [
    "BotError",
    "Encoder",
    "Interrupted",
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
