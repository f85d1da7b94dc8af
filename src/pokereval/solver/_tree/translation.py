"""Matches the moves of a tree with those of a real hand, whose pot and stacks may differ."""

from pokereval.games import CALL, FOLD, Action, State, View, raise_to
from pokereval.games._rules.actions import clamped_raise
from pokereval.solver._tree.building import Moves
from pokereval.solver._tree.lines import Turn


def turn_in(hand: View | State) -> Turn:
    """What the actor faces, as far as sizes go by it."""
    seat, legal, call_to = hand.actor, hand.legal, hand.pot_raise(0)
    assert seat is not None
    chips = {each: hand.stacks[each] + hand.bets[each] for each in hand.live}
    all_in, pot = min(chips.pop(seat), max(chips.values())), hand.pot_raise(1) - call_to
    faced = seat, legal.call, call_to, pot, legal.min_to, legal.max_to, all_in
    return Turn(*faced, 0, False, len(hand.rules.streets) - hand.street)


def resized(move: Action, turn: Turn, hand: View | State) -> Action:
    """The legal action that is most like a move of the tree."""
    legal = hand.legal
    if move == FOLD and legal.call:
        return FOLD
    if move.kind != "raise" or not legal.raises:
        return CALL
    amount, all_in = hand.pot_raise((move.amount - turn.call_to) / turn.pot), turn_in(hand).all_in
    if move.amount >= turn.all_in and 2 * amount >= all_in:
        amount = all_in
    return raise_to(clamped_raise(legal, min(amount, all_in)))


def nearest(move: Action, turn: Turn, moves: Moves, hand: View | State) -> Action | None:
    """The move of the tree that stands for a real one."""
    if move.kind != "raise" and move in moves:
        return move
    is_limp = move == CALL and not any(each.kind == "raise" for each in hand.moves)
    if not (is_limp or move.kind == "raise"):
        return None
    real, raises = _defence(move, turn_in(hand)), (each for each in moves if each.kind == "raise")
    return min(raises, key=lambda each: abs(_defence(each, turn) - real), default=None)


def _defence(move: Action, turn: Turn) -> float:
    """How often a bluff must be called. The nearer by this is the likelier pseudo-harmonic size."""
    return turn.pot / (turn.pot + max(min(move.amount, turn.all_in) - turn.call_to, 0))
