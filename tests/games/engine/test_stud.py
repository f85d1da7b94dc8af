import pytest

import pokereval as pe
from pokereval import games
from tests.games.playing import check_down, play

STUD = games.seven_card_stud(ante=1, bring_in=2, bets=(5, 10))
HANDS = ["2h 4h 3d 9d", "5s 6s 3c 3h", "7s 8s Ac Kd"]


def deal(rules=STUD, stacks=(100, 100, 100), hands=HANDS):
    return rules.deal(stacks, seed=1, hands=hands)


def test_the_lowest_card_brings_in_or_completes():
    state = deal()
    assert (state.actor, state.legal[:4]) == (1, (False, 2, 5, 5))
    with pytest.raises(pe.PokerError, match="may bring in for 2 or raise to 5"):
        state.apply(games.FOLD)
    assert play(state, "c").legal[:4] == (True, 2, 5, 5)
    assert play(state, "5").legal[:4] == (True, 5, 10, 10)


def test_completing_is_not_a_raise():
    assert play(deal(), "c 5 10 15").legal.min_to == 20
    assert play(deal(), "c 5 10 15 20").legal.min_to is None
    assert play(deal(games.seven_card_stud(bring_in=4)), "c 5 c").legal.min_to == 10


def test_calling_the_bring_in_ends_the_round_and_the_pair_speaks_first():
    state = play(deal(), "c c c")
    assert (state.street, state.actor, state.pot) == (1, 1, 9)


def test_an_all_in_low_card_passes_the_bring_in_on():
    state = deal(stacks=(100, 1, 100))
    assert (state.actor, state.legal.can_fold) == (2, False)


def test_without_a_bring_in_the_best_card_speaks_and_ties_go_to_the_earlier_seat():
    assert deal(games.seven_card_stud()).actor == 2
    assert deal(games.five_card_stud(), hands=["2c 3c", "2d Kc", "2h Ks"]).actor == 1


def test_straights_and_flushes_showing_do_not_count():
    state = deal(games.five_card_stud(), (99, 99), ["2c 9h Th Jh Qh", "2d Kc 3s 4d 7c"])
    assert (play(state, "c c c c c c").street, state.actor) == (3, 1)


def test_a_wild_card_never_brings_in():
    rules = games.seven_card_stud(bring_in=2, ranking="deuces-wild")
    assert deal(rules, hands=["5h 4h 2c", "5s 6s As", "7s 8s Ad"]).actor == 2


def test_the_double_bet_on_an_open_pair():
    assert list(play(deal(), "c c c").legal.raises) == [5]
    state = play(deal(games.seven_card_stud(bring_in=2, open_pair=True)), "c c c")
    assert list(state.legal.raises) == [5, 10]
    with pytest.raises(pe.PokerError, match="raise to 5 or raise to 10"):
        state.apply(games.raise_to(7))
    assert list(play(state, "5").legal.raises) == [10, 15]
    assert list(play(state, "15").legal.raises) == [25]


@pytest.mark.parametrize(("players", "held", "shared"), [(7, 7, 0), (8, 6, 1)])
def test_running_out_of_cards(players, held, shared):
    state = check_down(STUD.deal([100] * players, seed=1))
    assert ({len(hand) for hand in state.hands}, len(state.board)) == ({held}, shared)


def test_eight_players_with_fixed_cards():
    hands = [range(6 * seat, 6 * seat + 6) for seat in range(8)]
    assert check_down(STUD.deal([100] * 8, hands=hands, board="As")).board == (51,)


def test_in_razz_the_highest_card_brings_in_and_the_best_low_opens():
    state = deal(games.razz(), hands=["2h 4h Kh 2d", "5s 6s Ks 3h", "7s 8s Ac Ad"])
    assert (state.actor, play(state, "c c c").actor) == (1, 0)
