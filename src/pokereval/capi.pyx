# cython: language_level=3, autotestdict=False, freethreading_compatible=True
"""Plain C functions for Cython and Numba. `capi.pxd` declares them."""

from cpython.pycapsule cimport PyCapsule_GetPointer

from pokereval._ranking.ranking import capsule_of
from pokereval._ranking.ranking import as_ranking as _as_ranking


cdef extern from "pokereval/batch.hpp" namespace "pokereval" nogil:
    cdef cppclass Cards "std::span<const pokereval::Card>":
        Cards(const uint8_t*, size_t)

    cdef cppclass Ranking:
        uint16_t evaluate(Cards) const

    const uint16_t kRefused
    size_t rank_rows "pokereval::evaluate_rows"(const Ranking&, const uint8_t*, size_t, int, uint16_t*)


# Compiled code may keep a handle for ever, so its ranking is kept too.
cdef dict kept = {}


def ranking_handle(ranking):
    """Return the number that stands for this ranking in this process."""
    ranking = _as_ranking(ranking)
    capsule = kept.setdefault(ranking, capsule_of(ranking))
    return <size_t>PyCapsule_GetPointer(capsule, b"pokereval.Ranking")


cdef size_t HIGH = ranking_handle("high")


cdef inline const Ranking* ranking_at(size_t handle) noexcept nogil:
    return <const Ranking*>(handle if handle else HIGH)


cdef int evaluate(const uint8_t* cards, int count) noexcept nogil:
    return evaluate_with(0, cards, count)


cdef int evaluate_with(size_t ranking, const uint8_t* cards, int count) noexcept nogil:
    if cards == NULL or count < 1:
        return -1
    cdef uint16_t strength = ranking_at(ranking).evaluate(Cards(cards, count))
    return -1 if strength == kRefused else strength


cdef int64_t evaluate_rows(
    size_t ranking, const uint8_t* rows, int64_t count, int width, uint16_t* out
) noexcept nogil:
    if rows == NULL or out == NULL or count < 0 or not 1 <= width <= 10:
        return -1
    return rank_rows(ranking_at(ranking)[0], rows, count, width, out)
