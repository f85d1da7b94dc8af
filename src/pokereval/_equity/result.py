from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval._ranges.combos import PAIRS

# Equity by combo, or the index of the one combo held, or None where it does not apply.
ByCombo = NDArray[np.float64] | int | None


@dataclass(frozen=True, repr=False)
class EquityResult:
    """What `equity` returns, with one float a player.

    `win` is how often a player takes the whole pot, and `tie` how often a part of it. `samples`
    and `stderr` are 0 where the result is exact.
    """

    __module__ = "pokereval"

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    stderr: tuple[float, ...]
    samples: int
    _by_combo: tuple[ByCombo, ...] = field(compare=False)

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def method(self) -> str:
        """The one that was used: "exact" or "sample"."""
        return "exact" if self.exact else "sample"

    def by_combo(self, player: int) -> NDArray[np.float64]:
        """This player's equity with each of `COMBOS`: NaN if it is never held or drawn."""
        found = self._by_combo[whole_number("player", player, 0, len(self.equity) - 1)]
        if found is None:
            raise PokerError(f"player {player}'s hand is not always two natural cards")
        if isinstance(found, int):
            return np.where(np.arange(len(PAIRS)) == found, self.equity[player], np.nan)
        return found.copy()

    def __repr__(self) -> str:
        shares = ", ".join(f"{share:.2%}" for share in self.equity)
        how = "exactly" if self.exact else f"± {max(self.stderr):.2%} from {self.samples:,} samples"
        return f"<EquityResult {shares} {how}>"

    def __reduce__(self) -> Recipe:
        facts = {
            name: getattr(self, name) for name in ("equity", "win", "tie", "stderr", "samples")
        }
        by_combo = [
            each.tolist() if isinstance(each, np.ndarray) else each for each in self._by_combo
        ]
        return recipe("EquityResult._restore", by_combo=by_combo, **facts)

    @classmethod
    def _restore(cls, by_combo: list[list[float] | int | None], **facts: Any) -> EquityResult:
        arrays = tuple(np.array(each) if isinstance(each, list) else each for each in by_combo)
        return cls(**facts, _by_combo=arrays)
