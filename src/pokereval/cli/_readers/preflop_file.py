"""The settings of `pokereval preflop`: the rules, and the arguments of `Preflop` and `solve`."""

from typing import Any

from pokereval._checks.arguments import flag, seed_or_random, short_list, whole_number
from pokereval._checks.errors import PokerError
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
from pokereval.games import Rules
from pokereval.games._catalogue import game_named
from pokereval.solver._solution.preflop.blueprint import MOST_PREFLOP_ITERATIONS
from pokereval.solver._spots.arguments import read_chips
from pokereval.solver._spots.preflop import Preflop
from pokereval.solver._tree.openings import MOST_SEATS

_RULES_KEYS = ("limit", "ante_from", "rake", "ranking")
_TREE_KEYS = ("raises", "limps", "cold_calls", "max_to_flop", "bets")
_AMOUNT_KEYS = ("blinds", "straddles", "ante", "rake_cap", "stacks", "others", "payouts")
_GAME_KEYS = ("game", *_RULES_KEYS, *_AMOUNT_KEYS, "seats", "push_fold", *_TREE_KEYS)
_KEYS = (*_GAME_KEYS, *LIMITS, "locks", "seed", "threads", "max_memory")

_LIMPS = {"all": True, "true": True, "none": False, "false": False}


def read_settings(file: str | None, given: Settings) -> Settings:
    """Those of a TOML file, with the options over them."""
    return gather(file, "" if file is None else read_file(file), given, _KEYS, _read_option)


def _read_option(name: str, text: Any) -> Any:
    if name not in ("raises", "bets", "locks"):
        return text
    read = read_table(name, text)
    return text.split("/") if name == "raises" and read is text else read


def read_job(settings: Settings) -> tuple[Preflop, Settings]:
    """The game, and the arguments of `solve`."""
    if "stacks" not in settings:
        raise PokerError("give the stacks, as in --stacks 100bb --seats 6, or a TOML file")
    arguments = read_arguments(settings, _GAME_KEYS, MOST_PREFLOP_ITERATIONS)
    with types_as_bad_input():
        seed_or_random(arguments.get("seed"))
        rules = _read_rules(settings)
        stacks = _chips(settings, "stacks", rules.big_blind)
        seats = whole_number("seats", settings.get("seats", max(len(stacks), 2)), 2, MOST_SEATS)
        if len(stacks) not in (1, seats) or (len(stacks) == 1 and "seats" not in settings):
            raise PokerError("give a stack for each seat, or one stack and the number of seats")
        table: Settings = {
            "stacks": stacks * (seats // len(stacks)),
            "others": _chips(settings, "others", rules.big_blind),
            "payouts": _numbers(settings, "payouts", "%")[0] if "payouts" in settings else None,
        }
        tree = {key: settings[key] for key in _TREE_KEYS if key in settings}
        if isinstance(limps := tree.get("limps"), str):
            tree["limps"] = _LIMPS.get(limps.strip().lower(), limps.replace("/", " "))
        if not flag("push_fold", settings.get("push_fold", False)):
            return Preflop(rules, **table, **tree), arguments
        if tree:
            raise PokerError(f"push or fold has its own tree, so it takes no {', '.join(tree)}")
        return Preflop.push_fold(rules, **table), arguments


def _read_rules(settings: Settings) -> Rules:
    options = {key: settings[key] for key in _RULES_KEYS if key in settings}
    if not isinstance(name := settings.get("game", "holdem"), str):
        raise PokerError("game must be a name, such as holdem")
    if (make := game_named(name)) not in map(game_named, ("holdem", "short-deck")):
        raise PokerError(f"the solver plays holdem and short-deck, and not {name}")
    blinds = _chips(settings, "blinds", 0) if "blinds" in settings else _usual_blinds(settings)
    big_blind = max(blinds, default=0)
    if len(blinds) == 3 and blinds[2] < big_blind:
        raise PokerError(f"the blinds are two amounts: give {blinds[2]} as the ante")
    for key in ("ante", "rake_cap"):
        if amounts := _chips(settings, key, big_blind):
            if len(amounts) > 1:
                raise PokerError(f"{key} must be one amount, not {len(amounts)}")
            options[key] = amounts[0]
    if "ante_from" in options and not options.get("ante"):
        raise PokerError("ante_from says who pays the ante, so give the ante too")
    return make(blinds=blinds, straddles=_chips(settings, "straddles", big_blind), **options)


def _numbers(settings: Settings, key: str, *units: str) -> tuple[list[Any], str]:
    """From text, a number, or a list of either."""
    if isinstance(given := settings.get(key, []), dict):
        raise PokerError(f"{key} must be a number or a list, and not a table")
    listed = short_list(key, given if isinstance(given, list) else [given], 1000)
    if any(isinstance(each, str) for each in listed):
        return read_numbers(key.replace("_", "-"), " / ".join(map(str, listed)), units)
    return listed, ""


def _amounts(settings: Settings, key: str, has_blinds: bool) -> tuple[list[Any], bool]:
    """And whether they are in big blinds, which an ante of 12.5% is too."""
    units = ("bb", "%") if key == "ante" else ("bb",)
    amounts, unit = _numbers(settings, key, *units * has_blinds)
    return [each / 100 for each in amounts] if unit == "%" else amounts, bool(unit)


def _usual_blinds(settings: Settings) -> list[int]:
    """50/100, or larger ones if an amount would otherwise be no whole number of chips."""
    keys = ("straddles", "ante", "rake_cap", "stacks", "others")
    given = [_amounts(settings, key, True) for key in keys]
    amounts = [each for listed, in_blinds in given if in_blinds for each in listed]
    fitting = (
        big for big in (100, 1000, 10_000) if not any(round(each * big, 6) % 1 for each in amounts)
    )
    big_blind = next(fitting, 100)
    return [big_blind // 2, big_blind]


def _chips(settings: Settings, key: str, big_blind: int) -> list[int]:
    amounts, in_blinds = _amounts(settings, key, bool(big_blind))
    if in_blinds:
        amounts = [round(each * big_blind, 6) for each in amounts]
    chips = [read_chips(key, each, least=0) for each in amounts]
    if any(chips) and not in_blinds and "blinds" not in settings:
        raise PokerError(
            f"{key} of {chips[0]} may be chips or big blinds: "
            f"write {chips[0]}bb, or give the blinds"
        )
    return chips
