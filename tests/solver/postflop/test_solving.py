import os
import pickle
import random
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from pokereval.solver import Interrupted, Spot, solve
from pokereval.solver._solution.postflop.strategies import Strategies
from tests.solver.postflop import references
from tests.solver.postflop.plain import PlainGame

SMALL = Spot("QQ+,AK,76s", "JJ-88,AQs,KQ:0.5", "Kh 8h 3s 5s", 100, 150, "60%", "all-in")
TOY = Spot("AA,22", "KK", "3c 4d 8h 9s Jd", 100, 100, {"oop": "100%", "ip": ""})


def combos(text):
    return pe.Range(text).weights > 0


@pytest.mark.parametrize(
    ("name", "target", "value", "known_to"),
    [
        ("RIVER", 0.00003, 84.308, 0.00003),
        ("SMALL_TURN", 0.0005, 71.110, 0.0001),
        ("PAIRED", 0.0005, 75.743, 0.0001),
        pytest.param("TURN", 0.002, 83.82, 0.001, marks=pytest.mark.slow),
        pytest.param("UNEVEN_SUITS", 0.0005, 106.817, 0.0001, marks=pytest.mark.slow),
    ],
)
def test_reference_values(name, target, value, known_to):
    spot = getattr(references, name)
    solution = solve(spot, target)
    assert (solution.stopped, solution.exploitability <= target) == ("exploitability", True)
    assert solution.ev[0] == pytest.approx(value, abs=2 * (target + known_to) * spot.pot)
    assert sum(solution.ev) == pytest.approx(spot.pot)


@pytest.mark.slow
def test_the_raked_reference():
    assert solve(references.RAKED_TURN, 0.0003).ev == pytest.approx((66.51, 121.50), abs=0.1)


@pytest.mark.parametrize("compress", [False, True])
def test_the_polarised_toy_game(compress):
    """A pot-sized bet has one bluff for two value bets, and is called half of the time."""
    solution = solve(TOY, 0.0001, compress)
    root, facing = solution.node(), solution.node("bet")
    assert root.strategy[1, combos("AA")] == pytest.approx(1, abs=0.01)
    assert root.strategy[1, combos("22")] == pytest.approx(0.5, abs=0.01)
    assert facing.frequencies == pytest.approx([0.5, 0.5], abs=0.01)
    assert root.values[1, combos("AA")] == pytest.approx(150, abs=1)
    assert facing.values[:, combos("KK")] == pytest.approx(0, abs=1)
    assert facing.equity("ip")[combos("KK")] == pytest.approx(1 / 3, abs=0.01)
    assert facing.reach(0)[combos("22")] == pytest.approx(0.5, abs=0.01)
    assert solution.ev == pytest.approx((75, 25), abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spot", "options"),
    [
        (SMALL, {}),
        (SMALL, {"compress": True}),
        (Spot("QQ+,76s", "JJ-88,AQs", "Kh 8h 3h 5h", 100, 90, "50%", rake="10%", rake_cap=15), {}),
        (Spot("QQ+,A7s", "JJ-88,AsQh:0.3", "Kh 8h 6s 7s", 10, 9, "50%", ranking="short-deck"), {}),
        (Spot("QQ+,A2s", "88,22,KQs", "Kh 2h 6s 7s", 10, 9, "all-in", ranking="deuces-wild"), {}),
        (
            Spot(
                "QQ+,AhJh", "88,KQs", "Kh Jk 6h 7h", 10, 9, "all-in", ranking=pe.Ranking(jokers=2)
            ),
            {},
        ),
        (Spot("54s,A2s", "76s,K3s", "2c 3d 9h Ks Qs", 10, 50, "50%", ranking="ace-to-five"), {}),
        (
            Spot("AA,76s", "99,KQs", "9h 8h 2h", 10, 9, {"flop": "9c", "turn": "9c", "river": ""}),
            {},
        ),
    ],
    ids=lambda each: pe.format_cards(each.board) if isinstance(each, Spot) else str(each),
)
def test_a_plain_best_response_confirms_the_figures(spot, options):
    solution = solve(spot, 0, iterations=12, **options)
    plain = PlainGame(solution)
    assert solution.ev == pytest.approx((plain.value(0), plain.value(1)), rel=1e-4)
    assert solution.exploitability == pytest.approx(plain.exploitability(), rel=1e-3, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", ["", "check, bet", "bet, call, 2c", "bet, call, Ad, bet", "check, check, 9h, check"]
)
def test_the_values_of_actions_agree_with_a_plain_walk(path):
    solution = solve(SMALL, 0, iterations=12)
    node, plain = solution.node(path), PlainGame(solution)
    plain.player, plain.best_response = node.player, False
    own, other = (plain.held[seat] for seat in (node.player, 1 - node.player))
    chances = (plain.chances > 0) * np.expand_dims(node.reach(1 - node.player)[other], node.player)
    held = ~np.isnan(node.strategy[0, own])
    for action, values in zip(node.actions, node.values, strict=True):
        expected = plain.take(node, action, node.board, chances) / chances.sum(axis=1 - node.player)
        assert values[own][held] == pytest.approx(expected[held], rel=1e-3, abs=1e-2)
    in_range = (SMALL.ip if node.player else SMALL.oop).weights > 0
    assert (
        np.isfinite(node.values) == (in_range & ~np.isin(pe.COMBOS, node.board).any(axis=1))
    ).all()


def as_action(name):
    if name in ("check", "call", "fold"):
        return games.FOLD if name == "fold" else games.CALL
    return games.raise_to(int(name.split()[1]))


def engine_hand(spot, hands=None, board=None):
    """Antes make the pot, and the turn comes with the hole cards."""
    streets = games.Street("turn", 1, down=2, board=4), games.Street("river", 1, board=1)
    rules = games.Rules("from the turn", streets, ante=spot.pot // 2)
    return rules.deal([spot.stack + spot.pot // 2] * 2, seed=1, hands=hands, board=board)


@pytest.mark.slow
def test_the_engine_accepts_every_line():
    spot = Spot(
        "AA", "KK", "2c 7d 9h 3s", 100, 437, "1c, 33%, 150%, all-in", "1.1x, 70%", max_raises=3
    )
    solution, decisions = solve(spot, iterations=0), 0

    def walk(path, state):
        nonlocal decisions
        decisions += 1
        node = solution.node(path)
        assert (node.player, node.pot) == (state.actor, state.pot)
        for action in node.actions:
            after = state.copy()
            after.apply(as_action(action))
            if after.actor is not None:
                walk(f"{path}, {action}" + ", 4d" * (len(after.board) > len(state.board)), after)

    walk("", engine_hand(spot))
    assert decisions == sum(spot.decisions.values())


@pytest.mark.slow
def test_playing_the_solution_in_the_engine_averages_to_its_value():
    solution, generator = solve(SMALL, 0.005), random.Random(1)
    plain, nodes, results = PlainGame(solution), {}, []
    pairs = generator.choices(
        list(np.ndindex(plain.chances.shape)), plain.chances.ravel(), k=20_000
    )
    for pair in pairs:
        hands = [plain.hands[seat][pair[seat]].tolist() for seat in (0, 1)]
        river = generator.choice(sorted({*range(52)} - {*SMALL.board, *hands[0], *hands[1]}))
        state, path = engine_hand(SMALL, hands, [*SMALL.board, river]), ""
        while (seat := state.actor) is not None:
            node = nodes[path] = nodes.get(path) or solution.node(path)
            [action] = generator.choices(
                node.actions, node.strategy[:, plain.held[seat][pair[seat]]]
            )
            state.apply(as_action(action))
            path += f", {action}" + f", {pe.Card(river)}" * (len(state.board) > len(node.board))
        results.append(state.payoffs[0] + SMALL.pot / 2)
    assert np.mean(results) == pytest.approx(
        solution.ev[0], abs=3.5 * np.std(results) / len(results) ** 0.5
    )


@pytest.mark.parametrize("options", [{"symmetry": False}, {"compress": True}], ids=str)
def test_symmetry_and_compression_change_nothing_that_matters(options):
    spot = Spot("TT+,AQs+,76s", "99-66,AJs-A9s,KQs", "8h 7h 2h 3h", 200, 300, "50%")
    one, other = solve(spot, 0.0005), solve(spot, 0.0005, **options)
    assert other.ev == pytest.approx(one.ev, abs=0.001 * spot.pot)
    means = [np.sum(each.node().strategy * each.node().values, axis=0) for each in (one, other)]
    assert np.allclose(*means, atol=0.01 * spot.pot, equal_nan=True)


@pytest.mark.parametrize("compress", [False, True])
def test_any_kernel_and_thread_count_give_the_same_bits(kernel, compress):
    found = solve(SMALL, 0, compress, iterations=20, threads=3)
    pe.set_kernel("portable")
    assert pickle.dumps(found) == pickle.dumps(solve(SMALL, 0, compress, iterations=20, threads=1))


def test_solving_goes_on_from_a_solution():
    stopped = solve(SMALL, 0, iterations=15)
    assert solve(stopped, 0, iterations=25) is stopped
    assert (stopped.iterations, stopped.stopped) == (40, "iterations")
    assert stopped.ev == solve(SMALL, 0, iterations=40).ev
    with pytest.raises(pe.PokerError, match="keeps its locks"):
        solve(stopped, compress=True)


def test_progress_and_the_limit_on_time():
    calls = []
    solution = solve(SMALL, "1%", progress=lambda *call: calls.append(call))
    assert [done for done, _ in calls] == [*range(10, solution.iterations, 10), solution.iterations]
    assert calls[-1][1] == solution.exploitability <= 0.01 < calls[-2][1]
    assert pickle.dumps(solve(SMALL, "1%")) == pickle.dumps(solution)
    late = solve(SMALL, 0, seconds=0)
    assert (late.stopped, late.iterations) == ("seconds", 1)


def test_few_best_responses_find_the_crossing(monkeypatch):
    spot, measured = references.RIVER, set()
    solution = solve(spot, 0, iterations=1)
    while solution.exploitability > 0.001:
        solve(solution, 0, iterations=1)
    measure = Strategies.exploitability

    def noted(self, *given):
        measured.add(self.native.iterations)
        return measure(self, *given)

    monkeypatch.setattr(Strategies, "exploitability", noted)
    assert solution.iterations <= solve(spot, 0.001).iterations < 1.12 * solution.iterations
    assert len(measured) <= 6


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_one_set_of_threads_serves_the_whole_call_and_ends_with_it():
    def threads():
        return {each.name for each in Path("/proc/self/task").iterdir()}

    before, seen = threads(), []
    solve(SMALL, 0, iterations=30, threads=32, progress=lambda *_: seen.append(threads() - before))
    assert seen[0] == seen[-1] and len(seen[0]) == 31
    time.sleep(0.05)  # the system lists a joined thread for a moment more
    assert not threads() & seen[0]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_child_that_is_forked_between_iterations_finishes_the_solve():
    children = []
    solution = solve(
        SMALL,
        0,
        iterations=20,
        threads=3,
        progress=lambda *_: children or children.append(os.fork()),
    )
    if children == [0]:
        os._exit(solution.ev != solve(SMALL, 0, iterations=20).ev)
    assert os.waitpid(children[0], 0)[1] == 0


def test_ctrl_c_keeps_the_work():
    def interrupt(done, reached):
        if done == 20:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        solve(SMALL, 0, progress=interrupt)
    kept = caught.value.solution
    assert (kept.iterations, kept.stopped) == (20, "interrupted")
    assert solve(kept, 0.002).exploitability <= 0.002


def test_a_target_below_rounding_does_not_hang():
    spot = Spot("QQ+,AK,76s", "JJ-88,AQs,KQ", "Kh 8h 3s 5s 2d", 100, 500)
    assert solve(spot, 0, compress=True).stopped == "stalled"


def test_the_callers_floating_point_mode_is_kept():
    seen = []
    solve(SMALL, iterations=10, progress=lambda *_: seen.append(np.float32(1e-38) / np.float32(8)))
    assert seen[0] > 0


def test_a_spot_that_will_not_fit_is_refused_with_what_to_cut():
    with pytest.raises(pe.PokerError, match=r"needs 57\.\d MB.*compress=True.*fewer sizes"):
        solve(references.TURN, max_memory=10**7, threads=2)


@settings(max_examples=40)
@given(
    oop=st.sampled_from(["AhAd", "AhKh", "AA:1e-30", "AA,22:1e-12", "QQ+,AK:1e-40", "5h5d,5h5c"]),
    ip=st.sampled_from(["AhAd", "QsQd", "KK:1e-300,JJ:1e-305", "AhAs,JJ:1e-9", "22+", "5h4h,5d5c"]),
    board=st.sampled_from(["2h 7h Qc 5s", "2h 7h Qc 5s As"]),
    pot=st.sampled_from([1, 100, 10**12]),
    stack=st.sampled_from([1, 7, 300]),
    compress=st.booleans(),
)
def test_odd_spots_give_an_answer_or_a_clear_error(oop, ip, board, pot, stack, compress):
    try:
        spot = Spot(oop, ip, board, pot, stack, "75%", max_raises=1)
    except pe.PokerError as error:
        assert "block each other" in str(error) or "has no combo" in str(error)
        return
    solution = solve(spot, 0.01, compress, iterations=50)
    assert np.isfinite([solution.exploitability, *solution.ev]).all()
    for path in ("", "bet"):
        node = solution.node(path)
        assert node.frequencies.sum() == pytest.approx(1)
        assert np.isfinite(node.strategy[:, node.reach(node.player) > 0]).all()
        assert not np.isinf(node.values).any()


@pytest.mark.parametrize(
    ("lock", "calls", "value"),
    [
        ("call", 1, 100),
        ("fold", 0, 100),
        ({"call": "25%", "fold": 0.75}, 0.25, 87.5),
        ([0.25, 0.75], 0.75, 87.5),
    ],
)
def test_a_lock_is_exploited(lock, calls, value):
    solution = solve(TOY, 0.0001, locks={"bet 100": lock})
    assert solution.node("bet").frequencies[1] == pytest.approx(calls)
    assert solution.ev[0] == pytest.approx(value, abs=0.05)


def test_some_hands_may_be_locked():
    """With two kings that always call, the other four call a quarter of the time in all."""
    solution = solve(TOY, 0.0001, locks={"bet": {"KsKh,KsKd": "call"}})
    facing = solution.node("bet")
    assert facing.strategy[1, combos("KsKh,KsKd")].tolist() == [1, 1]
    assert facing.strategy[1, combos("KK") & ~combos("KsKh,KsKd")].mean() == pytest.approx(
        0.25, abs=0.02
    )


@pytest.mark.slow
def test_a_lock_on_one_river_leaves_its_twin_free():
    solution = solve(SMALL, 0, iterations=20, locks={"check, check, 2c": "bet"})
    assert solution.node("check, check, 2c").frequencies[1] == pytest.approx(1)
    assert solution.node("check, check, 2d").frequencies[1] < 0.99
    assert solution.ev[0] == pytest.approx(PlainGame(solution).value(0), rel=1e-4)


def test_a_nodes_strategy_serves_as_a_lock():
    strategy = solve(SMALL, iterations=5).node().strategy
    locked = solve(SMALL, iterations=30, locks={"": strategy})
    assert np.allclose(locked.node().strategy, strategy, atol=1e-6, equal_nan=True)


def test_a_decision_that_is_never_reached_still_has_values():
    node = solve(TOY, locks={"": "check"}).node("bet")
    assert not node.reach(0).any()
    assert node.values[1, combos("KK")] == pytest.approx(50)


@pytest.mark.parametrize(
    ("locks", "message"),
    [
        ({"bet 50": "call"}, "the lock at 'bet 50': at the root.*check, bet 100"),
        ({"": "raise"}, "not one of the actions: check, bet 100"),
        ({"": {"check": 0.5}}, "sum to 1"),
        ({"": [1]}, "a frequency for each of check, bet 100"),
        ({"": [2, -1]}, "from 0 to 1"),
        ({"": {"KK": "check"}}, "holds none of 'KK'"),
        ({"": {"AA:0.5": "check"}}, "no weights"),
        ({"": np.ones((3, 1326))}, r"shape \[2, 1326\]"),
        ({"bet": "call", "bet 100": "fold"}, "locked twice"),
    ],
)
def test_bad_locks(locks, message):
    with pytest.raises(pe.PokerError, match=message):
        solve(TOY, locks=locks)


def test_a_path_is_refused_for_what_is_really_wrong_with_it():
    solution = solve(Spot("AA", "KK", "3c 4d 8h 9s Jd", 100, 300, "50%"))
    for step in ("bet 60%", "raise 50", "bet 50.5", "bet 2x"):
        with pytest.raises(pe.PokerError, match=f"at the root, '{step}' is not one of"):
            solution.node(step)
    with pytest.raises(TypeError, match="must be text"):
        solution.node(None)


@pytest.mark.parametrize("target", [0.5, "0.5", np.float32(0.5)])
def test_a_large_bare_target_is_refused_with_both_spellings(target):
    with pytest.raises(pe.PokerError, match=r'write "0.5%" .* or "50%"'):
        solve(SMALL, target)
    assert solve(SMALL, "50%").iterations == 10
    assert solve(SMALL, 0.02).exploitability <= 0.02
