"""Rankings and hands that many tests share."""

from functools import cache

import numpy as np
from hypothesis import strategies as st

import pokereval as pe

OTHER_KINDS = ["short-deck", "ace-to-five", "eight-or-better", "deuce-to-seven", "badugi"]
RANKINGS = [
    pe.Ranking(),
    pe.Ranking(wheel="second"),
    pe.Ranking(jokers=1),
    pe.Ranking(jokers=2),
    pe.Ranking(jokers=1, bug=True),
    pe.Ranking(jokers=2, bug=True, wheel="second"),
    pe.Ranking(wild="2"),
    pe.Ranking(wild="Js Jh Kh", wheel="second"),
    pe.Ranking(wild="A", jokers=2),
    pe.Ranking(wild="7", jokers=2, bug=True),
    pe.Ranking(decks=2),
    pe.Ranking(decks=2, jokers=2),
    pe.Ranking(decks=3, jokers=1, bug=True, wild="9h"),
    pe.Ranking(decks=6, wild="2"),
    *(pe.Ranking(kind) for kind in OTHER_KINDS),
    *(pe.Ranking(kind, jokers=2, wild="Ks") for kind in OTHER_KINDS),
    *(pe.Ranking(kind, jokers=1, decks=3) for kind in OTHER_KINDS),
    pe.Ranking("short-deck", jokers=1, bug=True),
]


def deck_of(ranking):
    return [*range(16 if ranking.kind == "short-deck" else 0, 52)] * ranking.decks + [52, 53][
        : ranking.jokers
    ]


@cache
def ascending_rows(size, repeats):
    """Every ascending row of ids from 0 to 52."""
    rows = np.arange(53, dtype=np.uint8)[:, None]
    for _ in range(size - 1):
        blocks = []
        for card in range(53):
            heads = rows[rows[:, -1] < card + (repeats or card == 52)]
            blocks.append(np.column_stack([heads, np.full(len(heads), card, np.uint8)]))
        rows = np.concatenate(blocks)
    return rows


def every_hand(size, ranking):
    """Each distinct hand once. Both jokers are 52."""
    rows = ascending_rows(size, ranking.decks > 1)
    sound = rows[:, 0] >= deck_of(ranking)[0]
    if size > ranking.jokers:
        sound &= rows[:, -1 - ranking.jokers] != 52  # jokers come last
    for first in range(size - ranking.decks):
        sound &= (rows[:, first] != rows[:, first + ranking.decks]) | (rows[:, first] == 52)
    return rows.compress(sound, axis=0)


def lively_hands(count, size, ranking, seed=1):
    """Random hands from decks cut down so that flushes, straights, quads and wilds are common."""
    generator = np.random.default_rng(seed)
    deck = np.array(deck_of(ranking), np.uint8)
    wild = np.array([card >= 52 or _is_named(card, ranking) for card in deck])
    rows = []
    while len(rows) < count:
        ranks = (generator.integers(13) + np.arange(generator.integers(3, 14))) % 13
        suits = generator.permutation(4)[: generator.integers(1, 5)]
        kept = np.zeros(54, bool)
        kept[4 * ranks[:, None] + suits] = True
        pool = deck[kept[deck] | wild]
        if len(pool) >= size:
            rows += [generator.permutation(pool)[:size] for _ in range(5)]
    return np.array(rows[:count])


def _is_named(card, ranking):
    name = str(pe.Card(card))
    return name in ranking.wild.split() or name[0] in ranking.wild.split()


@st.composite
def ranked_hands(draw, smallest=1, largest=7):
    ranking = draw(st.sampled_from(RANKINGS))
    size = draw(st.integers(smallest, largest))
    return ranking, lively_hands(1, size, ranking, draw(st.integers(0, 2**32)))[0].tolist()
