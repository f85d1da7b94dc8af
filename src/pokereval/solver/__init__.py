"""A postflop solver, and building blocks for your own.

Combos are in the order of `pokereval.COMBOS`.
"""

from pokereval import _pickling
from pokereval.solver._histograms import equity_histograms
from pokereval.solver._indexer import Indexer
from pokereval.solver._postflop.flops import flops
from pokereval.solver._postflop.many import solve_many
from pokereval.solver._postflop.node import Node
from pokereval.solver._postflop.solution import Solution, load
from pokereval.solver._postflop.solving import Interrupted, solve
from pokereval.solver._postflop.spot import Spot
from pokereval.solver._showdown import Showdown

__all__ = [
    "Indexer",
    "Interrupted",
    "Node",
    "Showdown",
    "Solution",
    "Spot",
    "equity_histograms",
    "flops",
    "load",
    "solve",
    "solve_many",
]

_pickling.publish_functions(globals())
