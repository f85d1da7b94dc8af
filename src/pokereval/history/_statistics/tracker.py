"""One pass over hands for the command line: chosen players or heroes, and their curves."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from datetime import datetime
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.errors import PokerError
from pokereval.history._identity import SeenHands
from pokereval.history._reading import map_records
from pokereval.history._record import Record
from pokereval.history._statistics.ledger import CountedHand, HandCounter, Ledger, Who, count_hand
from pokereval.history._statistics.selection import Selection
from pokereval.history._statistics.tally import Tally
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
        selection: Selection,
        names: Iterable[str],
        everyone: bool,
        separate_sites: bool,
        with_curves: bool,
    ) -> None:
        self._counter, self._selection, self._names = counter, selection, frozenset(names)
        self._follows_heroes, self._with_curves = not (self._names or everyone), with_curves
        self.ledger, self._seen_by_hero = Ledger(separate_sites, selection.by), SeenHands()
        self.has_heroes = False
        self.without_hero = 0
        # By player, game and unit.
        self.curves: defaultdict[tuple[Who, str, str], Curve] = defaultdict(Curve)

    def read(self, records: Iterator[Record], executor: Executor | None) -> None:
        count = partial(count_hand, self._selection, self._names or None, self._follows_heroes)
        for hand in map_records(count, records, executor):
            if isinstance(hand, PokerError):
                self._counter.leave_out(hand)
            else:
                self._add(hand)

    def _add(self, hand: CountedHand) -> None:
        counts, is_chosen = self._counter.counts_now(hand.identity, hand.entries is not None), True
        if not self._follows_heroes:
            is_chosen = bool(self._names)
        elif hand.hero is None:
            self.without_hero += counts
            counts, is_chosen = counts and not self.has_heroes, False
        else:
            if not self.has_heroes:
                self.has_heroes = True
                self.ledger.clear()
            # A hand that two players saved counts once for each of them.
            counts = self._seen_by_hero.add(hand.identity, hand.hero)
        for name, group, tally in hand.entries if hand.entries and counts else ():
            self.ledger.add(name, group, tally)
            if is_chosen and self._with_curves:
                key = self.ledger.who(name, group.site), group.game, group.unit
                self.curves[key].add(hand.time, tally)
