"""Hands with planted decisions, and small solved games to grade them by."""

from functools import cache

from pokereval import games, history, solver
from tests.games.playing import play

RULES = games.holdem(blinds=(50, 100))
BOARD = "Ks Qs 7d 2c Js"


@cache
def push_fold(*stacks):
    return solver.solve(solver.Preflop.push_fold(RULES, stacks or [1000, 1000]), seed=1)


@cache
def shallow(seats=2):
    """Twelve big blinds deep, so that a flop is quick."""
    game = solver.Preflop(RULES, [1200] * seats, ["2bb, all-in", "all-in"])
    return solver.solve(game, iterations=600, seed=1)


def played(moves, hands, stack=1200, board=BOARD, rules=RULES, **fields):
    """Heads-up, Ann is the big blind and Bob the button."""
    stacks = stack if isinstance(stack, list) else [stack] * len(hands)
    state = play(rules.deal(stacks, 1, hands, board), moves)
    names = ["Ann", "Bob", *(f"P{seat}" for seat in range(2, len(hands)))]
    return history.record(state, players=names, **fields)


def in_turn(rows):
    return sorted(rows, key=lambda row: (row["hand"], row["decision"]))
