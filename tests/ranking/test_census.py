"""The published hand counts, by ranking every hand on each kernel."""

from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

import pokereval as pe
from pokereval import _core

# From five of a kind down. Kevin Suffecool, Brian Alspach and the Wizard of Odds.
# fmt: off
PUBLISHED = {
    (5, "high"): [0, 4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540],
    (6, "high"): [0, 188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900],
    (7, "high"): [0, 4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800,
                  23294460],
    (5, "joker"): [13, 24, 180, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540],
    (7, "pai-gow"): [1128, 26132, 184832, 307472, 4188528, 6172088, 11236028, 7470676, 35553816,
                     64221960, 24780420],
}
# An independent brute-force count, with royals among the straight flushes.
COUNTED = {
    (5, "pai-gow"): [1, 204, 828, 4368, 7804, 20532, 63360, 138600, 1215024, 1418964],
    (5, pe.Ranking(jokers=2)): [78, 624, 9360, 9360, 11388, 34704, 232968, 123552, 1437936,
                                1302540],
    (5, "deuces-wild"): [672, 2552, 31552, 12672, 14472, 62232, 355080, 95040, 1225008, 799680],
    (7, "joker"): [14664, 210964, 1121024, 5997144, 6027224, 11083940, 13315300, 31433400,
                   61644960, 23294460],
    (7, "deuces-wild"): [609760, 1952216, 7504920, 9421824, 7993600, 19388800, 20151920, 19491840,
                         36920040, 10349640],
}
# fmt: on


@pytest.mark.slow
@pytest.mark.parametrize("question", PUBLISHED, ids=str)
def test_published_counts(kernel, question):
    counts = pe.census(*question)
    assert list(counts) == [pe.Category(code) for code in range(10, -1, -1)]
    assert list(counts.values()) == PUBLISHED[question]


@pytest.mark.slow
@pytest.mark.parametrize("question", COUNTED, ids=str)
def test_counted_counts(kernel, question):
    fives, royals, straight_flushes, *rest = pe.census(*question).values()
    assert [fives, royals + straight_flushes, *rest] == COUNTED[question]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "distinct"), [(5, 7462), (6, 6075), (7, 4824)])
def test_distinct_strengths(kernel, size, distinct):
    counts = _core.census(pe.Ranking()._evaluator.capsule, range(52), size, 2, None)
    assert np.count_nonzero(counts) == distinct


@pytest.mark.parametrize("decks", [2, 6, 16])
def test_several_decks_count_each_copy(kernel, decks):
    counts = pe.census(5, pe.Ranking(decks=decks))
    assert sum(counts.values()) == comb(52 * decks, 5)
    assert counts[pe.Category.FIVE_OF_A_KIND] == 13 * comb(4 * decks, 5)
    assert counts[pe.Category.ROYAL_FLUSH] == 4 * decks**5
    assert counts[pe.Category.FULL_HOUSE] == 13 * 12 * comb(4 * decks, 3) * comb(4 * decks, 2)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_small_hands_on_any_thread_count(size):
    counts = pe.census(size, "joker", threads=1)
    assert sum(counts.values()) == comb(53, size)
    assert counts == pe.census(size, "joker", threads=5)


def test_progress_ends_complete_and_its_error_stops_the_job():
    calls = []
    pe.census(5, progress=lambda done, total: calls.append((done, total)))
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1] > 0
    with pytest.raises(ZeroDivisionError):
        pe.census(7, progress=lambda done, total: 1 / 0)


def test_ctrl_c_stops_a_census_midway(python):
    program = """
import signal, threading, pokereval as pe
seen = [0]
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
try:
    pe.census(7, pe.Ranking(decks=8), progress=lambda done, total: seen.append(done / total))
except KeyboardInterrupt:
    print(seen[-1] < 1)
"""
    assert python(program) == "True"


@pytest.mark.parametrize("size", [0, 8, -1])
def test_impossible_sizes(size):
    with pytest.raises(pe.PokerError, match="from 1 to 7"):
        pe.census(size)


@pytest.mark.parametrize(
    "ranking", [pe.Ranking(), pe.Ranking(jokers=2), pe.Ranking("short-deck", jokers=1, decks=2)]
)
def test_dead_cards_are_neither_counted_nor_dealt(ranking):
    dead, left = ranking.deck[:-16] + ranking.deck[-1:], ranking.deck[-16:-1]
    hands = combinations(left, 5)
    expected = Counter(pe.category(pe.evaluate(hand, ranking), ranking) for hand in hands)
    assert +Counter(pe.census(5, ranking, dead=dead)) == expected
    for hand in pe.random_hands(20, 15, ranking, 1, dead=dead).tolist():
        assert sorted(hand) == list(left)


@pytest.mark.parametrize(
    "call", [pe.census, lambda cards, dead: pe.random_hands(1, cards, dead=dead)]
)
def test_dead_cards_must_be_in_the_deck_and_leave_a_hand(call):
    with pytest.raises(pe.PokerError, match="As appears twice"):
        call(5, dead="As As")
    with pytest.raises(pe.PokerError, match="from 1 to 4, not 5"):
        call(5, dead=range(48))
