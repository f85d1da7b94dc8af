# cython: language_level=3, binding=False, auto_pickle=False, autotestdict=False
"""The one-hand call. It is in Cython because call overhead is nearly its whole cost."""

from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from libc.stdint cimport uint8_t, uint16_t, uint64_t


cdef extern from "Python.h":
    ctypedef void* PyCFunction
    ctypedef struct PyMethodDef:
        const char* ml_name
        PyCFunction ml_meth
        int ml_flags
        const char* ml_doc

    enum:
        METH_FASTCALL
        METH_KEYWORDS

    object PyCFunction_NewEx(PyMethodDef*, PyObject* owner, object module_name)
    object PyObject_Vectorcall(object function, PyObject** args, size_t count, PyObject* names)

cdef extern from "pokereval/ranking.hpp" namespace "pokereval" nogil:
    cdef cppclass Shapes "std::span<const pokereval::Shape>":
        const void* data()
        size_t size_bytes()

    cdef enum class Kind(uint8_t):
        pass

    cdef cppclass RankingOptions:
        Kind kind
        int jokers
        uint64_t wild
        bint bug
        int decks
        bint wheel_second

    cdef cppclass Ranking:
        Ranking(const RankingOptions&) except +
        Shapes shapes()

    const uint16_t kRefused

cdef extern from "card_objects.hpp" namespace "pokereval::bindings":
    uint16_t strength_of(const Ranking&, object cards, object board, object use)
    uint16_t strength_of_seven(const Ranking&, PyObject* cards)


cdef void free_ranking(object capsule) noexcept:
    cdef Ranking* ranking = <Ranking*>PyCapsule_GetPointer(capsule, b"pokereval.Ranking")
    del ranking


cdef class Evaluator:
    """A native ranking. `capsule` owns it, and lends it to the pybind11 module."""

    cdef Ranking* ranking
    cdef readonly object capsule

    def __cinit__(
        self, uint8_t kind, int jokers, uint64_t wild, bint bug, int decks, bint wheel_second
    ):
        cdef RankingOptions options
        options.kind = <Kind>kind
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


cdef object HIGH = "high"
cdef Evaluator PLAIN = Evaluator(0, 0, 0, False, 1, False)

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
        from pokereval._ranking.ranking import as_ranking
    cdef Evaluator found = as_ranking(ranking)._evaluator
    previous = last_ranking  # freeing it may run Python code, so that must come last
    last_ranking = ranking
    last_evaluator = found
    return found


cdef uint16_t strength_after_parsing(Evaluator evaluator, cards, ranking, board, use) except? 0:
    global read_hand
    if read_hand is None:
        from pokereval._ranking.selection import read_hand
    cards, board, use = read_hand(cards, ranking, board, use)
    cdef uint16_t strength = strength_of(evaluator.ranking[0], cards, board, use)
    if strength == kRefused:
        raise AssertionError(f"the core refused the checked cards {cards} and {board}")
    return strength


def evaluate(cards, ranking=HIGH, *, board=(), use=None):
    cdef Evaluator evaluator = PLAIN if ranking is HIGH else evaluator_for(ranking)
    cdef uint16_t strength = strength_of(evaluator.ranking[0], cards, board, use)
    if strength == kRefused:
        strength = strength_after_parsing(evaluator, cards, ranking, board, use)
    return strength


cdef object evaluate_in_full = evaluate


# Cython's own argument parsing would be a fifth of the commonest call, so that call skips it.
cdef object evaluate_directly(PyObject* owner, PyObject** args, Py_ssize_t count, PyObject* names):
    cdef uint16_t strength = kRefused
    if names == NULL and count == 1:
        strength = strength_of_seven(PLAIN.ranking[0], args[0])
    elif names == NULL and count == 2 and args[1] == <PyObject*>last_ranking:
        strength = strength_of_seven(last_evaluator.ranking[0], args[0])
    if strength == kRefused:
        return PyObject_Vectorcall(evaluate_in_full, args, count, names)
    return strength


cdef PyMethodDef definition
definition.ml_name = b"evaluate"
definition.ml_meth = <PyCFunction><void*>evaluate_directly
definition.ml_flags = METH_FASTCALL | METH_KEYWORDS
definition.ml_doc = b"""evaluate(cards, ranking='high', *, board=(), use=None)
--

Return the strength of the best hand in one to seven cards. Higher is better.

`board` adds shared cards, and `use=2` takes exactly two from `cards`, as in Omaha.

>>> evaluate("As Ad") > evaluate("Ks Kd")
True
"""
globals()["evaluate"] = PyCFunction_NewEx(&definition, NULL, "pokereval")
