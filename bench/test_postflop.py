"""The solver's peer is not on PyPI, so these report our side alone.

Against b-inary's postflop-solver, the targets are 5x for River, 9x for Turn, 7x for Flop and 6x for
any other turn or flop. The aims are 8x, 15x, 12x and 10x. Compressed should be as quick.

Against the exact solve of commit 73b2538, the single-raised flop with 8 rivers should be 9x, in
3 GB. With one later size it should be 40x, in 0.6 GB. The aims are 20x and 100x.
"""

from dataclasses import replace

import pytest

from pokereval.solver import Spot, solve
from tests.solver.postflop import references
from tests.solver.postflop.plain import flop_loss

ONE_LATER_SIZE = replace(
    references.SINGLE_RAISED,
    bets={"flop": "33%,75%", "turn": "75%", "river": "75%"},
    raises={"flop": "60%", "turn": "60%", "river": ""},
)
OPENER = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,AJo+,KQo"
DEFENDER = "JJ-22,AQs-A2s,K8s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,65s,54s,AQo-AJo,KQo"
FLOPS = ["Jh 9d 5s", "Ks 7s 2d", "8c 8d 3c", "Qh 9h 4h", "7d 6d 5c", "As Kd Kh"]


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize(
    ("name", "target", "value", "rounds"),
    [("RIVER", 0.001, 84.308, 21), ("TURN", 0.001, 83.82, 3), ("FLOP", 0.005, 105.11, 1)],
)
def test_solving(alone, name, target, value, rounds, compress):
    spot = getattr(references, name)
    solution = alone(
        lambda found: (
            f"Solve {name.title()} to {target:.1%}: {found.iterations} iterations, "
            f"{spot.memory(compress) / 1e6:,.1f} MB"
        ),
        lambda: solve(spot, target, compress, threads=1),
        rounds=rounds,
    )
    assert solution.ev[0] == pytest.approx(value, abs=2 * target * spot.pot)


def test_the_published_flop(alone):
    """PioSOLVER and GTO+ both give this value, equity and frequency."""
    solution = alone(
        "Solve Flop to 0.1% on all threads", lambda: solve(references.FLOP, 0.001), rounds=1
    )
    assert solution.ev[0] == pytest.approx(105.11, abs=0.05)
    assert solution.node().frequencies[1] == pytest.approx(0.552, abs=0.01)


@pytest.mark.parametrize(
    ("name", "spot", "most_bytes"),
    [("two sizes", references.SINGLE_RAISED, 3e9), ("one later size", ONE_LATER_SIZE, 0.6e9)],
)
def test_the_single_raised_flop_on_sampled_rivers(alone, name, spot, most_bytes):
    memory = spot.memory(sample_rivers=8)
    solution = alone(
        lambda found: (
            f"Solve Single-raised on 8 rivers to 0.5%, with {name}: {found.iterations} iterations, "
            f"{memory / 1e6:,.0f} MB, worth {found.ev[0]:.1f}"
        ),
        lambda: solve(spot, 0.005, threads=1, sample_rivers=8),
        rounds=1,
    )
    assert memory < most_bytes
    # The exact solve gives 204.5.
    assert solution.ev[0] == pytest.approx(204.5, abs=0.02 * spot.pot)


@pytest.mark.parametrize("flop", FLOPS)
def test_the_loss_by_sampling_rivers(alone, flop):
    spot = Spot(DEFENDER, OPENER, flop, 100, 640, max_raises=2, all_in_threshold=0.67, leads=False)
    loss = alone(
        lambda found: f"Measure the loss of 8 rivers on {flop}: {found:.3%} of the pot",
        lambda: flop_loss(solve(spot, sample_rivers=8), 0.003),
        rounds=1,
    )
    assert loss < 0.003
