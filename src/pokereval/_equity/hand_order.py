"""Orders the two-card hands under any ranking, so that "15%" means that game's best 15%."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from pokereval._checks.arguments import thread_count
from pokereval._checks.errors import PokerError
from pokereval._equity.layouts import Layout, layout_of
from pokereval._equity.question import Question
from pokereval._ranges.combos import HOLDEM_ORDER, HandOrder, Tiers
from pokereval._ranges.holdem.range import Range, in_another_game
from pokereval._ranges.holdem.reader import read_range
from pokereval._ranking.ranking import Ranking, lowest_card

# Above rounding error, and below what one deal in all of them is worth.
_LEAST_DIFFERENCE = 1e-12

_LONGEST_KEPT = 20_000
_HOLDEM = Ranking()
_TIERS: dict[Ranking, Tiers] = {}


def _hand_order(ranking: Ranking, threads: int | None) -> HandOrder:
    if _has_holdems_order(ranking):
        return HOLDEM_ORDER
    return HandOrder(lambda: _tiers(replace(ranking, decks=1), threads), lowest_card(ranking))


@lru_cache(maxsize=64)
def _has_holdems_order(ranking: Ranking) -> bool:
    """Several decks have too many deals to put in an exact order, so they go by one deck's."""
    return replace(ranking, decks=1) == _HOLDEM


def range_under(
    ranking: Ranking, text: str | Range, connectors: str | None = None, threads: int | None = None
) -> Range:
    """Read a range whose percentages go by this ranking's deck and order, or check a `Range`."""
    if isinstance(text, Range):
        return text if _has_holdems_order(ranking) else in_another_game(text)
    if len(text) <= _LONGEST_KEPT:
        return _kept_range(ranking, text, connectors, threads)
    return _read(ranking, text, connectors, threads)


def range_in(layout: Layout, ranking: Ranking, text: str | Range, threads: int | None) -> Range:
    """Read a range for any game of two-card hands. Only hold'em's deal has an order of hands."""
    if (layout.board, layout.use, layout.hi_lo, layout.deck) == (5, None, False, None):
        return range_under(ranking, text, threads=threads)
    if isinstance(text, Range):
        return in_another_game(text)

    def no_tiers() -> Tiers:
        raise PokerError(
            f"a percentage needs hold'em's deal and a whole deck, which these rules of "
            f"{layout.name} lack: list the hands, or give str(Range('15%')) for hold'em's best"
        )

    return Range.from_weights(read_range(text, None, HandOrder(no_tiers, lowest_card(ranking))))


def _read(ranking: Ranking, text: str, connectors: str | None, threads: int | None) -> Range:
    return Range.from_weights(read_range(text, connectors, _hand_order(ranking, threads)))


# Programs ask about the same few ranges again and again, and reading one is slower than answering.
_kept_range = lru_cache(maxsize=256)(_read)


def _tiers(ranking: Ranking, threads: int | None) -> Tiers:
    """By exact equity against one random combo. That can take seconds, so it is kept."""
    if ranking not in _TIERS:
        question = Question(layout_of("holdem"), ranking, [Range("random")] * 2, b"", b"")
        *_, by_combo, _ = question.ask("exact", 0, thread_count(threads), by_combo=True)
        equities = by_combo[0]
        in_deck = np.flatnonzero(~np.isnan(equities))
        best_first = in_deck[np.argsort(-equities[in_deck])]
        steps = np.flatnonzero(np.diff(equities[best_first]) < -_LEAST_DIFFERENCE)
        _TIERS[ranking] = [tier.tolist() for tier in np.split(best_first, steps + 1)]
    return _TIERS[ranking]
