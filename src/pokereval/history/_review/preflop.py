"""Follows the first round of real hands through a solved game, for grades and for ranges."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._ranges.combos import COMBOS, combo_index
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
from pokereval.history._review.tables import seats_in
from pokereval.solver import Node, Preflop, Solution
from pokereval.solver._solution.node import turn_at
from pokereval.solver._solution.preflop.blueprint import Blueprint
from pokereval.solver._solution.preflop.nodes import finer_estimate
from pokereval.solver._solution.solution import work_of
from pokereval.solver._spots.either import nodes_of
from pokereval.solver._spots.routes import route_in
from pokereval.solver._tree.lines import Turn
from pokereval.solver._tree.translation import turn_in

ByCombo = NDArray[np.float32]

TREMBLE = 0.0005  # so that an action that no hand takes may be any hand's
_RAREST_ALL_IN = 0.003
_FURTHEST_SIZE = 3.4  # as a multiple of the tree's, each as a part of its pot
_SHORTEST = 0.6  # of the game's stack

# The error has these parts of the pot, and of any gap between the real sizes and the game's, which
# changes the ranges too.
_OF_THE_POT, _OF_THE_GAP = 0.02, 0.15
_FOR_A_LIMP = 0.75  # big blinds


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
        self._work = work_of(blueprint)
        self.child: Callable[[Node, Action], Node] = lru_cache(maxsize=500)(Node.child)

    def grade(self, hand: HandToGrade, decision: int) -> tuple[Grade, str | None]:
        """With the path of its node, if the game has one."""
        walk = _Walk(self, hand)
        try:
            for number, state, seat, move in hand.turns():
                if number == decision:
                    grade, path = walk.grade(state, seat, move)
                    return grade._replace(assumed=grade.assumed or self.name), path
                walk.follow(state, seat, move)
        except _OffTheTreeError as reason:
            return Grade(str(reason), assumed=self.name), None
        raise AssertionError(decision)

    def finer_values(self, node: Node) -> tuple[ByCombo, ByCombo]:
        """With their standard errors."""
        assert isinstance(self._work, Blueprint)
        values, errors, *_ = finer_estimate(self._work.profile, route_in(self.game, node.path))
        return values, errors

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

    def grade(self, state: State, seat: int, move: Action) -> tuple[Grade, str | None]:
        """With the path of its node, if the game has one."""
        if self._is_after_all_in:
            return self._grade_call(state, seat, move), None
        if seat in self._limpers:
            return Grade("it follows this player's limp, which the solver's game lacks"), None
        node, turn = self._node_of(seat), turn_in(state)
        ours, stack = turn_at(node), turn.all_in / self._hand.big_blind
        if turn.call_to >= turn.all_in and not self._takes_the_stack(CALL):
            return self._grade_call(state, seat, move), None
        if ours.call and not turn.call:
            return Grade("the solver's game lacks this player's posted blind"), None
        if turn.least and stack < _SHORTEST * ours.all_in / self._rounds.game.rules.big_blind:
            return Grade("the stack is shorter than in any of the solver's games"), None
        grade = self._grade_at(node, state, seat, move, (node.values, node.stderr))
        if grade.loss == 0 and grade.frequency < SELDOM_TAKEN and node.stderr.any():
            grade = self._grade_at(node, state, seat, move, self._rounds.finer_values(node))
        return grade, node.path

    def _grade_at(
        self, node: Node, state: State, seat: int, move: Action, found: tuple[ByCombo, ByCombo]
    ) -> Grade:
        """The hand wins the same part of the real pot as of the game's, and pays the real price."""
        cards, game, step = self._hand.cards[seat], self._rounds.game, self._step_for(state, move)
        turn, ours, unit = turn_in(state), turn_at(node), self._hand.big_blind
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
        elif _is_all_in(state, move) and all(state.stacks[each] for each in state.live):
            gain = pushing_value(cards, state, self._reach) / unit
            choices.append(Choice(name_of(move, state), 0, gain))
            gap, note = (
                gap + abs(gain),
                f". The all-in is called by {TIGHTEST}, or by {WIDEST_CALL}",
            )
        else:
            return Grade(self._lacks(state, seat, move), mix=mix_of(choices))
        error = _OF_THE_POT * pot + _OF_THE_GAP * gap + _FOR_A_LIMP * len(self._limpers)
        note += ". A limp counts as a fold" * bool(self._limpers)
        return graded(choices, taken, error)._replace(assumed=self._rounds.name + note)

    def _grade_call(self, state: State, seat: int, move: Action) -> Grade:
        """A mistake must be one whether the all-in is any two cards or only the best."""
        unit, turn = self._hand.big_blind, turn_in(state)
        if sum(state.bets[each] >= turn.call_to for each in state.live if each != seat) != 1:
            return Grade("the solver's game lacks this all-in of several players")
        pot = _pot_after_calling(state.pot, state.bets, turn) / unit
        low, high = calling_values(self._hand.cards[seat], pot, turn.call / unit)
        if low < 0 < high:
            return Grade(
                "the solver's game lacks this all-in, and the right answer depends on its range"
            )
        gain = low if low >= 0 else high
        choices = [Choice("fold", gain < 0, 0), Choice("call", gain >= 0, gain)]
        grade = graded(choices, move != FOLD, _OF_THE_POT * pot)
        return grade._replace(assumed=f"an all-in with any two cards, or with {TIGHTEST}")

    def _has_turn(self, seat: int) -> bool:
        """It first folds the seats that are not playing."""
        playing = {each for real, each in enumerate(self._seats) if real not in self._limpers}
        while self.node.player not in (None, *playing) and FOLD in self.node.moves:
            self.node = self._rounds.child(self.node, FOLD)
        return self.node.player is not None and self.node.player == self._seats[seat]

    def _node_of(self, seat: int) -> Node:
        if not self._has_turn(seat):
            cause = "a limp" if self._limpers else "a short stack's play"
            raise _OffTheTreeError(f"it follows {cause} that the solver's game lacks")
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
        if not _is_all_in(state, move):
            return step if 1 / _FURTHEST_SIZE <= size / self._size(step) <= _FURTHEST_SIZE else None
        is_alike = self._takes_the_stack(largest) and self._size(largest) <= _FURTHEST_SIZE * size
        return largest if is_alike else None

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
