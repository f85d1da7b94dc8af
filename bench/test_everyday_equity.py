"""Small questions and whole data sets, each over many different hands and boards."""

import numpy as np
import poker_equity
import pytest
from pokerfast.equity import equity as ompeval

import pokereval as pe

ROWS = 100_000


def texts(cards):
    return ["".join(str(pe.Card(card)) for card in row) for row in cards.tolist()]


def spots(count, hole, shown, seats=2):
    """Each is (players, board), as text."""
    cards = pe.random_hands(count, seats * hole + shown, seed=1)
    hands = [texts(cards[:, seat * hole : (seat + 1) * hole]) for seat in range(seats)]
    hands += [["random"] * count] * (2 - seats)
    return list(
        zip(map(list, zip(*hands, strict=True)), texts(cards[:, seats * hole :]), strict=True)
    )


def race_spots(race, work, asked, ours, peer_name, peer, reach, rounds=11):
    def run(call):
        return lambda: [call(players, board) for players, board in asked]

    assert run(ours)() == pytest.approx(run(peer)(), abs=1e-9)
    race(work, run(ours), peer_name, run(peer), reach=reach, rounds=rounds, units=len(asked))


@pytest.mark.parametrize(
    ("work", "asked", "reach"),
    [
        ("hand v hand on the flop", spots(500, 2, 3), 6),
        ("hand v random on the river", spots(500, 2, 5, seats=1), 8),
        ("hand v hand before the flop", spots(60, 2, 0), 20),
        ("TT+,AQ+ v QQ+,AK v TT", [(["TT+,AQs+,AQo+", "QQ+,AKs,AKo", "TT"], "")], 10),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_holdem(race, work, asked, reach):
    race_spots(
        race,
        f"Exact {work}",
        asked,
        lambda players, board: pe.equity(players, board, threads=1).equity[0],
        "OMPEval",
        lambda players, board: ompeval(players, board=board, threads=1)[0],
        reach,
        rounds=11 if len(asked) > 1 else 3,
    )


@pytest.mark.parametrize(("street", "shown", "reach"), [("flop", 3, 15), ("river", 5, 5)])
def test_omaha(race, street, shown, reach):
    def peer(players, board):
        return poker_equity.exact_from_text("omaha", players, board)["players"][0]["equity"]

    race_spots(
        race,
        f"Exact Omaha hand v hand on the {street}",
        spots(200, 4, shown),
        lambda players, board: pe.equity(players, board, game="omaha", threads=1).equity[0],
        "poker-equity",
        peer,
        reach,
    )


@pytest.mark.parametrize(
    ("street", "shown", "reach"), [("flop", 3, 50), ("turn", 4, 60), ("river", 5, 150)]
)
def test_rows_against_a_random_hand(race, street, shown, reach):
    cards = pe.random_hands(ROWS, 2 + shown, seed=1)
    hands, boards = np.ascontiguousarray(cards[:, :2]), np.ascontiguousarray(cards[:, 2:])
    some = list(zip(texts(hands[:100]), texts(boards[:100]), strict=True))

    def ours():
        return pe.equity_many(hands, boards, threads=1).equity

    def peer():
        return [ompeval([hand, "random"], board=board, threads=1)[0] for hand, board in some]

    assert ours()[: len(some)] == pytest.approx(peer(), abs=1e-9)
    work = f"equity_many, a row on the {street}"
    race(
        work,
        ours,
        "OMPEval, in a loop",
        peer,
        reach=reach,
        rounds=7,
        units=ROWS,
        peer_units=len(some),
    )


@pytest.mark.parametrize(
    ("work", "call", "hole", "options"),
    [
        ("equity_many v a range", pe.equity_many, 2, {"versus": "22+,A2s+,K9s+,ATo+,KQo"}),
        ("equity_many, 1,000 samples v 5", pe.equity_many, 2, {"opponents": 5, "samples": 1000}),
        ("equity_many, 1,000 Omaha samples", pe.equity_many, 4, {"game": "omaha", "samples": 1000}),
        ("potential_many", pe.potential_many, 2, {}),
    ],
)
def test_other_rows(alone, work, call, hole, options):
    cards = pe.random_hands(10_000, hole + 3, seed=1)
    alone(
        f"{work}, 10,000 flops",
        lambda: call(cards[:, :hole], cards[:, hole:], threads=1, **options),
    )
