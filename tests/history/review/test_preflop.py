import math
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games, history, solver
from pokereval.history._review.hands import ReviewedHand
from pokereval.history._review.preflop import FirstRounds
from pokereval.history._review.tables import UsualGame
from tests.games.playing import random_action
from tests.history.review.hands import RULES, in_turn, played, push_fold, shallow

pytestmark = pytest.mark.slow


def last(record, blueprint, player=None):
    return in_turn(history.review(record, player, [blueprint]))[-1]


@pytest.mark.parametrize(("stack", "scale"), [(1000, 1), (1200, 1), (850, 1), (1000, 7)])
@pytest.mark.parametrize(("cards", "move", "sign"), [("As Ad", "f", 1), ("7c 2d", "c", -1)])
def test_a_loss_against_an_all_in_is_equity_at_the_real_price(stack, scale, cards, move, sign):
    rules = games.holdem(blinds=(50 * scale, 100 * scale))
    record = played(f"{stack * scale} {move}", [cards, None], stack * scale, "", rules)
    pushes = push_fold().node("all-in").range(1)
    gain = (2 * stack * pe.equity([cards, pushes]).equity[0] - (stack - 100)) / 100
    row = last(record, push_fold(), "Ann")
    assert row["loss"] == pytest.approx(sign * gain, abs=0.01)
    assert (row["frequency"], row["assumed"]) == (0, "blueprint 1, of 2 seats at 10 bb")


def test_the_solvers_own_play_loses_nothing():
    blueprint, records = push_fold(800, 1000, 1200), []
    for seed in range(150):
        state = RULES.deal([800, 1000, 1200], seed)
        while not state.done:
            view = state.view(state.actor)
            state.apply(blueprint.node(view).act(view))
        records.append(history.record(state))
    rows = history.review(records, blueprints=[blueprint])
    assert len(rows) == sum(len(each.replay().state.moves) for each in records)
    assert {row["loss"] for row in rows} == {0}


def test_seats_that_the_table_lacks_fold_in_the_game():
    blueprint = push_fold(*[1000] * 5)
    row = last(played("f", [None, None, "As Ad"], 1000, ""), blueprint)
    values = blueprint.node("fold, fold").values[:, pe.combo_index("As Ad")]
    assert (row["position"], row["loss"]) == ("BTN", pytest.approx(values[1] / 100, abs=0.001))
    no_small_blind = games.holdem(blinds=(100,))
    row = last(played("f 1000 f", ["As Ad", None, None], 1000, "", no_small_blind), blueprint)
    assert (row["position"], row["best"]) == ("BB", "call")


@pytest.mark.parametrize(
    ("cards", "move", "least"), [("7c 2d", "c", 2.6), ("As Ad", "f", 9), ("7c 2d", "f", 0)]
)
def test_an_all_in_that_the_game_lacks_is_graded_by_the_kindest_range(cards, move, least):
    blueprint = solver.solve(solver.Preflop(RULES, [1200] * 2, ["2bb", "3x"], bets=""))
    row = last(played(f"1200 {move}", [cards, None], board=""), blueprint)
    assert least <= row["loss"] <= 1.1 * least + 1.5 * bool(least)
    assert "any two cards" in row["assumed"]
    assert (
        "depends on its range"
        in last(played("1200 f", ["Ac Jd", None], board=""), blueprint)["reason"]
    )


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (lambda: played("f", [None] * 2, rules=games.omaha()), "this is pot-limit Omaha"),
        (lambda: played("f", [None] * 2, rules=games.holdem(limit="fixed")), "fixed-limit"),
        (lambda: played("f", [None] * 2, board="", rules=games.short_deck()), "short-deck"),
        (lambda: played("c c", [None] * 2, board="", rules=games.badugi()), "badugi"),
        (lambda: played("f", [None] * 4, rules=games.holdem(straddles=[20])), "straddle"),
        (lambda: played("c", [None] * 3), "lacks this limp"),
        (lambda: played("c f c", [None] * 3), "follows a limp"),
        (
            lambda: played("f", [None] * 3, rules=replace(RULES, posts=(0, 0, 100))),
            "posted blind",
        ),
        (lambda: played("200 c c c", [None] * 3), "more than two players saw the flop"),
        (lambda: history.record(played("f", [None] * 2).replay().state.view(0)), "not show"),
        (
            lambda: history.Record(
                {**played("f", [None] * 2).fields, "finishing_stacks": [0, 2400]}
            ),
            "not that of its play",
        ),
    ],
)
def test_a_decision_with_no_grade_says_why(record, reason):
    row = in_turn(history.review(record(), blueprints=[shallow(), shallow(3)]))[-1]
    assert math.isnan(row["loss"])
    assert reason in row["reason"]


def test_a_fold_where_a_check_is_free():
    assert last(played("c f", ["As Ad", None], board=""), shallow())["loss"] > 2


@pytest.mark.parametrize(
    ("stacks", "rules", "moves", "games_assumed"),
    [
        ([10_400, 25_000], RULES, "f", [(2, 100, 0)]),
        ([900, 30_000, 30_000, 30_000], RULES, "f", [(6, 200, 0)]),
        # A raise is for the middle stack behind, and a call for the one that is in.
        ([1000, 9000, 9000, 9000], RULES, "250 f 1000 f c", [(6, 100, 0), (6, 10, 0)]),
        ([2100] * 8, games.holdem(blinds=(50, 100), ante=12), "f", [(9, 20, 1)]),
    ],
)
def test_the_nearest_usual_game(stacks, rules, moves, games_assumed):
    record = played(moves, [None] * len(stacks), stacks, rules=rules)
    hand = ReviewedHand(record, record.replay(), [next(record.steps()).seat], [push_fold()])
    assert list(hand.questions.values()) == [UsualGame(*each) for each in games_assumed]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1000, 1400), min_size=2, max_size=3), st.integers(0, 10**6), st.booleans()
)
def test_every_decision_has_a_loss_or_a_reason(stacks, seed, has_ante):
    state, rng = (
        games.holdem(blinds=(50, 100), ante=5 * has_ante).deal(stacks, seed),
        random.Random(seed),
    )
    while not state.done and not state.street:
        state.apply(random_action(state, rng))
    rows = history.review(history.record(state), blueprints=[shallow(), shallow(3)])
    assert [row["decision"] for row in in_turn(rows)] == [*range(len(state.moves))]
    for row in rows:
        assert math.isnan(row["loss"]) == bool(row["reason"])
        assert row["reason"] or row["loss"] == 0 or row["error"] <= row["loss"] < 45


def test_chips_that_cannot_be_called_are_no_part_of_the_price():
    blueprint = push_fold(800, 1000, 1200)
    node, combo = blueprint.node("all-in"), pe.combo_index("As Ad")
    row = last(played("1200 f", ["As Ad", None, None], [800, 1000, 1200], ""), blueprint)
    assert row["loss"] == pytest.approx((node.values[1, combo] + 50) / 100, abs=0.001)


@pytest.mark.parametrize("stack", [120, 150, 200, 250, 300])
@pytest.mark.parametrize("short", [0, 1])
def test_against_a_tiny_all_in_no_more_is_lost_than_the_pot(stack, short):
    stacks = [[stack, 1200], [1200, stack]][short]
    record = played(f"{stack if short else 400} f", ["As Ah", None], stacks, "")
    blueprint = solver.solve(UsualGame(2, 5, 0).preflop(), iterations=100, seed=1)
    rounds = FirstRounds(blueprint, "")
    grade, _ = rounds.grade(ReviewedHand(record, record.replay(), [0], []).betting, 1)
    # Aces win from 80% to 88% against any range.
    assert 0.8 <= (100 * grade.loss + stack - 100) / (2 * stack) <= 0.88


def test_folding_aces_behind_a_limp():
    row = last(played("c f", ["As Ad", None, None], board=""), shallow(3))
    assert (row["loss"] > 2, row["assumed"].endswith("A limp counts as a fold")) == (True, True)


def test_a_deep_all_in_that_the_game_lacks():
    game = solver.Preflop(RULES, [10_000] * 3, ["2bb", "3x"], bets="")
    blueprint = solver.solve(game, iterations=300, seed=1)
    row = last(played("10000", [None, None, "7c 2d"], 10_000, ""), blueprint)
    # Each blind has one of the 34 best combos of 1,225, and then wins about 3 times in 4.
    called, share = 1 - (1 - 34 / 1225) ** 2, pe.equity(["7c 2d", "QQ+, AK"]).equity[0]
    assert row["loss"] == pytest.approx(called * (100 - 201 * share) - (1 - called) * 1.5, abs=0.05)
