"""Iterates until a target or a limit, and measures as seldom as it can."""

from collections.abc import Callable
from math import ceil, inf, sqrt
from time import monotonic

from pokereval import _core
from pokereval.solver._solution.strategies import Strategies

STOPS = ("exploitability", "iterations", "seconds", "stalled", "interrupted")
USUAL_TARGET = 0.003

_FIRST_CHECK = _PROGRESS_EVERY = 10


def iterate_until(
    strategies: Strategies,
    measure: Callable[[_core.Pool], float],
    target: float,
    last: int,
    *,
    deadline: float = inf,
    progress: Callable[[int, float], object] | None = None,
    check: Callable[[], None] | None = None,
) -> str:
    """Returns what stopped it. `check` is called before each iteration, and may raise."""
    pool, done = _core.Pool(strategies.threads), strategies.native.iterations
    best, best_at, due, stop = inf, done, _FIRST_CHECK, ""
    try:
        if done:
            if (reached := measure(pool)) <= target:
                return "exploitability"
            due = _next_check(done, reached, target)
        while done < last and not stop:
            if check:
                check()
            strategies.iterate(pool)
            done, is_late = strategies.native.iterations, monotonic() >= deadline
            if done >= min(due, last) or is_late:
                if (reached := measure(pool)) <= target or is_late:
                    stop = "exploitability" if reached <= target else "seconds"
                elif reached < 0.9 * best:
                    best, best_at = reached, done
                # Rounding sets a floor, above all in 16 bits. A target below it would never be met.
                elif done > 3 * best_at + 1000:
                    stop = "stalled"
                due = _next_check(done, reached, target)
            # What is measured only for `progress` stops nothing, so that it changes no result.
            if progress and (stop or done == last or done % _PROGRESS_EVERY == 0):
                progress(done, measure(pool))
    finally:
        pool.dismiss()  # a traceback would keep it
    return stop or "iterations"


def _next_check(done: int, reached: float, target: float) -> int:
    """Exploitability seldom falls faster than the iterations squared, so this seldom overshoots."""
    crossing = 1.02 * done * sqrt(reached / target) if target else inf
    return ceil(min(max(crossing, done * 1.04 + 1), 4 * done, done * 1.25 + 100))
