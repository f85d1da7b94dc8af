"""`evaluate_many` with a board for each row, with lists, and past seven cards.

Against OMPEval's batch call on seven cards:

| Rows | Reach | Aim for |
|---|--:|--:|
| Two cards and a board, streets mixed | 2.5x | 4x |
| Eight cards | 1.5x | 3x |
| Ten cards | 0.7x | 1.5x |
| Badugi | 1.2x | 3x |
"""

import numpy as np
import phevaluator
import pytest

import pokereval as pe
from bench.test_evaluator import CALLS, loop, ompeval

ROWS = 10**6


def on_mixed_streets(boards):
    sizes = np.random.default_rng(1).integers(3, 6, (len(boards), 1))
    return np.where(np.arange(5) < sizes, boards, pe.NO_CARD).astype(np.uint8)


def phevaluator_omaha():
    cards = pe.random_hands(CALLS, 9, seed=1)
    rows = cards.tolist()
    ours = pe.classic_rank(pe.evaluate_many(cards[:, 5:], boards=cards[:, :5], use=2))
    assert ours.tolist() == [phevaluator.evaluate_omaha_cards(*row) for row in rows]
    return loop(phevaluator.evaluate_omaha_cards, rows, "*hand")


@pytest.mark.parametrize(
    ("held", "ranking", "streets", "dtype", "reach"),
    [
        (4, "high", "river", "uint8", 60),
        (4, "high", "mixed", "uint8", 60),
        (4, "high", "river", "int64", 60),
        (5, "high", "river", "uint8", None),
        (6, "high", "river", "uint8", None),
        (4, "eight-or-better", "river", "uint8", None),
        (4, "joker", "river", "uint8", None),
        (4, "deuces-wild", "river", "uint8", None),
    ],
)
def test_omaha_rows(race, held, ranking, streets, dtype, reach):
    cards = pe.random_hands(ROWS, held + 5, ranking, seed=1)
    boards = on_mixed_streets(cards[:, held:]) if streets == "mixed" else cards[:, held:]
    hands, boards = cards[:, :held].astype(dtype), boards.astype(dtype)
    race(
        f"Omaha rows, {held} cards, {ranking}, {streets}, {dtype}",
        lambda: pe.evaluate_many(hands, ranking, boards=boards, use=2, threads=1),
        "phevaluator, plain river",
        phevaluator_omaha(),
        reach=reach,
        units=ROWS,
        peer_units=CALLS,
    )


def test_one_omaha_hand(race):
    rows = [(row[5:], row[:5]) for row in pe.random_hands(CALLS, 9, seed=1).tolist()]
    ours = loop(pe.evaluate, rows, "hand[0], board=hand[1], use=2")
    race("One Omaha hand", ours, "phevaluator", phevaluator_omaha(), units=CALLS)


@pytest.mark.parametrize(
    ("work", "size", "ranking", "boards", "reach"),
    [
        ("Hold'em rows, river", 7, "high", np.ascontiguousarray, None),
        ("Hold'em rows, mixed", 7, "high", on_mixed_streets, 2.5),
        ("Rows of eight", 8, "high", None, 1.5),
        ("Rows of nine", 9, "high", None, None),
        ("Rows of ten", 10, "high", None, 0.7),
        ("Badugi rows", 4, "badugi", None, 1.2),
    ],
)
def test_other_rows(race, work, size, ranking, boards, reach):
    cards = pe.random_hands(ROWS, size, seed=1)
    hands, board = (cards[:, :2].copy(), boards(cards[:, 2:])) if boards else (cards, ())
    found = pe.evaluate_many(hands, ranking, boards=board)[:CALLS]
    rows = (np.hstack([hands, board]) if boards else hands)[:CALLS]
    assert found.tolist() == [pe.evaluate(row[row != pe.NO_CARD], ranking) for row in rows]
    race(
        work,
        lambda: pe.evaluate_many(hands, ranking, boards=board, threads=1),
        "OMPEval, seven cards",
        ompeval(pe.random_hands(ROWS, 7, seed=1)),
        reach=reach,
        units=ROWS,
    )


@pytest.mark.parametrize("form", [list, pe.format_cards], ids=["ints", "text"])
def test_listed_hands(race, request, form):
    rows = pe.random_hands(CALLS, 7, seed=1).tolist()
    hands = list(map(form, rows))
    expected = [phevaluator.evaluate_cards(*row) for row in rows]
    assert pe.classic_rank(pe.evaluate_many(hands)).tolist() == expected
    race(
        f"A list of hands, as {request.node.callspec.id}",
        lambda: pe.evaluate_many(hands),
        "phevaluator, ints",
        loop(phevaluator.evaluate_cards, rows, "*hand"),
        units=CALLS,
    )
