"""Published and independently counted solutions, and the engine's own account of ours."""

from collections import Counter

import numpy as np
import pytest

import pokereval as pe
from pokereval import games, solver
from tests.solver.preflop.plain import played, values_and_gains

pytestmark = pytest.mark.slow

RULES = games.holdem(blinds=(50, 100))


@pytest.mark.parametrize(
    ("stack", "value", "target"),
    [(10, -0.027984, 1e-6), (20, -0.070623, 1e-6), (100, -0.058188, 1e-4)],
)
def test_heads_up_and_checked_down_has_the_values_of_poker_cfr(stack, value, target):
    rules = games.holdem(blinds=(500_000, 10**6))
    game = solver.Preflop(rules, [stack * 10**6] * 2, "2.5x,3x,3.5x,4x,all-in", True, bets="")
    solution = solver.solve(game, target)
    assert (solution.exact, solution.stderr, solution.seed) == (True, (0, 0), None)
    assert solution.exploitability <= target
    assert solution.ev[1] / 10**6 == pytest.approx(value, abs=max(1e-6, target / 5))
    assert sum(solution.ev) == pytest.approx(0, abs=1e-6)


def test_three_seats_for_chips_play_as_ganzfried_and_sandholm_found():
    game = solver.Preflop.push_fold(games.holdem(blinds=(300, 600)), [4500] * 3)
    solution = solver.solve(game, seed=1)
    assert solution.stopped == "exploitability"
    assert np.divide(solution.ev, 600) == pytest.approx([-0.059, -0.208, 0.268], abs=0.003)
    published = {
        "": 0.355,
        "fold": 0.633,
        "all-in": 0.234,
        "all-in, fold": 0.308,
        "fold, all-in": 0.466,
        "all-in, call": 0.197,
    }
    found = {path: played(solution.node(path)) for path in published}
    assert found == pytest.approx(published, abs=0.015)


@pytest.mark.parametrize(
    ("stacks", "blinds", "values", "pushes"),
    [
        ([4500] * 3, (300, 600), [33.123, 32.782, 34.096], [(0.315, 0.02), (0.67, 0.02)]),
        (
            [2000, 5000, 1000, 4000],
            (100, 200),
            [21.427, 34.397, 12.525, 31.651],
            [(0.217, 0.02), (0.31, 0.04), (0.344, 0.02)],
        ),
    ],
)
def test_push_or_fold_for_prizes(stacks, blinds, values, pushes):
    solution = solver.solve(
        solver.Preflop.push_fold(games.holdem(blinds), stacks, [50, 30, 20]), seed=1
    )
    assert solution.ev == pytest.approx(values, abs=0.015)
    assert sum(solution.ev) == pytest.approx(100)
    for folds, (share, allowed) in enumerate(pushes):
        assert played(solution.node(["fold"] * folds)) == pytest.approx(share, abs=allowed)


def test_six_seats_open_as_the_charts_do():
    solution = solver.solve(solver.Preflop(RULES, [10_000] * 6), iterations=10_000, seed=1)
    opens = [played(solution.node(["fold"] * folds)) for folds in range(4)]
    assert opens == pytest.approx([0.163, 0.206, 0.264, 0.41], abs=0.03)
    assert played(solution.node("fold, fold, fold, raise, fold")) == pytest.approx(0.53, abs=0.03)
    for folds in range(3):
        node = solution.node(["fold"] * folds)
        assert node.hand("2c 2d")["fold"] > node.hand("5c 5d")["fold"] - 0.1


@pytest.mark.parametrize(
    "game",
    [
        solver.Preflop.push_fold(games.holdem((50, 100), 11), [900, 1501, 450]),
        solver.Preflop(
            games.holdem((50, 100), rake="5%", rake_cap=60),
            [1200, 700, 2000],
            ["2bb", "all-in"],
            bets="",
        ),
        solver.Preflop.push_fold(
            games.short_deck((50, 100), 100, ante_from="big-blind"), [1500] * 3
        ),
        solver.Preflop.push_fold(games.holdem((50, 100), ranking=pe.Ranking(wild="2")), [1000] * 3),
    ],
    ids=["side pots", "raises and rake", "short deck", "deuces wild"],
)
def test_a_plain_best_response_through_the_engine_gains_what_is_reported(game):
    solution = solver.solve(game, iterations=12, seed=2)
    values, gains = values_and_gains(solution)
    posted = game.rules.deal(game.stacks).pot
    assert gains.max() > 5
    assert solution.exploitability * posted == pytest.approx(
        gains.max(), abs=2 * solution.exploitability_error * posted + 1.5
    )
    assert solution.exploitability_error < solution.exploitability / 4
    assert solution.ev == pytest.approx(values, abs=4)


@pytest.mark.parametrize("ranking", ["high", "short-deck", pe.Ranking(wild="2")], ids=str)
def test_the_exact_game_agrees_with_the_engine_too(ranking):
    rules = games.holdem((50, 100), 10, rake="4%", ranking=ranking)
    game = solver.Preflop(rules, [900, 1400], ["2bb", "all-in"], bets="")
    solution = solver.solve(game, iterations=3)
    values, gains = values_and_gains(solution)
    assert solution.ev == pytest.approx(values, abs=3)
    assert solution.exploitability * 170 == pytest.approx(gains.max(), abs=2)


def test_the_error_of_a_small_gain_covers_a_far_longer_count():
    solution = solver.solve(solver.Preflop.push_fold(RULES, [1000] * 3), iterations=300, seed=3)
    gain = values_and_gains(solution, 2_000_000)[1].max() / 150
    assert abs(solution.exploitability - gain) < 2 * solution.exploitability_error + 0.0005


def test_errors_match_the_spread_between_measurements():
    game = solver.Preflop.push_fold(RULES, [1000, 600, 1500])
    locks = dict.fromkeys(
        ["fold", "all-in", "all-in, call", "all-in, fold", "fold, all-in"], "all-in"
    )
    locks[""] = {"random": "fold", "22+, A2+": "all-in"}
    nodes = [solver.solve(game, locks=locks, iterations=1, seed=seed).node() for seed in range(2)]
    first, second = (node.values[1] for node in nodes)
    errors = np.hypot(*(node.stderr[1] for node in nodes))
    assert 0.6 < ((first - second) / errors).std() < 1.4
    assert abs(nodes[0].ev(2) - nodes[1].ev(2)) < 5 * nodes[0].ev_stderr(2) < 10


@pytest.mark.parametrize(
    ("game", "hands"),
    [
        (
            solver.Preflop.push_fold(games.holdem((1, 2), 1), [9, 25, 14, 6], [50, 30, 20], [20]),
            10_000,
        ),
        (solver.Preflop(games.holdem((1, 2), rake="5%"), [17, 12, 20], ["2bb", "all-in"]), 3_000),
    ],
    ids=["prizes", "buckets"],
)
def test_playing_a_solution_on_the_engine_averages_to_its_values(game, hands):
    solution = solver.solve(game, iterations=3000, seed=4)
    results, seen = [], Counter()
    for seed in range(hands):
        state = game.rules.deal(game.stacks, seed=seed)
        while not state.done:
            if state.street and not game.bets:
                state.apply(games.CALL)
                continue
            view = state.view(state.actor)
            node = solution.node(view)
            seen[node.path] += 1
            state.apply(node.act(view))
        results.append(state.stacks)
    if game.payouts:
        # Less than a chip places those who bust by their stacks.
        field = [
            [*row, *game.others]
            for row in np.add(results, 10.0 ** -(12 - np.argsort(np.argsort(game.stacks)) * 3))
        ]
        results = solver.icm(field, game.payouts)[:, :4]
    else:
        results = np.subtract(results, game.stacks)
    errors = np.hypot(results.std(axis=0) / hands**0.5, solution.stderr)
    assert (abs(results.mean(axis=0) - solution.ev) < 3.5 * errors).all()
    for path, count in seen.most_common(6):
        assert count == pytest.approx(solution.node(path).chance * hands, abs=4 * count**0.5)


def test_two_seeds_agree():
    game = solver.Preflop.push_fold(RULES, [1000, 800, 1200, 600, 1500])
    first, second = (solver.solve(game, seed=seed) for seed in (1, 2))
    assert first.ev == pytest.approx(second.ev, abs=1)
    for folds in range(4):
        one, other = (played(each.node(["fold"] * folds)) for each in (first, second))
        assert one == pytest.approx(other, abs=0.02)
