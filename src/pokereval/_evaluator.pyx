# cython: language_level=3, binding=False, auto_pickle=False
# cython: embedsignature=False, boundscheck=False, wraparound=False
"""The one-hand call. It is in Cython because call overhead is nearly its whole cost."""

from cpython.list cimport PyList_CheckExact
from cpython.long cimport PyLong_Check, PyLong_CheckExact
from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_CheckExact
from cpython.unicode cimport PyUnicode_CheckExact
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset


cdef extern from "Python.h":
    """
    // The value of an int from 0 to 255, or else -1. It never sets an error.
    static inline long pokereval_byte(PyObject* number) {
    #if PY_VERSION_HEX >= 0x030C0000
      PyLongObject* whole = (PyLongObject*)number;
      long value = PyUnstable_Long_IsCompact(whole) ? (long)PyUnstable_Long_CompactValue(whole) : -1;
    #else
      Py_ssize_t digits = Py_SIZE(number);
      long value = digits == 1 ? (long)((PyLongObject*)number)->ob_digit[0] : digits == 0 ? 0 : -1;
    #endif
      return value >= 0 && value < 256 ? value : -1;
    }
    """
    long byte_value "pokereval_byte"(object number)
    bint PyUnicode_IS_COMPACT_ASCII(object text)
    Py_ssize_t PyUnicode_GET_LENGTH(object text)
    uint8_t* PyUnicode_1BYTE_DATA(object text)

cdef extern from "pokereval/ranking.hpp" namespace "pokereval" nogil:
    cdef cppclass Cards "std::span<const pokereval::Card>":
        Cards(const uint8_t*, size_t)

    cdef cppclass Shapes "std::span<const pokereval::Shape>":
        const void* data()
        size_t size_bytes()

    cdef cppclass RankingOptions:
        int jokers
        uint64_t wild
        bint bug
        int decks
        bint wheel_second

    cdef cppclass Ranking:
        Ranking(const RankingOptions&) except +
        uint16_t evaluate(Cards)
        uint16_t evaluate_using(Cards, Cards, int)
        Shapes shapes()

    const uint16_t kRefused


cdef enum:
    ROOM = 16  # a hand and a board
    UNREAD = -1


cdef void free_ranking(object capsule) noexcept:
    cdef Ranking* ranking = <Ranking*>PyCapsule_GetPointer(capsule, b"pokereval.Ranking")
    del ranking


cdef class Evaluator:
    """A native ranking. `capsule` owns it, and lends it to the pybind11 module."""

    cdef Ranking* ranking
    cdef readonly object capsule

    def __cinit__(self, int jokers, uint64_t wild, bint bug, int decks, bint wheel_second):
        cdef RankingOptions options
        options.jokers = jokers
        options.wild = wild
        options.bug = bug
        options.decks = decks
        options.wheel_second = wheel_second
        self.ranking = new Ranking(options)
        self.capsule = PyCapsule_New(self.ranking, b"pokereval.Ranking", free_ranking)

    def shapes(self):
        """The shape of each strength, as 32-bit words."""
        return (<const char*>self.ranking.shapes().data())[: self.ranking.shapes().size_bytes()]


# What each character adds to a card's id. Anything else makes the id too large.
cdef uint8_t RANK_PART[128]
cdef uint8_t SUIT_PART[128]
memset(RANK_PART, 64, 128)
memset(SUIT_PART, 64, 128)
for value, letter in enumerate("23456789TJQKA"):
    RANK_PART[ord(letter)] = RANK_PART[ord(letter.lower())] = 4 * value
for value, letter in enumerate("CDHS"):
    SUIT_PART[ord(letter)] = SUIT_PART[ord(letter.lower())] = value
del value, letter


# The readers append to `ids` and return the new size. They know only the commonest spellings, and
# leave all else, errors included, to the Python parser by returning UNREAD.
cdef int read_text(object text, uint8_t* ids, int size) noexcept:
    if not PyUnicode_IS_COMPACT_ASCII(text):
        return UNREAD
    cdef const uint8_t* letters = PyUnicode_1BYTE_DATA(text)
    cdef Py_ssize_t at = 0, end = PyUnicode_GET_LENGTH(text)
    cdef int card
    if end > 4 * ROOM:
        return UNREAD
    while at < end:
        if letters[at] == 32:
            at += 1
            continue
        # The text ends in a NUL, so there is always a second character.
        card = RANK_PART[letters[at]] + SUIT_PART[letters[at + 1]]
        if card >= 64 or size == ROOM:
            return UNREAD
        ids[size] = card
        size += 1
        at += 2
    return size


cdef inline int read_cards(object cards, uint8_t* ids, int size) noexcept:
    if not (PyList_CheckExact(cards) or PyTuple_CheckExact(cards)):
        return read_text(cards, ids, size) if PyUnicode_CheckExact(cards) else UNREAD
    cdef PyObject** items = PySequence_Fast_ITEMS(cards)
    cdef Py_ssize_t i
    cdef long card
    for i in range(PySequence_Fast_GET_SIZE(cards)):
        if PyLong_Check(<object>items[i]):
            card = byte_value(<object>items[i])
            if card < 0 or size == ROOM or <object>items[i] is True or <object>items[i] is False:
                return UNREAD
            ids[size] = card
            size += 1
        elif PyUnicode_CheckExact(<object>items[i]):
            size = read_text(<object>items[i], ids, size)
            if size == UNREAD:
                return UNREAD
        else:
            return UNREAD
    return size


cdef inline uint16_t strength_of(Ranking* ranking, cards, board, use) noexcept:
    cdef uint8_t ids[ROOM]
    cdef int held = read_cards(cards, ids, 0)
    if held == UNREAD:
        return kRefused
    cdef int size = read_cards(board, ids, held)
    if size == UNREAD:
        return kRefused
    if use is None:
        return ranking.evaluate(Cards(ids, size))
    if not PyLong_CheckExact(use):
        return kRefused
    return ranking.evaluate_using(Cards(ids, held), Cards(ids + held, size - held), byte_value(use))


cdef str HIGH = "high"
cdef Evaluator PLAIN = Evaluator(0, 0, False, 1, False)

# The other modules load only when a call needs them.
cdef object last_ranking = HIGH
cdef Evaluator last_evaluator = PLAIN
cdef object as_ranking = None
cdef object read_hand = None


cdef Evaluator evaluator_for(ranking):
    global as_ranking, last_ranking, last_evaluator
    if ranking is last_ranking:
        return last_evaluator
    if as_ranking is None:
        from pokereval._ranking import as_ranking
    cdef Evaluator found = as_ranking(ranking)._evaluator
    previous = last_ranking  # freeing it may run Python code, so that must come last
    last_ranking = ranking
    last_evaluator = found
    return found


def evaluate(cards, ranking=HIGH, *, board=(), use=None):
    """evaluate(cards, ranking='high', *, board=(), use=None)
--

Return the strength of the best hand in one to seven cards. Higher is better.

`board` adds shared cards, and `use=2` takes exactly two from `cards`, as in Omaha.

>>> evaluate("As Ad") > evaluate("Ks Kd")
True
"""
    global read_hand
    cdef Evaluator evaluator = PLAIN if ranking is HIGH else evaluator_for(ranking)
    cdef uint16_t strength = strength_of(evaluator.ranking, cards, board, use)
    if strength == kRefused:
        if read_hand is None:
            from pokereval._selection import read_hand
        cards, board, use = read_hand(cards, ranking, board, use)
        strength = strength_of(evaluator.ranking, cards, board, use)
        if strength == kRefused:
            raise AssertionError(f"the core refused the checked cards {cards} and {board}")
    return strength
