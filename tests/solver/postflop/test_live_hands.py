import dataclasses
import pickle

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from pokereval.games import CALL, FOLD, raise_to
from pokereval.solver import Spot, load, solve

BOARD = "Ks 8d 3h 5c Jd"
HANDS = ["Ah Ad", "Qh Qc", "7s 6s"]
RANGES = dict.fromkeys(range(2), "AA,QQ,76s")


def played(*moves, stacks=(500, 800), rules=None, **options):
    rules = rules or games.holdem(blinds=(5, 10), **options)
    state = rules.deal(stacks, 1, HANDS[: len(stacks)] if rules.hole_cards == 2 else None, BOARD)
    for move in moves:
        state.apply(move)
    return state


def view_of(state):
    return state.view(state.actor)


def assert_plays_on_the_engine(node, state, start):
    """Every move of every node is legal, and every ending pays what the engine pays."""
    while node.player is None and node.board != state.board:
        node = node.child(state.board[len(node.board)])
    if state.done:
        for player, (seat, stack) in enumerate(start.items()):
            assert node.ev(player) == pytest.approx(state.stacks[seat] - stack, abs=0.01)
        return
    assert (list(start)[node.player], node.pot) == (state.actor, state.pot)
    for move in node.moves:
        (after := state.copy()).apply(move)
        assert_plays_on_the_engine(node.child(move), after, start)


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["no", "pot", "fixed"])
@settings(max_examples=25)
@given(random=st.randoms(use_true_random=True), seed=st.integers(0, 10**6))
def test_the_engine_accepts_every_move_of_a_random_live_hand(limit, random, seed):
    rules = games.holdem((5, 10), random.choice([0, 1]), limit, rake=random.choice([0, "5%"]))
    state = rules.deal([random.randint(25, 250) for _ in range(random.randint(2, 4))], seed)
    street, more = random.choice([1, 2, 3, 3]), random.randint(0, 3)
    while not state.done and (state.street < street or more):
        if state.street < street:
            start = None
        elif start is None or state.street > street:
            street, start = state.street, state.copy()
        more -= start is not None
        raises = state.legal.raises[:25]
        moves = [CALL, raise_to(random.choice(raises)) if raises else CALL, *[CALL] * (not start)]
        state.apply(FOLD if len(state.live) > 2 and random.random() < 0.7 else random.choice(moves))
    assume(not state.done and len(state.live) == 2)
    if start is None or state.street > street:
        start = state.copy()
    assume(
        all(
            state.stacks[seat] == start.stacks[seat]
            for seat in start.live
            if seat not in state.live
        )
    )

    ranges = {seat: "".join(map(str, state.hands[seat])) for seat in state.live}
    spot = Spot.from_view(
        view_of(state),
        ranges,
        "20%" if state.street < 3 else "20%,all-in",
        "pot",
        max_raises=state.street // 2,
    )
    solution = solve(spot, iterations=2)
    stacks = {seat: start.stacks[seat] for seat in state.live}
    if start.live == state.live:
        assert_plays_on_the_engine(solution.node(), start, stacks)
    node = solution.node(view_of(state))
    assert_plays_on_the_engine(node, state, stacks)
    here = {seat: state.stacks[seat] for seat in state.live}
    assert_plays_on_the_engine(
        solve(node.subgame(), iterations=1).node(view_of(state)), state, here
    )
    state.apply(node.act(view_of(state)))


def first_actions(state, **options):
    return solve(Spot.from_view(view_of(state), RANGES, **options), iterations=0).node().actions


@pytest.mark.parametrize(
    ("limit", "expected"),
    [("no", (10, 15, 40, 490)), ("pot", (10, 15, 20)), ("fixed", (10,))],
)
def test_sizes_keep_to_the_blinds_and_the_limit(limit, expected):
    found = first_actions(played(CALL, CALL, limit=limit), bets="10%,75%,200%,all-in", raises="")
    assert found == ("check", *(f"bet {amount}" for amount in expected))


@settings(max_examples=60)
@given(pot=st.integers(10, 200), percent=st.integers(1, 300))
def test_the_engine_and_the_solver_size_a_bet_alike(pot, percent):
    state = played(*[CALL] * 6, stacks=(9999, 9999), rules=games.holdem((1, 1), dead_money=pot))
    amount = max((state.pot * percent + 50) // 100, 1)
    assert max(state.pot_raise(percent / 100), 1) == amount
    assert first_actions(state, bets=f"{percent}%", raises="") == ("check", f"bet {amount}")


def test_an_odd_chip_and_the_rake_go_as_at_the_table():
    rules = games.holdem((5, 10), dead_money=12, rake="5%")
    spot = Spot("2c2d", "2h2s", "As Ks Qh Jd Tc", 32, 100, "", rules=rules)
    assert solve(spot, iterations=1).ev == pytest.approx((16, 15))
    assert solve(Spot("2c2d", "2h2s", spot.board, 32, 100, "", rake="5%")).ev == pytest.approx(
        (15.2, 15.2)
    )


def test_the_tree_holds_the_bets_that_were_made_whatever_the_options(tmp_path):
    state = played(*[CALL] * 5, raise_to(10), CALL, raise_to(13), raise_to(41), raise_to(470))
    spot = Spot.from_view(view_of(state), RANGES, "50%", max_raises=0, leads=False)
    solution = solve(spot)
    assert solution.node().actions == ("check", "bet 13")
    assert solution.node(view_of(state)).path == "bet 13, raise 41, raise 470"
    solution.save(tmp_path / "a")
    for copy in (load(tmp_path / "a"), pickle.loads(pickle.dumps(solution))):
        assert (copy.spot, copy.node(state).actions) == (spot, ("fold", "call"))


def test_a_solution_follows_the_hand_to_later_streets():
    state = played(*[CALL] * 4)
    solution = solve(Spot.from_view(view_of(state), RANGES, "50%", ""), iterations=3)
    for move in CALL, raise_to(10), CALL, CALL:
        state.apply(move)
    assert solution.node(view_of(state)).path == "check, bet 10, call, Jd, check"
    state.apply(raise_to(11))
    with pytest.raises(pe.PokerError, match=r"'bet 11' is not one of .* Spot.from_view"):
        solution.node(view_of(state))


def test_seats_that_folded_count_for_prizes():
    state = played(CALL, CALL, CALL, CALL, raise_to(20), FOLD, stacks=(500, 800, 300))
    spot = Spot.from_view(state.view(0), RANGES, others=[70], payouts=[50, 30, 20])
    assert (spot.pot, spot.stack, spot.others) == (30, (490, 790), (290, 70))
    other = played(CALL, CALL, CALL, CALL, raise_to(20), FOLD, stacks=(500, 800, 3000))
    with pytest.raises(pe.PokerError, match="others lack the stack of 2990"):
        solve(dataclasses.replace(spot, bets="", raises=""), iterations=0).node(other)


def test_a_bet_of_more_than_can_be_called_is_the_only_all_in():
    state = played(*[CALL] * 7, raise_to(790))
    solution = solve(Spot.from_view(view_of(state), RANGES, "pot,all-in"), iterations=0)
    assert solution.node("check").actions == ("check", "bet 20", "bet 790")
    assert solution.node("check, bet 490").path == solution.node(state).path


def test_a_move_is_drawn_by_the_hands_strategy_and_the_views_seed():
    rules, ranges = games.holdem((50, 50)), {0: "AA,22", 1: "KK"}

    def river(seed):
        state = rules.deal([150, 150], seed, ["2c 2d", "Kc Kd"], "3c 4d 8h 9s Jd")
        for _ in range(6):
            state.apply(CALL)
        return state.view(0)

    node = solve(Spot.from_view(river(0), ranges, "pot"), 1e-4).node(river(0))
    moves = [node.act(river(seed)) for seed in range(400)]
    assert moves.count(raise_to(100)) == pytest.approx(200, abs=35)
    assert moves[:20] == [node.act(river(seed)) for seed in range(20)]
    assert pickle.loads(pickle.dumps(node)).act(river(5)) == moves[5]


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (played(CALL), "has not come to the flop"),
        (played(FOLD), "this hand is over"),
        (played(CALL, CALL, CALL, stacks=(50, 50, 50)), "two live seats, and this hand has 3"),
        (played(CALL, CALL, rules=games.omaha()), "two hole cards"),
        (played(CALL, CALL, hi_lo=True), "hi_lo="),
        (
            played(*[CALL] * 3, raise_to(10), CALL, raise_to(30), FOLD, stacks=(90, 90, 90)),
            "seat 0 put chips in on the flop",
        ),
    ],
)
def test_a_hand_that_is_no_spot_is_refused(state, message):
    with pytest.raises(pe.PokerError, match=message):
        Spot.from_view(state.view(1), {0: "AA", 1: "KK"})


def test_bad_ranges_are_refused_by_seat():
    view = view_of(played(CALL, CALL))
    for ranges, message in [
        ({0: "AA"}, "none for seat 1"),
        ({0: "AA", 1: "banana"}, r"ranges\[1\]"),
        ({1: "AA", 2: "KK"}, "a seat in ranges must be from 0 to 1"),
    ]:
        with pytest.raises(pe.PokerError, match=message):
            Spot.from_view(view, ranges)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"board": "Ks 8d 3h 5c Jh"}, "its board is"),
        ({"pot": 21}, "its pot as the street began is 21, and the hand's is 20"),
        ({"stack": 400}, "its stack as the street began is 400"),
        ({"ranking": "deuces-wild"}, "its ranking is"),
        ({"bets": "10%"}, "a bet of 2, where one may"),
        ({"rules": games.holdem(limit="pot")}, "it is pot-limit"),
        ({"rules": games.holdem(rake="5%")}, "its rake is"),
        ({"after": "check"}, "starts after 'check'"),
    ],
)
def test_a_spot_of_another_hand_is_refused(changes, message):
    fitting = {"oop": "AA", "ip": "QQ", "board": BOARD, "pot": 20, "stack": 490, "bets": "pot"}
    view = view_of(played(*[CALL] * 6))
    assert solve(Spot(**fitting), iterations=0).node(view).path == ""
    with pytest.raises(pe.PokerError, match=message):
        solve(Spot(**fitting | changes), iterations=0).node(view)


def test_a_node_acts_only_for_its_own_decision():
    state = played(*[CALL] * 6)
    solution = solve(Spot.from_view(state.view(0), {0: "KK", 1: "QQ"}), iterations=1)
    for path, seat, message in [
        ("check", 0, "the hand is at '', and this node at 'check'"),
        ("", 1, "seat 0 is to act"),
        ("", 0, "oop never holds Ah Ad: its range lacks it"),
    ]:
        with pytest.raises(pe.PokerError, match=message):
            solution.node(path).act(state.view(seat))
