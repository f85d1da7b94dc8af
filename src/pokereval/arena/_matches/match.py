"""A match: checks its settings, plays it, and keeps what was played if it is cut short."""

import os
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack
from math import inf
from pathlib import Path

from pokereval._checks.arguments import (
    Progress,
    flag,
    progress_callback,
    real_number,
    seed_or_random,
    short_list,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError
from pokereval._executors import check_executor
from pokereval._files import writing
from pokereval._signals import endings_as_interrupts
from pokereval.arena._acpc.dealer import programs_seated
from pokereval.arena._luck.hands import usable_strategies
from pokereval.arena._luck.observer import equity_game
from pokereval.arena._matches.dispatch import play_in_order
from pokereval.arena._matches.orbits import HandListener, MatchSettings
from pokereval.arena._matches.result import Interrupted, MatchResult
from pokereval.arena._matches.score import CURVE_POINTS, Score
from pokereval.arena._solver_bot import SolverBot
from pokereval.games import Bot, Rules
from pokereval.games._rules.rules import MOST_SEATS, check_rules, chips
from pokereval.history import record

_USUAL_HANDS, _MOST_HANDS = 10_000, 10**12
_LONGEST_TASK = 500  # hands


def match(
    rules: Rules,
    bots: Iterable[Bot],
    hands: int | None = None,
    stack: int = 1000,
    seed: int | None = None,
    duplicate: bool = False,
    executor: Executor | None = None,
    *,
    seconds: float | None = None,
    adjust: bool = True,
    history: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    after_hand: Iterable[HandListener | None] | None = None,
    overwrite: bool = False,
) -> MatchResult:
    """Play the bots against each other, each starting every hand with `stack`.

    The bots move one seat on for each hand, and in an orbit each has every seat once. `hands` is
    rounded up to whole orbits. With `duplicate=True`, every hand of an orbit has the same cards,
    which cancels much of the luck. Use it only for bots that remember nothing between hands, since
    a bot is then dealt the cards that its opponents just had.

    With `seconds`, no orbit begins after that time. `hands` is by default 10,000, or with `seconds`
    as many as there is time for.

    The result's `adjusted` has the win rates with the luck of the cards taken out, and for a bot
    that offers `strategy(view)`, its own luck too. `adjust=False` saves the time that this takes.

    `executor` spreads the hands over its workers, such as a process pool's. `history` names a new
    .phhs file to write, or with `overwrite=True` one to replace. `progress` is called with the
    hands played and the total.

    A bot that raises an exception or plays illegally stops the match with a `BotError`, and Ctrl-C
    raises `Interrupted`. Both have the `result` of the finished orbits, as does the history.

    `after_hand` has a function, or None, for each bot. It is called with that bot's view of each
    finished hand: at once, or with `duplicate` when the orbit ends. It rules out an `executor`.

    A bot may be a `Program`, which the match starts, deals to and ends.

    >>> from pokereval import arena, games
    >>> bots = [arena.call_bot, lambda view: games.FOLD]
    >>> result = arena.match(games.holdem(blinds=(5, 10)), bots, hands=100, seed=1)
    >>> result.net, result.bb_per_100
    ((750, -750), (75.0, -75.0))
    """
    check_rules(rules)
    players = tuple(short_list("bots", bots, MOST_SEATS))
    stack, seed = chips("stack", stack, 1), seed_or_random(seed)
    settings = MatchSettings(
        rules,
        players,
        _names(players),
        stack,
        seed,
        flag("duplicate", duplicate),
        history is not None,
        _read_listeners(after_hand, len(players), executor),
    )
    trial = rules.deal([stack] * len(players), seed)
    if history is not None:
        record(trial, players=list(settings.names))
        if Path(history).suffix.lower() != ".phhs":
            raise PokerError(
                f"{history}: a match has many hands, so its history's name must end in .phhs"
            )
    if hands is None:
        hands = _USUAL_HANDS if seconds is None else _MOST_HANDS
    orbits = -(-whole_number("hands", hands, 1, _MOST_HANDS) // len(players))
    limit = inf if seconds is None else real_number("seconds", seconds, 0, 1e9)
    check_executor(executor)
    tell, overwrite = progress_callback(progress), flag("overwrite", overwrite)
    for bot in players:
        if isinstance(bot, SolverBot):
            bot.check_fits(rules, len(players))
    if flag("adjust", adjust) and equity_game(rules):
        settings = settings._replace(by_strategy=usable_strategies(players, settings.names, trial))

    with ExitStack() as saving:
        seated, watchers = saving.enter_context(programs_seated(trial, players, executor))
        settings, stream = settings._replace(bots=seated, watchers=watchers), None
        if history is not None:
            saving.enter_context(endings_as_interrupts())
            stream = saving.enter_context(writing(Path(history), overwrite))
        began = time.time()
        settings = settings._replace(deadline=began + limit)
        score = Score(settings, orbits if seconds is None else min(orbits, CURVE_POINTS), stream)

        def report() -> None:
            if tell and score.hands:
                expected = score.hands * max(limit / max(time.time() - began, 1e-9), 1)
                tell(score.hands, int(min(orbits * len(players), expected)))

        try:
            play_in_order(settings, _tasks(settings, orbits), executor, score.add, report)
        except BaseException as stop:
            if not score.hands:
                raise
            result = score.finish()
            saving.close()  # as after a success, so that the history takes its place
            if isinstance(stop, KeyboardInterrupt):
                raise Interrupted(result) from None
            vars(stop)["result"] = result
            raise
        return score.finish()


def _tasks(settings: MatchSettings, orbits: int) -> Iterator[range]:
    """Each is a hundredth of the match. Where time may end it, that is of the match so far."""
    first, longest = 0, -(-_LONGEST_TASK // len(settings.bots))
    while first < orbits and not settings.is_over_by(first):
        span = orbits if settings.deadline == inf else first + 1
        last = min(first + min(-(-span // CURVE_POINTS), longest), orbits)
        yield range(first, last)
        first = last


def _read_listeners(
    after_hand: Iterable[HandListener | None] | None, bots: int, executor: Executor | None
) -> tuple[HandListener | None, ...]:
    if after_hand is None:
        return ()
    listeners = tuple(short_list("after_hand", after_hand, MOST_SEATS))
    if len(listeners) != bots:
        raise PokerError(
            f"after_hand needs an entry for each of the {bots} bots, not {len(listeners)}: "
            "use None for a bot that does not listen"
        )
    for place, listener in enumerate(listeners):
        if listener is not None and not callable(listener):
            raise wrong_type(f"after_hand[{place}]", "a function of a view, or None", listener)
    if all(listener is None for listener in listeners):
        return ()
    if executor is not None:
        raise PokerError(
            "after_hand cannot be used with an executor, whose workers play hands out of order and "
            "may hold copies of the bots: give each worker a whole match instead"
        )
    return listeners


def _names(bots: tuple[Bot, ...]) -> tuple[str, ...]:
    for bot in bots:
        if not callable(bot):
            raise wrong_type("a bot", "a function from a view to an action", bot)
    names = [str(getattr(bot, "__name__", type(bot).__name__)) for bot in bots]
    # A name taken from a file may hold bytes that are not UTF-8, which no history can.
    names = [name.encode(errors="backslashreplace").decode() for name in names]
    return tuple(
        name if names.count(name) == 1 else f"{name} {place}" for place, name in enumerate(names)
    )
