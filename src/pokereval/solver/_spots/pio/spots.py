"""Turns a tree file into the arguments of a `Spot`."""

from typing import Any

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import as_ranking
from pokereval.solver._spots.arguments import (
    NO_LIMIT,
    read_board,
    read_chips,
    read_lines,
    read_stacks,
    street_start,
)
from pokereval.solver._spots.pio.betting import (
    ONE_SIZE_AFTER_A_RAISE,
    PioSizing,
    forced_lines,
    listed_lines,
)
from pokereval.solver._spots.pio.settings import Settings
from pokereval.solver._tree.lines import Line

_KEYS = {
    "oop": "Range0",
    "ip": "Range1",
    "board": "Board",
    "pot": "Pot",
    "stack": "EffectiveStacks",
}
_OF_THE_BETTING = ("bets", "raises", "reraises", "leads", "all_in_threshold", "rules", "after")
_APPLIED = ("ExtraLines", "RemovedLines", "ForceOOPBet", "ForceIPBet", *ONE_SIZE_AFTER_A_RAISE)
_ONLY = {"TreeBuilding": "V2", "Type": "NoLimit"}


def read_pio(text: str, changes: dict[str, Any]) -> dict[str, Any]:
    settings = Settings(text)
    if fixed := [name for name in _OF_THE_BETTING if name in changes]:
        raise PokerError(f"a tree file sets its own betting, so it takes no {', '.join(fixed)}")
    for key, only in _ONLY.items():
        if settings.text(key).lower() not in ("", only.lower()):
            raise settings.refuse(key, f": only {only} is read")
    if settings.is_on("ICM.Enabled") and "payouts" not in changes:
        raise settings.refuse("ICM.Enabled", ": give payouts and others in its place")
    settings.pass_over("ICM.ICMFormat", "ICM.Payouts", "ICM.Stacks", "Cap", "CapMode")
    settings.pass_over("UnifiedBetAfterRaise", "UnifiedRaiseAfterRaise")

    given = _read_situation(settings) | changes
    if missing := [name for name in _KEYS if name not in given]:
        raise PokerError(f"it has no {_KEYS[missing[0]]}: add one, or give {missing[0]}")
    street = len(read_board(given["board"], as_ranking(given.get("ranking") or "high"))) - 2
    pot, stacks = read_chips("pot", given["pot"]), read_stacks(given["stack"])
    betting = _read_betting(settings, street_start(NO_LIMIT, street, pot, stacks, []), changes)
    settings.check_all_were_read()
    for name in ("add_lines", "remove_lines"):
        betting[name] += read_lines(name, changes.get(name, ()))
    return given | betting


def _read_situation(settings: Settings) -> dict[str, Any]:
    found: dict[str, Any] = {name: settings.text(key) for name, key in _KEYS.items()}
    for name in ("pot", "stack"):
        found[name] = float(settings.number(_KEYS[name]) or 0)
    rake, cap = settings.number("Rake.Fraction"), settings.number("Rake.Cap")
    if settings.is_on("Rake.Enabled") and rake:
        if not cap:  # which may mean no cap, or no rake
            raise settings.refuse("Rake.Cap", " with a rake: give the most that it takes")
        found |= {"rake": float(rake), "rake_cap": float(cap)}
    return {name: value for name, value in found.items() if value}


def _read_betting(settings: Settings, root: Line, changes: dict[str, Any]) -> dict[str, Any]:
    most = changes.get("max_raises")
    most = None if most is None else whole_number("max_raises", most, 0, 1000)
    sizing = PioSizing(settings, root, most)
    if not any(name == "add_line" for name, *_ in settings.commands):
        found = sizing.arguments()
        found["remove_lines"] += forced_lines(settings, found["bets"], root.street)
        found["remove_lines"] += listed_lines(settings.commands, root)["remove_lines"]
        return found
    # PioViewer has applied every setting of the betting, and these lines are the result.
    settings.pass_over(*_APPLIED)
    made_for = {name: words[-1] for name, *words in settings.commands if words}
    ours = {"set_pot": str(root.betting.pot), "set_eff_stack": str(min(root.starting_stacks))}
    is_changed = {"pot", "stack", "max_raises"} & changes.keys()
    if is_changed or any(made_for.get(name, chips) != chips for name, chips in ours.items()):
        raise PokerError(
            "its add_line commands are for another pot, stack or cap: delete them, "
            "to go by its settings"
        )
    if len(read_board(settings.text("Board") or "2c2d2h", as_ranking("high"))) != root.street + 2:
        raise PokerError("its add_line commands start on another street than this board")
    return {"bets": "", "raises": "", **listed_lines(settings.commands, root)}
