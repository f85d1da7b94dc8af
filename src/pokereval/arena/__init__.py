"""Matches between bots. A bot is a function from a `games.View` to an action."""

from pokereval.arena._bots import call_bot, equity_bot, random_bot
from pokereval.arena._hands import BotError
from pokereval.arena._match import MatchResult, env, match

__all__ = ["BotError", "MatchResult", "call_bot", "env", "equity_bot", "match", "random_bot"]

# A function is pickled as its path, so the path must be the public one.
for _function in (call_bot, env, equity_bot, match, random_bot):
    _function.__module__ = __name__
del _function
