import random
from collections import Counter
from itertools import chain

import pytest

import pokereval as pe
from pokereval import games
from tests.games.playing import check_down, facts, play

HOLDEM, DRAW = games.holdem(), games.five_card_draw()


def test_a_seed_fixes_the_deal_whatever_the_players_do():
    quiet = check_down(HOLDEM.deal([100] * 3, seed=7))
    noisy = play(HOLDEM.deal([100] * 3, seed=7), "f 30")
    random.seed(1)
    noisy.view(1).rng.random()
    assert (check_down(noisy).hands, noisy.board) == (quiet.hands, quiet.board)
    assert pe.format_cards(quiet.hands[0] + quiet.board) == "7h 3h Qd Th 8s 9d 8c"


def test_cards_go_round_one_at_a_time_with_a_burn_before_each_street():
    state = HOLDEM.deal([100] * 3, seed=7)
    stub = state.__reduce__()[1][2]["stub"]
    assert list(check_down(state).board) == [*stub[1:4], stub[5], stub[7]]
    two, three = HOLDEM.deal([100] * 2, seed=7).hands, state.hands
    assert [two[0][0], two[1][0], two[0][1], two[1][1]] == [
        *(hand[0] for hand in three),
        three[0][1],
    ]


@pytest.mark.slow
def test_the_last_card_is_uniform():
    counts = Counter(HOLDEM.deal([1, 1], seed=seed).board[4] for seed in range(10_400))
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 51 + 4 * 102**0.5


def test_a_draw():
    state = play(DRAW.deal([100] * 2, hands=["2c 3d As Ah Ad Ac Kd", None]), "c c")
    before = facts(state)
    for action in (games.CALL, games.FOLD, games.draw("Ac"), games.draw("2c 2c")):
        with pytest.raises(pe.PokerError, match=r"may draw|it holds 2c 3d As Ah Ad"):
            state.apply(action)
    assert facts(state) == before
    state.apply(games.draw("2c 3d"))
    assert pe.format_cards(state.hands[0]) == "As Ah Ad Ac Kd"
    assert "Seat 0 discards ?? ??" in state.view(1).log


def test_jk_discards_either_joker():
    rules = games.five_card_draw(ranking=pe.Ranking(jokers=2))
    state = play(rules.deal([100] * 2, hands=[[53], [52]]), "c c")
    state.apply(games.draw("Jk"))
    assert 53 not in state.hands[0]


@pytest.mark.parametrize("seed", range(20))
def test_a_full_table_can_all_draw_five_and_nobody_gets_their_own_back(seed):
    state = play(DRAW.deal([10] * 9, seed=seed), "c " * 8)
    first = state.hands
    while not state.done:
        state.apply(games.draw(state.hands[state.actor]))
    assert len({card for hand in state.hands for card in hand}) == 45
    assert not any(set(old) & set(new) for old, new in zip(first, state.hands, strict=True))


def test_samples_give_away_reshuffled_discards_as_often_as_deals_do():
    real = guessed = 0
    for seed in range(150):
        state = play(DRAW.deal([100] * 9, seed=seed), "c " * 9)
        discards = set(state.hands[0])
        while state.legal.draw:
            state.apply(games.draw(state.hands[state.actor][: 5 if state.actor % 3 == 0 else 2]))
        real += len(discards.intersection(chain(*state.hands)))
        guessed += len(discards.intersection(chain(*state.view(0).sample(seed).hands)))
    assert guessed == pytest.approx(real, rel=0.1)


@pytest.mark.parametrize("make", [games.holdem, games.badugi, games.five_card_stud, games.razz])
@pytest.mark.parametrize("option", ["use", "kind", "posts", "name", "open_pair", "blind"])
def test_a_game_takes_only_its_own_options(make, option):
    with pytest.raises(TypeError, match=f"has no option '{option}'"):
        make(**{option: 1})


def test_five_card_stud_s_least_bet_does_not_follow_its_ante():
    assert games.five_card_stud(ante=5) == games.five_card_stud(ante=5, min_bet=1)


def test_no_deck_seats_more_than_the_limit():
    one_card = [games.Street("deal", 1, down=1), games.Street("draw", 1, draw=True)]
    assert games.Rules("x", one_card, ranking=pe.Ranking(decks=16)).max_players == 500


def test_amounts_by_seat_are_not_swapped_heads_up():
    rules = games.Rules("x", [games.Street("a", 2, down=5)], ante=(1, 7), posts=(4, 0))
    assert (rules.deal([100, 100]).stacks, rules.deal([100, 100]).bets) == ((95, 93), (4, 0))


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        (HOLDEM, 22),
        (games.five_card_stud(), 9),
        (games.five_card_stud(ranking="joker"), 10),
        (DRAW, 9),
        (games.seven_card_stud(), 8),
        (games.seven_card_stud(ranking=pe.Ranking(decks=2)), 16),
    ],
    ids=str,
)
def test_as_many_as_the_deck_can_serve(rules, most):
    assert check_down(rules.deal([100] * most)).done
    with pytest.raises(pe.PokerError, match=f"seats 2 to {most} players"):
        rules.deal([100] * (most + 1))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: HOLDEM.deal([100]), "not 1"),
        (lambda: HOLDEM.deal([100, 0]), r"stacks\[1\]"),
        (lambda: HOLDEM.deal([9, 9], hands=["AsKs", "AsQd"]), "As appears twice"),
        (lambda: HOLDEM.deal([9, 9], hands=["AsKs", None], board="Ks"), "Ks appears twice"),
        (lambda: HOLDEM.deal([9, 9], hands=["AsKsQs", None]), "seat 0 is given 3 cards"),
        (lambda: HOLDEM.deal([9, 9], hands=["AsKs"]), "1 entries for 2 seats"),
        (lambda: HOLDEM.deal([9, 9], hands=["Jk", None]), "has none"),
        (lambda: HOLDEM.deal([9, 9], board=range(6)), "board is given 6"),
        (lambda: HOLDEM.deal([9, 9], seed=-1), "seed"),
        (lambda: HOLDEM.deal([9, 9]).view(2), "seat must be from 0 to 1"),
        (lambda: DRAW.deal([9] * 9, hands=[range(10), *[None] * 8]), "so many cards are fixed"),
        (lambda: games.holdem(straddles=[20]).deal([99, 99]), "more than 2 players"),
        (lambda: games.seven_card_stud().deal([9] * 7, board="As"), "board is given 1"),
        (lambda: games.Table(games.holdem((5, 10, 20)), [99] * 3), "more than 2 players"),
        (lambda: games.Rules("x", [games.Street("a", 1, up=4)] * 2, use=5), "at most 7 up"),
        (lambda: games.raise_to(10**5000), "bits"),
        (lambda: games.holdem(blinds=(10, 5)), "must not fall"),
        (lambda: games.holdem(blinds=(-5, 10)), r"blinds\[0\]"),
        (lambda: games.holdem(blinds=(0, 0)), "needs blinds"),
        (lambda: games.holdem(limit="spread"), "unknown limit"),
        (lambda: games.holdem(bets=(20, 10), limit="fixed"), "small bet and then a big"),
        (lambda: games.seven_card_stud(bring_in=5), "below the bet"),
        (lambda: games.seven_card_stud(ante_from="big-blind"), "needs blinds"),
        (lambda: games.Rules("x", [games.Street("a", 1, board=3)]), "first street"),
        (lambda: games.Rules("x", [games.Street("a", 1, down=6, board=5)]), "1 to 10 cards"),
    ],
)
def test_impossible_set_ups(make, message):
    with pytest.raises(pe.PokerError, match=message):
        make()


@pytest.mark.parametrize(
    "stacks", [[100.0, 100], [True, 5], "99", 100, {1: 100, 2: 200}, {100, 200}]
)
def test_stacks_of_the_wrong_type(stacks):
    with pytest.raises(TypeError):
        HOLDEM.deal(stacks)


def test_hands_may_be_a_dict_by_seat_as_in_a_sample():
    by_dict, by_list = (
        HOLDEM.deal([9] * 3, 1, hands) for hands in ({2: "As Kd"}, [None, None, "As Kd"])
    )
    assert by_dict.hands == by_list.hands
    with pytest.raises(pe.PokerError, match="a seat in hands must be from 0 to 2, not 3"):
        HOLDEM.deal([9] * 3, hands={3: "As Kd"})
