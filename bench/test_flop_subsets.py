"""How near the small sets of flops come to solving all 1,755. It takes most of an hour, once."""

from pathlib import Path

import numpy as np
import pytest

from bench.conftest import ROWS
from pokereval import solver
from tests.solver.postflop.references import BB, BTN

FOLDER = Path(__file__).parents[1] / "build" / "all-flops"
BETTING = {
    "bets": {"flop": "50%", "turn": "75%", "river": "75%"},
    "raises": "all-in",
    "all_in_threshold": 0.67,
}
SPOTS = {
    "3-bet": (
        "TT+,AJs+,KQs,A5s,A4s,76s,AQo+",
        "JJ-55,AQs-ATs,KJs+,QJs,JTs,T9s,98s,AQo",
        2000,
        6000,
    ),
    "early-open": (
        "88-22,A9s-A2s,KTs-K6s,Q8s+,J8s+,T8s+,97s+,86s+,75s+,65s,54s,ATo-A8o,KJo,QJo,JTo",
        "66+,A8s+,A5s,KTs+,QTs+,JTs,AJo+,KQo",
        550,
        1300,
    ),
    "button-open": (BB, BTN, 550, 2750),
}
FIGURES = ("value", "equity", "first bet", "bet after a check")


def solve_all(name, flops):
    """[flop, figure] in points, and how often each flop comes for each time that it is dealt."""
    oop, ip, pot, stack = SPOTS[name]
    spots = [solver.Spot(oop, ip, flop, pot, stack, **BETTING) for flop in flops]
    rows = solver.solve_many(
        spots, FOLDER / name, nodes=["", "check"], sample_rivers=4, exploitability="0.5%"
    )
    figures = [
        (row["ev_oop"] / pot, row["equity_oop"], 1 - row["check"], 1 - row["check: check"])
        for row in rows
    ]
    chances = [[row["match_ups"]] * 3 + [row["match_ups"] * row["check: chance"]] for row in rows]
    return 100 * np.array(figures), np.array(chances)


def means(solved, weights):
    return [
        np.average(figures, axis=0, weights=each * weights[:, None]) for figures, each in solved
    ]


@pytest.mark.benchmark
def test_the_error_of_each_set():
    flops = dict(solver.flops())
    solved = [solve_all(name, flops) for name in SPOTS]
    every = np.array(list(flops.values()))
    truth, random = np.array(means(solved, every)), np.random.default_rng(1)
    for count in (25, 50, 100, 200):
        subset = dict(solver.flops(count=count))
        errors = means(solved, np.array([subset.get(flop, 0) for flop in flops])) - truth
        drawn = [means(solved, random.multinomial(count, every / every.sum())) for _ in range(300)]
        for place, figure in enumerate(FIGURES):
            ours, theirs = errors[:, place], (drawn - truth)[..., place]
            ROWS.append(
                (
                    f"{count} flops, {figure}: RMS and worst error in points",
                    f"{np.sqrt((ours**2).mean()):.2f}, {abs(ours).max():.2f}",
                    "as many at random",
                    f"{np.sqrt((theirs**2).mean()):.2f}",
                )
            )
        assert (errors**2).mean() < ((drawn - truth) ** 2).mean()
