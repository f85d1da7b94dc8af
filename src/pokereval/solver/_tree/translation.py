"""Matches the moves of a tree with those of a real hand, whose pot and stacks may differ."""

from pokereval.games import CALL, FOLD, Action, State, View, raise_to
from pokereval.games._rules.actions import clamped_raise
from pokereval.solver._tree.building import Moves
from pokereval.solver._tree.lines import Turn


def resized(move: Action, turn: Turn, hand: View | State) -> Action:
    """The legal action that is most like a move of the tree."""
    legal = hand.legal
    if move == FOLD and legal.call:
        return FOLD
    if move.kind != "raise" or not legal.raises:
        return CALL
    amount, all_in = hand.pot_raise((move.amount - turn.call_to) / turn.pot), _all_in(hand)
    if move.amount >= turn.all_in and 2 * amount >= all_in:
        amount = all_in
    return raise_to(clamped_raise(legal, min(amount, all_in)))


def nearest(move: Action, turn: Turn, moves: Moves, hand: View | State) -> Action | None:
    """The move of the tree that stands for a real one."""
    if move.kind != "raise" and move in moves:
        return move
    is_limp = move == CALL and not any(each.kind in ("bet", "raise") for each in hand.history)
    if not (is_limp or move.kind == "raise"):
        return None
    call_to = hand.pot_raise(0)
    raised = max(min(move.amount, _all_in(hand)) - call_to, 0)
    real = _defence(raised, hand.pot_raise(1) - call_to)

    def distance(other: Action) -> float:
        return abs(_defence(min(other.amount, turn.all_in) - turn.call_to, turn.pot) - real)

    return min((each for each in moves if each.kind == "raise"), key=distance, default=None)


def _defence(raised: int, pot: int) -> float:
    """How often a bluff must be called. The nearer by this is the likelier pseudo-harmonic size."""
    return pot / (pot + raised)


def _all_in(hand: View | State) -> int:
    """The actor's stack, or the most that any other seat could call."""
    chips = {seat: hand.stacks[seat] + hand.bets[seat] for seat in hand.live}
    assert hand.actor is not None
    return min(chips.pop(hand.actor), max(chips.values()))
