"""A heads-up bot that calls down to the turn, and solves the turn and the river as they come.

pokereval match examples/solving_bot.py:bot equity --hands 20
"""

import pokereval as pe
from pokereval import games, solver

TURN = 2
SURPRISES = pe.Range("random:0.001")  # an opponent need not play as the solver would


class SolvingBot:
    def __init__(self):
        self.ranges = {TURN: {0: pe.Range("random"), 1: pe.Range("random")}}  # by street and seat

    def __call__(self, view):
        if view.street < TURN:
            return games.CALL
        spot = solver.Spot.from_view(view, self.ranges[view.street], bets="75%", raises="all-in")
        node = solver.solve(spot, "1%").node(view)
        move = node.act(view)
        end = node.child(move)
        if end.actions:  # if no other turn comes on this street, the opponent checked or called
            end = end.child(games.CALL)
        self.ranges[view.street + 1] = {seat: end.range(seat) | SURPRISES for seat in (0, 1)}
        return move


bot = SolvingBot()
