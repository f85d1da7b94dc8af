"""A slow evaluator that follows the rules word for word, and shares no code with the library.

A value is a tuple that begins with the category's place, and greater is better.
"""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, product

HIGH_ORDER = [
    "HIGH_CARD",
    "PAIR",
    "TWO_PAIR",
    "THREE_OF_A_KIND",
    "STRAIGHT",
    "FLUSH",
    "FULL_HOUSE",
    "FOUR_OF_A_KIND",
    "STRAIGHT_FLUSH",
    "ROYAL_FLUSH",
    "FIVE_OF_A_KIND",
]
SHORT_DECK_ORDER = [*HIGH_ORDER[:5], "FULL_HOUSE", "FLUSH", *HIGH_ORDER[7:]]
ACE = 14
MISSING = 99
BY_GROUPS = {
    (): "HIGH_CARD",
    (2,): "PAIR",
    (2, 2): "TWO_PAIR",
    (3,): "THREE_OF_A_KIND",
    (3, 2): "FULL_HOUSE",
    (4,): "FOUR_OF_A_KIND",
    (5,): "FIVE_OF_A_KIND",
}


def grouped(ranks):
    groups = sorted(((count, rank) for rank, count in Counter(ranks).items()), reverse=True)
    name = BY_GROUPS[tuple(count for count, _ in groups if count > 1)]
    return name, [rank for _, rank in groups]


def high_value(ranks, suited, kind, wheel):
    """(standing, category, deciding ranks)"""
    name, deciders = grouped(ranks)
    order = SHORT_DECK_ORDER if kind == "short-deck" else HIGH_ORDER
    top = None
    if ranks == (2, 3, 4, 5, ACE) and kind == "high":
        top = 13.5 if wheel == "second" else 5
    elif ranks == (6, 7, 8, 9, ACE) and kind == "short-deck":
        top = 9
    elif ranks == tuple(range(ranks[0], ranks[0] + 5)):
        top = ranks[4]
    if top:
        name = "STRAIGHT" if not suited else "ROYAL_FLUSH" if top == ACE else "STRAIGHT_FLUSH"
        deciders = [top]
    elif suited and order.index(name) < order.index("FLUSH"):
        name, deciders = "FLUSH", ranks[::-1]
    return order.index(name), name, *deciders


@cache
def natural_value(ranks, suited, kind, wheel):
    if kind in ("high", "short-deck"):
        return high_value(ranks, suited, kind, wheel)
    if kind != "deuce-to-seven":
        ranks = tuple(sorted(1 if rank == ACE else rank for rank in ranks))
    if kind == "badugi":
        distinct = sorted(set(ranks), reverse=True)
        name = f"{['ONE', 'TWO', 'THREE', 'FOUR'][len(distinct) - 1]}_CARD_BADUGI"
        return len(distinct), name, *(-rank for rank in distinct)
    name, deciders = grouped(ranks)
    if kind == "deuce-to-seven":
        _, name, *deciders = high_value(ranks, suited, kind, wheel)
    if kind == "eight-or-better" and (len(set(ranks)) < 5 or ranks[-1] > 8):
        return -99, "NO_LOW"
    paired = sum(count > 1 for count in Counter(ranks).values())
    deciders[paired:paired] = [MISSING] * (5 - len(ranks))
    return -HIGH_ORDER.index(name), name, *(-rank for rank in deciders)


def category(value):
    return value[1]


@cache
def best_substitution(naturals, one_suit, wilds, bugs, kind, decks, wheel):
    values = []
    every_rank = range(6 if kind == "short-deck" else 2, ACE + 1)
    for as_wilds, as_bugs in product(
        combinations_with_replacement(every_rank, wilds), product(every_rank, repeat=bugs)
    ):
        ranks = tuple(sorted(naturals + as_wilds + as_bugs))
        can_be_suited = one_suit and len(ranks) == 5 and max(Counter(ranks).values()) <= decks
        for suited in {can_be_suited, can_be_suited and not wilds + bugs}:
            value = natural_value(ranks, suited, kind, wheel)
            completes = "STRAIGHT" in category(value) or "FLUSH" in category(value)
            if completes or set(as_bugs) <= {ACE}:
                values.append(value)
    return max(values)


@cache
def wild_ids(ranking):
    names = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    words = ranking.wild.split()
    return frozenset(card for card, name in enumerate(names) if name in words or name[0] in words)


def value(cards, ranking, board=(), use=None):
    cards, board = [int(card) for card in cards], [int(card) for card in board]
    if ranking.kind == "badugi":
        fives = [each for size in range(1, 5) for each in combinations(cards + board, size)]
    elif use is None:
        fives = combinations(cards + board, min(5, len(cards + board)))
    else:
        shared = combinations(board, min(5 - use, len(board)))
        fives = [mine + theirs for mine, theirs in product(combinations(cards, use), shared)]
    wild = wild_ids(ranking)
    values = []
    for five in fives:
        naturals = [card for card in five if card < 52 and card not in wild]
        if ranking.kind == "badugi" and len({card % 4 for card in naturals}) < len(naturals):
            continue
        bugs = sum(card >= 52 for card in five) if ranking.bug else 0
        values.append(
            best_substitution(
                tuple(sorted(card // 4 + 2 for card in naturals)),
                len({card % 4 for card in naturals}) <= 1,
                len(five) - len(naturals) - bugs,
                bugs,
                ranking.kind,
                ranking.decks,
                ranking.wheel,
            )
        )
    return max(values)


def assert_same_order(strengths, values):
    """The two lists must order and tie their hands alike."""
    pairs = sorted(set(zip(map(int, strengths), values, strict=True)))
    assert len(pairs) > 1
    for (strength, worse), (next_strength, better) in pairwise(pairs):
        assert strength < next_strength, (strength, worse, better)
        assert worse < better, (strength, next_strength, worse, better)
