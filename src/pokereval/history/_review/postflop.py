"""Solves each street that two seats saw, with the bets that were really made, and grades it."""

from collections.abc import Callable, Iterator
from math import inf, log
from typing import Any, NamedTuple

import numpy as np

from pokereval._checks.errors import PokerError
from pokereval._executors import SentinelFile
from pokereval._ranges.combos import combo_index, unblocked
from pokereval._ranges.holdem.range import Range
from pokereval.games import FOLD, Action, State
from pokereval.history._review.decisions import Choice, Grade, HandToGrade, graded, name_of
from pokereval.history._review.walk import TREMBLE, ByCombo, Ranges
from pokereval.solver import Node, Solution, Spot
from pokereval.solver._solution.solution import strategies_of
from pokereval.solver._solution.work import TooLargeError
from pokereval.solver._solving.solve import Options, solve_with
from pokereval.solver._spots.heads_up import Method
from pokereval.solver._spots.routes import route_in
from pokereval.solver._spots.spot import tree_of
from pokereval.solver._spots.starting_hands import CELL_OF
from pokereval.solver._spots.subgames import LEAST_WEIGHT


class _Street(NamedTuple):
    sizes: dict[str, Any]
    target: float  # exploitability, as a part of the pot
    iterations: int  # at most
    error: float  # of a hand's loss, as a part of the pot at its decision


# A street's solution needs only rough later ones, since those are solved again.
_FLOP = {
    "bets": {"flop": "33%, 75%", "turn": "66%", "river": "66%"},
    "raises": {"flop": "60%", "turn": "60%", "river": ""},
    "max_raises": 2,
}
_TURN = {"bets": {"turn": "33%, 75%, 125%", "river": "66%"}, "max_raises": 2}
_RIVER = {"bets": "33%, 75%, 150%, all-in", "raises": "60%, all-in", "max_raises": 3}
STREETS = {
    1: _Street(_FLOP, 0.01, 100, 0.04),
    2: _Street(_TURN, 0.0025, 300, 0.03),
    3: _Street(_RIVER, 0.0005, 5000, 0.02),
}
_ALL_IN_THRESHOLD = 0.6
# A flop has as many rivers as fit, which also bounds its time. A large one has no later raises.
_RIVERS, _MOST_BYTES = (8, 6, 4), 600 * 10**6
_LARGE_FLOP = _FLOP | {"raises": {"flop": "60%", "turn": "", "river": ""}}
_SELDOM, _ERRORS_IF_SELDOM = 0.03, 2.5  # the answer to a bet that is seldom made settles last
_HARDLY_EVER = 0.005
_GUESS = ". The solver hardly ever plays as the opponent did, so their range is a guess"
_LIKE_SIZE = log(1.6)

_Turn = tuple[int, State, int, Action]


class Streets(NamedTuple):
    """One hand's work from the flop on, as a worker gets it."""

    hand: HandToGrade
    ranges: Ranges
    threads: int


def grade_streets(task: Streets, sentinel: SentinelFile | None = None) -> dict[int, Grade]:
    """By the number of the decision."""
    (hand, ranges, _), grades = task, {}
    try:
        for turn, _, node, is_guess in decisions_in(task, sentinel and sentinel.watch()):
            number, state, seat, move = turn
            grade = _grade(node, state, combo_index(hand.cards[seat]), move, hand.big_blind)
            grades[number] = grade._replace(assumed=ranges.assumed + _GUESS * is_guess)
    except KeyboardInterrupt:
        raise KeyboardInterrupt from None  # or it would carry a whole solution back
    except TooLargeError:
        raise
    except PokerError as error:
        for number, state, seat, _ in hand.turns():
            if state.street and seat in hand.cards:
                grades.setdefault(number, Grade(f"the solver cannot take this street: {error}"))
    return grades


def decisions_in(
    task: Streets, check: Callable[[], None] | None = None
) -> Iterator[tuple[_Turn, Solution, Node, bool]]:
    """Each to grade, its street's solution, its node, and whether the rival's range is a guess."""
    strays: set[int] = set()
    hand, reach = task.hand, dict(task.ranges.by_seat)
    later = [(number, state.copy(), seat, move) for number, state, seat, move in hand.turns()]
    for street in range(1, later[-1][1].street + 1):
        turns = [each for each in later if each[1].street == street]
        start = turns[0][1]
        if len(start.board) != street + 2:
            raise PokerError("the record does not show its board")
        ranges = {seat: _range_of(hand, seat, reach[seat], start) for seat in reach}
        spot, rivers = _largest_spot(start, ranges, [move for *_, move in turns])
        solution = _solve(spot, rivers, task.threads, check)
        reach = {seat: ranges[seat].weights.astype(np.float32) for seat in reach}
        path: list[Action] = []
        for turn in turns:
            (_, _, seat, move), node = turn, solution.node(path)
            if seat in hand.cards:
                yield turn, solution, node, bool(strays - {seat})
            if move != FOLD:
                path.append(move)
                if node.frequencies[node.moves.index(move)] < _HARDLY_EVER:
                    strays.add(seat)
                reach[seat] = reach[seat] * (
                    np.nan_to_num(node.strategy[node.moves.index(move)]) + TREMBLE
                )


def error_of(node: Node, move: Action) -> float:
    """In chips. `bench/test_review.py` sets it against finer solutions."""
    is_seldom = move.amount and node.frequencies[node.moves.index(move)] < _SELDOM
    part = STREETS[len(node.board) - 2].error * (_ERRORS_IF_SELDOM if is_seldom else 1)
    return part * (node.pot + node.call)


def _range_of(hand: HandToGrade, seat: int, reach: ByCombo, state: State) -> Range:
    """A graded hand is in it, too lightly to change the play. Its other suits keep the symmetry."""
    weights = reach * unblocked(state.board)
    weights = weights / weights.max() if weights.any() else weights + 1
    weights[weights < LEAST_WEIGHT] = 0
    if seat in hand.cards:
        alike = CELL_OF[combo_index(hand.cards[seat])] == CELL_OF
        weights[alike] = np.maximum(weights[alike], LEAST_WEIGHT / 2)
    return Range.from_weights(weights)


def _largest_spot(
    start: State, ranges: dict[int, Range], moves: list[Action]
) -> tuple[Spot, int | None]:
    """With the number of rivers to sample."""
    spot = _spot_of(start, ranges, moves, STREETS[start.street].sizes)
    if start.street > 1:
        return spot, None
    if spot.memory(sample_rivers=_RIVERS[-1]) > _MOST_BYTES:
        spot = _spot_of(start, ranges, moves, _LARGE_FLOP)
    fitting = (each for each in _RIVERS if spot.memory(sample_rivers=each) <= _MOST_BYTES)
    return spot, next(fitting, _RIVERS[-1])


def _spot_of(
    start: State, ranges: dict[int, Range], moves: list[Action], sizes: dict[str, Any]
) -> Spot:
    """A real bet takes the place of a usual size that is like it, or the two would share hands."""
    bets = [place for place, move in enumerate(moves) if move.amount]
    options: dict[str, Any] = sizes | {"all_in_threshold": _ALL_IN_THRESHOLD}
    if not bets:
        return Spot.from_view(start, ranges, **options)
    options["add_lines"] = [moves[: bets[-1] + 1]]
    spot, replaced = Spot.from_view(start, ranges, **options), []
    for place in bets:
        node = route_in(spot, moves[:place]).end.node
        turn, real = tree_of(spot).turn(node), moves[place].amount
        gaps = {
            each: abs(log((each.amount - turn.call_to) / (real - turn.call_to)))
            for each in tree_of(spot).moves[node]
            if each.amount not in (0, real) and each.amount < turn.all_in
        }
        if min(gaps.values(), default=inf) < _LIKE_SIZE:
            replaced.append([*moves[:place], min(gaps, key=gaps.__getitem__)])
    return Spot.from_view(start, ranges, **options, remove_lines=replaced) if replaced else spot


def _solve(
    spot: Spot, rivers: int | None, threads: int, check: Callable[[], None] | None
) -> Solution:
    _, target, iterations, _ = STREETS[len(spot.board) - 2]
    options = Options(target, iterations, inf, Method(sample_rivers=rivers), None)
    solution = solve_with(spot, None, options, threads, check=check)
    if rivers:  # or the answer to a rare lead would take longer than the whole flop
        strategies_of(solution).most_for_a_part = solution.iterations
    return solution


def _grade(node: Node, state: State, combo: int, move: Action, big_blind: int) -> Grade:
    shares, values = node.strategy[:, combo], node.values[:, combo] / big_blind
    if np.isnan(values).any():
        return Grade("these cards block every hand that the solver would have here")
    choices = [*map(Choice, (name_of(each, state) for each in node.moves), shares, values)]
    if move not in node.moves:  # a fold where a check is free
        choices.append(Choice("fold", 0, -node.paid[node.player or 0] / big_blind))
    return graded(choices, (*node.moves, FOLD).index(move), error_of(node, move) / big_blind)
