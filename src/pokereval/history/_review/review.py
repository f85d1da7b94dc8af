"""`review`. The solver and NumPy load only once it is called."""

from __future__ import annotations

import os
from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pokereval._checks.arguments import Progress, progress_callback
from pokereval._executors import check_executor
from pokereval.history._reading import OnError, check_on_error, each_record
from pokereval.history._record import Record

if TYPE_CHECKING:
    from pokereval.solver import Solution


def review(
    records: Record | Iterable[Record],
    player: str | None = None,
    blueprints: Iterable[Solution] = (),
    folder: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    *,
    on_error: OnError = None,
    progress: Progress | None = None,
) -> list[dict[str, Any]]:
    """Grade a player's no-limit hold'em decisions against the solver: a dict each, costliest first.

    A dict's "loss" is in big blinds, and is 0 within the solver's own "error". Where a decision
    cannot be graded, it is NaN, and "reason" says why. "mix" is what the solver does with the hand.

    - `player` is a name. By default it is whoever saved each hand, or everyone if a hand does not
      say.
    - `blueprints` are solved `solver.Preflop` games. A table that none is near has its game solved
      once, which takes from seconds to minutes.
    - `folder` keeps those games and the finished hands, so that a second run goes on.
    - `executor` shares out the hands that see a flop, each on one thread.
    - An illegal hand raises a `PokerError` before any is graded, or is passed to `on_error`.
    - `progress(done, total)` counts hands. The largest pots are graded first.

    After Ctrl-C, the exception's `result` has the dicts of the finished hands.

    >>> from pokereval import games, history, solver
    >>> rules = games.holdem(blinds=(50, 100))
    >>> state = rules.deal([1000, 1000], hands=["7c 2d", "As Ad"])
    >>> state.apply(games.FOLD)
    >>> blueprint = solver.solve(solver.Preflop.push_fold(rules, [1000, 1000]))
    >>> (row,) = history.review([history.record(state)], blueprints=[blueprint])
    >>> row["action"], row["mix"], round(row["loss"])
    ('fold', 'raise to 10 bb: 100%', 3)
    """
    from pokereval.history._review.work import Review

    check_executor(executor)
    check_on_error(on_error)
    hands, progress = each_record(records), progress_callback(progress)
    work = Review(player, blueprints, None if folder is None else Path(folder))
    work.progress = progress
    work.read(hands, on_error)
    try:
        work.grade(executor)
    except BaseException as stop:
        vars(stop)["result"] = work.rows()
        raise
    return work.rows()
