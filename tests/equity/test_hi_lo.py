"""The high half, the low half and the scoop, against a plain count."""

import pickle
from itertools import combinations

import numpy as np
import pytest

import pokereval as pe

HANDS = ["As 2s Kd Kh", "Ah 3d 4d Qc", "2c Ac Js Tc"]


def counted(hands, board):
    """Each seat's part of the pot by its high, by its low, and its scoops."""
    held, shared = [pe.parse_cards(hand) for hand in hands], pe.parse_cards(board)
    unseen = set(range(52)).difference(shared, *held)
    rows = []
    for more in combinations(unseen, 5 - len(shared)):
        highs, lows = (
            np.array([pe.evaluate(hand, kind, board=[*shared, *more], use=2) for hand in held])
            for kind in ("high", "eight-or-better")
        )
        high, low = (highs == highs.max()) * 1.0, (lows == lows.max()) * (lows > 0) * 1.0
        parts = (
            (high / high.sum() / 2, low / low.sum() / 2) if low.any() else (high / high.sum(), low)
        )
        rows.append([*parts, sum(parts) == 1])
    return np.mean(rows, axis=0)


@pytest.mark.parametrize("board", ["5s 8d Qs", "Ks 9d Qs", "5s 8d 7c 2h"])
def test_the_halves_add_up_to_the_equity(board):
    expected = counted(HANDS, board)
    for options in ({}, {"seed": 1}):  # with no seed, the core reads the question itself
        found = pe.equity(HANDS, board, game="omaha-hi-lo", **options)
        for each in (found, pickle.loads(pickle.dumps(found))):
            assert np.allclose([each.high, each.low, each.scoop], expected, rtol=0, atol=1e-12)
    found = pe.equity(HANDS, board, game="omaha-hi-lo", method="sample", samples=50_000, seed=1)
    assert np.allclose([found.high, found.low, found.scoop], expected, rtol=0, atol=0.01)


def test_in_any_other_game_the_high_hand_plays_for_all():
    found = pe.equity(["AhKh", "QsQd"], "2h 7h 9c")
    assert (found.high, found.low, found.scoop) == (found.equity, (0, 0), found.win)
