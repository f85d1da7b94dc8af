"""Hand classes read straight from their definitions, with lists and sets, and no shortcuts."""

from collections import Counter
from itertools import combinations

ACE = 12
STRONG = ["STRAIGHT", "FLUSH", "FULL_HOUSE", "QUADS", "STRAIGHT_FLUSH"]
STRAIGHTS = {top: {(top - step) % 13 for step in range(5)} for top in range(3, 13)}


def top_of_straight(ranks):
    return max((top for top, needed in STRAIGHTS.items() if needed <= set(ranks)), default=-1)


def value_of_five(cards):
    """A place in STRONG and the ranks that break ties, or (-1,) below a straight."""
    counts = Counter(card // 4 for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    top, suited = top_of_straight(ranks), len({card % 4 for card in cards}) == 1
    if top >= 0:
        return STRONG.index("STRAIGHT_FLUSH" if suited else "STRAIGHT"), top
    if len(ranks) == 2:
        return STRONG.index("QUADS" if counts[ranks[0]] == 4 else "FULL_HOUSE"), *ranks
    return (STRONG.index("FLUSH"), *ranks) if suited else (-1,)


def best_value(cards):
    return max(map(value_of_five, combinations(cards, 5)), default=(-1,))


def made(hand, board):
    held, shown = [card // 4 for card in hand], [card // 4 for card in board]
    best, pocket_pair = best_value(hand + board), held[0] == held[1]
    highest_first = sorted(set(shown), reverse=True)
    tests = {
        "BOARD": 4 in Counter(shown).values() or (best[0] >= 0 and best == best_value(board)),
        **{name: best[0] == place for place, name in enumerate(STRONG)},
        "SET": pocket_pair and held[0] in shown,
        "TRIPS": any(shown.count(rank) == 2 for rank in held),
        "TWO_PAIR": not pocket_pair and all(rank in shown for rank in held),
        "OVERPAIR": pocket_pair and held[0] > max(shown),
        "UNDERPAIR": pocket_pair,
        "TOP_PAIR": highest_first[0] in held,
        "SECOND_PAIR": any(rank in held for rank in highest_first[1:2]),
        "LOW_PAIR": any(rank in held for rank in highest_first[2:]),
        "ACE_HIGH": ACE in held,
        "NOTHING": True,
    }
    return next(name for name, applies in tests.items() if applies)


def draws_and_outs(hand, board):
    cards, draws, outs = hand + board, set(), set()
    if len(board) == 5:
        return draws, []
    place, unseen = best_value(cards)[0], set(range(52)) - set(cards)
    if place < STRONG.index("FLUSH"):
        for suit in {card % 4 for card in hand}:
            of_suit = set(range(suit, 52, 4))
            if len(of_suit & set(cards)) == 4:
                draws.add("FLUSH")
                outs |= of_suit & unseen
                if max(of_suit - set(board)) in hand:
                    draws.add("NUT_FLUSH")
            if len(of_suit & set(cards)) == 3 and len(board) == 3:
                draws.add("BACKDOOR_FLUSH")
    if place < STRONG.index("STRAIGHT"):
        ours, shown = [card // 4 for card in cards], [card // 4 for card in board]
        ranks = [r for r in range(13) if top_of_straight([*ours, r]) > top_of_straight([*shown, r])]
        if ranks:
            draws.add("GUTSHOT" if len(ranks) == 1 else "OPEN_ENDED")
        outs |= {card for card in unseen if card // 4 in ranks}
    return draws, sorted(outs)
