import ast
import inspect
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import arena, games, solver
from pokereval.games import CALL, FOLD, raise_to
from tests.games.playing import play, random_action

RULES = games.holdem(blinds=(50, 100))
BOARD = "Ks 8d 3h 5c 9s"
GAMES = {
    "heads-up": lambda: solver.Preflop(RULES, [10_000] * 2),
    "push or fold": lambda: solver.Preflop.push_fold(RULES, [1000] * 2),
    "four seats": lambda: solver.Preflop(RULES, [2000] * 4),
    "fixed limit": lambda: solver.Preflop(games.holdem((50, 100), limit="fixed"), [5000] * 2),
    "pot limit": lambda: solver.Preflop(
        games.holdem((50, 100), limit="pot", rake="5%"), [4000] * 2
    ),
    "one blind": lambda: solver.Preflop(replace(RULES, blinds=(100,)), [1000] * 3),
    "short deck": lambda: solver.Preflop(games.short_deck(), [1000] * 3, bets=""),
    "prizes": lambda: solver.Preflop(RULES, [1500] * 3, payouts=[50, 30, 20], others=[900]),
}


@cache
def blueprint(name="heads-up"):
    return solver.solve(GAMES[name](), iterations=1000 if name == "heads-up" else 60, seed=1)


def strategy_after(moves, stack=10_000, **options):
    state = play(RULES.deal([stack] * 2, 1, board=BOARD), moves)
    return arena.SolverBot(blueprint(), **options).strategy(state.view(state.actor))


def share(strategy, move, cards):
    moves, shares = strategy
    return shares[moves.index(move), pe.combo_index(cards)]


def test_it_uses_the_public_interface_alone():
    tree = ast.parse(inspect.getsource(inspect.getmodule(arena.SolverBot)))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {each for each in modules if "pokereval" in each} == {"pokereval", "pokereval.games"}
    private = {
        ast.unparse(node)
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr.startswith("_")
    }
    assert all(name.startswith("self.") for name in private)


def test_push_or_fold_is_played_as_it_was_solved():
    solution = solver.solve(GAMES["push or fold"]())
    view = RULES.deal([1000] * 2, 1).view(1)
    moves, shares = arena.SolverBot(solution).strategy(view)
    assert (moves, shares.dtype, shares.shape) == (
        (FOLD, CALL, raise_to(1000)),
        "float32",
        (3, 1326),
    )
    assert shares[[0, 2]] == pytest.approx(solution.node().strategy, abs=0.02)


@pytest.mark.parametrize(
    ("rules", "seats", "cause"),
    [
        (RULES, 3, "for 2 seats, not 3"),
        (games.omaha((50, 100)), 2, "does not fit"),
        (games.holdem((50, 100), limit="fixed"), 2, "limit='no', and not 'fixed'"),
        (games.holdem((100, 100)), 2, "blinds="),
        (games.holdem((50, 100), ante=10), 2, "ante=0, and not 10"),
        (games.holdem((50, 100), rake="5%"), 2, "rake="),
        (games.holdem((50, 100), ranking="deuces-wild"), 2, "ranking="),
    ],
)
def test_rules_that_do_not_fit_are_refused_at_the_start(rules, seats, cause):
    bot, seen = arena.SolverBot(blueprint("push or fold")), []
    with pytest.raises(pe.PokerError, match=cause):
        arena.match(rules, [*[seen.append] * (seats - 1), bot], 10)
    assert not seen
    with pytest.raises(pe.PokerError, match=cause):
        bot((state := rules.deal([1000] * seats)).view(state.actor))


def test_bad_arguments_are_refused():
    spot = solver.Spot("AA", "KK", BOARD, 100, 100)
    with pytest.raises(TypeError, match="a Preflop game"):
        arena.SolverBot(GAMES["heads-up"]())
    with pytest.raises(pe.PokerError, match="not of a Spot"):
        arena.SolverBot(solver.solve(spot, iterations=0))
    bot, state = arena.SolverBot(blueprint("push or fold")), RULES.deal([1000] * 2)
    with pytest.raises(pe.PokerError, match="seat 1 is to act"):
        bot(state.view(0))
    with pytest.raises(pe.PokerError, match="hand is over"):
        bot(play(state, "f").view(0))


@pytest.mark.slow
def test_other_stakes_are_played_alike():
    bot, small = arena.SolverBot(blueprint()), replace(games.holdem((5, 10)), runs=2)
    moves, shares = bot.strategy(play(small.deal([1000] * 2), "25").view(0))
    expected = strategy_after("250")
    assert (moves, shares.tolist()) == ((FOLD, CALL, raise_to(100)), expected[1].tolist())


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=15)
@given(st.data())
def test_any_bets_and_stacks_get_a_legal_answer_for_every_combo(name, data):
    bot, generator = (
        arena.SolverBot(blueprint(name)),
        random.Random(data.draw(st.integers(0, 10**6))),
    )
    stack = st.sampled_from([1, 99, 150, 777, 2000, 10_000, 123_456, 10**9, 10**18])
    state = bot.game.rules.deal(
        [data.draw(stack) for _ in bot.game.stacks], generator.getrandbits(32)
    )
    assert state.done or state.legal
    while not state.done:
        view = state.view(state.actor)
        moves, shares = bot.strategy(view)
        assert len(set(moves)) == len(moves)
        assert shares.min() >= 0
        assert shares.sum(axis=0) == pytest.approx(1, abs=1e-5)
        assert view.legal.call or FOLD not in moves
        for move in moves:
            state.copy().apply(move)
        state.apply(
            random_action(state, generator, 0.03, 0.25) if generator.random() < 0.8 else bot(view)
        )


@pytest.mark.slow
def test_its_strategy_depends_only_on_what_is_public():
    lines = ["", "300", "250 c 111", "250 c c c 777", "250 c c c c c 4000"]
    used = arena.SolverBot(blueprint())
    arena.match(RULES, [used, arena.random_bot], 6, 10_000, seed=1)
    for line in lines:
        found = []
        for seed, (bot, hands) in enumerate(
            [(arena.SolverBot(blueprint()), ["As Ah", "7c 2d"]), (used, ["Jc 4d", "Kd Kh"])]
        ):
            seen = play(RULES.deal([10_000] * 2, 0, hands, BOARD), line).board
            state = play(RULES.deal([10_000] * 2, seed, hands, seen), line)
            moves, shares = bot.strategy(state.view(state.actor))
            found.append((moves, shares.tolist()))
        assert found[0] == found[1]


@pytest.mark.slow
def test_it_pickles_and_a_seed_repeats_its_play():
    bot = arena.SolverBot(blueprint())
    first = arena.match(RULES, [bot, arena.equity_bot], 8, 10_000, seed=3)
    with ProcessPoolExecutor(2) as pool:
        assert arena.match(RULES, [bot, arena.equity_bot], 8, 10_000, 3, executor=pool) == first
    assert first.adjusted.by_strategy == (True, False)
    assert not pickle.loads(pickle.dumps(arena.SolverBot(blueprint(), solves=False))).solves


@pytest.mark.slow
def test_it_defends_by_the_real_price():
    def defended(line, stack=10_000):
        return 1 - strategy_after(line, stack)[1][0].mean()

    assert defended("200") > defended("250") > defended("600") > defended("10000") > 0.015
    assert defended("10000") < 0.06
    assert 0.2 < defended("1000", 1000) < 0.45  # the equilibrium of push or fold calls with 37%
    assert share(strategy_after("10000"), CALL, "As Ks") == 1
    shove = strategy_after("1000000", 10**6)
    assert (share(shove, CALL, "As Ah"), share(shove, FOLD, "Js Jh")) == (1, 1)
    overbet = strategy_after("250 c 9750")
    assert (share(overbet, CALL, "Kd Kh"), share(overbet, FOLD, "8s 7s")) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "stacks", "line"),
    [("heads-up", [100, 10_000], ""), ("four seats", [2000, 110, 2000, 2000], "f 250 c")],
)
def test_it_never_folds_at_a_price_that_any_hand_can_pay(name, stacks, line):
    state = play(RULES.deal(stacks), line)
    moves, shares = arena.SolverBot(blueprint(name)).strategy(state.view(state.actor))
    assert (moves[0], shares[0].max()) == (FOLD, 0)


@pytest.mark.slow
def test_a_short_blind_does_not_make_it_fold_good_hands():
    state = RULES.deal([2000, 1, 2000, 2000])
    strategy = arena.SolverBot(blueprint("four seats")).strategy(state.view(state.actor))
    assert share(strategy, FOLD, "As Qs") == 0


@pytest.mark.slow
def test_aces_raise_again_where_only_the_tree_is_all_in():
    moves, shares = strategy_after("200 300 400 500")
    assert (moves[-1].kind, shares[-1, pe.combo_index("As Ah")]) == ("raise", 1)


@pytest.mark.slow
def test_the_turn_and_river_are_solved_with_the_bets_really_made():
    for line in "250 c c c 1234", "250 c c c c c 9750":
        strategy = strategy_after(line)
        assert (share(strategy, FOLD, "Kd Kh"), share(strategy, FOLD, "Qd 2c")) == (0, 1)
    assert strategy_after("250 c c c")[0] == (CALL, raise_to(330))
    assert strategy_after("250 c c c", solves=False)[0] == (CALL, raise_to(300))


@pytest.mark.slow
def test_solving_again_keeps_its_earlier_choices(monkeypatch):
    first, locks, solve = strategy_after("250 c c c")[1], [], solver.solve
    monkeypatch.setattr(
        solver,
        "solve",
        lambda *given, **more: locks.append(dict(more["locks"])) or solve(*given, **more),
    )
    strategy_after("250 c c c c 1234")
    assert [list(each) for each in locks] == [[], [""]]
    assert np.allclose(locks[1][""], first)


@pytest.mark.slow
def test_it_beats_the_simple_bots():
    for other in arena.call_bot, arena.random_bot:
        bots = [arena.SolverBot(blueprint()), other]
        adjusted = arena.match(RULES, bots, 100, 10_000, seed=1).adjusted
        assert adjusted.bb_per_100[0] > 2 * adjusted.stderr[0]
