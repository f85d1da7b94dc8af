"""The solver's bot and the ways to measure one, heads-up at 100 big blinds. It takes 45 minutes."""

import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from time import perf_counter

import pytest

from bench.test_preflop import RULES, verdict
from pokereval import arena, games, solver

STACK = 10_000


@pytest.fixture(scope="module")
def bot():
    return arena.SolverBot(solver.solve(solver.Preflop(RULES, [STACK] * 2), seed=1))


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor() as executor:
        yield executor


def cut(result):
    return 1 - result.adjusted.stderr[0] / result.stderr[0]


def win(rival, result):
    rate, error = result.adjusted.bb_per_100[0], result.adjusted.stderr[0]
    return (
        f"Against {rival}: {rate:+.1f} ± {error:.1f}, 3 errors {verdict(rate > 3 * error)}. "
        f"Cut {cut(result):.0%}, 60% {verdict(cut(result) >= 0.6)}"
    )


def test_the_best_response(alone, bot, pool):
    def name(found):
        most = found.bb_per_100 + 2 * found.stderr
        return (
            f"Best response: {found.bb_per_100:+.1f} ± {found.stderr:.1f}, under 50 "
            f"{verdict(most < 50)}, under 0 {verdict(most < 0)}. Cut {cut(found.match):.0%}"
        )

    found = alone(name, lambda: arena.exploit(RULES, bot, 2000, STACK, 1, pool), rounds=1)
    assert found.hands == 2000


@pytest.mark.parametrize(("rival", "hands"), [("its blueprint", 10_000), ("equity_bot", 1000)])
def test_wins(alone, bot, pool, rival, hands):
    other = (
        arena.equity_bot if rival == "equity_bot" else arena.SolverBot(bot.blueprint, solves=False)
    )
    result = alone(
        lambda result: win(rival, result),
        lambda: arena.match(RULES, [bot, other], hands, STACK, 1, executor=pool),
        rounds=1,
    )
    assert result.adjusted.by_strategy[0]


class Donk:
    """It checks or calls where its tree has no node."""

    def __init__(self, manifest):
        self.manifest, self.bundle = manifest, None

    def __call__(self, view):
        from donksolver import Bundle

        self.bundle = self.bundle or Bundle(self.manifest, verify=False)
        table, added = view.rules.deal(view.starting_stacks), []
        for move in view.moves:
            chips = move.amount - table.bets[table.actor] if move.amount else table.legal.call
            added.append((table.actor, move == games.FOLD, chips * (move != games.FOLD)))
            table.apply(move)
        facts = [view.starting_stacks], [RULES.blinds], [view.cards], [view.board], [added]
        found = self.bundle.act(*facts, [view.rng.random()])
        kind, chips, status = (int(found[key][0]) for key in ("kind", "chips", "status"))
        assert status < 3, "it could not follow the hand"
        if status == 2 or kind in (1, 2) or (kind and not view.legal.raises):
            return games.CALL
        if not kind:
            return games.FOLD
        amount = view.legal.max_to if kind == 4 else view.bets[view.seat] + chips
        return games.raise_to(min(max(amount, view.legal.min_to), view.legal.max_to))


def test_against_donksolver(alone, pool, tmp_path):
    """Its own heads-up tree, trained for as long as our blueprint, apart from its buckets.

    Its small blind acts first on every street, so both bots play that game.
    """
    donksolver = pytest.importorskip("donksolver")
    rules, start = replace(RULES, blinds=(), posts=RULES.blinds), perf_counter()
    bot = arena.SolverBot(solver.solve(solver.Preflop(rules, [STACK] * 2, limps=True), seed=1))
    seconds = perf_counter() - start
    buckets, policy, manifest = (str(tmp_path / name) for name in ("a.dab", "p.dpol", "b.json"))
    donksolver.Abstraction.build((50, 50, 50), threads=os.cpu_count()).save(buckets)
    game = donksolver.preset("hu")
    game.rake_pct = game.rake_cap = 0
    game.sb, game.bb = RULES.blinds
    trainer, start = donksolver.Solver.nlhe(game, buckets, donksolver.Solve()), perf_counter()
    while perf_counter() - start < seconds:
        trainer.run(100_000, os.cpu_count())
    trainer.save_policy(policy)
    donksolver.policy.write_manifest(manifest, buckets, [policy])
    result = alone(
        lambda result: win("donksolver", result),
        lambda: arena.match(rules, [bot, Donk(manifest)], 10_000, STACK, 1, executor=pool),
        rounds=1,
    )
    assert result.hands == 10_000


@pytest.mark.parametrize("rival", [arena.equity_bot, arena.random_bot])
def test_time_to_decide(alone, bot, rival):
    times = []

    def timed(view):
        start = perf_counter()
        move = bot(view)
        times.append(perf_counter() - start)
        return move

    def name(result):
        mean, slowest = sum(times) / result.hands, max(times)
        return (
            f"Against {rival.__name__}: {mean:.2f} s a hand, 1 s {verdict(mean <= 1)}; "
            f"the slowest decision {slowest:.1f} s, 5 s {verdict(slowest <= 5)}"
        )

    assert alone(name, lambda: arena.match(RULES, [timed, rival], 300, STACK, 1), rounds=1).hands


@pytest.mark.parametrize(
    "names",
    [
        ("random", "random"),
        ("call", "call"),
        ("equity", "random"),
        ("equity", "call"),
        ("equity", "equity"),
    ],
)
def test_the_cost_of_taking_out_the_cards_luck(race, names):
    bots, results = [getattr(arena, f"{name}_bot") for name in names], []
    found = cut(arena.match(RULES, bots, 20_000, STACK, 1))
    race(
        f"{' and '.join(names)}: cut {found:.0%}, 20% {verdict(found >= 0.2)}",
        lambda: results.append(arena.match(RULES, bots, 2000, STACK, 1)),
        "adjust=False",
        lambda: arena.match(RULES, bots, 2000, STACK, 1, adjust=False),
        reach=0.5,
        rounds=5,
        units=2000,
    )
    assert results[0].adjusted
