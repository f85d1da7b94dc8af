"""The files that a release writes, and what reading each one must give."""

import numpy as np

import pokereval as pe
from pokereval import history, solver
from tests.history.samples import site_text
from tests.release import play
from tests.release.facts import digest, plain

TURN = ("QQ+,7h6h:0.3", "JJ,AQs", "Kh 8h 3s 5s", 100, 300)
RIVER = ("AA,22", "KK", "3c 4d 8h 9s Jd", 550, 1000)
LOCKS = {"check": {"JJ": "check"}}


def write_history(rules, path):
    """Whole hands, one as a seat saw it, and one that is unfinished."""
    states = [play.played(play.deal(rules, seed), seed) for seed in range(3)]
    seen = history.record(states[1].view(1), players=["Ann", "Zoë", 'B "3"'], _note="mine")
    history.write(path, [*states, seen, play.played(play.deal(rules, 5), 5, decisions=1)])


def write_histories(folder):
    for name, rules in (play.WRITTEN | {"raked": pe.games.holdem(rake="5%")}).items():
        write_history(rules, folder / f"{name}.phhs")
    (text := folder / "site.txt").write_text(site_text(7) + site_text(8))
    history.write(folder / "converted.phhs", history.read(text))
    text.unlink()


def read_history(path):
    return [
        plain(
            {
                "record": digest(record),
                "stacks": record.replay().stacks,
                "replay": digest(record.replay()),
                "steps": digest([(*step, step.view()) for step in record.steps()]),
            }
        )
        for record in history.read(path)
    ]


def write_solutions(folder):
    """Each way to save, with all the settings that a later release might read in another way."""
    turn = solver.Spot(*TURN, {"oop": "60%", "ip": "40, all-in"}, "", rake="5%", rake_cap=9)
    solver.solve(turn, 0, True, LOCKS, iterations=20).save(folder / "turn.solution")
    solver.solve(turn, iterations=20).save(folder / "no-rivers.solution", rivers=False)
    chips = solver.Spot(*RIVER, bets="33, 75", raises="3")
    solver.solve(chips, iterations=50).save(folder / "chips.solution")
    solver.solve(solver.Spot(*RIVER, rake=1), iterations=5).save(folder / "all-rake.solution")
    solver.solve_many([chips], folder / "study")


def use_solution(solution):
    first = solution.node()
    second = solution.node(first.actions[-1])
    played = [np.nan_to_num(node.strategy).sum(axis=1).tolist() for node in (first, second)]
    return solution, first, second, played


def read_solution(path):
    return plain(use_solution(solver.load(path)))
