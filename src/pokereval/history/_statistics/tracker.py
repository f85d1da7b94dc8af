"""One pass over hands for the command line: chosen players or heroes, and their curves."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval.history._record import Record
from pokereval.history._statistics.players import Ledger, Who
from pokereval.history._statistics.tally import (
    HandCounter,
    PlayedHand,
    SeenHands,
    Tally,
)
from pokereval.history._zones import in_utc

_MOST_POINTS = 4000  # more than a picture has pixels across


class Totals(NamedTuple):
    """The sums after so many `hands`, from none to all."""

    hands: NDArray[np.int64]
    net: NDArray[np.float64]
    all_in_adjusted: NDArray[np.float64]
    showdown: NDArray[np.float64]
    non_showdown: NDArray[np.float64]


class Curve:
    """Files come in any order, so it keeps each hand until the end, in 32 bytes."""

    def __init__(self) -> None:
        self._numbers = array("d")  # for each hand: its time, net, luck and showdown net
        self._time = -np.inf

    def __len__(self) -> int:
        return len(self._numbers) // 4

    def add(self, time: datetime | None, tally: Tally) -> None:
        """A hand with no time stays after the one that was read before it."""
        if time is not None:
            self._time = in_utc(time).timestamp()
        self._numbers.extend((self._time, float(tally.net), tally.luck, float(tally.showdown_net)))

    def totals(self) -> Totals:
        """At every hand, or of many hands at evenly spaced ones."""
        times, *columns = np.frombuffer(self._numbers).reshape(-1, 4).T
        order = np.argsort(times, kind="stable")
        hands = np.linspace(0, len(self), min(len(self), _MOST_POINTS) + 1).round().astype(np.int64)
        net, luck, showdown = (np.append(0, each[order].cumsum())[hands] for each in columns)
        return Totals(hands, net, net - luck, showdown, net - showdown)


class Tracker:
    """Follows the players that `names` lists, or `everyone`, or else whoever saved each hand.

    In that last case it follows everyone until a hand says who saved it, since PHH seldom does.
    """

    def __init__(
        self,
        counter: HandCounter,
        names: Iterable[str],
        everyone: bool,
        separate_sites: bool,
        with_curves: bool,
    ) -> None:
        self._counter, self._names, self._everyone = counter, frozenset(names), everyone
        self._separate_sites, self._with_curves = separate_sites, with_curves
        self.ledger, self._seen_by_hero = Ledger(separate_sites), SeenHands()
        self.has_heroes = False
        self.without_hero = 0
        self.curves: defaultdict[tuple[Who, str], Curve] = defaultdict(Curve)  # and by unit

    def add(self, record: Record) -> None:
        """Take the next record."""
        if (hand := self._counter.play(record)) is None:
            return
        is_new, follows_heroes = self._counter.is_new(hand), not (self._names or self._everyone)
        if follows_heroes and record.hero is not None:
            self._add_hero(hand, record.hero)
        elif is_new:
            self.without_hero += follows_heroes
            for seat, name in enumerate(record.players):
                if name in self._names:
                    self._follow(name, hand, seat)
                elif not self._names and not self.has_heroes:
                    self.ledger.add(name, hand, seat)

    def _add_hero(self, hand: PlayedHand, seat: int) -> None:
        if not self.has_heroes:
            self.has_heroes, self.ledger = True, Ledger(self._separate_sites)
        # A hand that two players saved counts once for each of them.
        name = hand.record.players[seat]
        if hand.identity is None or self._seen_by_hero.add(hand.identity + name):
            self._follow(name, hand, seat)

    def _follow(self, name: str, hand: PlayedHand, seat: int) -> None:
        record, tally = hand.record, self.ledger.add(name, hand, seat)
        if self._with_curves:
            self.curves[self.ledger.who(name, record.site), record.unit].add(record.time, tally)
