"""The files that `solve` writes, and what they may replace."""

import os
from math import inf
from pathlib import Path
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval._files import AlreadyThereError, check_writable, free_name
from pokereval.cli._terminal.output import write_note
from pokereval.cli._terminal.plots import check_can_plot
from pokereval.solver._solution.files import State, fingerprint, read_state, state_of
from pokereval.solver._solution.solution import Solution, strategies_of
from pokereval.solver._solving.solve import USUAL_TARGET, read_target
from pokereval.solver._spots.locks import read_locks
from pokereval.solver._spots.spot import Spot

_OVERSHOOT = 10  # how far ten iterations may pass a target


def check_outputs(
    file: str | None,
    load: str | None,
    save: str | None,
    rivers: bool,
    plot: str | None,
    force: bool,
    dry_run: bool,
) -> None:
    check_can_plot(plot, force)
    if save is not None:
        check_writable(Path(save), True)
    elif not rivers:
        raise PokerError("--no-rivers needs --save")
    if _is_same(save, plot):
        raise PokerError("--save and --plot name the same file")
    for option, output in (("--save", save), ("--plot", plot)):
        if _is_same(output, file):
            raise PokerError(f"{option} would replace {file}, which describes the spot")
    if _is_same(plot, load):
        raise PokerError(f"--plot would replace {load}, which is to be loaded")
    if _is_same(save, load) and (saved := read_state(Path(load or ""))) and saved.rivers > rivers:
        raise PokerError(f"--no-rivers would take the rivers from {load}: save it elsewhere")
    if dry_run and (save or plot):
        write_note("note: --dry-run saves and draws nothing")


def _is_same(first: str | None, second: str | None) -> bool:
    return bool(first and second and os.path.realpath(first) == os.path.realpath(second))


def check_replaceable(
    path: Path,
    start: Spot | Solution,
    arguments: dict[str, Any],
    rivers: bool,
) -> None:
    """Refuse now, unless the file is of this game and the work can be expected to pass it."""
    saved = read_state(path)
    if saved is None:
        check_writable(path, False)
    elif not _will_pass(saved, start, arguments, rivers):
        raise PokerError(
            f"{path} holds a solution of another spot, a better one, or one with rivers that would "
            "be lost: save elsewhere, or replace it with --force"
        )


def _will_pass(
    saved: State, start: Spot | Solution, arguments: dict[str, Any], rivers: bool
) -> bool:
    if isinstance(start, Solution):
        now = state_of(strategies_of(start), rivers and strategies_of(start).rivers)
        if now.follows(saved):
            return True
        if not arguments or not now.holds_all_of(saved):
            return False
    else:
        game = fingerprint(start, read_locks(arguments.get("locks"), start))
        if saved.rivers > rivers or saved.game != game:
            return False
    target = read_target(arguments.get("exploitability", USUAL_TARGET))
    # A file that met this same target is the same solution, and stopped just below it.
    is_as_tight = target <= _OVERSHOOT * saved.exploitability
    return is_as_tight and arguments.get("iterations", inf) >= saved.iterations


def save_solution(solution: Solution, path: Path, rivers: bool, force: bool) -> None:
    """Work that stopped short of what the file holds is saved beside it."""
    try:
        solution.save(path, rivers, overwrite=force)
    except AlreadyThereError:
        solution.save(spare := free_name(path), rivers)
        raise PokerError(f"{path} holds a better solution, so this one is in {spare}") from None
