"""Matches between bots. A bot is a function from a `games.View` to an action."""

import copyreg as _copyreg
import typing as _typing

from pokereval import _lazy, _pickling
from pokereval.arena._acpc.client import AcpcResult, play_acpc
from pokereval.arena._acpc.program import Program
from pokereval.arena._bots import call_bot, equity_bot, random_bot
from pokereval.arena._exploiting.exploit import ExploitResult, exploit
from pokereval.arena._learning import env
from pokereval.arena._learning.encoder import Encoder
from pokereval.arena._learning.policies import policy_bot
from pokereval.arena._learning.vector import SelfPlayEnv, Step, vector_env
from pokereval.arena._luck.adjusted import Adjusted
from pokereval.arena._matches.match import match
from pokereval.arena._matches.result import BotError, Interrupted, MatchResult
from pokereval.arena._solver_bot import SolverBot
from pokereval.history._formats.acpc.gamedef import read_gamedef

__all__ = [
    "AcpcResult",
    "Adjusted",
    "BotError",
    "Encoder",
    "ExploitResult",
    "Interrupted",
    "MatchResult",
    "Program",
    "SelfPlayEnv",
    "SolverBot",
    "Step",
    "call_bot",
    "env",
    "equity_bot",
    "exploit",
    "match",
    "play_acpc",
    "policy_bot",
    "random_bot",
    "read_gamedef",
    "vector_env",
]

# These need the `rl` extra. In `__all__`, they would make `import *` fail without it.
if _typing.TYPE_CHECKING:
    from pokereval.arena._learning.learner_env import LearnerEnv as LearnerEnv
    from pokereval.arena._learning.poker_env import PokerEnv as PokerEnv
else:
    _EXTRAS = {"_learning.learner_env": ("LearnerEnv",), "_learning.poker_env": ("PokerEnv",)}

    def __getattr__(name: str) -> object:
        return _lazy.load(globals(), _EXTRAS, name)

    def __dir__() -> list[str]:
        return [name for name in globals() if name in __all__ or name.startswith("_")]


_pickling.publish_functions(globals())
# Its own file keeps to the public interface, so that users can copy it.
_copyreg.pickle(
    SolverBot,
    lambda bot: _pickling.recipe(
        "arena.SolverBot", blueprint=bot.blueprint, solves=bot.solves, threads=bot.threads
    ),
)
