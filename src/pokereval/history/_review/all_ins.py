"""Values an all-in before the flop that the solved game lacks, against ranges at both extremes."""

from collections.abc import Mapping
from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card
from pokereval._equity.calculate import equity
from pokereval._ranges.combos import unblocked
from pokereval._ranges.holdem.range import Range
from pokereval.games import State
from pokereval.history._statistics.selection import starting_hand

TIGHTEST, WIDEST_CALL = "QQ+, AK", "88+, AJs+, AQo+"


def calling_values(cards: tuple[Card, ...], pot: float, call: float) -> list[float]:
    """Against any two cards and against the best, the lesser first. `pot` is after the call."""
    return sorted(pot * _equity(starting_hand(cards), each) - call for each in ("random", TIGHTEST))


def pushing_value(
    cards: tuple[Card, ...], state: State, reach: Mapping[int, NDArray[np.float32]]
) -> float:
    """What the actor gains over a fold, in chips, by the kinder of two ways to be called."""
    seat, values = state.actor, []
    assert seat is not None
    chips = [stack + bet for stack, bet in zip(state.stacks, state.bets, strict=True)]
    held = {each: reach[each] * unblocked(cards) for each in state.live if each != seat}
    for callers in (TIGHTEST, WIDEST_CALL):
        share, weights = _equity(starting_hand(cards), callers), Range(callers).weights
        calls = {each: float(hands @ weights / hands.sum()) for each, hands in held.items()}
        called = 0.0
        for rival, chance in calls.items():
            ours, theirs = (
                min(chips[seat], chips[rival]) - state.bets[each] for each in (seat, rival)
            )
            called += chance * (share * (state.pot + ours + theirs) - ours)
        all_fold = prod(1 - chance for chance in calls.values())
        values.append(all_fold * state.pot + (1 - all_fold) * called / (sum(calls.values()) or 1))
    return max(values)


@lru_cache(maxsize=3 * 169)
def _equity(hand: str, rival: str) -> float:
    return equity([hand, rival], method="sample", seed=1).equity[0]
