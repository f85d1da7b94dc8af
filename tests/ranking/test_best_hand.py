from collections import Counter

import pytest
from hypothesis import given

import pokereval as pe
from tests import oracle
from tests.hands import RANKINGS, lively_hands, ranked_hands

TWO_JOKERS = pe.Ranking(jokers=2)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("7s 5d 4c 3h 2s", "High card, seven"),
        ("As Kd Qc Jh 9s", "High card, ace"),
        ("2s 2d 3c 4h 5s", "Pair of twos"),
        ("As Ad Kc Qh Js", "Pair of aces"),
        ("3s 3d 2c 2h 4s", "Two pair, threes and twos"),
        ("As Ad Kc Kh Qs", "Two pair, aces and kings"),
        ("2s 2d 2c 3h 4s", "Three of a kind, twos"),
        ("As Ad Ac Kh Qs", "Three of a kind, aces"),
        ("As 2d 3c 4h 5s", "Straight, five high"),
        ("As Kd Qc Jh Ts", "Straight, ace high"),
        ("7s 5s 4s 3s 2s", "Flush, seven high"),
        ("As Ks Qs Js 9s", "Flush, ace high"),
        ("2s 2d 2c 3h 3s", "Full house, twos over threes"),
        ("As Ad Ac Kh Ks", "Full house, aces over kings"),
        ("2s 2d 2c 2h 3s", "Four of a kind, twos"),
        ("As Ad Ac Ah Ks", "Four of a kind, aces"),
        ("As 2s 3s 4s 5s", "Straight flush, five high"),
        ("Ks Qs Js Ts 9s", "Straight flush, king high"),
        ("As Ks Qs Js Ts", "Royal flush"),
        ("2s 2d 2c 2h Jk", "Five of a kind, twos"),
        ("As Ad Ac Ah Jk", "Five of a kind, aces"),
        ("5h 6h 7h 8h 9c Kh 2d", "Flush, king high"),
        ("10s Jd Qc Kh 9d", "Straight, king high"),
        ("Qs Kd Ac 2h 3d", "High card, ace"),
        ("6s 6d", "Pair of sixes"),
    ],
)
def test_names(cards, name):
    assert str(pe.best_hand(cards, "joker")) == name


@pytest.mark.parametrize(
    ("cards", "ranking", "playing", "roles"),
    [
        ("Ks Js 9s 6s 4s 2s Kd", "high", "Ks Js 9s 6s 4s", "Ks Js 9s 6s 4s"),
        ("5d 6s 7c 8h Td Js 2c", "deuces-wild", "Js Td 2c 8h 7c", "Js Td 9s 8h 7c"),
        ("Kc Kd Kh 8s 3d Jk Jk", TWO_JOKERS, "Kh Kd Kc Jk Jk", "Kh Kd Kc Ks Ks"),
        ("Tc Jd Qh Ks Jk", "joker", "Jk Ks Qh Jd Tc", "As Ks Qh Jd Tc"),
        ("2c 3d 4h 5s Jk", "joker", "Jk 5s 4h 3d 2c", "6s 5s 4h 3d 2c"),
        ("Ah 9h 6h 3h Jk", "joker", "Ah Jk 9h 6h 3h", "Ah Kh 9h 6h 3h"),
        ("7s 8s 2c 2d 2h", "deuces-wild", "2h 2d 2c 8s 7s", "Js Ts 9s 8s 7s"),
        ("Kc Kd 8h 4s Jk", "pai-gow", "Kd Kc Jk 8h 4s", "Kd Kc As 8h 4s"),
        ("Ac Ad 5h 5s Jk", "pai-gow", "Ad Ac Jk 5s 5h", "Ad Ac As 5s 5h"),
        ("6c 7c 9c Tc Jk", "pai-gow", "Tc 9c Jk 7c 6c", "Tc 9c 8c 7c 6c"),
        ("Ah 9h 6h 3h Jk", pe.Ranking(jokers=1, decks=2), "Ah Jk 9h 6h 3h", "Ah Ah 9h 6h 3h"),
    ],
)
def test_the_cards_that_play(cards, ranking, playing, roles):
    hand = pe.best_hand(cards, ranking)
    assert pe.format_cards(hand.cards) == playing
    assert pe.format_cards(hand.plays_as) == roles


def check_explanation(cards, ranking):
    hand = pe.best_hand(cards, ranking)
    assert hand.strength == pe.evaluate(cards, ranking)
    if hand.category is pe.Category.NO_LOW:
        assert (hand.strength, hand.cards, str(hand)) == (0, (), "No low")
        return
    assert hand.strength == pe.evaluate(hand.cards, ranking)
    assert len(hand.cards) == min(5, len(cards)) or ranking.kind == "badugi"
    assert not Counter(hand.cards) - Counter(cards)
    natural = pe.Ranking(ranking.kind, decks=5, wheel=ranking.wheel)
    assert oracle.value(hand.plays_as, natural) == oracle.value(cards, ranking)
    for card, role in zip(hand.cards, hand.plays_as, strict=True):
        assert card == role or card >= 52 or card in oracle.wild_ids(ranking)


@pytest.mark.slow
@pytest.mark.parametrize("ranking", RANKINGS, ids=repr)
def test_what_the_wilds_became_is_the_same_natural_hand(ranking):
    for cards in lively_hands(400, 7, ranking).tolist():
        check_explanation(cards, ranking)


@given(ranked_hands())
def test_hands_of_any_size_explain_themselves(dealt):
    ranking, cards = dealt
    check_explanation(cards, ranking)


@pytest.mark.parametrize(
    ("cards", "ranking", "name"),
    [
        ("As 6d 7c 8h 9s", "short-deck", "Straight, nine high"),
        ("As 2s 3s 4s 5s Kd Kc", "ace-to-five", "5-4-3-2-A low"),
        ("As 2d 3c 4h 5s", "deuce-to-seven", "A-5-4-3-2 low"),
        ("7s 5s 4s 3s 2s 8d", "deuce-to-seven", "8-5-4-3-2 low"),
        ("As 2d 3c 4h 9s", "eight-or-better", "No low"),
        ("As 2s 3c 3h", "badugi", "Two-card badugi, 3-A"),
    ],
)
def test_names_in_other_rankings(cards, ranking, name):
    assert str(pe.best_hand(cards, ranking)) == name


def test_omaha_takes_exactly_two():
    hand = pe.best_hand("Ah Ks Kd 2c", board="3h 7h 9h Jh 4s", use=2)
    assert pe.format_cards(hand.cards) == "Ks Kd Jh 9h 7h"


def test_hands_order_and_hash_by_strength():
    kings, other_kings, aces = map(pe.best_hand, ["Ks Kd", "Kh Kc", "As Ad"])
    assert kings == other_kings < aces >= kings
    assert len({kings, other_kings, aces}) == 2
    with pytest.raises(pe.PokerError, match="do not compare"):
        max(kings, pe.best_hand("As Ad", "joker"))
