"""Strengths compare wherever the kind and the wheel are the same, and nowhere else."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval._ranking.ranking import KINDS, check_strengths_compare
from tests import oracle

ORDERS = [*(pe.Ranking(kind) for kind in KINDS), pe.Ranking(wheel="second")]
TELLING_HANDS = ["As Ks Qs Js Ts", "As 6d 7c 8h 9s", "6s 7d 8c 9h Ts", "Ks Kd Kc 6h 6s"]


def rankings_in(order):
    changes = [{}, {"wild": "7"}, {"wild": "A"}, {"wild": "Q 8"}, {"wild": "Js Jh 6c"}]
    changes += [{"jokers": 2}, {"decks": 2}, {"decks": 3, "wild": "K", "jokers": 1}]
    if order.kind in ("high", "short-deck"):
        changes += [{"jokers": 1, "bug": True}, {"jokers": 1, "bug": True, "wild": "9"}]
    return [pe.Ranking(order.kind, wheel=order.wheel, **change) for change in changes]


def some_hands(ranking):
    """Random hands, and hands of one suit and of few ranks, which make the rare categories."""
    suited = [card for card in ranking.deck if card % 4 == 3 or card >= 52]
    bunched = [card for card in ranking.deck if card >= 44]
    low = [card for card in ranking.deck if not 28 <= card < 48]
    for seed, pool in enumerate([ranking.deck, suited, bunched, low] * 12):
        shuffled = pe.Deck(ranking, seed).deal(len(ranking.deck))
        yield [card for card in shuffled if card in pool][: (5, 7, 4)[seed % 3]]


@pytest.mark.slow
@pytest.mark.parametrize("order", ORDERS, ids=repr)
def test_one_scale_serves_every_deck_and_set_of_wilds(order):
    strengths, values = [], []
    for ranking in rankings_in(order):
        check_strengths_compare(order, ranking)
        for hand in some_hands(ranking):
            strengths.append(pe.evaluate(hand, ranking))
            values.append(oracle.value(hand, ranking))
    oracle.assert_same_order(strengths, values)


@pytest.mark.parametrize(("one", "other"), list(combinations(ORDERS, 2)), ids=repr)
def test_another_kind_or_wheel_numbers_hands_differently(one, other):
    assert any(pe.evaluate(hand, one) != pe.evaluate(hand, other) for hand in TELLING_HANDS)
    with pytest.raises(pe.PokerError, match="do not compare"):
        check_strengths_compare(one, other)


@given(st.sets(st.integers(0, 51)))
def test_every_spelling_of_a_set_of_wilds_is_one_ranking(cards):
    ranking = pe.Ranking(wild=cards)
    assert oracle.wild_ids(ranking) == cards == set(filter(ranking.is_wild, range(52)))
    for text in (ranking.wild, ranking.wild.lower().replace(" ", ", "), pe.format_cards(cards)):
        assert pe.Ranking(wild=text) == ranking
