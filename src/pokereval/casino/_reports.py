"""What `advise` and `analyze` return."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from pokereval._pickling import Recipe, field_recipe, recipe
from pokereval.casino._money import Exact, FrozenMap

_D = TypeVar("_D")


class Advice(FrozenMap[_D, Fraction]):
    """A mapping from each decision to its exact expected value, in bets, from the best down.

    A game's `advise` makes it.

    >>> from pokereval import casino
    >>> advice = casino.LetItRide().advise("2h 5h 7h 9h")
    >>> advice.best, advice["ride"]
    ('ride', Fraction(11, 16))
    """

    @property
    def best(self) -> _D:
        """The decision with the highest expected value."""
        return next(iter(self))

    def __repr__(self) -> str:
        values = ", ".join(f"{decision}: {float(value):+.4f}" for decision, value in self.items())
        return f"<Advice {values}>"

    def __reduce__(self) -> Recipe:
        return recipe("casino.Advice", items=self._items)


def advice(values: Iterable[tuple[_D, Exact]]) -> Advice[_D]:
    """Of equal decisions, the one given first is advised."""
    ranked = sorted(values, key=lambda pair: -pair[1])
    return Advice({decision: Fraction(value) for decision, value in ranked})


class Outcome(NamedTuple):
    """One way for a deal to end: its `name`, its `net` in bets, and how many `deals` end so."""

    name: str
    net: Exact
    deals: int

    def __reduce__(self) -> Recipe:
        return recipe("casino.Outcome", **self._asdict())


@dataclass(frozen=True, repr=False)
class Analysis:
    """A strategy's results, in units of the first bet. A game's `analyze` makes it.

    `outcomes` lists each way for a deal to end. `exact` is True if every deal was counted, and
    False if they were sampled.

    >>> from pokereval import casino
    >>> analysis = casino.LetItRide().analyze()
    >>> f"{float(analysis.house_edge):.2%}", analysis.exact
    ('3.51%', True)
    """

    outcomes: tuple[Outcome, ...]
    exact: bool

    @property
    def deals(self) -> int:
        """How many deals were counted or sampled."""
        return sum(outcome.deals for outcome in self.outcomes)

    @property
    def net(self) -> Exact:
        """The player's result over all the deals."""
        return sum(outcome.net * outcome.deals for outcome in self.outcomes)

    @property
    def house_edge(self) -> Fraction | float:
        """The player's mean loss: a Fraction if exact."""
        edge = Fraction(-self.net, self.deals)
        return edge if self.exact else float(edge)

    @property
    def expected_return(self) -> Fraction | float:
        """What comes back for each unit of the first bet, on average: 1 less the house edge."""
        return 1 - self.house_edge

    @property
    def stdev(self) -> float:
        """The standard deviation of one deal's result."""
        squares = sum(outcome.net**2 * outcome.deals for outcome in self.outcomes)
        return math.sqrt(Fraction(squares, self.deals) - Fraction(self.net, self.deals) ** 2)

    @property
    def stderr(self) -> float:
        """The standard error of `house_edge`."""
        return 0.0 if self.exact else self.stdev / math.sqrt(self.deals - 1)

    def __repr__(self) -> str:
        error = "exactly" if self.exact else f"± {self.stderr:.4%}"
        return f"<Analysis house edge {float(self.house_edge):.4%} {error}, {self.deals:,} deals>"

    def __reduce__(self) -> Recipe:
        return field_recipe("casino.Analysis", self)
