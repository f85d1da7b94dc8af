"""Who wins each pot at a showdown."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from pokereval._cards.cards import Card
from pokereval._evaluator import evaluate
from pokereval._ranking.ranking import low_half
from pokereval.games._engine.pots import Pot, split
from pokereval.games._rules.actions import new_tuple

if TYPE_CHECKING:
    from pokereval.games._rules.rules import Rules


def award_pots(
    rules: Rules,
    pots: Sequence[Pot],
    hands: Mapping[int, tuple[Card, ...]],
    board: tuple[Card, ...],
    mucks: Sequence[int],
) -> list[Pot] | None:
    """The pots with their winners. Only a record can lack hands, or leave the result open (None).

    A seat that is not in `hands` forfeits to any that is. Of those who muck, the last one wins.
    """
    order: Iterable[int] = hands
    if rules.is_stud:
        order = sorted(hands, key=lambda seat: max(hands[seat]), reverse=True)
    ranking, use = rules.ranking, rules.use
    highs, lows = {}, {}
    for seat in order:
        highs[seat] = evaluate(hands[seat], ranking, board=board, use=use)
        if rules.hi_lo and (low := evaluate(hands[seat], low_half(ranking), board=board, use=use)):
            lows[seat] = low

    awarded = []
    for amount, seats, _ in pots:
        winners = _best(highs, seats)
        if not winners:
            winners = [seat for seat in seats if seat not in mucks] or [max(seats, key=mucks.index)]
            if len(winners) > 1:
                return None
        halves = (
            [winners, low_winners] if lows and (low_winners := _best(lows, seats)) else [winners]
        )
        awarded.append(new_tuple(Pot, (amount, seats, split(amount, halves))))
    return awarded


def _best(strengths: Mapping[int, int], seats: Sequence[int]) -> list[int]:
    best, winners = -1, []
    for seat, strength in strengths.items():
        if strength > best and seat in seats:
            best, winners = strength, [seat]
        elif strength == best and seat in seats:
            winners.append(seat)
    return winners
