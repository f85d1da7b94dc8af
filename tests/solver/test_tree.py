"""The game tree, for any seats and limit, beside the engine that deals cards."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from pokereval.solver._tree.building import Tree
from pokereval.solver._tree.lines import Kind, Line
from pokereval.solver._tree.payoffs import Payoffs
from pokereval.solver._tree.sizes import Sizing, read_size
from tests.solver.tournament.test_icm import plain_icm

# By strength. The four hands of a row tie.
HANDS = [
    ["4c 5c", "4d 5d", "4h 5h", "4s 5s"],
    ["Qc 6c", "Qd 6d", "Qh 6h", "Qs 6s"],
    ["Ac Kc", "Ad Kd", "Ah Kh", "As Ks"],
]
BOARD = "2c 3d 7h 9s Js"


def sizing(seats):
    sizes = [(read_size("bets", "70%"), read_size("bets", "all-in"))] * seats
    return Sizing(dict.fromkeys(range(4), sizes), dict.fromkeys(range(4), sizes), max_raises=1)


@st.composite
def tables(draw):
    seats = draw(st.integers(2, 4))
    rules = games.holdem(
        blinds=(5, 10),
        limit=draw(st.sampled_from(["no", "pot", "fixed"])),
        ante=draw(st.sampled_from([0, 3])),
        ante_from=draw(st.sampled_from(["all", "big-blind"])),
        straddles=draw(st.sampled_from([(), (20,)])) if seats > 2 else (),
        **draw(st.sampled_from([{}, {"rake": "7%"}, {"rake": "7%", "rake_cap": 4}])),
    )
    stacks = st.integers(1, 200 // seats)
    return rules, tuple(draw(st.lists(stacks, min_size=seats, max_size=seats)))


@settings(max_examples=120)
@given(table=tables(), random=st.randoms(use_true_random=True), made=st.integers(0, 4))
def test_a_tree_from_any_point_plays_and_pays_as_the_engine_does(table, random, made):
    rules, stacks = table
    strengths = [random.randrange(3) for _ in stacks]
    hands = [HANDS[strength][seat] for seat, strength in enumerate(strengths)]
    start, line = rules.deal(stacks, hands=hands, board=BOARD), Line.from_blinds(rules, stacks)
    for _ in range(made):
        while line.point().kind is Kind.DEAL:
            line = line.after_deal()
        if not start.done:
            move = random.choice([games.CALL, *map(games.raise_to, start.legal.raises[:3])])
            start.apply(move)
            line = line.after(move)

    tree, payoffs = Tree(line, sizing(len(stacks))), Payoffs(True, rules.rake, rules.rake_cap)
    for _ in range(10):
        state, node = start.copy(), 0
        while not (point := tree.points[node]).pots:
            action = 0
            if point.kind is Kind.DECISION:
                assert (state.actor, state.street) == (point.turn.seat, point.street)
                assert (state.stacks, state.bets, state.pot) == (
                    point.stacks,
                    point.bets,
                    point.pot,
                )
                action = random.randrange(len(tree.moves[node]))
                state.apply(tree.moves[node][action])
            node = tree.first_child[node] + action
        assert state.done
        [change] = payoffs.of(line, [(point, strengths)])
        assert tuple(change + tree.points[0].stacks) == state.stacks


def all_in(stacks):
    line = Line.from_blinds(games.holdem(blinds=(5, 10)), stacks)
    root = line
    while (point := line.point()).kind is not Kind.SHOWDOWN:
        most = line.betting.legal.max_to
        move = games.raise_to(most) if most else games.CALL
        line = line.after(move) if point.turn else line.after_deal()
    return root, point


@pytest.mark.parametrize(
    ("strengths", "stacks"),
    [((2, 1, 0), (150, 100, 100)), ((1, 1, 0), (75, 175, 100)), ((0, 0, 0), (50, 100, 200))],
)
def test_prizes_follow_the_side_pots(strengths, stacks):
    root, ending = all_in((50, 100, 200))
    [worth] = Payoffs(True, payouts=(50, 30, 20), others=(70,)).of(root, [(ending, strengths)])
    assert worth == pytest.approx(plain_icm([*stacks, 70], [50, 30, 20])[:3])


def test_of_those_who_bust_together_the_larger_stack_places_higher():
    payoffs = Payoffs(True, payouts=(50, 30, 20))
    for stacks in permutations((50, 100, 200)):
        root, ending = all_in(stacks)
        [worth] = payoffs.of(root, [(ending, stacks)])
        assert worth.tolist() == [{50: 20, 100: 30, 200: 50}[each] for each in stacks]
    root, ending = all_in((50, 50, 200))
    assert payoffs.of(root, [(ending, (0, 1, 2))]).tolist() == [[25, 25, 50]]


@pytest.mark.parametrize("game", [games.razz, games.five_card_draw, games.pineapple])
def test_a_game_whose_turns_depend_on_cards_has_no_tree(game):
    with pytest.raises(pe.PokerError, match="depend on its cards"):
        Line.from_blinds(game(), (100, 100))
