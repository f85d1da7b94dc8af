import pickle
import random
from dataclasses import replace

import pytest

import pokereval as pe
from pokereval import games
from pokereval.games import Rules, Street
from tests.games.playing import check_down, facts, play, random_action

HANDS, BOARD = ["As Ad 7c", "Ks Kd 8c", "2c 3d 4h"], "Ah Kh 9c 5s Jd"


@pytest.mark.parametrize(("crazy", "moves", "board"), [(False, "", 0), (True, "c c", 3)])
def test_live_players_discard_after_the_betting_and_the_card_does_not_play(crazy, moves, board):
    state = play(games.pineapple(crazy=crazy).deal([100] * 3, 1, HANDS, BOARD), "f c c " + moves)
    assert (state.actor, state.legal.discard, len(state.board)) == (0, 1, board)
    state.apply(games.draw("As"))
    state.apply(games.draw("8c"))
    assert (state.legal.discard, len(state.board)) == (0, max(3, board + 1))
    assert check_down(state).payoffs == (-10, 10, 0)
    assert list(map(len, state.hands)) == [2, 2, 3]


@pytest.mark.parametrize(
    "action", [games.CALL, games.FOLD, games.draw(), games.draw("As Ad"), games.draw("Ks")]
)
def test_only_a_discard_of_so_many_held_cards_is_legal(action):
    state = play(games.pineapple().deal([100] * 3, 1, HANDS), "c c c")
    before = facts(state)
    with pytest.raises(pe.PokerError, match=r"may discard 1 card|cannot discard Ks"):
        state.apply(action)
    assert facts(state) == before
    assert len(state.legal) == 6


def test_no_other_seat_learns_a_discard():
    def view(card):
        state = play(games.pineapple().deal([100] * 3, 1, HANDS), "c c c")
        state.apply(games.draw(card))
        return play(state, "c c").view(1)

    one, other = view("As"), view("7c")
    assert (facts(one), one.key) == (facts(other), other.key)
    assert pickle.dumps(one) == pickle.dumps(other)
    for seed in range(30):
        sample = check_down(one.sample(seed, ranges={0: "KK"}))
        assert sorted(sample.hands[0]) == pe.parse_cards("Kc Kh")
        assert pe.Card("Ks") not in (*sample.board, *sample.hands[2])


def test_discards_and_later_deals_combine():
    streets = [Street("a", 1, down=4), Street("b", 1, down=2, discard=2)]
    rules = Rules("own", [*streets, Street("c", 1, board=3, discard=1)], ante=1, runs=2)
    state = rules.deal([1, 1], 1)
    while not state.done:
        view = state.view(0)
        assert (
            facts(view.sample(1).view(0)) == facts(view) == facts(pickle.loads(pickle.dumps(view)))
        )
        play(state, "c")
    assert (rules.hole_cards, rules.discards, len(state.hands[0]), len(state.boards)) == (
        6,
        3,
        3,
        2,
    )


@pytest.mark.parametrize("game", [games.pineapple, games.follow_the_queen, games.low_hole_wild])
def test_a_table_plays_to_a_winner(game):
    table, generator = games.Table(game(), [20] * 3, seed=1), random.Random(1)
    winner = table.play([lambda view: random_action(view, generator)] * 3)
    assert table.stacks[winner] == 60


@pytest.mark.parametrize(
    ("rules", "street", "count", "cause"),
    [
        (games.holdem(), 0, 1, "holds 0 cards"),
        (games.holdem(), 1, 2, "must leave a card"),
        (games.omaha(), 1, 3, "use"),
        (games.seven_card_stud(), 1, 1, "up cards and a discard"),
        (games.five_card_draw(), 1, 1, "a draw and a discard"),
    ],
)
def test_a_discard_that_cannot_be_played_is_refused(rules, street, count, cause):
    streets = list(rules.streets)
    streets[street] = replace(streets[street], discard=count)
    with pytest.raises(pe.PokerError, match=cause):
        replace(rules, streets=streets)


@pytest.mark.parametrize(("crazy", "board"), [(False, 0), (True, 3)])
def test_all_in_players_discard_once_and_the_discard_does_not_play(crazy, board):
    hands = ["As Ad Kc", "Qh Qd 2c"]
    state = play(games.pineapple(crazy=crazy).deal([50, 50], 1, hands, "Ah 7d 8s 3c 9h"), "50 c")
    assert (state.actor, state.legal.discard, len(state.board)) == (0, 1, board)
    for wrong in (games.CALL, games.FOLD, games.draw(), games.draw("As Ad"), games.draw("2c")):
        with pytest.raises(pe.PokerError):
            state.apply(wrong)
    state.apply(games.draw("As"))
    assert "As" not in state.view(1).log
    state.apply(games.draw("2c"))
    assert (state.payoffs, len(state.shown[0])) == ((50, -50), 2)
    assert "As" not in state.view(1).log


@pytest.mark.parametrize(("crazy", "shared"), [(False, 0), (True, 3)])
def test_runs_share_the_cards_dealt_before_the_discard(crazy, shared):
    state = games.pineapple(crazy=crazy, runs=2).deal([50, 50], seed=2)
    state.apply(games.raise_to(50))
    state.apply(games.CALL)
    for seat in range(2):
        state.apply(games.draw(state.hands[seat][:1]))
    first, second = state.boards
    assert first[:shared] == second[:shared]
    assert len({*first, *second}) == 10 - shared


def test_legal_shows_how_many_cards_must_go():
    state = games.pineapple().deal([100] * 2)
    assert repr(state.legal).endswith(
        "(can_fold=True, call=5, min_to=20, max_to=100, draw=False, step=1)"
    )
    legal = play(state, "c c").legal
    assert (
        repr(legal)
        == "Legal(can_fold=False, call=0, min_to=None, max_to=None, draw=True, discard=1)"
    )
    assert (len(legal), pickle.loads(pickle.dumps(legal)).discard) == (6, 1)
