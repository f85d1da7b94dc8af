"""Solvers before and after the flop, tournament arithmetic, and building blocks for your own.

Combos are in the order of `pokereval.COMBOS`.
"""

from pokereval import _pickling
from pokereval.solver._indexer import Indexer
from pokereval.solver._showdown import Showdown, equity_histograms
from pokereval.solver._solution.node import Node
from pokereval.solver._solution.solution import Solution, load
from pokereval.solver._solving.flops import flops
from pokereval.solver._solving.many import solve_many
from pokereval.solver._solving.solve import Interrupted, solve
from pokereval.solver._spots.preflop import Preflop
from pokereval.solver._spots.spot import Spot
from pokereval.solver._tournament.icm import SampledICM, icm, sample_icm
from pokereval.solver._tournament.push_fold import PushFold, preflop_equities, push_fold

__all__ = [
    "Indexer",
    "Interrupted",
    "Node",
    "Preflop",
    "PushFold",
    "SampledICM",
    "Showdown",
    "Solution",
    "Spot",
    "equity_histograms",
    "flops",
    "icm",
    "load",
    "preflop_equities",
    "push_fold",
    "sample_icm",
    "solve",
    "solve_many",
]

_pickling.publish_functions(globals())
