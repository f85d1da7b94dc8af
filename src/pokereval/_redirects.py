"""Leads stored pickles to today's code."""

from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# What stored pickles name, and what stands for it now, as paths from the package. Add rows, and
# delete none.
_REDIRECTS = {
    # Modules whose functions and classes have moved.
    "_batch": "",
    "_best_hand": "",
    "_cards": "",
    "_census": "",
    "_classes.classify": "",
    "_classes.names": "",
    "_deck": "",
    "_equity._calculate": "",
    "_equity._result": "",
    "_equity.many": "",
    "_equity.result": "",
    "_equity.showdown": "",
    "_kernels": "",
    "_native_paths": "",
    "_ranges": "",
    "_ranges.holdem": "",
    "_ranges.omaha": "",
    "_ranking.best_hand": "",
    "_ranking.deck": "",
    "_ranking.ranking": "",
    "_ranking.strengths": "",
    "_showdown": "",
    "_strengths": "",
    "arena._bots": "arena",
    "arena._env": "arena._learning.poker_env",
    "arena._hands": "arena",
    "arena._learning.encoder": "arena",
    "arena._learning.vector": "arena",
    "arena._match": "arena",
    "arena._matches.match": "arena",
    "arena._matches.orbits": "arena",
    "arena._matches.result": "arena",
    "casino._caribbean_stud": "casino",
    "casino._jackpot": "casino",
    "casino._let_it_ride": "casino",
    "casino._pai_gow": "casino",
    "casino._reports": "casino",
    "casino._setting": "casino",
    "casino._table": "casino",
    "casino._video_poker": "casino",
    "games._actions": "games",
    "games._batch.batch": "games",
    "games._batch.betting": "games",
    "games._engine.events": "games",
    "games._engine.pots": "games",
    "games._engine.state": "games",
    "games._events": "games",
    "games._pots": "games",
    "games._rules": "games",
    "games._rules.actions": "games",
    "games._rules.rules": "games",
    "games._rules.wilds": "games",
    "games._state": "games",
    "games._table": "games",
    "games._table.table": "games",
    "games._variants": "games",
    "games._view": "games",
    "history._reading": "history",
    "history._record": "history",
    "history._replay": "history",
    "history._statistics.figures": "history",
    "history._statistics.players": "history",
    "history._writing": "history",
    "solver._histograms": "solver",
    "solver._indexer": "solver",
    "solver._postflop": "solver",
    "solver._postflop.node": "solver",
    "solver._postflop.solution": "solver",
    "solver._postflop.solving": "solver",
    "solver._postflop.spot": "solver",
    "solver._showdown": "solver",
    "solver._tournament.icm": "solver",
    "solver._tournament.push_fold": "solver",
    # Makers that now refuse some of the arguments that were stored for them.
    "OmahaRange": "OmahaRange._restore",
    "casino.VideoPoker": "casino.VideoPoker._restore",
    "showdown": "ShowdownResult._restore",
    "solver.Spot": "solver.Spot._restore",
}


def todays_maker(maker: str) -> str:
    return _REDIRECTS.get(maker, maker)


def moved_names(module: str) -> Callable[[str], object]:
    """The `__getattr__` of a module in the table."""
    path = f"pokereval.{_REDIRECTS[module.removeprefix('pokereval.')]}".rstrip(".")

    def find(name: str) -> object:
        if name.startswith("_") or name not in dir(home := import_module(path)):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(home, name)

    return find


def find_spec(module: str) -> ModuleSpec | None:
    """How to import a private module in the table that is gone."""
    if "._" not in module or module.removeprefix("pokereval.") not in _REDIRECTS:
        return None
    return ModuleSpec(module, _StandIn(), is_package=True)  # type: ignore[arg-type]


class _StandIn:
    """A loader. Its base class would be slow to import."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = moved_names(module.__name__)
