"""Orders the two-card hands under any ranking, so that "15%" means that game's best 15%."""

import numpy as np

from pokereval._checks.arguments import thread_count
from pokereval._equity.layouts import METHODS, layout_of, native_game
from pokereval._ranges.combos import HOLDEM_ORDER, HandOrder, Tiers
from pokereval._ranges.holdem import Range
from pokereval._ranges.holdem_reader import read_range
from pokereval._ranking.ranking import Ranking, lowest_card

# Above rounding error, and below what one deal in all of them is worth.
_LEAST_DIFFERENCE = 1e-12

_HOLDEM = Ranking()
_TIERS: dict[Ranking, Tiers] = {}


def _hand_order(ranking: Ranking, threads: int | None) -> HandOrder:
    if ranking == _HOLDEM:
        return HOLDEM_ORDER
    return HandOrder(lambda: _tiers(ranking, threads), lowest_card(ranking))


def range_under(
    ranking: Ranking, text: str, connectors: str | None = None, threads: int | None = None
) -> Range:
    """Read a range whose percentages go by this ranking's deck and order."""
    return Range.from_weights(read_range(text, connectors, _hand_order(ranking, threads)))


def _tiers(ranking: Ranking, threads: int | None) -> Tiers:
    """By exact equity against one random combo. That can take seconds, so it is kept."""
    if ranking not in _TIERS:
        game, players = native_game(layout_of("holdem"), ranking), [Range("random").weights] * 2
        *_, by_combo = game.equity(
            players, [], [], METHODS.index("exact"), 0, 0, 0, thread_count(threads), None
        )
        assert by_combo is not None
        equities = by_combo[0]
        in_deck = np.flatnonzero(~np.isnan(equities))
        best_first = in_deck[np.argsort(-equities[in_deck])]
        steps = np.flatnonzero(np.diff(equities[best_first]) < -_LEAST_DIFFERENCE)
        _TIERS[ranking] = [tier.tolist() for tier in np.split(best_first, steps + 1)]
    return _TIERS[ranking]
