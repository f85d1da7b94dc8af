"""Puts each distinct hand on a turn into one of five buckets, by its mean river equity."""

import numpy as np

import pokereval as pe
from pokereval import solver

board = pe.parse_cards("2h 7h Jc Jd")
histograms = solver.equity_histograms(board, bins=20)
live = histograms.any(axis=1)
hands = np.column_stack([pe.COMBOS[live], np.tile(board, (live.sum(), 1))])

indices, first = np.unique(solver.Indexer([2, 4]).index(hands), return_index=True)
mean_equity = histograms[live][first] @ ((np.arange(20) + 0.5) / 20)
print(f"{live.sum()} combos are {len(indices)} distinct hands")
print("bucket sizes:", np.bincount((5 * mean_equity).astype(int)))
