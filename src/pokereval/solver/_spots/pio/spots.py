"""Turns a tree file into the arguments of a `Spot`."""

from typing import Any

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
from pokereval.solver._spots.pio.betting import PioSizing, listed_lines
from pokereval.solver._spots.pio.settings import Settings
from pokereval.solver._tree.building import Tree
from pokereval.solver._tree.editing import edits_of, read_edits
from pokereval.solver._tree.lines import Line
from pokereval.solver._tree.sizes import STREETS, Offers, Sizing, read_sizes

_KEYS = {
    "oop": "Range0",
    "ip": "Range1",
    "board": "Board",
    "pot": "Pot",
    "stack": "EffectiveStacks",
}
_OF_THE_BETTING = ("bets", "raises", "reraises", "leads", "all_in_threshold", "rules", "after")
_ONE_SIZE_AFTER_A_RAISE = ("UseUnifiedBetAfterRaise", "UseUnifiedRaiseAfterRaise")
_APPLIED = ("ExtraLines", "RemovedLines", "ForceOOPBet", "ForceIPBet", *_ONE_SIZE_AFTER_A_RAISE)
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
    sizing = PioSizing(settings, root, changes.get("max_raises"))
    offers: Offers = sizing
    if any(name == "add_line" for name, *_ in settings.commands):
        _check_script_fits(settings, root, changes)
        # PioViewer has applied every setting of the betting, and its lines are the result.
        settings.pass_over(*_APPLIED)
        offers = Sizing(none := read_sizes("bets", "", STREETS), none)
        adding, removing = listed_lines(settings.commands, root)
        has_other_bets = settings.text("ExtraLines") or settings.number("MinimumBetsize")
        if not (has_other_bets or any(map(settings.is_on, _ONE_SIZE_AFTER_A_RAISE))):
            sizing.check_script(Tree(root, offers, edits_of(*read_edits(adding, [], root, offers))))
    else:
        for key in filter(settings.is_on, _ONE_SIZE_AFTER_A_RAISE):
            raise settings.refuse(key, ": turn it off")
        adding, removing = listed_lines(settings.commands, root)
        adding += settings.lines("ExtraLines")
        removing += [*settings.lines("RemovedLines"), *sizing.forced_lines()]
    adding += read_lines("add_lines", changes.get("add_lines", ()))
    removing += read_lines("remove_lines", changes.get("remove_lines", ()))
    edits = edits_of(*read_edits(adding, removing, root, offers))
    return sizing.arguments(Tree(root, offers, edits))


def _check_script_fits(settings: Settings, root: Line, changes: dict[str, Any]) -> None:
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
