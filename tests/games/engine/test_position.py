from fractions import Fraction

import pytest

import pokereval as pe
from pokereval import games
from pokereval.games._rules.actions import clamped_raise
from tests.games.playing import check_down, play


def test_starting_stacks_and_shown_hands():
    state = games.holdem(ante=1).deal([100, 200, 300], hands=["AsAd", "KsKd", None])
    assert not play(state, "f c").shown
    for position in check_down(state), state.view(2):
        assert position.starting_stacks == (100, 200, 300)
        shown = {seat: pe.format_cards(cards) for seat, cards in position.shown.items()}
        assert shown == {0: "As Ad", 1: "Ks Kd"}
        with pytest.raises(TypeError):
            position.shown[2] = ()


def test_a_pot_raise_is_the_actors_and_the_most_that_pot_limit_allows():
    state = play(games.omaha((25, 50)).deal([1000, 1000]), "c c 50")
    assert state.pot_raise() == state.view(0).pot_raise() == state.legal.max_to == 250
    assert state.pot_raise(0.5) == state.pot_raise(Fraction(1, 2)) == 150


def test_a_pot_raise_needs_a_fraction_and_an_actor():
    state = games.holdem().deal([1000, 1000])
    for fraction in -1, float("nan"), float("inf"):
        with pytest.raises(pe.PokerError, match="fraction must be from 0"):
            state.pot_raise(fraction)
    with pytest.raises(TypeError, match="fraction"):
        state.pot_raise("50%")
    with pytest.raises(pe.PokerError, match="nobody is to act"):
        play(state, "f").pot_raise()


def test_an_amount_is_clamped_to_a_legal_raise():
    any_size, two_sizes = (games.Legal(True, 0, 10, 20, False, step) for step in (1, 10))
    amounts = [0, 10, 19, 20, 99]
    assert [clamped_raise(any_size, amount) for amount in amounts] == [10, 10, 19, 20, 20]
    assert [clamped_raise(two_sizes, amount) for amount in amounts] == [10, 10, 10, 20, 20]


def test_a_state_a_view_and_a_batch_can_be_made_by_their_classes():
    rules = games.holdem()
    state = rules.deal([100, 100], 1)
    assert games.State(rules, [100, 100], 1).hands == state.hands
    made, asked = games.View(state, 1), state.view(1)
    assert (made.key, made.rng.random()) == (asked.key, asked.rng.random())
    stacks = [[100, 100]]
    assert games.Batch(rules, stacks, 1).hands.tolist() == rules.deal_many(stacks, 1).hands.tolist()
    with pytest.raises(TypeError, match=r"state must be a games\.State"):
        games.View(asked, 0)
    for make in games.State, games.Batch:
        with pytest.raises(TypeError, match=r"rules must be a games\.Rules"):
            make("holdem", stacks)
