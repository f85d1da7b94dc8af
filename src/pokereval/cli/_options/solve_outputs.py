"""The files that `solve` and `preflop` write, and what they may replace."""

import os
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval._files import AlreadyThereError, check_writable, free_name
from pokereval.cli._terminal.output import write_note
from pokereval.cli._terminal.plots import check_can_plot
from pokereval.solver._solution.files import state_of
from pokereval.solver._solution.header import Contents, State, fingerprint, read_state
from pokereval.solver._solution.iterating import USUAL_TARGET
from pokereval.solver._solution.postflop.files import contents_for
from pokereval.solver._solution.postflop.strategies import Game
from pokereval.solver._solution.solution import Solution, strategies_of
from pokereval.solver._solving.solve import read_target
from pokereval.solver._spots.heads_up import Method
from pokereval.solver._spots.locks import Lock
from pokereval.solver._spots.preflop import Preflop

_OVERSHOOT = 10  # how far solving may pass a target before it next measures


def check_outputs(
    file: str | None,
    load: str | None,
    save: str | None,
    contents: Contents,
    plot: str | None,
    force: bool,
    dry_run: bool,
) -> None:
    check_can_plot(plot, force)
    if save is not None:
        check_writable(Path(save), True)
    elif not all(contents):
        raise PokerError(f"{_lesser(contents)[0]} needs --save")
    if _is_same(save, plot):
        raise PokerError("--save and --plot name the same file")
    for option, output in (("--save", save), ("--plot", plot)):
        if _is_same(output, file):
            raise PokerError(f"{option} would replace {file}, which describes the spot")
    if _is_same(plot, load):
        raise PokerError(f"--plot would replace {load}, which is to be loaded")
    saved = read_state(Path(load or "")) if _is_same(save, load) else None
    if saved and not contents.has_all_of(saved.contents):
        option, lost = _lesser(Contents(*map(bool.__ge__, contents, saved.contents)))
        raise PokerError(f"{option} would take the {lost} from {load}: save it elsewhere")
    if dry_run and (save or plot):
        write_note("note: --dry-run saves and draws nothing")


def _lesser(contents: Contents) -> tuple[str, str]:
    return ("--strategy-only", "regrets") if contents.rivers else ("--no-rivers", "rivers")


def _is_same(first: str | None, second: str | None) -> bool:
    return bool(first and second and os.path.realpath(first) == os.path.realpath(second))


def check_replaceable(
    path: Path,
    start: Game | Solution,
    arguments: dict[str, Any],
    contents: Contents,
) -> None:
    """Refuse now, unless the file is of this game and the work can be expected to pass it."""
    saved = read_state(path)
    if saved is None:
        check_writable(path, False)
    elif not _will_pass(saved, start, arguments, contents):
        raise PokerError(
            f"{path} holds a solution of another spot, a better one, or one with rivers or regrets "
            "that would be lost: save elsewhere, or replace it with --force"
        )


def check_same_game(path: Path, game: Preflop, locks: list[Lock], contents: Contents) -> None:
    """Before the flop, how far the work will get is not known beforehand."""
    saved = read_state(path)
    if saved is None:
        check_writable(path, False)
    elif saved.game != fingerprint(game, locks, Method()) or not contents.has_all_of(
        saved.contents
    ):
        raise PokerError(
            f"{path} holds a solution of another game, or one with regrets that would be lost: "
            "save elsewhere, or replace it with --force"
        )


def _will_pass(
    saved: State, start: Game | Solution, arguments: dict[str, Any], contents: Contents
) -> bool:
    if isinstance(start, Solution):
        now = state_of(strategies_of(start), contents)
        if now.follows(saved):
            return True
        if not arguments or not now.holds_all_of(saved):
            return False
    else:
        kept = contents_for(start.spot, start.method, contents)
        game = fingerprint(start.spot, start.locks, start.method)
        if not kept.has_all_of(saved.contents) or saved.game != game:
            return False
    target = read_target(arguments.get("exploitability", USUAL_TARGET))
    # A file that met this same target is the same solution, and stopped just below it.
    is_as_tight = target <= _OVERSHOOT * saved.exploitability
    return is_as_tight and arguments.get("iterations", inf) >= saved.iterations


def save_solution(solution: Solution, path: Path, contents: Contents, force: bool) -> None:
    """Work that stopped short of what the file holds is saved beside it."""
    save = partial(solution.save, rivers=contents.rivers, strategy_only=not contents.regrets)
    try:
        save(path, overwrite=force)
    except AlreadyThereError:
        save(spare := free_name(path))
        raise PokerError(f"{path} holds a better solution, so this one is in {spare}") from None
