"""Builds a training set of hold'em hands on the flop, turn and river, and saves it for NumPy."""

import argparse

import numpy as np

import pokereval as pe

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rows", type=int, nargs="?", default=1_000_000, help="a million by default")
parser.add_argument("--output", default="training_set.npz", help="the file to write")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

cards = pe.random_hands(options.rows, 7, seed=options.seed)
hands, boards = cards[:, :2], cards[:, 2:]
shown = np.random.default_rng(options.seed).integers(3, 6, options.rows)
boards[np.arange(5) >= shown[:, None]] = pe.NO_CARD

equity = pe.equity_many(hands, boards).equity
classes = pe.classify_many(hands, boards)

# Potential is by far the slowest, so it labels the first tenth of the rows.
part = slice(options.rows // 10)
potential = pe.potential_many(hands[part], boards[part])

np.savez(
    options.output,
    hands=hands,
    boards=boards,
    equity=equity,
    made=classes.made,
    draws=classes.draws,
    outs=classes.outs,
    strength=potential.strength,
    positive=potential.positive,
    negative=potential.negative,
)

print(f"Saved {options.rows:,} rows to {options.output}")
for made in reversed(pe.Made):
    if (chosen := classes.made == made).any():
        print(f"{made:<17}{chosen.mean():7.2%} of rows, with equity {equity[chosen].mean():.3f}")
