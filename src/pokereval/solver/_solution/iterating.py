"""Iterates until a target or a limit, and measures as seldom as it can."""

from collections.abc import Callable
from math import ceil, inf, nan, sqrt
from time import monotonic

from pokereval import _core
from pokereval.solver._solution.work import Work

STOPS = ("exploitability", "iterations", "seconds", "stalled", "interrupted", "settled")
USUAL_TARGET = 0.003

_FIRST_CHECK = _PROGRESS_EVERY = 10


class _Best:
    """Rounding sets a floor, and three seats need not converge, so a target may never be met."""

    def __init__(self, done: int) -> None:
        self.reached, self.at = inf, done

    def has_stalled(self, reached: float, done: int) -> bool:
        if reached < 0.9 * self.reached:
            self.reached, self.at = reached, done
        return done > 3 * self.at + 1000


def iterate_until(
    strategies: Work,
    measure: Callable[[_core.Pool], float],
    target: float,
    last: int,
    *,
    deadline: float = inf,
    progress: Callable[[int, float], object] | None = None,
    check: Callable[[], None] | None = None,
) -> str:
    """Returns what stopped it. `check` is called before each iteration, and may raise."""
    pool, done = _core.Pool(strategies.threads), strategies.iterations
    best, due, stop = _Best(done), _FIRST_CHECK, ""
    try:
        if done:
            if (reached := measure(pool)) <= target:
                return "exploitability"
            due = _next_check(done, reached, target)
        while done < last and not stop:
            if check:
                check()
            strategies.iterate(pool)
            done, is_late = strategies.iterations, monotonic() >= deadline
            if done >= min(due, last) or is_late:
                if (reached := measure(pool)) <= target or is_late:
                    stop = "exploitability" if reached <= target else "seconds"
                elif best.has_stalled(reached, done):
                    stop = "stalled"
                due = _next_check(done, reached, target)
            # What is measured only for `progress` stops nothing, so that it changes no result.
            if progress and (stop or done == last or done % _PROGRESS_EVERY == 0):
                progress(done, measure(pool))
    finally:
        pool.dismiss()  # a traceback would keep it
    return stop or "iterations"


def sample_until(
    strategies: Work,
    measure: Callable[[_core.Pool], float],
    target: float,
    first_check: int,
    last: int,
    *,
    growth: float | None = None,
    first_stall: int = 0,
    deadline: float = inf,
    progress: Callable[[int, float], object] | None = None,
) -> str:
    """The same where measuring can take longer than all the solving before it.

    It measures when the target should be near, or else whenever the iterations have had `growth`.
    """
    pool, done, began = _core.Pool(strategies.threads), strategies.iterations, monotonic()
    due, reached, stop = max(done, first_check) if target else inf, nan, ""
    best = _Best(done)
    try:
        while not stop:
            done, now = strategies.iterations, monotonic()
            if done >= due and now + 3 * (now - began) < deadline:
                reached = measure(pool)
                began += monotonic() - now
                due = done * (growth or min(max(sqrt(1.2 * reached / target), 1.4), 4))
                stop = "stalled" * (best.has_stalled(reached, done) and done >= first_stall)
            if reached <= target:
                stop = "exploitability"
            elif done >= last or now >= deadline:
                stop = "iterations" if done >= last else "seconds"
            if progress and (stop or (done and done % _PROGRESS_EVERY == 0)):
                progress(done, reached)
            if not stop:
                strategies.iterate(pool)
    finally:
        pool.dismiss()
    return stop


def _next_check(done: int, reached: float, target: float) -> int:
    """Exploitability seldom falls faster than the iterations squared, so this seldom overshoots."""
    crossing = 1.02 * done * sqrt(reached / target) if target else inf
    return ceil(min(max(crossing, done * 1.04 + 1), 4 * done, done * 1.25 + 100))
