"""The orders that percentages of four-card hands go by: one for high, and one for hi-lo."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from pokereval._ranges.omaha import grid

ORDERED_CARDS = 4
EQUITY_SCALE = 65_535
EQUITIES_FILE = "equities.npy"


@cache
def starting_hands() -> tuple[grid.Masks, NDArray[np.intp]]:
    """One hand of each of the 16,432 kinds that differ by more than the names of their suits.

    Also the kind of every hand, in the order of the grid.
    """
    rows = grid.all_rows(ORDERED_CARDS)
    masks = grid.masks_in(grid.real_hands(ORDERED_CARDS, rows), ORDERED_CARDS, rows)
    clubs = grid.CARD_MASKS[::4].sum()
    shifts = np.arange(4, dtype=np.uint64)
    suits = np.sort(masks[:, None] >> shifts & clubs)
    return np.unique((suits << shifts).sum(axis=1), return_inverse=True)


def stored_equities(hi_lo: bool) -> NDArray[np.float64]:
    """Of each starting hand against a random hand. tools/omaha_equities.py samples them."""
    with files(__package__).joinpath(EQUITIES_FILE).open("rb") as file:
        scaled: NDArray[np.uint16] = np.load(file)[int(hi_lo)]
    return scaled / EQUITY_SCALE


@cache
def percentiles(hi_lo: bool) -> NDArray[np.float64]:
    """For each cell of the grid, the percentage of hands above the middle of its starting hand."""
    _, kinds = starting_hands()
    best_first = np.argsort(-stored_equities(hi_lo), kind="stable")
    sizes = np.bincount(kinds)[best_first]
    middles = np.empty(len(sizes))
    middles[best_first] = 100 * (sizes.cumsum() - sizes / 2) / len(kinds)
    is_hand = grid.unpack(grid.real_hands(ORDERED_CARDS, grid.all_rows(ORDERED_CARDS)))
    cells = np.full(is_hand.shape, np.inf)
    cells[is_hand] = middles[kinds]
    return cells
