"""Samples the equity of each Omaha starting hand against a random hand, in high and in hi-lo.

Percentages in an `OmahaRange` go by the file that this writes. Stored ranges hold their text, so
other numbers in that file would change what they mean.
"""

from pathlib import Path

import numpy as np

import pokereval as pe
from pokereval._ranges.omaha.grid import (
    EQUITIES_FILE,
    EQUITY_SCALE,
    ORDERED_CARDS,
    cards_of,
    starting_hands,
)

SAMPLES = {"omaha": 100_000, "omaha-hi-lo": 60_000}


def sample(game, kind):
    """The result for one starting hand, whose number is also its seed."""
    hand = cards_of(starting_hands()[0][kind : kind + 1], ORDERED_CARDS)[0].tolist()
    return pe.equity(
        [hand, []], game=game, method="sample", samples=SAMPLES[game], seed=kind, threads=1
    )


def main():
    kinds = range(len(starting_hands()[0]))
    equities = []
    for game in SAMPLES:
        results = [sample(game, kind) for kind in kinds]
        equities.append([result.equity[0] for result in results])
        print(f"{game}: the largest standard error is {max(r.stderr[0] for r in results):.5f}")
    folder = Path(__file__).parents[1] / "src" / "pokereval" / "_ranges" / "omaha"
    np.save(folder / EQUITIES_FILE, np.rint(np.array(equities) * EQUITY_SCALE).astype("<u2"))


if __name__ == "__main__":
    main()
