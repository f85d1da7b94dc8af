"""Random Omaha ranges, each as text and as a plain test of one hand. No code is the library's."""

from itertools import chain, permutations, product
from typing import NamedTuple

from hypothesis import strategies as st

RANKS, SUITS = "23456789TJQKA", "cdhs"


class Part(NamedTuple):
    text: str
    options: list  # each a list of (rank, suit), where "" is any
    is_list: bool = False


class Case(NamedTuple):
    text: str
    holds: object


def fits(places, hand, written):
    """Whether these cards, in this order, fill the places."""
    bound = {}
    for place, card in zip(places, hand, strict=True):
        for symbol, value in zip(place, (RANKS[card // 4], SUITS[card % 4]), strict=True):
            if symbol in RANKS + SUITS or not symbol:
                if symbol and symbol != value:
                    return False
            elif bound.setdefault(symbol, value) != value or value in written:
                return False
    return len(set(bound.values())) == len(bound)


def pattern_case(parts):
    plain = [part for part in parts if not part.is_list]
    written = {suit for part in plain for _, suit in part.options[0]}
    written |= {rank for part in plain if len(part.options) == 1 for rank, _ in part.options[0]}
    every = [list(chain(*chosen)) for chosen in product(*(part.options for part in parts))]

    def holds(hand):
        ranks = {RANKS[card // 4] for card in hand}
        return any(
            fits(places, cards, written)
            for places in every
            if all(rank in ranks for rank, _ in places if rank and rank in RANKS)
            for cards in permutations(hand, len(places))
        )

    return Case("".join(part.text for part in parts), holds)


def spelt(places):
    return "".join(rank + suit for rank, suit in places)


@st.composite
def spans(draw, most):
    size = draw(st.integers(1, min(most, 3)))
    ranks = draw(st.lists(st.integers(0, 12), min_size=size, max_size=size))
    suits = draw(st.lists(st.sampled_from(["", "", "", *"sxy"]), min_size=size, max_size=size))
    form = draw(st.sampled_from(["+", "-", "between"]))
    step = -1 if form == "-" else 1
    moves = [step * (form != "between" or draw(st.booleans())) for _ in ranks]
    options = []
    while all(0 <= rank <= 12 for rank in ranks) and len(options) < 13:
        options.append([(RANKS[rank], suit) for rank, suit in zip(ranks, suits, strict=True)])
        ranks = [rank + move for rank, move in zip(ranks, moves, strict=True)]
    if form != "between":
        return Part(f"[{spelt(options[0])}{form}]", options)
    options = options[: draw(st.integers(1, 13)) if any(moves) else 1]
    first, last = draw(st.permutations([spelt(options[0]), spelt(options[-1])]))
    return Part(f"[{first}-{last}]", options)


PLACES = st.tuples(
    st.sampled_from([*"AK72ROI", "", "", ""]), st.sampled_from([*"shxyz", "", ""])
).map(lambda place: Part((place[0] or "*") + place[1], [[place]]))
ITEMS = st.tuples(st.sampled_from([*"AK72", ""]), st.sampled_from([*SUITS, ""])).filter(any)
LISTS = st.lists(ITEMS, min_size=1, max_size=3).map(
    lambda items: Part(f"[{','.join(map(''.join, items))}]", [[item] for item in items], True)
)


@st.composite
def patterns(draw, cards):
    parts, room = [], draw(st.integers(1, cards))
    while room:
        parts.append(draw(st.one_of(PLACES, PLACES, LISTS, spans(room))))
        room -= len(parts[-1].options[0])
    return pattern_case(parts)


def joined(left, sign, right):
    holds = {
        ",": lambda hand: left.holds(hand) or right.holds(hand),
        ":": lambda hand: left.holds(hand) and right.holds(hand),
        "!": lambda hand: left.holds(hand) and not right.holds(hand),
    }
    return Case(f"({left.text}){sign}({right.text})", holds[sign])


def ranges(cards):
    return st.recursive(
        patterns(cards),
        lambda inner: st.builds(joined, inner, st.sampled_from(",:!"), inner),
        max_leaves=3,
    )
