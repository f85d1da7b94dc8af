"""Calls the evaluator from Numba, to count a hand's outs with deuces wild."""

import ctypes

import numba
import numpy as np
from numba.extending import get_cython_function_address

import pokereval as pe
from pokereval.capi import ranking_handle

signature = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_int)
evaluate_with = signature(get_cython_function_address("pokereval.capi", "evaluate_with"))


@numba.njit(nogil=True)
def count_outs(ranking, hero, villain):
    """Each array holds six cards, and room for the river."""
    outs = 0
    for card in range(52):
        hero[6] = villain[6] = card
        ours, theirs = (
            evaluate_with(ranking, hero.ctypes, 7),
            evaluate_with(ranking, villain.ctypes, 7),
        )
        outs += ours > theirs >= 0  # a repeated card gives -1
    return outs


if __name__ == "__main__":
    hands = (pe.parse_cards(f"{hole} 3h 7h 9c 4s") for hole in ("Ah Kh", "Qs Qd"))
    hero, villain = (np.array([*cards, 0], np.uint8) for cards in hands)
    print(count_outs(ranking_handle("deuces-wild"), hero, villain))
