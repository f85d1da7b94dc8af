"""A postflop solver, and building blocks for your own.

Combos are in the order of `pokereval.COMBOS`.
"""

from pokereval import _pickling
from pokereval.solver._histograms import equity_histograms
from pokereval.solver._indexer import Indexer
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
    "load",
    "solve",
]

_pickling.publish_functions(globals())
