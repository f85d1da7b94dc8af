import numpy as np
import pytest

import pokereval as pe


def test_category_of_one_strength_or_many():
    strengths = pe.evaluate_many(["As Ad", "As Ks Qs Js Ts"])
    assert pe.category(strengths[0]) is pe.Category.PAIR
    assert pe.category(strengths).tolist() == [pe.Category.PAIR, pe.Category.ROYAL_FLUSH]
    assert pe.category(strengths.reshape(2, 1)).shape == (2, 1)
    assert pe.category([]).shape == (0,)
    assert f"{pe.Category.FULL_HOUSE}" == "Full house"


@pytest.mark.parametrize("strength", [0, -1, 65535, 2**70])
@pytest.mark.parametrize("call", [pe.category, pe.classic_rank])
def test_numbers_that_are_no_strength(call, strength):
    with pytest.raises(pe.PokerError, match=f"not {strength}"):
        call(strength)


def test_arrays_name_the_bad_index():
    with pytest.raises(pe.PokerError, match=r"index 1 .* not -5"):
        pe.category(np.array([7, -5]))
    with pytest.raises(TypeError):
        pe.category(np.array([7.0]))


def test_classic_ranks_of_the_ends():
    assert pe.classic_rank(pe.evaluate("As Ks Qs Js Ts")) == 1
    assert pe.classic_rank(pe.evaluate("7s 5d 4c 3h 2s")) == 7462
    second = pe.Ranking(wheel="second")
    assert pe.classic_rank(pe.evaluate("As 2d 3c 4h 5s", second), second) == 1609


@pytest.mark.parametrize("cards", ["As Ad", "As Ad Ah Ac As", "As As 9s 5s 3s"])
def test_hands_without_a_classic_rank(cards):
    ranking = pe.Ranking(decks=2)
    strength = pe.evaluate(cards, ranking)
    for given in (strength, [strength]):
        with pytest.raises(pe.PokerError, match="no classic rank"):
            pe.classic_rank(given, ranking)


def test_long_arrays_agree_with_single_strengths_and_name_a_late_fault():
    strengths = pe.evaluate_many(pe.random_hands(70_000, 7, seed=1))
    for look_up in (pe.category, pe.classic_rank):
        assert look_up(strengths).tolist() == [look_up(each) for each in strengths]
        assert (look_up(strengths.reshape(-1, 7).T) == look_up(strengths).reshape(-1, 7).T).all()
        with pytest.raises(pe.PokerError, match="index 70000"):
            look_up(np.append(strengths, 0))
