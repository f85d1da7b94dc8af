"""Running it twice, or more."""

import pickle
from collections import Counter
from itertools import chain

import pytest

import pokereval as pe
from pokereval import games
from pokereval.games._engine.card_source import RecordedCards
from pokereval.games._engine.state import recorded_state
from pokereval.games._engine.transcript import cards_dealt
from tests.games.playing import check_down, facts, play

TWICE = games.holdem(runs=2)
HANDS = ["As Ad", "Ks Kd"]


def cards(text):
    return tuple(pe.parse_cards(text))


@pytest.mark.parametrize(
    ("moves", "later", "second"),
    [
        ("100 c", "Kc 7h 9s 3d 4h", "Kc 7h 9s 3d 4h"),
        ("c c 90 c", "Kc 7h", "2c 7d 9h Kc 7h"),
        ("c c c c 90 c", "Kc", "2c 7d 9h 3s Kc"),
    ],
)
def test_only_the_rest_of_the_board_is_dealt_again(moves, later, second):
    first = "2c 7d 9h 3s 4d"
    state = play(TWICE.deal([100, 100], 1, HANDS, f"{first} {later}"), moves)
    assert state.boards == state.view(0).boards == (cards(first), cards(second))
    assert state.board == cards(first)
    assert state.payoffs == (0, 0)
    assert f"The board gets 4d\n-- run 2 --\nThe board gets {later}\nSeat 0 shows" in state.log

    source = RecordedCards([*map(cards, HANDS), cards(f"{first} {later}")])
    recorded = play(recorded_state(TWICE, (100, 100), source), moves)
    assert facts(recorded) == facts(state) == facts(pickle.loads(pickle.dumps(state)))
    assert cards_dealt(recorded) == [2, 2, 5 + len(cards(later))]


def test_a_record_that_lacks_a_run_is_not_settled():
    source = RecordedCards([*map(cards, HANDS), cards("2c 7d 9h 3s 4d")])
    assert not play(recorded_state(TWICE, (100, 100), source), "100 c").done


@pytest.mark.parametrize("moves", ["f", "c c c c c c c c", "c c c c c c 90 c"])
def test_there_is_one_run_if_no_card_comes_after_the_betting(moves):
    state = play(TWICE.deal([100, 100], 1), moves)
    assert facts(state) == facts(play(games.holdem().deal([100, 100], 1), moves))
    assert state.boards == (state.board,)


def test_the_runs_wait_until_the_side_pot_has_no_more_betting():
    state = play(TWICE.deal([100, 100, 20], 1), "20 c c c c 80 c")
    first, second = state.boards
    assert first[:4] == second[:4]
    assert first[4] != second[4]


def test_each_pot_is_divided_by_itself_with_odd_chips_to_the_earliest_runs():
    rules = games.holdem(runs=3, dead_money=2)
    hands, board = [*HANDS, "Qs Qd"], "2c 7d 9h 3s Qc Kc 4d"
    state = play(rules.deal([60, 60, 10], 1, hands, board), "c c c c c 50 c")
    assert [pot.won for pot in state.pots] == [((2, 11), (1, 11), (0, 10)), ((0, 67), (1, 33))]


def test_the_first_run_is_the_board_of_a_single_run():
    for seed in range(20):
        assert TWICE.deal([5, 5], seed).board == games.holdem().deal([5, 5], seed).board


@pytest.mark.parametrize("runs", [2, 3, 9])
def test_the_deck_serves_every_run_at_a_full_table(runs):
    rules = games.holdem(ante=1, runs=runs)
    assert rules.max_players == (52 - 3 - 5 * runs) // 2
    state = rules.deal([1] * rules.max_players, 1)
    assert len(set(chain(*state.hands, *state.boards))) == 2 * rules.max_players + 5 * runs
    with pytest.raises(pe.PokerError, match=f"with {runs} runs seats 2 to"):
        rules.deal([1] * (rules.max_players + 1))


def test_the_runs_wait_for_the_last_draw():
    streets = (
        games.Street("deal", 2, down=2),
        games.Street("flop", 2, board=3),
        games.Street("draw", 2, draw=True),
        games.Street("river", 2, board=2),
    )
    state = games.Rules("drawn", streets, ante=1, runs=2).deal([1, 1], 1)
    assert [len(board) for board in state.boards] == [3]
    first, second = check_down(state).boards
    assert first[:3] == second[:3]
    assert len({*first, *second}) == 7


@pytest.mark.parametrize(
    ("make", "runs", "message"),
    [
        (games.seven_card_stud, 2, "has no board"),
        (games.five_card_draw, 2, "has no board"),
        (games.holdem, 10, "cannot serve 10 runs"),
        (games.leduc, 5, "cannot serve 5 runs"),
        (games.holdem, 0, "runs must be from 1"),
    ],
)
def test_runs_that_cannot_be_dealt_are_refused(make, runs, message):
    with pytest.raises(pe.PokerError, match=message):
        make(runs=runs)


def test_no_more_cards_can_be_fixed_than_the_runs_could_take():
    with pytest.raises(pe.PokerError, match="given 11 cards"):
        TWICE.deal([100, 100], board=TWICE.cards[:11])


def test_a_sample_takes_the_cards_of_later_runs():
    view = play(TWICE.deal([100, 100], 1, HANDS, "2c 7d 9h 3s"), "c c c c").view(0)
    state = play(view.sample(1, board="4d Kc"), "90 c")
    assert state.boards == (cards("2c 7d 9h 3s 4d"), cards("2c 7d 9h 3s Kc"))
    with pytest.raises(pe.PokerError, match="room for 2 more"):
        view.sample(board="4d Kc Kh")


def test_a_key_tells_which_run_a_card_came_in():
    def key(later):
        state = games.holdem(runs=3).deal([100, 100], 1, HANDS, f"2c 7d 9h 3s 4d {later}")
        return play(state, "c c 90 c").view(0).key

    assert key("5c 6c 8c Tc") == key("6c 5c 8c Tc") != key("5c 8c 6c Tc")


def test_two_runs_come_from_one_deck():
    """One out cannot come twice, and comes in each run once in the four cards that are left."""
    rules = games.leduc(runs=2)
    pairs = Counter(
        tuple(board == cards("Jh") for board in rules.deal([1, 1], seed, ["Js", "Qs"]).boards)
        for seed in range(800)
    )
    assert pairs[True, True] == 0
    assert pairs[True, False] == pytest.approx(200, abs=45)
    assert pairs[False, True] == pytest.approx(200, abs=45)
