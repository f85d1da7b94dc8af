# Plain C functions, for Cython (cimport) and Numba (get_cython_function_address).
# They check every card, need no GIL, and return -1 for what they refuse.
from libc.stdint cimport int64_t, uint8_t, uint16_t

# The strength of one to ten cards in the high ranking.
cdef int evaluate(const uint8_t* cards, int count) noexcept nogil

# The same in another ranking, whose handle comes from `ranking_handle`. 0 is the high ranking.
cdef int evaluate_with(size_t ranking, const uint8_t* cards, int count) noexcept nogil

# Ranks packed rows on the batch kernel. Returns `count`, or else the first row that is refused.
cdef int64_t evaluate_rows(
    size_t ranking, const uint8_t* rows, int64_t count, int width, uint16_t* out
) noexcept nogil
