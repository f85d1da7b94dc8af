# cython: language_level=3, binding=False, auto_pickle=False, autotestdict=False
# cython: freethreading_compatible=True
"""The one-hand call. It is in Cython because call overhead is nearly its whole cost."""

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_GET_SIZE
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

    Py_ssize_t PyNumber_AsSsize_t(object number, PyObject* overflow_error) except? -1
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
    cdef cppclass CardSpan "std::span<const pokereval::Card>":
        uint8_t operator[](size_t)
        size_t size()

    cdef cppclass CardReader:
        bint read(object cards)
        CardSpan cards()

    const bint kFreeThreaded

    bint is_whole(object number)
    uint16_t strength_of(const Ranking&, PyObject* cards, PyObject* board, PyObject* use)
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


def read_plainly(cards, tuple by_id not None):
    """The items of `by_id` for these cards, or None if they need the full parser."""
    cdef CardReader reader
    if not reader.read(cards):
        return None
    cdef list found = PyList_New(reader.cards().size())
    cdef size_t place
    for place in range(reader.cards().size()):
        card = by_id[reader.cards()[place]]
        Py_INCREF(card)
        PyList_SET_ITEM(found, place, card)
    return found


def entry_at(tuple table not None, number):
    """`table[number]` for an int or a NumPy integer within it, or else None."""
    cdef Py_ssize_t index = PyNumber_AsSsize_t(number, NULL) if is_whole(number) else -1
    return table[index] if 0 <= index < len(table) else None


cdef object HIGH = "high", BOARD = "board", USE = "use"
cdef Evaluator PLAIN = Evaluator(0, 0, 0, False, 1, False)

cdef object last_ranking = HIGH
cdef Evaluator last_evaluator = PLAIN
cdef dict evaluators_by_name = {HIGH: PLAIN}

# The other modules load only when a call needs them.
cdef object RankingType = None
cdef object as_ranking = None
cdef object parse_cards = None
cdef object read_hand = None


cdef Evaluator find_evaluator(ranking):
    global RankingType, as_ranking
    if type(ranking) is RankingType:
        return ranking._evaluator
    cdef Evaluator found = evaluators_by_name.get(ranking) if type(ranking) is str else None
    if found is None:
        from pokereval._ranking.ranking import Ranking as RankingType, as_ranking
        found = as_ranking(ranking)._evaluator
        if type(ranking) is str and len(evaluators_by_name) < 100:  # spellings have no end
            evaluators_by_name[ranking] = found
    return found


cdef Evaluator evaluator_for(ranking):
    global last_ranking, last_evaluator
    if ranking is last_ranking:
        return last_evaluator
    cdef Evaluator found = find_evaluator(ranking)
    if kFreeThreaded:  # another thread could see one of the pair changed, and not the other
        return found
    previous = last_ranking  # freeing it may run Python code, so that must come last
    last_ranking = ranking
    last_evaluator = found
    return found


cdef inline uint16_t strength_if_plain(Evaluator evaluator, cards, board, use) noexcept:
    return strength_of(evaluator.ranking[0], <PyObject*>cards, <PyObject*>board, <PyObject*>use)


def evaluate(cards, ranking=HIGH, *, board=(), use=None):
    global parse_cards, read_hand
    cdef Evaluator evaluator = PLAIN if ranking is HIGH else evaluator_for(ranking)
    cdef uint16_t strength = strength_if_plain(evaluator, cards, board, use)
    if strength != kRefused:
        return strength
    if read_hand is None:
        from pokereval._cards.cards import parse_cards
        from pokereval._ranking.ranking import read_hand
    cards, board = parse_cards(cards), parse_cards(board)
    strength = strength_if_plain(evaluator, cards, board, use)
    if strength == kRefused:
        cards, board, use = read_hand(cards, ranking, board, use)  # it names the fault
        strength = strength_if_plain(evaluator, cards, board, use)
    if strength == kRefused:
        raise AssertionError(f"the core refused the checked cards {cards} and {board}")
    return strength


cdef object evaluate_in_full = evaluate


cdef uint16_t strength_with_keywords(
    const Ranking& ranking, PyObject* cards, PyObject** values, PyObject* names
) noexcept:
    cdef PyObject* board = NULL
    cdef PyObject* use = <PyObject*>None
    cdef Py_ssize_t place
    for place in range(0 if names == NULL else PyTuple_GET_SIZE(<object>names)):
        if PyTuple_GET_ITEM(<object>names, place) == <PyObject*>BOARD:
            board = values[place]
        elif PyTuple_GET_ITEM(<object>names, place) == <PyObject*>USE:
            use = values[place]
        else:
            return kRefused
    return strength_of(ranking, cards, board, use)


# Cython's own argument parsing would be a fifth of the commonest call, so plain calls skip it.
cdef object evaluate_directly(PyObject* owner, PyObject** args, Py_ssize_t count, PyObject* names):
    cdef uint16_t strength = kRefused
    cdef Ranking* ranking = NULL
    if count == 1:
        ranking = PLAIN.ranking
    elif count == 2 and args[1] == <PyObject*>last_ranking:
        ranking = last_evaluator.ranking
    if ranking != NULL:
        if names == NULL:
            strength = strength_of_seven(ranking[0], args[0])
        if strength == kRefused:
            strength = strength_with_keywords(ranking[0], args[0], args + count, names)
    if strength == kRefused:
        return PyObject_Vectorcall(evaluate_in_full, args, count, names)
    return strength


cdef PyMethodDef definition
definition.ml_name = b"evaluate"
definition.ml_meth = <PyCFunction><void*>evaluate_directly
definition.ml_flags = METH_FASTCALL | METH_KEYWORDS
definition.ml_doc = b"""evaluate(cards, ranking='high', *, board=(), use=None)
--

Return the strength of the best hand in one to ten cards. Higher is better.

`cards` is text, or card ids in a list or a NumPy row. `ranking` is a `Ranking` or the name of one.
`board` adds shared cards, and `use=2` takes exactly two from `cards`, as in Omaha.

>>> import pokereval as pe
>>> pe.evaluate("As Ad") > pe.evaluate("Ks Kd")
True
"""
globals()["evaluate"] = PyCFunction_NewEx(&definition, NULL, "pokereval")
