"""Solves a spot and plays a batch of tables, with nothing but an installed package."""

from importlib.resources import files

import numpy as np

from pokereval import games, solver

# A pot-sized bet from the nuts or nothing: theory says to call it half of the time.
spot = solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="100%")
solution = solver.solve(spot, exploitability=0.0001)
assert abs(solution.ev[0] - 75) < 0.1, solution.ev
assert abs(solution.node("bet 100").frequencies[0] - 0.5) < 0.01

batch = games.holdem().deal_many(np.full((1000, 6), 200), seed=1)
while not batch.done.all():
    batch.apply(np.zeros(1000, int))
assert batch.payoffs.any() and not batch.payoffs.sum(axis=1).any()
assert tuple(batch.payoffs[0]) == tuple(batch.state(0).payoffs)
print(f"Solved a river to {solution.ev[0]:.1f} chips, and played {len(batch.done):,} tables.")

page = files("pokereval.solver").joinpath("_viewer", "page")
assert page.joinpath("index.html").is_file() and len(solver.flops(count=25)) == 25
