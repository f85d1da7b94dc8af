"""Hands in the players' own words."""

from pokereval._strengths import Category, Shape

_RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)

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


def hand_name(shape: Shape) -> str:
    one = [_RANK_NAMES[rank] for rank in shape.ranks]
    many = [name + ("es" if name == "six" else "s") for name in one]
    return _NAMES[shape.category][0].format(one=one, many=many)


def what_decides(better: Shape, worse: Shape) -> str:
    """A phrase that says why one hand beats another."""
    if hand_name(better) != hand_name(worse):
        return f"it beats {hand_name(worse).lower()}"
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
