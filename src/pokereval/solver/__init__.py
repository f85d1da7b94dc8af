"""Building blocks for hold'em solvers. Combos are in the order of `pokereval.COMBOS`."""

from pokereval import _pickling
from pokereval.solver._histograms import equity_histograms
from pokereval.solver._indexer import Indexer
from pokereval.solver._showdown import Showdown

__all__ = ["Indexer", "Showdown", "equity_histograms"]

_pickling.publish_functions(globals())
