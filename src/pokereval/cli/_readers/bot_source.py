"""Loads a user's bot from `FILE.py:NAME` or `MODULE:NAME`."""

import importlib
import sys
import tokenize
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval.games import Action, View


def load_users_bot(text: str) -> Callable[[View], Action]:
    place, _, name = (f"{text}:bot" if text.endswith(".py") else text).rpartition(":")
    try:
        return _UsersBot(place, name)
    except (Exception, SystemExit) as error:
        raise PokerError(f"cannot load {text}: {type(error).__name__}: {error}") from None


class _UsersBot:
    """It carries a file's source with it, so that workers on other machines need no copy."""

    def __init__(self, place: str, name: str) -> None:
        self._place, self._name, self._source = place, name, None
        self.__name__ = f"{Path(place).name}:{name}"
        if place.endswith(".py"):
            self._place = str(Path(place).resolve())
            with tokenize.open(place) as stream:
                self._source = stream.read()
        if not callable(self._function()):
            raise TypeError(f"{name} is not a function")

    def __call__(self, view: View) -> Any:
        return _call(self._function(), view)

    @property
    def strategy(self) -> Callable[[View], Any] | None:
        strategy = getattr(self._function(), "strategy", None)
        return partial(_call, strategy) if callable(strategy) else None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A worker that cannot load the bot says so before it deals."""
        vars(self).update(state)
        self._function()

    def _function(self) -> Any:
        with redirect_stdout(sys.stderr):
            return getattr(_module(self._place, self._source), self._name)


def _call(function: Callable[[View], Any], view: View) -> Any:
    # What a bot prints must not mix with the results.
    with redirect_stdout(sys.stderr):
        return function(view)


@cache
def _module(place: str, source: str | None) -> ModuleType:
    sys.path.append(str(Path.cwd() if source is None else Path(place).parent))
    if source is None:
        return importlib.import_module(place)
    module = ModuleType(f"pokereval_bot_{len(sys.modules)}")
    module.__file__, sys.modules[module.__name__] = place, module
    exec(compile(source, place, "exec", dont_inherit=True), vars(module))
    return module
