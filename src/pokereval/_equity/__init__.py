"""Each player's share of the pot, over the cards that are yet to come."""

from pokereval._equity._calculate import equity
from pokereval._equity._result import EquityResult

__all__ = ["EquityResult", "equity"]
