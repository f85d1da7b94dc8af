"""Adds up a match's orbits and writes their hands, so that the two agree whenever it stops."""

import math
from typing import BinaryIO, NamedTuple

import numpy as np

from pokereval.arena._luck.adjusted import Adjustment
from pokereval.arena._matches.orbits import MatchSettings, Orbit
from pokereval.arena._matches.result import CurvePoint, MatchResult
from pokereval.history._formats.phh.writer import as_toml
from pokereval.history._record import fields_to_write

CURVE_POINTS = 100


class _Sums(NamedTuple):
    """Orbits are independent, though the hands of one are not, so the error is taken over them."""

    orbits: int
    net: tuple[int, ...]
    squares: tuple[int, ...]
    adjustment: Adjustment | None
    span: int  # the orbits that the curve's points are spread over
    curve: tuple[CurvePoint, ...] = ()
    reached: int = 0  # the number of the next orbit, past any that were lost
    written: int = 0  # bytes of the history


class Score:
    def __init__(self, settings: MatchSettings, orbits: int, history: BinaryIO | None) -> None:
        """If there turn out to be more `orbits`, the curve is thinned."""
        self._settings, self._history, bots = settings, history, len(settings.bots)
        adjustment = Adjustment.start(settings.by_strategy) if settings.by_strategy else None
        self._sums = _Sums(0, (0,) * bots, (0,) * bots, adjustment, orbits)

    @property
    def hands(self) -> int:
        return self._sums.orbits * len(self._sums.net)

    def add(self, first: int, orbits: list[Orbit]) -> None:
        """Passes over orbits that it has had. A call that is cut short changes no sum."""
        old = self._sums
        if first < old.reached or not orbits:
            return
        by_bot = list(zip(*(orbit.won for orbit in orbits), strict=True))
        new = old._replace(
            orbits=old.orbits + len(orbits),
            reached=first + len(orbits),
            net=tuple(net + sum(won) for net, won in zip(old.net, by_bot, strict=True)),
            squares=tuple(
                squares + sum(chips * chips for chips in won)
                for squares, won in zip(old.squares, by_bot, strict=True)
            ),
        )
        if new.adjustment:
            big_blind = self._settings.rules.big_blind
            won, luck = np.array(by_bot, float).T, np.array([orbit.luck for orbit in orbits])
            drift = (pair for orbit in orbits for pair in orbit.drift)
            new = new._replace(
                adjustment=new.adjustment.plus(won / big_blind, luck / big_blind, drift)
            )
        if len(new.curve) == CURVE_POINTS:
            new = new._replace(curve=new.curve[1::2], span=2 * new.span)
        if new.orbits * CURVE_POINTS >= new.span * (len(new.curve) + 1):
            new = new._replace(curve=(*new.curve, self._point(new)))
        if self._history:
            self._history.seek(old.written)
            records = (record for orbit in orbits for record in orbit.records)
            for number, record in enumerate(records, self.hands + 1):
                self._history.write(as_toml(fields_to_write(record), number))
            new = new._replace(written=self._history.tell())
        self._sums = new

    def finish(self) -> MatchResult:
        sums, settings = self._sums, self._settings
        if self._history:
            self._history.truncate(sums.written)
        hands, *totals = last = self._point(sums)
        rates, errors = (tuple(100 * each / hands for each in values) for values in totals)
        curve = (*(point for point in sums.curve if point[0] < hands), last)
        adjusted = sums.adjustment.result(settings.names) if sums.adjustment else None
        return MatchResult(
            settings.names, hands, settings.seed, sums.net, rates, errors, curve, adjusted
        )

    def _point(self, sums: _Sums) -> CurvePoint:
        orbits, big_blind = sums.orbits, self._settings.rules.big_blind

        def error(net: int, squares: int) -> float:
            if orbits < 2:
                return math.inf
            return math.sqrt((orbits * squares - net * net) / (orbits - 1)) / big_blind

        winnings = tuple(net / big_blind for net in sums.net)
        return orbits * len(sums.net), winnings, tuple(map(error, sums.net, sums.squares))
