"""Solves, views, reviews and plays, with nothing but an installed package."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import numpy as np

from pokereval import games, history, solver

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

assert len(solver.flops(count=25)) == 25

COMMAND = [sys.executable, "-m", "pokereval"]
options = "--stacks 12bb/12bb --iterations 300 --no-cache --save game.solution --force"
subprocess.run([*COMMAND, "preflop", *options.split()], check=True, stdout=subprocess.DEVNULL)
state = games.holdem().deal([120, 120], hands=[None, "As Ad"])
state.apply(games.FOLD)
(row,) = history.review(history.record(state), blueprints=[solver.load("game.solution")])
assert row["loss"] > 1, row

view = [*COMMAND, "view", "game.solution", "--no-browser", "--port", "0"]
with subprocess.Popen(view, stdout=subprocess.PIPE, text=True) as viewer:
    try:
        address = next(word for word in viewer.stdout.readline().split() if "://" in word)
        connection, answers = HTTPConnection(urlsplit(address).netloc, timeout=60), []
        for path in ("/", "/main.js", "/api/node"):
            connection.request("GET", path)
            answers.append(connection.getresponse().read())
    finally:
        viewer.terminate()
page, script, node = answers
assert b"main.js" in page and b"import" in script
assert "result" in json.loads(node.splitlines()[-1]), node
print(f"Solved a game before the flop, served it, and found that folding aces loses {row['loss']}.")
