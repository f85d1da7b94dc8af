import operator
import pickle
import tracemalloc
from itertools import combinations
from math import comb

import numpy as np
import pytest

import pokereval as pe
from pokereval._ranges.omaha.range import is_weighted, listed, members

ACES, KINGS, RUNDOWN = "AsAhKsKh", "KsKhQdQc", "9c8c7d6d"


def weights_of(hands):
    return {frozenset(hand): hands.weight(hand) for hand in hands}


def test_iteration_gives_each_hand_once_from_its_top_card():
    expected = [(51, 47, high, low) for low, high in combinations(range(44), 2)]
    hands = pe.OmahaRange("AsKs[Q-][Q-]")
    assert sorted(hands) == sorted(expected)
    assert {type(card) for card in next(iter(hands))} == {pe.Card}
    masks, weights = listed(hands)
    assert masks.tolist() == sorted(sum(1 << card for card in hand) for hand in expected)
    assert weights is None
    indices = [sum(comb(card, 4 - at) for at, card in enumerate(hand)) for hand in expected]
    assert np.unpackbits(members(hands), bitorder="little").nonzero()[0].tolist() == sorted(indices)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("operation", "on_weights"),
    [(operator.or_, max), (operator.and_, min), (operator.sub, lambda a, b: max(a - b, 0))],
)
def test_operators_on_every_kind_of_range(operation, on_weights):
    kinds = [
        pe.OmahaRange(""),
        pe.OmahaRange("AAKK:xxyy,KsKhQQ"),
        pe.OmahaRange("AAKK!c"),
        pe.OmahaRange("0.01%"),
        pe.OmahaRange("0.01%", hi_lo=True),
        pe.OmahaRange.from_hands([]),
        pe.OmahaRange.from_hands([ACES, RUNDOWN]),
        pe.OmahaRange.from_hands([ACES, KINGS, RUNDOWN], [0.25, 1, 0.5]),
    ]
    held = [(hands, weights_of(hands)) for hands in kinds]
    for left, first in held:
        for right, second in held:
            expected = {h: on_weights(first.get(h, 0), second.get(h, 0)) for h in first | second}
            expected = {hand: weight for hand, weight in expected.items() if weight}
            found = operation(left, right)
            assert found == pe.OmahaRange.from_hands(list(expected), list(expected.values()))
            assert pickle.loads(pickle.dumps(found)) == found


def test_operators_work_past_the_limits_of_text():
    deep = pe.OmahaRange("(" * 50 + "AA,KK" + ")" * 50)
    assert deep & pe.OmahaRange("ss") == pe.OmahaRange("(AA,KK):ss")


def test_a_wide_range_of_six_cards_stays_text():
    hand = "As Ah Ks Kh Qs Qh"
    rest = pe.OmahaRange("*", 6) - pe.OmahaRange.from_hands([hand])
    assert repr(rest) == "OmahaRange('*!(AsAhKsKhQsQh)', cards=6)"
    halved = pe.OmahaRange.from_hands([hand], [0.5])
    assert pe.OmahaRange("*", 6) & halved == halved
    with pytest.raises(pe.PokerError, match="at most 3,000,000"):
        rest | halved


def test_six_cards_are_counted_in_little_memory():
    tracemalloc.start()
    try:
        hands = pe.OmahaRange("*!(AA,KK):xxyy", 6)
        assert "Qs Qh 7s 6h 3c 2d" in hands
        assert 0 < len(hands) < comb(52, 6)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000  # below a byte for each hand
    finally:
        tracemalloc.stop()


def test_equality_is_by_hands_and_weights():
    quads = pe.OmahaRange("AAAA")
    assert len({quads, pe.OmahaRange("AAA!RO"), pe.OmahaRange.from_hands(["AcAdAhAs"], [1])}) == 1
    assert quads != pe.OmahaRange("KKKK")
    assert quads != pe.OmahaRange.from_hands(["AcAdAhAs"], [0.5])
    assert pe.OmahaRange("", 5) != pe.OmahaRange("")
    assert quads != "AAAA"


def test_listed_hands():
    hands = pe.OmahaRange.from_hands([ACES, KINGS, "Kh Ks Ah As", RUNDOWN], [0.5, 0, 0.5, 1])
    assert (len(hands), hands.cards, is_weighted(hands)) == (2, 4, True)
    assert [hands.weight(hand) for hand in (ACES, KINGS, RUNDOWN)] == [0.5, 0, 1]
    assert listed(hands)[1].tolist() == [1, 0.5]
    assert repr(hands) == "<OmahaRange of 2 weighted hands of 4 cards>"
    rows = np.array([[51, 50, pe.NO_CARD, 47, 46]])
    assert pe.OmahaRange.from_hands(rows) == pe.OmahaRange(ACES)
    assert pe.OmahaRange.from_hands([], cards=6) == pe.OmahaRange("", 6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pe.OmahaRange("AA", 3), "from 4 to 6, not 3"),
        (lambda: "AsAh" in pe.OmahaRange("AA"), "not 4 different natural cards"),
        (lambda: pe.OmahaRange("AA") | pe.OmahaRange("AA", 5), "of 4 cards and of 5"),
        (lambda: pe.OmahaRange.from_hands(["AsAh"]), "from 4 to 6, not 2"),
        (lambda: pe.OmahaRange.from_hands([ACES, ACES + "2c"]), "row 1 of hands"),
        (lambda: pe.OmahaRange.from_hands([ACES, "AsAsKsKh"]), "row 1 of hands"),
        (lambda: pe.OmahaRange.from_hands(["JkAsKsKh"]), "row 0 of hands"),
        (lambda: pe.OmahaRange.from_hands(np.array([[0, 1, 2, -1]])), "row 0 of hands"),
        (lambda: pe.OmahaRange.from_hands([ACES, ACES], [1, 0.5]), "rows 0 and 1"),
        (lambda: pe.OmahaRange.from_hands([ACES], [1, 1]), "must have the shape"),
        (lambda: pe.OmahaRange.from_hands([ACES], [np.nan]), "weight 0 must be from 0 to 1"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(pe.PokerError, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: pe.OmahaRange(None),
        lambda: pe.OmahaRange("AA", hi_lo="no"),
        lambda: pe.OmahaRange("AA") | pe.Range("AA"),
        lambda: pe.OmahaRange.from_hands(ACES),
    ],
)
def test_wrong_types(call):
    with pytest.raises(TypeError):
        call()
