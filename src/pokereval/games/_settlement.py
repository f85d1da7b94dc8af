"""Who wins each pot at a showdown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pokereval._cards import Card
from pokereval._evaluator import evaluate
from pokereval.games._pots import Pot, split

if TYPE_CHECKING:
    from pokereval.games._rules import Rules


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
    order = list(hands)
    if rules._is_stud:
        order.sort(key=lambda seat: max(hands[seat]), reverse=True)
    strengths = {
        seat: evaluate(hands[seat], rules._ranking, board=board, use=rules.use) for seat in order
    }

    awarded = []
    for pot in pots:
        if claims := [seat for seat in order if seat in pot.seats]:
            best = max(map(strengths.__getitem__, claims))
            winners = [seat for seat in claims if strengths[seat] == best]
        else:
            winners = [seat for seat in pot.seats if seat not in mucks]
            winners = winners or [max(pot.seats, key=mucks.index)]
            if len(winners) > 1:
                return None
        awarded.append(Pot(pot.amount, pot.seats, tuple(split(pot.amount, [winners]).items())))
    return awarded
