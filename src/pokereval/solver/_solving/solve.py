"""Runs the solver until a target or a limit."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from pokereval._checks.arguments import (
    read_part,
    real_number,
    thread_count,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval.solver._solution.files import AnyWork
from pokereval.solver._solution.iterating import USUAL_TARGET, iterate_until
from pokereval.solver._solution.postflop.strategies import MOST_ITERATIONS, Game, Strategies
from pokereval.solver._solution.preflop.blueprint import MOST_PREFLOP_ITERATIONS, Blueprint
from pokereval.solver._solution.solution import Solution, solution_of, strategies_of, work_of
from pokereval.solver._solving.preflop import begin, goal_for, train
from pokereval.solver._spots.arguments import read_method
from pokereval.solver._spots.heads_up import Method
from pokereval.solver._spots.locks import read_locks
from pokereval.solver._spots.preflop import Preflop
from pokereval.solver._spots.spot import Spot, game_of, method_for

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
    method: Method
    max_memory: int | None

    def target_in(self, spot: Spot) -> float:
        """Prize money that nobody can lose must not loosen the target."""
        return self.target * game_of(spot).tree.scale.at_stake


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
    method: Method,
    max_memory: float | None,
    most: int = MOST_ITERATIONS,
) -> Options:
    return Options(
        read_target(exploitability),
        most if iterations is None else whole_number("iterations", iterations, 0, most),
        inf if seconds is None else real_number("seconds", seconds, 0, 1e9),
        method,
        None if max_memory is None else int(real_number("max_memory", max_memory, 1, 2**63)),
    )


def solve(
    spot: Spot | Preflop | Solution,
    exploitability: float | str | None = None,
    compress: bool = False,
    locks: Mapping[Any, Any] | None = None,
    threads: int | None = None,
    progress: Callable[[int, float], object] | None = None,
    *,
    sample_rivers: int | None = None,
    iterations: int | None = None,
    seconds: float | None = None,
    symmetry: bool = True,
    max_memory: float | None = None,
    seed: int | None = None,
) -> Solution:
    """Solve a `Spot` or a `Preflop` game until its exploitability is down to the target.

    - `spot` may also be a `Solution`, which is then solved further, in place.
    - `exploitability` is a share of the starting pot, so 0.003 and "0.3%" are the same, and
      that is the default for a spot. Above 2%, write it as a percentage.
    - `compress=True` stores 16 bits for each number, in about half the memory.
    - `locks` maps paths to fixed strategies, as in {"check": {"QQ+": "check"}}. Hands may be
      classes, such as "top pair", and "*" in a path is any card.
    - `threads` defaults to every usable core, and does not change the result.
    - `progress(iterations, exploitability)` is called every ten iterations, and at the end.
    - `sample_rivers=8` solves a flop with 8 rivers after each turn, in about a sixth of the time
      and memory. Turns and rivers are then solved on arrival, with every card.
    - `iterations` and `seconds` limit this call. `Solution.stopped` says what ended it.
    - `symmetry=False` solves cards separately even where they differ only by suits.
    - `max_memory` refuses a spot that needs more bytes. The default is the memory that is free.

    For a `Preflop` game, `exploitability` is the most that any seat could gain, as a share of the
    blinds and antes. A game with buckets has none: it stops once its openings have settled, and
    `progress` gets their `movement`. A sampled game runs to `iterations` or `seconds` if those are
    given without a target, and `seed` decides its deals.

    Ctrl-C raises `Interrupted`, which has the work so far.

    >>> from pokereval import solver
    >>> spot = solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="pot")
    >>> round(solver.solve(spot, 0.0001).ev[0])
    75
    """
    method = read_method(compress, symmetry, sample_rivers)
    target = USUAL_TARGET if exploitability is None else exploitability
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of (iterations, exploitability)", progress)
    start: Spot | Preflop | AnyWork
    if isinstance(spot, Solution):
        check_can_go_on(start := work_of(spot), "this solution")
    else:
        start = spot
    if not isinstance(start, Preflop | Blueprint):
        if seed is not None:
            raise PokerError("seed is for a game before the flop: a spot is solved without chance")
        options = read_options(target, iterations, seconds, method, max_memory)
        return solve_with(spot, locks, options, thread_count(threads), progress)

    if method != Method():
        raise PokerError("compress, symmetry and sample_rivers are only for a spot after the flop")
    options = read_options(target, iterations, seconds, method, max_memory, MOST_PREFLOP_ITERATIONS)
    goal = goal_for(
        start if isinstance(start, Preflop) else start.spot,
        None if exploitability is None else options.target,
        (iterations, seconds) != (None, None),
    )
    deadline = monotonic() + options.seconds
    blueprint = begin(start, locks, seed, thread_count(threads), options.max_memory)
    solution = spot if isinstance(spot, Solution) else solution_of(blueprint)
    with _keeping_work(solution):
        blueprint.stopped = train(blueprint, goal, options.iterations, deadline, progress)
    return solution


@contextmanager
def _keeping_work(solution: Solution) -> Iterator[None]:
    work_of(solution).stopped = "interrupted"
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted(solution) from None


def solve_with(
    spot: object,
    locks: Mapping[Any, Any] | None,
    options: Options,
    threads: int,
    progress: Callable[[int, float], object] | None = None,
    check: Callable[[], None] | None = None,
) -> Solution:
    """`check` is called before each iteration, and may raise to end the work."""
    _, count, seconds, method, limit = options
    deadline = monotonic() + seconds
    if isinstance(spot, Solution):
        solution, strategies = spot, strategies_of(spot)
        kept, method = strategies.game.method, method_for(strategies.spot, method)
        if (
            locks is not None
            or limit
            or method.compress > kept.compress
            or method.symmetry < kept.symmetry
            or method.sample_rivers not in (None, kept.sample_rivers)
        ):
            raise PokerError(
                "a solution keeps its locks, storage, symmetry and rivers: solve its .spot afresh"
            )
        strategies.threads = threads
    elif isinstance(spot, Spot):
        game = Game(spot, read_locks(locks, spot), method_for(spot, method))
        strategies = Strategies(game, threads=threads, max_memory=limit)
        solution = solution_of(strategies)
    else:
        raise wrong_type("spot", "a Spot, a Preflop or a Solution", spot)

    with _keeping_work(solution):
        strategies.stopped = iterate_until(
            strategies,
            strategies.exploitability,
            options.target_in(strategies.spot),
            min(solution.iterations + count, MOST_ITERATIONS),
            deadline=deadline,
            progress=progress,
            check=check,
        )
    return solution


def check_can_go_on(work: AnyWork, name: str) -> None:
    cause = "was saved without its regrets" if work.rounded else ""
    if isinstance(work, Strategies) and not work.is_whole:
        cause = "was saved without its rivers"
        if work.game.method.sample_rivers:
            cause = "has sampled rivers, so only its flop was saved"
    if cause:
        raise PokerError(f"{name} {cause}, and it cannot go on: solve its spot afresh")
