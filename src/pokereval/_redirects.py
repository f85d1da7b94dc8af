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
    "_deck": "",
    "_equity._calculate": "",
    "_equity._result": "",
    "_kernels": "",
    "_native_paths": "",
    "_ranges": "",
    "_ranges.holdem": "",
    "_ranges.omaha": "",
    "_showdown": "",
    "_strengths": "",
    "arena._env": "arena._learning.poker_env",
    "arena._hands": "arena",
    "arena._match": "arena",
    "casino._holds": "casino",
    "casino._pai_gow": "casino",
    "casino._setting": "casino",
    "casino._video_poker": "casino",
    "games._actions": "games",
    "games._engine.pots": "games",
    "games._events": "games",
    "games._pots": "games",
    "games._rules": "games",
    "games._rules.rules": "games",
    "games._state": "games",
    "games._table": "games",
    "games._variants": "games",
    "games._view": "games",
    "solver._histograms": "solver",
    "solver._postflop": "solver",
    "solver._postflop.node": "solver",
    "solver._postflop.solution": "solver",
    "solver._postflop.solving": "solver",
    "solver._postflop.spot": "solver",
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
