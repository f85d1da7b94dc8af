"""Hands in the players' own words."""

from pokereval._cards.cards import RANKS
from pokereval._ranking.strengths import Category, Shape

_RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
RANK_PLURALS = tuple(name + ("es" if name == "six" else "s") for name in _RANK_NAMES)

# For each category: its name, given the ranks by place, and the first place that is a kicker.
_NAMES = {
    Category.HIGH_CARD: ("High card, {one[0]}", 1),
    Category.PAIR: ("Pair of {many[0]}", 2),
    Category.TWO_PAIR: ("Two pair, {many[0]} and {many[2]}", 4),
    Category.THREE_OF_A_KIND: ("Three of a kind, {many[0]}", 3),
    Category.STRAIGHT: ("Straight, {one[0]} high", 5),
    Category.FLUSH: ("Flush, {one[0]} high", 1),
    Category.FULL_HOUSE: ("Full house, {many[0]} over {many[3]}", 5),
    Category.FOUR_OF_A_KIND: ("Four of a kind, {many[0]}", 4),
    Category.STRAIGHT_FLUSH: ("Straight flush, {one[0]} high", 5),
    Category.ROYAL_FLUSH: ("Royal flush", 5),
    Category.FIVE_OF_A_KIND: ("Five of a kind, {many[0]}", 5),
}


def hand_name(shape: Shape, low: bool) -> str:
    spelt = "-".join(RANKS[rank] for rank in shape.ranks)
    if shape.category not in _NAMES:
        return f"{shape.category}, {spelt}".removesuffix(", ").replace(" card", "-card")
    if low and shape.category is Category.HIGH_CARD:
        return f"{spelt} low"
    one = [_RANK_NAMES[rank] for rank in shape.ranks]
    many = [RANK_PLURALS[rank] for rank in shape.ranks]
    return _NAMES[shape.category][0].format(one=one, many=many)


def in_a_sentence(name: str) -> str:
    return name[0].lower() + name[1:] if name[1].islower() else name


def what_decides(better: Shape, worse: Shape, low: bool) -> str:
    """A phrase that says why one hand beats another."""
    if hand_name(better, low) != hand_name(worse, low):
        return f"it beats {in_a_sentence(hand_name(worse, low))}"
    mine, theirs = (
        [*(_RANK_NAMES[rank] for rank in shape.ranks), "no card"] for shape in (better, worse)
    )
    place = next(place for place in range(5) if mine[place] != theirs[place])
    if better.category is Category.FLUSH:
        decider = ("first", "second", "third", "fourth", "fifth")[place] + " card"
    else:
        decider = ("", "second ", "third ", "fourth ")[
            place - _NAMES[better.category][1]
        ] + "kicker"
    return f"the {decider} decides, {mine[place]} against {theirs[place]}"
