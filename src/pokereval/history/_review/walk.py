"""Follows the first round of a real hand through a solved game, and keeps each seat's range."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._ranges.combos import COMBOS
from pokereval.games import CALL, FOLD, Action, State
from pokereval.history._review.decisions import HandToGrade
from pokereval.history._review.tables import seats_in
from pokereval.solver import Node
from pokereval.solver._solution.node import turn_at
from pokereval.solver._tree.lines import Turn
from pokereval.solver._tree.translation import turn_in

ByCombo = NDArray[np.float32]

TREMBLE = 0.0005  # so that an action that no hand takes may be any hand's
_RAREST_ALL_IN = 0.003
_FURTHEST_SIZE = 3.4  # as a multiple of the tree's, each as a part of its pot
_TOO_MANY_SEATS = "the solver's games have at most nine seats"


class Ranges(NamedTuple):
    """Those of the two seats that see the flop."""

    by_seat: dict[int, ByCombo]
    assumed: str


class OffTheTreeError(Exception):
    """The message is a reason."""


class Walk:
    """A seat that the table lacks folds in the game. So does one whose limp the game lacks."""

    def __init__(
        self, root: Node, child: Callable[[Node, Action], Node], hand: HandToGrade
    ) -> None:
        self.hand, self.node, self._child = hand, root, child
        self._seats = seats_in(len(root.paid), hand.positions)
        self.reach = dict.fromkeys(range(len(self._seats)), np.ones(len(COMBOS), np.float32))
        self.limpers: list[int] = []
        self.is_after_all_in = False  # one that the game lacks

    def follow(self, state: State, seat: int, move: Action) -> None:
        if self.is_after_all_in or self._seats[seat] is None or seat in self.limpers:
            if move == FOLD or (move == CALL and seat in self.limpers):
                return
            raise OffTheTreeError(self.lacks(state, seat, move))
        if self.limpers and move == CALL and not state.legal.call and not self._has_turn(seat):
            return  # in the game, all have folded to the big blind
        node, step = self.node_of(seat), self.step_for(state, move)
        if step is None and _is_limp(state, move):
            folds = node.strategy[0] if node.moves[0] == FOLD else 0
            self.reach[seat] = self.reach[seat] * (1 - folds if state.legal.call else 1)
            self.limpers.append(seat)
        elif is_all_in(state, move) and (
            step is None or node.frequencies[node.moves.index(step)] < _RAREST_ALL_IN
        ):
            self.is_after_all_in = True
        elif step is None:
            raise OffTheTreeError(self.lacks(state, seat, move))
        else:
            self.reach[seat] = self.reach[seat] * (node.strategy[node.moves.index(step)] + TREMBLE)
            self.node = self._child(node, step)

    def ranges(self, state: State, game: str) -> Ranges:
        if self.is_after_all_in:
            raise OffTheTreeError("an all-in before the flop is not in the game")
        limpers = " and ".join(
            self.hand.positions[each] for each in self.limpers if each in state.live
        )
        note = f". {limpers} limped, and is given every hand that the solver plays there"
        by_seat = {seat: self.reach[seat] for seat in state.live}
        return Ranges(by_seat, game + note * bool(limpers))

    def _has_turn(self, seat: int) -> bool:
        """It first folds the seats that are not playing."""
        playing = {each for real, each in enumerate(self._seats) if real not in self.limpers}
        while self.node.player not in (None, *playing) and FOLD in self.node.moves:
            self.node = self._child(self.node, FOLD)
        return self.node.player is not None and self.node.player == self._seats[seat]

    def node_of(self, seat: int) -> Node:
        if self._seats[seat] is None:
            raise OffTheTreeError(_TOO_MANY_SEATS)
        if not self._has_turn(seat):
            cause = "a limp" if self.limpers else "a short stack's play"
            raise OffTheTreeError(f"it follows {cause} that the solver's game lacks")
        return self.node

    def step_for(self, state: State, move: Action) -> Action | None:
        node = self.node
        if move.kind != "raise":
            if move in node.moves or _is_limp(state, move):
                return move if move in node.moves else None
            return dict(zip(node.moves_in(state), node.moves, strict=True)).get(move)
        if (step := node.nearest(move, state)) is None:  # the game's call may be all-in
            return CALL if CALL in node.moves and self.takes_the_stack(CALL) else None
        ours, largest, size = turn_at(node), node.moves[-1], _size(move, turn_in(state))
        if not is_all_in(state, move):
            return (
                step if 1 / _FURTHEST_SIZE <= size / _size(step, ours) <= _FURTHEST_SIZE else None
            )
        is_alike = self.takes_the_stack(largest) and _size(largest, ours) <= _FURTHEST_SIZE * size
        return largest if is_alike else None

    def takes_the_stack(self, step: Action) -> bool:
        ours = turn_at(self.node)
        return (step.amount or ours.call_to) >= ours.all_in

    def lacks(self, state: State, seat: int, move: Action) -> str:
        if self._seats[seat] is None:
            return _TOO_MANY_SEATS
        if self.is_after_all_in:
            return "the solver's game lacks an all-in that was made before the flop"
        if seat in self.limpers:
            return "the solver's game lacks a limp and then a raise"
        what = "limp" if _is_limp(state, move) else "size of raise" if move.amount else move.kind
        return f"the solver's game lacks this {what} before the flop"


def _size(move: Action, turn: Turn) -> float:
    """As a part of the pot."""
    return (min(move.amount, turn.all_in) - turn.call_to) / turn.pot


def _is_limp(state: State, move: Action) -> bool:
    return move == CALL and not any(each.amount for each in state.moves)


def is_all_in(state: State, move: Action) -> bool:
    return move.kind == "raise" and move.amount >= turn_in(state).all_in
