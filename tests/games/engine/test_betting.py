import pickle
import tracemalloc

import pytest

import pokereval as pe
from pokereval import games
from tests.games.playing import facts, play

NO_LIMIT = games.holdem()
POT_LIMIT = games.holdem(limit="pot")
FIXED = games.holdem(limit="fixed")
STRADDLED = games.holdem(straddles=[20])
OMAHA = games.omaha((100, 200))
DEEP = [1000] * 4


@pytest.mark.parametrize(
    ("rules", "stacks", "moves", "turn"),  # the turn is (actor, call, min_to, max_to)
    [
        (NO_LIMIT, DEEP, "35", (3, 35, 60, 1000)),
        (NO_LIMIT, DEEP, "35 100", (0, 95, 165, 1000)),
        (NO_LIMIT, [55, 1000, 1000, 1000], "40 c 55", (1, 45, 85, 1000)),
        (NO_LIMIT, [55, 1000, 1000, 1000], "40 c 55 c", (2, 15, None, None)),
        (NO_LIMIT, [1000, 135, 1000, 210, 1000], "c c c c c 100 125 c 200 c", (0, 100, 300, 990)),
        (
            NO_LIMIT,
            [1000, 135, 1000, 210, 1000],
            "c c c c c 100 125 c 200 c c",
            (2, 75, None, None),
        ),
        (NO_LIMIT, [55, 1000, 1000], "40", (0, 35, 55, 55)),
        (NO_LIMIT, [40, 1000, 1000], "40", (0, 35, None, None)),
        (NO_LIMIT, [150, 1000], "50 120", (1, 70, 190, 1000)),
        (NO_LIMIT, DEEP, "c c c", (1, 0, 20, 1000)),
        (NO_LIMIT, [1000, 7, 1000, 1000], "", (2, 10, 20, 1000)),
        (NO_LIMIT, [1000, 14, 1000], "c c c c 4 c", (0, 4, None, None)),
        (NO_LIMIT, [1000, 14, 1000], "c c c c 4", (2, 4, 14, 990)),
        (NO_LIMIT, [300, 1000], "50 300", (1, 250, None, None)),
        (NO_LIMIT, [1000, 1000], "c c", (0, 0, 10, 990)),
        (games.holdem(blinds=(10, 10)), [1000, 1000], "", (1, 0, 20, 1000)),
        (games.holdem(ante=3), DEEP, "", (2, 10, 20, 997)),
        # A bet of 5 raised by 10: the raiser puts in 15, and the first player owes 10.
        (games.holdem(blinds=(1, 2)), [100, 100], "c c 5 15", (0, 10, 25, 98)),
        (STRADDLED, DEEP, "", (3, 20, 40, 1000)),
        (STRADDLED, DEEP, "c c c", (2, 0, 40, 1000)),
        (STRADDLED, [1000] * 3, "", (0, 15, 40, 1000)),
        # With 100 in the pot and a bet of 50, the largest raise is to 250.
        (games.holdem((25, 50), limit="pot"), [1000, 1000], "c c 50", (1, 50, 100, 250)),
        (POT_LIMIT, DEEP, "", (2, 10, 20, 35)),
        (POT_LIMIT, DEEP, "35 f", (0, 30, 60, 115)),
        # Before the flop, and only then, a short blind counts as posted in full.
        (OMAHA, [9000, 100, 9000, 9000], "", (2, 200, 400, 700)),
        (OMAHA, [30, 100, 9000, 9000], "", (2, 200, 400, 700)),
        (OMAHA, [9000, 100, 9000, 9000], "700", (3, 700, 1200, 2400)),
        (OMAHA, [9000, 100, 9000, 9000], "c c c", (0, 0, 200, 700)),
        (games.omaha(straddles=[20]), [1000, 1000, 12, 1000], "", (3, 20, 40, 75)),
        (FIXED, DEEP, "20 30", (0, 25, 40, 40)),
        (FIXED, DEEP, "20 30 40", (1, 30, None, None)),
        (FIXED, [1000, 1000], "c c 10 20 30 40", (0, 10, None, None)),
        (FIXED, [1000, 1000], "c c c c", (0, 0, 20, 20)),
        (games.holdem(limit="fixed", cap=None), DEEP, "20 30 40", (1, 30, 50, 50)),
        (games.holdem(cap=2), DEEP, "20", (3, 20, None, None)),
        (FIXED, [1000, 25, 1000], "c c c 10 15 c", (0, 5, 25, 25)),
        (FIXED, [1000, 24, 1000], "c c c 10 14 c", (0, 4, None, None)),
    ],
)
def test_whose_turn_and_what_is_legal(rules, stacks, moves, turn):
    state = play(rules.deal(stacks, seed=1), moves)
    assert (state.actor, state.legal.call, state.legal.min_to, state.legal.max_to) == turn


def test_a_free_fold_is_allowed():
    assert play(NO_LIMIT.deal([100, 100]), "c f").stacks == (90, 110)


def test_nobody_decides_when_no_more_can_be_bet():
    assert NO_LIMIT.deal([3, 100]).done
    assert play(NO_LIMIT.deal([100, 3, 100]), "f").done


@pytest.mark.parametrize(
    ("ante_from", "stacks"),
    [("all", (87, 82, 92)), ("big-blind", (95, 82, 100)), ("button", (95, 90, 92))],
)
def test_who_antes(ante_from, stacks):
    rules = games.holdem(ante=8, ante_from=ante_from)
    assert rules.deal([100] * 3).stacks == stacks
    heads_up = {"all": (82, 87), "big-blind": (82, 95), "button": (90, 87)}
    assert rules.deal([100] * 2).stacks == heads_up[ante_from]


@pytest.mark.parametrize(
    "action", [games.raise_to(19), games.raise_to(1001), games.draw(), games.Action("shove")]
)
def test_an_illegal_action_says_what_is_legal_and_changes_nothing(action):
    state = NO_LIMIT.deal(DEEP)
    before = facts(state)
    with pytest.raises(pe.PokerError, match="may fold, call 10 or raise to between 20 and 1000"):
        state.apply(action)
    assert facts(state) == before


def test_actions_of_the_wrong_type():
    with pytest.raises(TypeError, match="FOLD"):
        NO_LIMIT.deal(DEEP).apply("call")
    with pytest.raises(TypeError):
        games.raise_to(20.5)


def test_the_log():
    state = play(NO_LIMIT.deal([50, 80], hands=["AsAd", "KsKd"], board="2c7d9h3s4d"), "c 20 80 c")
    assert state.log.splitlines()[:9] == [
        "Seat 1 posts 5",
        "Seat 0 posts 10",
        "-- pre-flop --",
        "Seat 0 gets As Ad",
        "Seat 1 gets Ks Kd",
        "Seat 1 calls 5",
        "Seat 0 raises to 20",
        "Seat 1 raises to 80",
        "Seat 0 calls 30",
    ]
    assert "Seat 1 takes back 30\n-- flop --\nThe board gets 2c 7d 9h" in state.log
    assert state.log.endswith("Seat 0 shows As Ad\nSeat 1 shows Ks Kd\nSeat 0 wins 100")


def raising_war(stack):
    state = games.holdem((1, 2)).deal([stack, stack], seed=1)
    while state.legal.raises:
        state.apply(games.raise_to(state.legal.min_to))
    return state


def test_a_war_of_minimum_raises_keeps_its_whole_history():
    state = raising_war(2000)
    raises = [event.amount for event in state.history if event.kind == "raise"]
    assert raises == list(range(4, 2001, 2))
    assert state.view(0).history[-999:] == state.history[-999:]
    assert facts(pickle.loads(pickle.dumps(state))) == facts(state)


def test_a_view_or_copy_costs_no_more_late_in_a_war():
    def bytes_taken(state):
        tracemalloc.start()
        state.view(0), state.copy()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert bytes_taken(raising_war(20_000)) < bytes_taken(raising_war(20)) + 2000
