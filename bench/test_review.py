"""How long a review takes, how large its errors are, and whether it tells bots apart."""

from functools import cache
from itertools import islice
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from bench.conftest import ROWS, duration
from pokereval import arena, games, history, solver
from pokereval.history._review import postflop
from pokereval.history._review.tables import UsualGame
from tests.history.real_hands import real_hands

RULES = games.holdem(blinds=(50, 100))
MOST_SECONDS = 15


@cache
def blueprint(seats):
    return solver.solve(UsualGame(seats, 100, 0).preflop(), seed=1)


def with_two_on_the_flop(records, count):
    def is_wanted(record):
        return any(len(each.state.live) == 2 for each in islice(later_steps(record), 1))

    def later_steps(record):
        return (step for step in record.steps() if step.state.street)

    return list(islice(filter(is_wanted, records), count))


def pluribus(count):
    return with_two_on_the_flop(history.read(real_hands("phh/pluribus.phhs")), count)


@cache
def heads_up_match():
    bots = [arena.SolverBot(blueprint(2)), arena.equity_bot]
    with TemporaryDirectory() as folder:
        arena.match(RULES, bots, 60, stack=10_000, seed=1, history=f"{folder}/a.phhs", adjust=False)
        return list(history.read(folder))


def time_each(work, records, seats):
    times, rows = [], []
    for record in records:
        began = perf_counter()
        rows += history.review(record, blueprints=[blueprint(seats)])
        times.append(perf_counter() - began)
    met = "met" if max(times) < MOST_SECONDS else "MISSED"
    work = f"Review {work}, at the median of {len(times)}. The slowest took {duration(max(times))}"
    ROWS.append((work, duration(median(times)), "", "", "", f"{MOST_SECONDS} s {met}"))
    return rows


def test_real_hands_that_see_a_flop():
    blueprint(6)
    time_each("a Pluribus hand with two on the flop", pluribus(30), 6)


def test_the_solvers_bot_loses_far_less_than_equity_bot():
    records = heads_up_match()
    flops = with_two_on_the_flop(records, len(records))
    rows = time_each("a heads-up hand with a flop", flops, 2)
    rest = [each for each in records if each not in flops]
    rows += history.review(rest, blueprints=[blueprint(2)])
    losses = {}
    for name in records[0].players:
        own = [row["loss"] for row in rows if row["player"] == name and not row["reason"]]
        losses[name] = 100 * sum(own) / len(records)
        mistakes = f"{sum(map(bool, own))} of {len(own)} decisions"
        ROWS.append((f"{name} loses {losses[name]:.1f} bb/100, in {mistakes}",))
    assert losses["SolverBot"] < losses["equity_bot"] / 4


def test_the_errors_cover_a_finer_solution(monkeypatch):
    """Every hand of the range and every action counts, and not only those that were played."""
    solve, found = postflop._solve, {1: [], 2: [], 3: []}

    def losses_at(node):
        return (node.values.max(axis=0) - node.values) / (node.pot + node.call)

    def solve_twice(spot, *rest):
        rough, rivers = solve(spot, *rest), 16 if len(spot.board) == 3 else None
        target = postflop.STREETS[len(spot.board) - 2].target
        fine = solver.solve(spot, target / 4, compress=bool(rivers), sample_rivers=rivers)
        steps = [*spot.add_lines, "check"][0].split(", ")
        for path in (steps[:end] for end in range(len(steps) + 1)):
            try:
                node, other = rough.node(path), fine.node(path)
            except ValueError:  # which is where the street ends
                break
            losses, street = losses_at(node), len(spot.board) - 2
            own = (losses * node.strategy).sum(axis=0)
            errors = [
                [postflop.error_of(node, move) / (node.pot + node.call)] for move in node.moves
            ]
            gaps = (losses - losses_at(other) - own - errors)[:, np.isfinite(own)]
            found[street].append((gaps > 0).mean())
        return rough

    monkeypatch.setattr(postflop, "_solve", solve_twice)
    history.review(pluribus(9), blueprints=[blueprint(6)])
    history.review(with_two_on_the_flop(heads_up_match(), 4), blueprints=[blueprint(2)])
    for street, shares in zip(("flop", "turn", "river"), found.values(), strict=True):
        work = f"Losses that are too high by more than their error, at {len(shares)} {street} nodes"
        ROWS.append((work, f"{np.mean(shares):.1%}"))
