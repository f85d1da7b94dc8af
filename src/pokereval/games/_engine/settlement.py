"""Who wins each pot at a showdown. These functions are pure: they read no state and move no chips.

Hands are first ranked, seat by seat on each board. The pots are then awarded from those strengths
alone, so how a seat's hand is ranked and how a pot is divided never meet.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from pokereval._cards.cards import Card
from pokereval._evaluator import evaluate
from pokereval._ranking.ranking import Ranking, low_half
from pokereval._ranking.strengths import winners_by_half
from pokereval.games._betting.pots import Pot, split
from pokereval.games._rules.actions import new_tuple
from pokereval.games._rules.rules import BaseRules

Hands = Mapping[int, tuple[Card, ...]]
# The high strengths by seat, and in hi-lo the low ones. Earlier seats take the odd chips.
Strengths = tuple[dict[int, int], dict[int, int]]


def settle(
    rules: BaseRules,
    pots: Iterable[Pot],
    hands: Hands,
    boards: Iterable[tuple[Card, ...]],
    mucks: Sequence[int] = (),
    rankings: Mapping[int, Ranking] | None = None,
) -> list[Pot] | None:
    """The pots with their winners, or None if the hands shown leave one of them undecided.

    A seat that is not in `hands` forfeits to any that is. Of those who muck, the last one wins.
    Each board plays for an equal part of every pot. `rankings` by seat replace the game's own.
    """
    by_board = [rank_hands(rules, hands, board, rankings) for board in boards]
    awarded = []
    for amount, seats, _ in pots:
        if not hands.keys().isdisjoint(seats):
            won = _divide(amount, seats, by_board)
        else:
            claimants = [seat for seat in seats if seat not in mucks]
            if len(claimants) > 1:
                return None
            won = ((claimants[0] if claimants else max(seats, key=mucks.index), amount),)
        awarded.append(new_tuple(Pot, (amount, seats, won)))
    return awarded


def rank_hands(
    rules: BaseRules, hands: Hands, board: tuple[Card, ...], rankings: Mapping[int, Ranking] | None
) -> Strengths:
    """Each seat's strengths on one board."""
    odd_chip_order: Iterable[int] = hands
    if rules.is_stud:
        odd_chip_order = sorted(hands, key=lambda seat: max(hands[seat]), reverse=True)
    ranking, use = rules.ranking, rules.use
    highs, lows = {}, {}
    for seat in odd_chip_order:
        if rankings:
            ranking = rankings[seat]
        highs[seat] = evaluate(hands[seat], ranking, board=board, use=use)
        if rules.hi_lo:
            lows[seat] = evaluate(hands[seat], low_half(ranking), board=board, use=use)
    return highs, lows


def _divide(
    amount: int, seats: Sequence[int], by_board: Sequence[Strengths]
) -> tuple[tuple[int, int], ...]:
    """Each winner's chips from one pot. Between boards, the earlier take the odd chips."""
    if len(by_board) == 1:
        highs, lows = by_board[0]
        return split(amount, winners_by_half(highs, lows, seats))
    part, odd = divmod(amount, len(by_board))
    won: Counter[int] = Counter()
    for board, strengths in enumerate(by_board):
        won.update(dict(_divide(part + (board < odd), seats, [strengths])))
    return tuple(won.items())
