"""Writes a range as short text, and as a 13 by 13 grid."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import combinations_with_replacement, groupby

from pokereval._cards.cards import CARDS
from pokereval._ranges.combos import GRID, MEMBERS, PAIRS, hand_name

# The lines along which "+" and "-" run, each from its best hand.
_LINES = [
    [hand_name(rank, rank, "") for rank in range(12, -1, -1)],
    *(
        [hand_name(high, low, kind) for low in range(high - 1, -1, -1)]
        for kind in "so"
        for high in range(12, 0, -1)
    ),
]


def write_range(weights: Sequence[float]) -> str:
    return ",".join(
        text if weight == 1 else f"{text}:{weight!r}" for text, weight in _items(weights) if weight
    )


def write_for_solvers(weights: Sequence[float]) -> str:
    """Only what PioSOLVER itself writes: each hand by name, and weights with no exponent."""
    items = []
    for high, low in combinations_with_replacement(range(12, -1, -1), 2):
        names = dict.fromkeys(hand_name(high, low, kind) for kind in "so")
        shared = [_shared_weight(weights, name) for name in names]
        if shared[0] is not None and shared[0] == shared[-1]:
            items.append((hand_name(high, low, ""), shared[0]))
            continue
        for name, weight in zip(names, shared, strict=True):
            items += _combos(weights, name) if weight is None else [(name, weight)]
    return ",".join(
        text if weight == 1 else f"{text}:{Decimal(repr(weight)):f}"
        for text, weight in items
        if weight
    )


def _items(weights: Sequence[float]) -> Iterator[tuple[str, float]]:
    if len(set(weights)) == 1:
        yield "random", weights[0]
        return
    for line in _LINES:
        for weight, run in groupby(line, partial(_shared_weight, weights)):
            names = list(run)
            if weight is None:
                for name in names:
                    yield from _combos(weights, name)
            elif len(names) == 1:
                yield names[0], weight
            else:
                yield f"{names[-1]}+" if names[0] == line[0] else f"{names[0]}-{names[-1]}", weight


def _shared_weight(weights: Sequence[float], name: str) -> float | None:
    found = {weights[index] for index in MEMBERS[name]}
    return found.pop() if len(found) == 1 else None


def _combos(weights: Sequence[float], name: str) -> Iterator[tuple[str, float]]:
    for index in reversed(MEMBERS[name]):
        yield f"{CARDS[PAIRS[index][1]]}{CARDS[PAIRS[index][0]]}", weights[index]


def grid_weights(weights: Sequence[float]) -> list[list[tuple[str, float]]]:
    """Each starting hand, with the mean weight of its combos."""
    return [
        [
            (name, sum(weights[index] for index in MEMBERS[name]) / len(MEMBERS[name]))
            for name in row
        ]
        for row in GRID
    ]


def cell_text(name: str, weight: float) -> str:
    return f"{name + '*' * (weight < 1) if weight else '.':4}"


def grid_text(weights: Sequence[float]) -> str:
    rows = grid_weights(weights)
    return "\n".join(" ".join(cell_text(*cell) for cell in row).rstrip() for row in rows)


def grid_html(weights: Sequence[float]) -> str:
    def cell(name: str, weight: float) -> str:
        fill = f"linear-gradient(to top, #7cc47c {weight:.0%}, #eee {weight:.0%})"
        style = f"background: {fill}; color: #000; text-align: center; border: 1px solid #fff"
        return f'<td title="{weight:.0%}" style="{style}">{name}</td>'

    rows = ("".join(cell(*each) for each in row) for row in grid_weights(weights))
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
