"""Who wins each pot, at many tables. These functions are pure, and move no chips.

The steps are those of the one-hand engine: build the pots, take the rake, rank the hands, and
divide each pot.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._ranking.batch import evaluate_many
from pokereval._ranking.ranking import low_half
from pokereval.games._batch.betting import Flags, Ints
from pokereval.games._rules.rake import exact_rate
from pokereval.games._rules.rules import BaseRules

_UNLIMITED = np.iinfo(np.int64).max


class Pots(NamedTuple):
    """One pot at each of some tables, and the seats that can win it."""

    tables: Ints
    amount: Ints
    seats: Flags


def build_pots(paid: Ints, dead: Ints, live: Flags, all_in: Flags) -> Iterator[Pots]:
    """Every table's main pot, then the first side pot of those that have one, and so on."""
    tables, taken = np.arange(paid.shape[1]), -dead
    claims = np.where(all_in, paid, _UNLIMITED)  # the most that a seat can win from each other
    while len(tables):
        level = np.where(live, claims, _UNLIMITED).min(axis=0)
        above = live & (claims > level)
        has_more = above.any(axis=0)
        # The last pot also takes whatever folded seats paid beyond its level.
        total = np.minimum(paid, np.where(has_more, level, _UNLIMITED)).sum(axis=0)
        yield Pots(tables, total - taken, live)
        more = has_more.nonzero()[0]
        tables, taken = tables[more], total[more]
        paid, claims, live = (each.take(more, axis=1) for each in (paid, claims, above))


def rake_of(rules: BaseRules, pots: Ints, last_streets: Ints) -> Ints:
    """What the house takes from each table's chips, once any uncalled bet has gone back."""
    numerator, denominator = exact_rate(rules.rake).as_integer_ratio()
    # In two parts, because a large pot times the numerator would not fit in 64 bits.
    whole, rest = np.divmod(pots, denominator)
    rake: Ints = whole * numerator + rest * numerator // denominator
    if rules.rake_cap is not None:
        rake = np.minimum(rake, min(rules.rake_cap, _UNLIMITED))
    flop = next((index for index, street in enumerate(rules.streets) if street.board), 0)
    return rake * (last_streets >= flop)  # no flop, no drop


def less_rake(all_pots: Sequence[Pots], rake: Ints) -> list[Pots]:
    """Each side pot pays its share of the rake, rounded down, and the main pot the rest."""
    totals = np.zeros_like(rake)
    for tables, amount, _ in all_pots:
        totals[tables] += amount
    exact = rake if int(rake.max()) * int(totals.max()) <= _UNLIMITED else rake.astype(object)
    rest, after_shares = rake.copy(), []
    for tables, amount, _ in all_pots:
        share = (exact[tables] * amount // totals[tables]).astype(np.int64)
        rest[tables] -= share
        after_shares.append(amount - share)
    raked = []
    for (tables, _, seats), amount in zip(all_pots, after_shares, strict=True):
        # A main pot of a few chips may not cover the rest, which then falls to the next pot.
        extra = np.minimum(rest[tables], amount)
        rest[tables] -= extra
        raked.append(Pots(tables, amount - extra, seats))
    return raked


def rank_hands(
    rules: BaseRules, hands: NDArray[np.uint8], boards: NDArray[np.uint8], live: Flags
) -> list[NDArray[np.uint16]]:
    """The high strengths of live seats, and in hi-lo the low ones. Cards have tables first."""
    seats, count = live.shape
    places = live.reshape(-1).nonzero()[0]
    seat = places // count
    table = places - seat * count
    held = hands.reshape(-1, rules.hole_cards).take(table * seats + seat, axis=0)
    shared = boards.take(table, axis=0)
    halves = []
    for ranking in [rules.ranking, low_half(rules.ranking)] if rules.hi_lo else [rules.ranking]:
        strengths = np.zeros(live.size, np.uint16)
        strengths[places] = evaluate_many(held, ranking, board=shared, use=rules.use, threads=1)
        halves.append(strengths.reshape(live.shape))
    return halves


def divide(pots: Pots, halves: list[NDArray[np.uint16]]) -> Ints:
    """Each seat's chips from these pots. Odd chips go high, and then to the earliest seats."""
    high, *lows = (half.take(pots.tables, axis=1) * pots.seats for half in halves)
    high_winners = pots.seats & (high == high.max(axis=0))
    if not lows:
        return _share(pots.amount, high_winners, _places(high_winners))[0]

    low_winners = (lows[0] == lows[0].max(axis=0)) & (lows[0] > 0)
    low_amount = pots.amount // 2 * low_winners.any(axis=0)
    won, had_odd = _share(pots.amount - low_amount, high_winners, _places(high_winners))
    # Nobody takes a second odd chip of a pot while another winner has had none.
    ahead, behind = _places(low_winners & ~had_odd), _places(low_winners & had_odd)
    return won + _share(low_amount, low_winners, np.where(had_odd, ahead[-1] + behind, ahead))[0]


def _places(winners: Flags) -> NDArray[np.int8]:
    """How many winners there are up to each seat. NumPy's cumsum is slow along a short axis."""
    places = winners.astype(np.int8)
    for seat in range(1, len(places)):
        places[seat] += places[seat - 1]
    return places


def _share(amount: Ints, winners: Flags, places: NDArray[np.int8]) -> tuple[Ints, Flags]:
    """Each winner's chips, and who took an odd one. `places` ranks them for that, from 1."""
    share, odd = np.divmod(amount, np.maximum(winners.sum(axis=0), 1))
    takes_odd = winners & (places <= odd)
    won: Ints = share * winners + takes_odd
    return won, takes_odd
