"""The solver's peer is not on PyPI, so these report our side alone.

Against b-inary's postflop-solver, the targets are 3x for River, 5x for Turn and 3x for Flop.
"""

import pytest

from pokereval.solver import solve
from tests.solver.postflop import references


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
