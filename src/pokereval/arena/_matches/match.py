"""A match: its terms, and the sums of its stretches."""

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
from pokereval._pickling import Recipe, field_recipe
from pokereval.arena._destination import check_writable
from pokereval.arena._matches.dispatch import check_executor, play_in_order
from pokereval.arena._matches.orbits import Stretch, Terms
from pokereval.games import Bot, Rules
from pokereval.games._rules.rules import MOST_SEATS, chips
from pokereval.history import Record, record, write

_MOST_HANDS = 10**12
_LONGEST_STRETCH = 500  # hands
_CURVE_POINTS = 100

Point = tuple[int, tuple[float, ...], tuple[float, ...]]


@dataclass(frozen=True, repr=False)
class MatchResult:
    """One entry a bot. `stderr` is that of `bb_per_100`.

    `curve` has (hands, winnings in big blinds, their standard errors) at up to 100 points.
    """

    names: tuple[str, ...]
    hands: int
    seed: int
    net: tuple[int, ...]
    bb_per_100: tuple[float, ...]
    stderr: tuple[float, ...]
    curve: tuple[Point, ...]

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
) -> MatchResult:
    """Play the bots against each other, each starting every hand with `stack`.

    Seats rotate, so `hands` is rounded up until each bot has had each seat equally often. With
    `duplicate`, each rotation plays the same cards, which shows a bot with memory its opponents'
    cards. `history` names a .phhs file to write.
    """
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "a games.Rules", rules)
    players = tuple(short_list("bots", bots, MOST_SEATS))
    stack, seed = chips("stack", stack, 1), seed_or_random(seed)
    terms = Terms(
        rules,
        players,
        _names(players),
        stack,
        seed,
        flag("duplicate", duplicate),
        history is not None,
    )
    trial = rules.deal([stack] * len(players), seed)
    if history is not None:
        record(trial, players=list(terms.names))
        _check_history(Path(history))
    orbits = -(-whole_number("hands", hands, 1, _MOST_HANDS) // len(players))
    check_executor(executor)
    length = min(-(-orbits // _CURVE_POINTS), -(-_LONGEST_STRETCH // len(players)))
    spans = (range(first, min(first + length, orbits)) for first in range(0, orbits, length))

    score = _Score(terms, orbits, progress_callback(progress))
    with closing(play_in_order(terms, spans, executor)) as stretches:
        records = (each for stretch in stretches for each in score.add(stretch))
        if history is None:
            deque(records, maxlen=0)
        else:
            write(history, records)
    return score.result()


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


class _Score:
    """Orbits are independent, though the hands of one are not, so the error is taken over them."""

    def __init__(self, terms: Terms, orbits: int, progress: Progress | None) -> None:
        self._terms, self._total, self._progress = terms, orbits, progress
        self._unit = terms.rules.big_blind
        self._orbits, self._curve = 0, list[Point]()
        self._net, self._squares = [0] * len(terms.bots), [0] * len(terms.bots)

    def add(self, stretch: Stretch) -> list[Record]:
        self._orbits += stretch.orbits
        self._net = list(map(add, self._net, stretch.net))
        self._squares = list(map(add, self._squares, stretch.squares))
        hands = self._orbits * len(self._net)
        if self._orbits * _CURVE_POINTS >= self._total * (len(self._curve) + 1):
            winnings = tuple(net / self._unit for net in self._net)
            self._curve.append((hands, winnings, tuple(map(self._error, self._net, self._squares))))
        if self._progress:
            self._progress(hands, self._total * len(self._net))
        return stretch.records

    def result(self) -> MatchResult:
        hands, *totals = self._curve[-1]
        rates, errors = (tuple(100 * each / hands for each in values) for values in totals)
        terms = self._terms
        return MatchResult(
            terms.names, hands, terms.seed, tuple(self._net), rates, errors, tuple(self._curve)
        )

    def _error(self, net: int, squares: int) -> float:
        if self._orbits < 2:
            return math.inf
        return math.sqrt((self._orbits * squares - net * net) / (self._orbits - 1)) / self._unit
