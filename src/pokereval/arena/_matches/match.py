"""A match: its settings, and the result that its orbits add up to."""

from __future__ import annotations

import math
import os
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from operator import add
from pathlib import Path

from pokereval._checks.arguments import (
    Progress,
    flag,
    progress_callback,
    seed_or_random,
    short_list,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError
from pokereval._executors import check_executor
from pokereval._files import check_writable
from pokereval._pickling import Recipe, field_recipe
from pokereval.arena._matches.dispatch import play_in_order
from pokereval.arena._matches.orbits import HandListener, MatchSettings, OrbitTotals
from pokereval.games import Bot, Rules
from pokereval.games._rules.by_seat import MOST_SEATS
from pokereval.games._rules.rules import check_rules, chips
from pokereval.history import Record, record, write

_MOST_HANDS = 10**12
_LONGEST_TASK = 500  # hands
_CURVE_POINTS = 100

CurvePoint = tuple[int, tuple[float, ...], tuple[float, ...]]


@dataclass(frozen=True, repr=False)
class MatchResult:
    """How a `match` went. The tuples by bot are in the order that the bots were given.

    - `names`: each bot's name.
    - `hands`, `seed`: how many hands were played, and the seed that deals them again.
    - `net`: the chips that each bot won. It is after rake and with any dead money won, so it sums
      to zero only without those.
    - `bb_per_100`, `stderr`: each bot's big blinds won per 100 hands, and the standard error of
      that. The error is infinite if the match had only one orbit.
    - `curve`: up to 100 points to plot. Each is (hands so far, each bot's winnings in big blinds,
      their standard errors).
    """

    names: tuple[str, ...]
    hands: int
    seed: int
    net: tuple[int, ...]
    bb_per_100: tuple[float, ...]
    stderr: tuple[float, ...]
    curve: tuple[CurvePoint, ...]

    def __repr__(self) -> str:
        rates = zip(self.names, self.bb_per_100, self.stderr, strict=True)
        results = ", ".join(f"{name} {rate:+.1f} ± {error:.1f}" for name, rate, error in rates)
        return f"<MatchResult {results} bb/100 over {self.hands:,} hands>"

    def __reduce__(self) -> Recipe:
        return field_recipe("arena.MatchResult", self)


def match(
    rules: Rules,
    bots: Iterable[Bot],
    hands: int = 10_000,
    stack: int = 1000,
    seed: int | None = None,
    duplicate: bool = True,
    executor: Executor | None = None,
    *,
    history: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    after_hand: Iterable[HandListener | None] | None = None,
) -> MatchResult:
    """Play the bots against each other, each starting every hand with `stack`.

    The bots move one seat on for each hand, and in an orbit each has every seat once. `hands` is
    rounded up to whole orbits. With `duplicate`, every hand of an orbit has the same cards, which
    cancels much of the luck. Turn it off for a bot that remembers hands, as that bot would know its
    opponents' cards.

    `executor` spreads the hands over its workers, such as a process pool's. `history` names a .phhs
    file to write. `progress` is called with the hands played and the total. A bot that raises an
    exception or plays illegally stops the match with a `BotError`.

    `after_hand` has a function, or None, for each bot. It is called with that bot's view of each
    finished hand: at once, or with `duplicate` when the orbit ends. It rules out an `executor`.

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
        _check_history(Path(history))
    orbits = -(-whole_number("hands", hands, 1, _MOST_HANDS) // len(players))
    check_executor(executor)
    length = min(-(-orbits // _CURVE_POINTS), -(-_LONGEST_TASK // len(players)))
    tasks = (range(first, min(first + length, orbits)) for first in range(0, orbits, length))

    winnings = _Winnings(settings, orbits, progress_callback(progress))
    with closing(play_in_order(settings, tasks, executor)) as played:
        records = (each for totals in played for each in winnings.add(totals))
        if history is None:
            deque(records, maxlen=0)
        else:
            write(history, records)
    return winnings.result()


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


def _check_history(path: Path) -> None:
    check_writable(path)
    if path.suffix.lower() != ".phhs":
        raise PokerError(f"{path}: a match has many hands, so its history's name must end in .phhs")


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


class _Winnings:
    """Orbits are independent, though the hands of one are not, so the error is taken over them."""

    def __init__(self, settings: MatchSettings, orbits: int, progress: Progress | None) -> None:
        self._settings, self._total_orbits, self._progress = settings, orbits, progress
        self._big_blind = settings.rules.big_blind
        self._orbits, self._curve = 0, list[CurvePoint]()
        self._net, self._squares = [0] * len(settings.bots), [0] * len(settings.bots)

    def add(self, totals: OrbitTotals) -> list[Record]:
        self._orbits += totals.orbits
        self._net = list(map(add, self._net, totals.net))
        self._squares = list(map(add, self._squares, totals.squares))
        hands = self._orbits * len(self._net)
        if self._orbits * _CURVE_POINTS >= self._total_orbits * (len(self._curve) + 1):
            winnings = tuple(net / self._big_blind for net in self._net)
            self._curve.append((hands, winnings, tuple(map(self._error, self._net, self._squares))))
        if self._progress:
            self._progress(hands, self._total_orbits * len(self._net))
        return totals.records

    def result(self) -> MatchResult:
        hands, *totals = self._curve[-1]
        rates, errors = (tuple(100 * each / hands for each in values) for values in totals)
        settings = self._settings
        return MatchResult(
            settings.names,
            hands,
            settings.seed,
            tuple(self._net),
            rates,
            errors,
            tuple(self._curve),
        )

    def _error(self, net: int, squares: int) -> float:
        if self._orbits < 2:
            return math.inf
        return (
            math.sqrt((self._orbits * squares - net * net) / (self._orbits - 1)) / self._big_blind
        )
