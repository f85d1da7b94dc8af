from itertools import combinations

import numpy as np
import pytest

import pokereval as pe
from pokereval import solver

SHOWDOWN = solver.Showdown("2c 7d 9h 3s 4d")


def plain_matrices(board, ranking="high"):
    """[i, j]: the sign of combo i against combo j, and whether the two can meet."""
    deck = pe.Deck(ranking, without=board)
    live = np.isin(pe.COMBOS, deck.deal(len(deck))).all(axis=1)
    strengths = np.zeros(1326, int)
    strengths[live] = pe.evaluate_many(pe.COMBOS[live], ranking, board=board)
    cards = (1 << pe.COMBOS.astype(np.int64)).sum(axis=1)
    meet = (cards[:, None] & cards == 0) & live[:, None] & live
    return np.sign(strengths[:, None] - strengths) * meet, meet


@pytest.mark.slow
@pytest.mark.parametrize(("dtype", "error"), [(np.float32, 1e-3), (np.float64, 1e-11)])
@pytest.mark.parametrize(
    ("board", "ranking"),
    [
        ("2c7d9h3s4d", "high"),
        ("AsKsQsJsTs", "high"),
        ("2h7h9hKhKd", "high"),
        ("6c7d9hJsJk", pe.Ranking("short-deck", 1)),
    ],
)
def test_against_the_plain_matrix(board, ranking, dtype, error):
    reach = np.random.default_rng(1).random((2, 20, 1326)).astype(dtype)
    showdown = solver.Showdown(board, ranking)
    for call, matrix in zip(
        (showdown.values, showdown.fold_values), plain_matrices(board, ranking), strict=True
    ):
        assert call(reach).dtype == dtype
        assert np.allclose(call(reach), reach.astype(float) @ matrix.T, rtol=0, atol=error)
        assert (call(reach[1, 3]) == call(np.asfortranarray(reach))[1, 3]).all()


@pytest.mark.parametrize("bad", [np.inf, -1e308])
def test_a_reach_that_cannot_be_summed(bad):
    reach = np.ones((3, 1326))
    reach[2, 700] = bad
    for call in (SHOWDOWN.values, SHOWDOWN.fold_values):
        with pytest.raises(pe.PokerError, match=r"reach\[2, 700\]"):
            call(reach)


def test_other_input():
    assert SHOWDOWN.fold_values([1] * 1326).max() == 990
    assert SHOWDOWN.values(np.ones((0, 1326))).shape == (0, 1326)
    with pytest.raises(pe.PokerError, match="shape"):
        SHOWDOWN.values(np.ones((1326, 2)))
    for board, message in (("2c 7d 9h", "5 cards"), ("2c 2c 9h 3s 4d", "twice")):
        with pytest.raises(pe.PokerError, match=message):
            solver.Showdown(board)


@pytest.mark.parametrize("board", ["2h 7h Jc", "2h 7h Jc Jd", "2h 7h Jc Jd 3s"])
def test_equity_histograms(board):
    histograms, hero = solver.equity_histograms(board, bins=10), "Ah Th"
    assert (histograms.shape, histograms.dtype) == ((1326, 10), np.float32)
    blocked = np.isin(pe.COMBOS, pe.parse_cards(board)).any(axis=1)
    assert np.allclose(histograms.sum(axis=1), ~blocked)

    deck, expected = pe.Deck(without=f"{board} {hero}"), np.zeros(10)
    for rest in combinations(deck.deal(len(deck)), 5 - len(board.split())):
        share = pe.equity([hero, "random"], [board, *rest]).equity[0]
        expected[min(int(10 * share + 1e-9), 9)] += 1
    assert np.allclose(histograms[pe.Range("AhTh").weights.argmax()], expected / expected.sum())
