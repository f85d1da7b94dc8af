"""A player's running totals, in the order that the hands were played."""

from array import array
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
