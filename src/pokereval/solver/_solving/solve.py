"""Runs the solver until a target or a limit."""

from collections.abc import Callable, Mapping
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from pokereval._checks.arguments import (
    flag,
    read_part,
    real_number,
    thread_count,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval.solver._solution.solution import Solution, solution_of, strategies_of
from pokereval.solver._solution.strategies import MOST_ITERATIONS, Strategies
from pokereval.solver._spots.locks import read_locks
from pokereval.solver._spots.spot import Spot, game_of

USUAL_TARGET = 0.003

_CHECK_EVERY = 10
_LEAST_AT_STAKE = 1e-6
_LOOSEST_BARE_TARGET = 0.02


class Interrupted(KeyboardInterrupt):
    """What `solve` raises on Ctrl-C. `solution` has the work so far, and can be solved further."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        self.solution = solution

    def __str__(self) -> str:
        return f"its .solution has the {self.solution.iterations:,} iterations so far"

    def __reduce__(self) -> Recipe:
        return recipe("solver.Interrupted", solution=self.solution)


class Options(NamedTuple):
    """The arguments of `solve` that go with any spot, checked."""

    target: float
    iterations: int
    seconds: float
    compress: bool
    symmetry: bool
    max_memory: int | None

    def target_in(self, spot: Spot) -> float:
        """Prize money that nobody can lose must not loosen the target."""
        return self.target * max(game_of(spot).tree.scale.at_stake, _LEAST_AT_STAKE)


def read_target(given: float | str) -> float:
    """Other solvers take a percentage, so a large bare number was probably meant as one."""
    if not (isinstance(given, str) and "%" in given):
        try:
            number = float(given)
        except (TypeError, ValueError, OverflowError):
            number = 0
        if _LOOSEST_BARE_TARGET < round(number, 8) <= 100:
            share = f', or "{number * 100:g}%" for that share of it' * (number <= 1)
            raise PokerError(
                f"an exploitability of {number:g} may be a percentage or a share of the pot: "
                f'write "{number:g}%" for that percentage{share}'
            )
    return read_part("exploitability", given)


def read_options(
    exploitability: float | str,
    iterations: int | None,
    seconds: float | None,
    compress: bool,
    symmetry: bool,
    max_memory: float | None,
) -> Options:
    return Options(
        read_target(exploitability),
        MOST_ITERATIONS
        if iterations is None
        else whole_number("iterations", iterations, 0, MOST_ITERATIONS),
        inf if seconds is None else real_number("seconds", seconds, 0, 1e9),
        flag("compress", compress),
        flag("symmetry", symmetry),
        None if max_memory is None else int(real_number("max_memory", max_memory, 1, 2**63)),
    )


def solve(
    spot: Spot | Solution,
    exploitability: float | str = USUAL_TARGET,
    compress: bool = False,
    locks: Mapping[Any, Any] | None = None,
    threads: int | None = None,
    progress: Callable[[int, float], object] | None = None,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    symmetry: bool = True,
    max_memory: float | None = None,
) -> Solution:
    """Solve a spot until its exploitability is down to the target.

    - `spot` may also be a `Solution`, which is then solved further, in place.
    - `exploitability` is a share of the starting pot, so 0.003 and "0.3%" are the same. Above
      2%, write it as a percentage.
    - `compress=True` stores 16 bits for each number, in about half the memory.
    - `locks` maps paths to fixed strategies, as in {"check": {"QQ+": "check"}}.
    - `threads` defaults to every usable core, and does not change the result.
    - `progress(iterations, exploitability)` is called every ten iterations.
    - `iterations` and `seconds` limit this call. `Solution.stopped` says what ended it.
    - `symmetry=False` solves cards separately even where they differ only by suits.
    - `max_memory` refuses a spot that needs more bytes. The default is the memory that is free.

    Ctrl-C raises `Interrupted`, which has the work so far.

    >>> from pokereval import solver
    >>> spot = solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="pot")
    >>> round(solver.solve(spot, 0.0001).ev[0])
    75
    """
    options = read_options(exploitability, iterations, seconds, compress, symmetry, max_memory)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of (iterations, exploitability)", progress)
    return solve_with(spot, locks, options, thread_count(threads), progress)


def solve_with(
    spot: Spot | Solution,
    locks: Mapping[Any, Any] | None,
    options: Options,
    threads: int,
    progress: Callable[[int, float], object] | None = None,
    check: Callable[[], None] | None = None,
) -> Solution:
    """`check` is called before each iteration, and may raise to end the work."""
    _, count, seconds, compress, symmetry, limit = options
    deadline = monotonic() + seconds
    if isinstance(spot, Solution):
        solution, strategies = spot, strategies_of(spot)
        if not strategies.rivers:
            raise PokerError("this solution was saved without its rivers, so it cannot go on")
        if (
            locks is not None
            or limit
            or compress > strategies.compress
            or symmetry < strategies.symmetry
        ):
            raise PokerError(
                "a solution keeps its locks, storage and symmetry: solve its .spot afresh"
            )
        strategies.threads = threads
    elif isinstance(spot, Spot):
        fixed = read_locks(locks, spot)
        strategies = Strategies(
            spot, fixed, compress=compress, symmetry=symmetry, threads=threads, max_memory=limit
        )
        solution = solution_of(strategies)
    else:
        raise wrong_type("spot", "a Spot or a Solution", spot)

    strategies.stopped = "interrupted"
    try:
        last = min(solution.iterations + count, MOST_ITERATIONS)
        target = options.target_in(solution.spot)
        strategies.stopped = _run(solution, target, last, deadline, progress, check)
    except KeyboardInterrupt:
        raise Interrupted(solution) from None
    return solution


def _run(
    solution: Solution,
    target: float,
    last: int,
    deadline: float,
    progress: Callable[[int, float], object] | None,
    check: Callable[[], None] | None,
) -> str:
    best, best_at = inf, solution.iterations
    if solution.iterations and solution.exploitability <= target:
        return "exploitability"
    while solution.iterations < last:
        if check:
            check()
        strategies_of(solution).iterate()
        done, is_late = solution.iterations, monotonic() >= deadline
        if done % _CHECK_EVERY and done < last and not is_late:
            continue
        reached = solution.exploitability
        if progress:
            progress(done, reached)
        if reached <= target:
            return "exploitability"
        if is_late:
            return "seconds"
        if reached < 0.9 * best:
            best, best_at = reached, done
        # Rounding sets a floor, above all in 16 bits, and a target below it would never be met.
        elif done > 3 * best_at + 1000:
            return "stalled"
    return "iterations"
