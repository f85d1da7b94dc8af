# cython: language_level=3
"""Calls the evaluator from Cython. Build it with: cythonize -i best_river.pyx"""

from libc.stdint cimport uint8_t

from pokereval.capi cimport evaluate


def best_river(six_cards):
    """Return the greatest strength that one more card can make."""
    cdef uint8_t cards[7]
    cdef int card, best = -1
    for card in range(6):
        cards[card] = six_cards[card]
    with nogil:
        for card in range(52):
            cards[6] = card
            best = max(best, evaluate(cards, 7))  # a repeated card gives -1
    return best
