"""Follows the first round of real hands through a solved game, for grades and for ranges."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._equity.calculate import equity
from pokereval._ranges.combos import COMBOS, combo_index
from pokereval.games import CALL, FOLD, Action, State
from pokereval.history._review.decisions import Grade, HandToGrade, graded, mix_of, name_of
from pokereval.history._review.tables import seats_in
from pokereval.solver import Node, Preflop, Solution
from pokereval.solver._solution.node import turn_at
from pokereval.solver._spots.either import nodes_of
from pokereval.solver._spots.routes import route_in
from pokereval.solver._spots.starting_hands import CELL_OF, NAMES
from pokereval.solver._tree.lines import Turn
from pokereval.solver._tree.translation import turn_in

ByCombo = NDArray[np.float32]

TREMBLE = 0.0005  # so that an action that no hand takes may be any hand's
_RAREST_ALL_IN = 0.003
_FURTHEST_SIZE = 2.6  # as a multiple of the tree's, each as a part of its pot
_TIGHTEST_ALL_IN = "QQ+, AK"

# The error has these multiples of the standard error, the pot, and any gap between real sizes and
# the game's, which changes the ranges too.
_OF_NOISE, _OF_THE_POT, _OF_THE_GAP = 2.5, 0.02, 0.15


class Ranges(NamedTuple):
    """Those of the two seats that see the flop."""

    by_seat: dict[int, ByCombo]
    assumed: str


class _OffTheTreeError(Exception):
    """The message is a reason."""


class FirstRounds:
    """Hands share their nodes, as the values of each take a fifth of a second."""

    def __init__(self, blueprint: Solution, name: str) -> None:
        assert isinstance(blueprint.spot, Preflop)
        self.game, self.name, self.root = blueprint.spot, name, blueprint.node()
        self.child: Callable[[Node, Action], Node] = lru_cache(maxsize=500)(Node.child)

    def grade(self, hand: HandToGrade, decision: int) -> tuple[Grade, str]:
        """With the path of its node."""
        walk = _Walk(self, hand)
        try:
            for number, state, seat, move in hand.turns():
                if number == decision:
                    grade = walk.grade(state, seat, move)
                    return grade._replace(assumed=grade.assumed or self.name), walk.node.path
                walk.follow(state, seat, move)
        except _OffTheTreeError as reason:
            return Grade(str(reason), assumed=self.name), ""
        raise AssertionError(decision)

    def ranges(self, hand: HandToGrade) -> Ranges | str:
        """Or the reason why there are none."""
        walk = _Walk(self, hand)
        try:
            for _, state, seat, move in hand.turns():
                if state.street:
                    return walk.ranges(state)
                walk.follow(state, seat, move)
        except _OffTheTreeError as reason:
            return str(reason)
        raise AssertionError(hand)


class _Walk:
    """A seat that the table lacks folds in the game. So does one whose limp the game lacks."""

    def __init__(self, rounds: FirstRounds, hand: HandToGrade) -> None:
        self._rounds, self._hand, self.node = rounds, hand, rounds.root
        self._seats = seats_in(len(rounds.game.stacks), hand.positions)
        self._reach = dict.fromkeys(range(len(self._seats)), np.ones(len(COMBOS), np.float32))
        self._limpers: list[int] = []
        self._is_after_all_in = False  # one that the game lacks

    def follow(self, state: State, seat: int, move: Action) -> None:
        if self._is_after_all_in or self._seats[seat] is None or seat in self._limpers:
            if move == FOLD or (move == CALL and seat in self._limpers):
                return
            raise _OffTheTreeError(self._lacks(state, seat, move))
        if self._limpers and move == CALL and not state.legal.call and not self._has_turn(seat):
            return  # in the game, all have folded to the big blind
        node, step = self._node_of(seat), self._step_for(state, move)
        if step is None and _is_limp(state, move):
            folds = node.strategy[0] if node.moves[0] == FOLD else 0
            self._reach[seat] = self._reach[seat] * (1 - folds if state.legal.call else 1)
            self._limpers.append(seat)
        elif _is_all_in(state, move) and (
            step is None or node.frequencies[node.moves.index(step)] < _RAREST_ALL_IN
        ):
            self._is_after_all_in = True
        elif step is None:
            raise _OffTheTreeError(self._lacks(state, seat, move))
        else:
            self._reach[seat] = self._reach[seat] * (
                node.strategy[node.moves.index(step)] + TREMBLE
            )
            self.node = self._rounds.child(node, step)

    def ranges(self, state: State) -> Ranges:
        if self._is_after_all_in:
            raise _OffTheTreeError("an all-in before the flop is not in the game")
        limpers = " and ".join(
            self._hand.positions[each] for each in self._limpers if each in state.live
        )
        note = f". {limpers} limped, and is given every hand that the solver plays there"
        by_seat = {seat: self._reach[seat] for seat in state.live}
        return Ranges(by_seat, self._rounds.name + note * bool(limpers))

    def grade(self, state: State, seat: int, move: Action) -> Grade:
        if self._is_after_all_in:
            return self._grade_by_equity(state, seat, move)
        if self._limpers:
            return Grade("it follows a limp that the solver's game lacks")
        node, combo = self._node_of(seat), combo_index(self._hand.cards[seat])
        step, moves = self._step_for(state, move), node.moves_in(state)
        names = [
            name_of(move if ours == step else each, state)
            for ours, each in zip(node.moves, moves, strict=True)
        ]
        shares = node.strategy[:, combo].tolist()
        if step is None and move != FOLD:
            return Grade(self._lacks(state, seat, move), mix=mix_of(names, shares))

        # The hand wins the same part of the real pot as of the game's, and pays the real price.
        turn, unit, ours = turn_in(state), self._hand.big_blind, self._rounds.game.rules.big_blind
        pot, call = (
            _pot_after_calling(state.pot, state.bets, turn_in(state)) / unit,
            turn.call / unit,
        )
        game = self._rounds.game
        point = nodes_of(game).points[route_in(game, node.path).end.node]
        scale = pot / _pot_after_calling(point.pot, point.bets, turn_at(node))
        gains = (node.values[:, combo] + node.paid[node.player or 0] + node.call) * scale - call
        values = [
            0.0 if each == FOLD else float(gain)
            for each, gain in zip(node.moves, gains, strict=True)
        ]
        errors = (node.stderr[:, combo] * scale).tolist()
        if step is None:  # a fold where a check is free
            names, shares, values, errors = (
                ["fold", *names],
                [0, *shares],
                [0, *values],
                [0, *errors],
            )
        taken = 0 if step is None else node.moves.index(step)
        gap = abs(call - node.call / ours)
        if step and step.amount and move.amount:
            gap += abs(
                min(move.amount, turn.all_in) / unit - min(step.amount, turn_at(node).all_in) / ours
            )
        noise = hypot(errors[taken], errors[values.index(max(values))])
        return graded(
            names, shares, values, taken, _OF_NOISE * noise + _OF_THE_POT * pot + _OF_THE_GAP * gap
        )

    def _grade_by_equity(self, state: State, seat: int, move: Action) -> Grade:
        """A mistake must be one whether the all-in is any two cards or only the best."""
        hand, unit = NAMES[CELL_OF[combo_index(self._hand.cards[seat])]], self._hand.big_blind
        pot, call = (
            _pot_after_calling(state.pot, state.bets, turn_in(state)) / unit,
            state.legal.call / unit,
        )
        low, high = sorted(pot * share - call for share in _equities(hand))
        if low < 0 < high:
            return Grade(
                "it faces an all-in that the solver does not make, and turns on what that holds"
            )
        gain, goes_on = low if low >= 0 else high, "call" if move == FOLD else name_of(move, state)
        grade = graded(
            ["fold", goes_on], [gain < 0, gain >= 0], [0, gain], move != FOLD, _OF_THE_POT * pot
        )
        return grade._replace(assumed=f"an all-in with any two cards, or with {_TIGHTEST_ALL_IN}")

    def _has_turn(self, seat: int) -> bool:
        """It first folds the seats that are not playing."""
        playing = {each for real, each in enumerate(self._seats) if real not in self._limpers}
        while self.node.player not in (None, *playing) and FOLD in self.node.moves:
            self.node = self._rounds.child(self.node, FOLD)
        return self.node.player is not None and self.node.player == self._seats[seat]

    def _node_of(self, seat: int) -> Node:
        if not self._has_turn(seat):
            cause = "a limp" if self._limpers else "these seats and stacks"
            raise _OffTheTreeError(f"with {cause}, the first round leaves the solver's game")
        return self.node

    def _step_for(self, state: State, move: Action) -> Action | None:
        node = self.node
        if move.kind != "raise":
            alike = (
                ours
                for ours, each in zip(node.moves, node.moves_in(state), strict=True)
                if each == move
            )
            return (
                move if move in node.moves else None if _is_limp(state, move) else next(alike, None)
            )
        if (step := node.nearest(move, state)) is None:  # the game's call may be all-in
            return CALL if CALL in node.moves and self._takes_the_stack(CALL) else None
        turn, largest = turn_in(state), node.moves[-1]
        size = (min(move.amount, turn.all_in) - turn.call_to) / turn.pot
        is_like_all_in = _is_all_in(state, move) and self._takes_the_stack(largest)
        if is_like_all_in and self._size(largest) <= _FURTHEST_SIZE * size:
            return largest
        return step if 1 / _FURTHEST_SIZE <= size / self._size(step) <= _FURTHEST_SIZE else None

    def _size(self, step: Action) -> float:
        ours = turn_at(self.node)
        return (min(step.amount, ours.all_in) - ours.call_to) / ours.pot

    def _takes_the_stack(self, step: Action) -> bool:
        ours = turn_at(self.node)
        return (step.amount or ours.call_to) >= ours.all_in

    def _lacks(self, state: State, seat: int, move: Action) -> str:
        if self._seats[seat] is None:
            return "the solver's games have at most nine seats"
        if self._is_after_all_in:
            return "the solver's game lacks an all-in that was made before the flop"
        if seat in self._limpers:
            return "the solver's game lacks a limp and then a raise"
        what = "limp" if _is_limp(state, move) else "size of raise" if move.amount else move.kind
        return f"the solver's game lacks this {what} before the flop"


def _is_limp(state: State, move: Action) -> bool:
    return move == CALL and not any(each.amount for each in state.moves)


def _is_all_in(state: State, move: Action) -> bool:
    return move.kind == "raise" and move.amount >= turn_in(state).all_in


def _pot_after_calling(pot: int, bets: Sequence[int], turn: Turn) -> int:
    """Without the chips that the actor cannot call."""
    return pot + turn.call - sum(max(bet - turn.call_to, 0) for bet in bets)


@lru_cache(maxsize=len(NAMES))
def _equities(hand: str) -> tuple[float, ...]:
    rivals = "random", _TIGHTEST_ALL_IN
    return tuple(float(equity([hand, each], method="sample", seed=1).equity[0]) for each in rivals)
