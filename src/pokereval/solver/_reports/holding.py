"""One player's combos at a node, with the means that every report takes of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card
from pokereval._equity.calculate import equity
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking
from pokereval.solver._spots.classes import MADE, Combos
from pokereval.solver._spots.heads_up import reach_met

ByCombo = NDArray[np.floating[Any]]
Row = dict[str, Any]


@dataclass(frozen=True)
class Holding:
    """Equities and values can take a while, so they are asked for only at need."""

    position: str
    ranking: Ranking
    held: Combos  # in the starting range, and not blocked
    reach: ByCombo
    weights: ByCombo  # in proportion to how often each is here, given the others' hands
    actions: tuple[str, ...]  # none, unless the player acts
    strategy: ByCombo  # [action, combo]
    equities: Callable[[], ByCombo]
    values: Callable[[], ByCombo]
    paid: int
    pot: float  # NaN with prizes, where a share of it is no measure of a value

    def only(self, share: ByCombo | Combos | float) -> Holding:
        """This part of each combo."""
        part = np.nan_to_num(np.asarray(share, float))
        return replace(self, reach=self.reach * part, weights=self.weights * part)

    def mean(self, by_combo: ByCombo) -> float:
        weights = np.where(np.isnan(by_combo), 0, self.weights)
        return float(np.nan_to_num(by_combo) @ weights / weights.sum()) if weights.any() else nan

    def frequencies(self) -> dict[str, float]:
        return dict(zip(self.actions, map(self.mean, self.strategy), strict=True))

    def figures(self) -> dict[str, float]:
        share, ev = self.mean(self.equities()), self.mean(self.values())
        return {"equity": share, "ev": ev, "eqr": (ev + self.paid) / (share * self.pot or nan)}

    def by_class(self, classes: Mapping[str, Combos]) -> list[Row]:
        parts = {name: self.only(combos) for name, combos in classes.items()}
        return [
            {
                "kind": "made" if name in MADE else "draw",
                "class": name,
                "combos": float(part.reach.sum()),
                "share": float(part.weights.sum() / self.weights.sum()),
                **part.figures(),
                **part.frequencies(),
            }
            for name, part in parts.items()
            if part.weights.any()
        ]


def equities_against(
    rivals: Sequence[NDArray[np.float64]], held: Combos, board: Sequence[Card], ranking: Ranking
) -> ByCombo:
    """Of the combos that are held. NaN unless there is just one rival."""
    if len(rivals) != 1 or not (held @ reach_met(rivals[0])):
        return np.full(len(held), nan)
    ranges = [Range.from_weights(held), Range.from_weights(rivals[0] / rivals[0].max())]
    return equity(ranges, board, ranking=ranking, method="exact").by_combo(0)
