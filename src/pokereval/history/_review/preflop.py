"""Grades decisions before the flop by a solved game, and gives the ranges that see the flop."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pokereval._ranges.combos import combo_index
from pokereval.games import CALL, FOLD, Action, State
from pokereval.history._review.all_ins import TIGHTEST, WIDEST_CALL, calling_values, pushing_value
from pokereval.history._review.decisions import (
    SELDOM_TAKEN,
    Choice,
    Grade,
    HandToGrade,
    graded,
    mix_of,
    name_of,
)
from pokereval.history._review.walk import ByCombo, OffTheTreeError, Ranges, Walk, is_all_in
from pokereval.solver import Node, Preflop, Solution
from pokereval.solver._solution.node import turn_at
from pokereval.solver._solution.preflop.blueprint import Blueprint
from pokereval.solver._solution.preflop.nodes import finer_estimate
from pokereval.solver._solution.solution import work_of
from pokereval.solver._spots.either import nodes_of
from pokereval.solver._spots.routes import route_in
from pokereval.solver._tree.lines import Turn
from pokereval.solver._tree.translation import turn_in

_SHORTEST = 0.6  # of the game's stack

# The error has these parts of the pot, and of any gap between the real sizes and the game's, which
# changes the ranges too.
_OF_THE_POT, _OF_THE_GAP = 0.02, 0.15
_FOR_A_LIMP = 0.75  # big blinds


class FirstRounds:
    """Hands share their nodes, as the values of each take a fifth of a second."""

    def __init__(self, blueprint: Solution, name: str) -> None:
        assert isinstance(blueprint.spot, Preflop)
        self._game, self.name, self._root = blueprint.spot, name, blueprint.node()
        self._work = work_of(blueprint)
        self._child: Callable[[Node, Action], Node] = lru_cache(maxsize=500)(Node.child)

    def grade(self, hand: HandToGrade, decision: int) -> tuple[Grade, str | None]:
        """With the path of its node, if the game has one."""
        walk = Walk(self._root, self._child, hand)
        try:
            for number, state, seat, move in hand.turns():
                if number == decision:
                    grade, path = self._grade(walk, state, seat, move)
                    return grade._replace(assumed=grade.assumed or self.name), path
                walk.follow(state, seat, move)
        except OffTheTreeError as reason:
            return Grade(str(reason), assumed=self.name), None
        raise AssertionError(decision)

    def ranges(self, hand: HandToGrade) -> Ranges | str:
        """Or the reason why there are none."""
        walk = Walk(self._root, self._child, hand)
        try:
            for _, state, seat, move in hand.turns():
                if state.street:
                    return walk.ranges(state, self.name)
                walk.follow(state, seat, move)
        except OffTheTreeError as reason:
            return str(reason)
        raise AssertionError(hand)

    def _grade(self, walk: Walk, state: State, seat: int, move: Action) -> tuple[Grade, str | None]:
        if walk.is_after_all_in:
            return self._grade_call(walk, state, seat, move), None
        if seat in walk.limpers:
            return Grade("it follows this player's limp, which the solver's game lacks"), None
        node, turn = walk.node_of(seat), turn_in(state)
        ours, stack = turn_at(node), turn.all_in / walk.hand.big_blind
        if turn.call_to >= turn.all_in and not walk.takes_the_stack(CALL):
            return self._grade_call(walk, state, seat, move), None
        if ours.call and not turn.call:
            return Grade("the solver's game lacks this player's posted blind"), None
        if turn.least and stack < _SHORTEST * ours.all_in / self._game.rules.big_blind:
            return Grade("the stack is shorter than in any of the solver's games"), None
        grade = self._grade_at(walk, state, seat, move, (node.values, node.stderr))
        if grade.loss == 0 and grade.frequency < SELDOM_TAKEN and node.stderr.any():
            grade = self._grade_at(walk, state, seat, move, self._finer_values(node))
        return grade, node.path

    def _grade_at(
        self, walk: Walk, state: State, seat: int, move: Action, found: tuple[ByCombo, ByCombo]
    ) -> Grade:
        """The hand wins the same part of the real pot as of the game's, and pays the real price."""
        node = walk.node
        cards, game, step = walk.hand.cards[seat], self._game, walk.step_for(state, move)
        turn, ours, unit = turn_in(state), turn_at(node), walk.hand.big_blind
        point = nodes_of(game).points[route_in(game, node.path).end.node]
        pot, call = _pot_after_calling(state.pot, state.bets, turn) / unit, turn.call / unit
        scale = pot / _pot_after_calling(point.pot, point.bets, ours)
        shares, values, errors = (each[:, combo_index(cards)] for each in (node.strategy, *found))
        gains = (values + node.paid[ours.seat] + ours.call) * scale - call
        choices = [
            Choice(name_of(real, state), share, 0 if each == FOLD else gain, error * scale)
            for each, real, share, gain, error in zip(
                node.moves, node.moves_in(state), shares, gains, errors, strict=True
            )
        ]
        gap, taken, note = abs(call - ours.call / game.rules.big_blind), len(choices), ""
        if step is not None:
            taken = node.moves.index(step)
            if step.amount and move.amount:
                size = min(step.amount, ours.all_in) / game.rules.big_blind
                gap += abs(min(move.amount, turn.all_in) / unit - size)
        elif move == FOLD:  # where a check is free
            choices.append(Choice("fold", 0, 0))
        elif is_all_in(state, move) and all(state.stacks[each] for each in state.live):
            gain = pushing_value(cards, state, walk.reach) / unit
            choices.append(Choice(name_of(move, state), 0, gain))
            gap += abs(gain)
            note = f". The all-in is called by {TIGHTEST}, or by {WIDEST_CALL}"
        else:
            return Grade(walk.lacks(state, seat, move), mix=mix_of(choices))
        error = _OF_THE_POT * pot + _OF_THE_GAP * gap + _FOR_A_LIMP * len(walk.limpers)
        note += ". A limp counts as a fold" * bool(walk.limpers)
        return graded(choices, taken, error)._replace(assumed=self.name + note)

    def _grade_call(self, walk: Walk, state: State, seat: int, move: Action) -> Grade:
        """A mistake must be one whether the all-in is any two cards or only the best."""
        unit, turn = walk.hand.big_blind, turn_in(state)
        if sum(state.bets[each] >= turn.call_to for each in state.live if each != seat) != 1:
            return Grade("the solver's game lacks this all-in of several players")
        pot = _pot_after_calling(state.pot, state.bets, turn) / unit
        low, high = calling_values(walk.hand.cards[seat], pot, turn.call / unit)
        if low < 0 < high:
            return Grade(
                "the solver's game lacks this all-in, and the right answer depends on its range"
            )
        gain = low if low >= 0 else high
        choices = [Choice("fold", gain < 0, 0), Choice("call", gain >= 0, gain)]
        grade = graded(choices, move != FOLD, _OF_THE_POT * pot)
        return grade._replace(assumed=f"an all-in with any two cards, or with {TIGHTEST}")

    def _finer_values(self, node: Node) -> tuple[ByCombo, ByCombo]:
        """With their standard errors."""
        assert isinstance(self._work, Blueprint)
        values, errors, *_ = finer_estimate(self._work.profile, route_in(self._game, node.path))
        return values, errors


def _pot_after_calling(pot: int, bets: Sequence[int], turn: Turn) -> int:
    """Without the chips that the actor cannot call."""
    return pot + turn.call - sum(max(bet - turn.call_to, 0) for bet in bets)
