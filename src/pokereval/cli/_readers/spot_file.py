"""The settings of `pokereval solve`: the arguments of `Spot` and `solve`, by name."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from pokereval._checks.errors import PokerError, errors_of
from pokereval._ranking.ranking import Ranking
from pokereval.cli._readers.settings import (
    LIMITS,
    Settings,
    gather,
    read_arguments,
    read_file,
    read_numbers,
    read_table,
    types_as_bad_input,
)
from pokereval.solver._solution.postflop.strategies import MOST_ITERATIONS, Game
from pokereval.solver._spots.arguments import read_method
from pokereval.solver._spots.locks import read_locks
from pokereval.solver._spots.pio.settings import is_pio
from pokereval.solver._spots.pio.spots import read_pio
from pokereval.solver._spots.spot import Spot, method_for

_SPOT_KEYS = tuple(field.name for field in fields(Spot) if field.name != "rules")
_KEYS = (
    *_SPOT_KEYS,
    *LIMITS,
    "locks",
    "sample_rivers",
    "compress",
    "symmetry",
    "threads",
    "max_memory",
)

_TABLES = ("bets", "raises", "reraises", "leads", "locks")
_REQUIRED = ("oop", "ip", "board", "pot", "stack")


def read_settings(
    file: str | None, given: Settings, change_ranking: Callable[[Any], Ranking] | None = None
) -> Settings:
    """Those of a TOML file or a PioSOLVER tree, with the options over them."""
    text = "" if file is None else read_file(file)
    is_tree = is_pio(text)
    settings = gather(None if is_tree else file, text, given, _KEYS, _read_option)
    if change_ranking:
        settings["ranking"] = change_ranking(settings.get("ranking", "high"))
    if is_tree:
        with errors_of(str(file)), types_as_bad_input():
            settings |= read_pio(
                text, {key: settings[key] for key in _SPOT_KEYS if key in settings}
            )
    return settings


def _read_option(name: str, text: Any) -> Any:
    if name in ("pot", "stack", "others", "payouts"):
        amounts, _ = read_numbers(name, text, ("%",) * (name == "payouts"))
        return amounts[0] if name in ("pot", "stack") and len(amounts) == 1 else amounts
    if name == "leads" and str(text).lower() in ("true", "false"):
        return str(text).lower() == "true"
    return read_table(name, text) if name in _TABLES and isinstance(text, str) else text


def read_job(settings: Settings) -> tuple[Game, Settings]:
    """The game, and the arguments of `solve`. Refuses all that it would, but a lack of memory."""
    if missing := [key for key in _REQUIRED if key not in settings]:
        raise PokerError(
            f"the spot lacks {', '.join(missing)}: give each as an option or in a TOML file"
        )
    arguments = read_arguments(settings, _SPOT_KEYS, MOST_ITERATIONS)
    with types_as_bad_input():
        spot = Spot(**{key: settings[key] for key in _SPOT_KEYS if key in settings})
        locks = read_locks(arguments.get("locks"), spot)
        given = arguments.get
        method = read_method(
            given("compress", False), given("symmetry", True), given("sample_rivers")
        )
    return Game(spot, locks, method_for(spot, method)), arguments
