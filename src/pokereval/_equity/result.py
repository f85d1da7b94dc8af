"""What `equity` returns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import thread_count, whole_number
from pokereval._checks.errors import PokerError
from pokereval._equity.layouts import Layout
from pokereval._equity.question import ByCombo, Question
from pokereval._pickling import Recipe, recipe
from pokereval._ranges.combos import PAIRS
from pokereval._ranking.strengths import Category, categories_of

_FIELDS = ("equity", "win", "tie", "stderr", "_low", "samples", "_by_combo", "_question")
_LAYOUT_FIELDS = ("name", "hole", "board", "use", "hi_lo")


class _Details:
    """What a result keeps beside its fields."""

    _by_combo: tuple[ByCombo, ...] | None = None  # None until it is asked for
    _question: tuple[Any, ...] | None = None  # a Question's fields
    _low: tuple[float, ...] | None = None  # None if no low wins


@dataclass(frozen=True, init=False, repr=False)
class EquityResult(_Details):
    """What `equity` returns. Each tuple has a float for each player, in the order given.

    `equity` is the mean share of the pot. `win` is how often a player takes the whole pot, and
    `tie` how often a part of it. `samples` is the number of deals drawn, and `stderr` the standard
    error of each equity. Both are 0 where the result is exact.
    """

    __module__ = "pokereval"

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    stderr: tuple[float, ...]
    samples: int

    def __init__(self, *_args: object, **_kwargs: object) -> None:
        raise TypeError("an EquityResult cannot be made directly: call pe.equity")

    @property
    def exact(self) -> bool:
        """Whether every deal was counted."""
        return not self.samples

    @property
    def method(self) -> str:
        """The one that was used: "exact" or "sample"."""
        return "exact" if self.exact else "sample"

    @property
    def high(self) -> tuple[float, ...]:
        """The part of each `equity` that the high hand wins. With no low, it plays for all."""
        return tuple(
            [max(share - low, 0) for share, low in zip(self.equity, self.low, strict=True)]
        )

    @property
    def low(self) -> tuple[float, ...]:
        """The part of each `equity` that the low hand wins in a hi-lo game, so at most a half.

        >>> import pokereval as pe
        >>> result = pe.equity(["As2s3dKd", "QhQcJhTc"], "4h 5c Qd 8s 9c", game="omaha-hi-lo")
        >>> result.high, result.low, result.scoop
        ((0.0, 0.5), (0.5, 0.0), (0.0, 0.0))
        """
        if self._low is None and self._question is None:
            self._asked()  # which refuses: a low may have been stored only within `equity`
        return self._low or (0.0,) * len(self.equity)

    @property
    def scoop(self) -> tuple[float, ...]:
        """How often each player takes the whole pot, which is hi-lo's word for `win`."""
        return self.win

    def by_combo(self, player: int) -> NDArray[np.float64]:
        """This player's equity with each of `COMBOS`, in a game of two hole cards.

        Players count from 0. A combo is NaN if the player cannot hold it, or if it was never
        sampled.

        >>> import pokereval as pe
        >>> equities = pe.equity(["AA,22", "KK"], "3c 4d 8h 9s Jd").by_combo(0)
        >>> pe.format_cards(pe.COMBOS[-1]), float(equities[-1])
        ('Ah As', 1.0)
        """
        found = self._combos()[whole_number("player", player, 0, len(self.equity) - 1)]
        if found is None:
            raise PokerError(f"player {player}'s hand is not always two natural cards that differ")
        if isinstance(found, int):
            return np.where(np.arange(len(PAIRS)) == found, self.equity[player], np.nan)
        return found.copy()

    def categories(self, player: int) -> dict[Category, float]:
        """This player's chance of ending with each category, the best first.

        It goes over the same deals again, so it takes about as long as the equity did. In a hi-lo
        game it is the high hand's.

        >>> import pokereval as pe
        >>> chances = pe.equity(["AhKh", "QsQd"], "2h 7h 9c 3s").categories(0)
        >>> chances[pe.Category.FLUSH] == 9 / 44
        True
        """
        player = whole_number("player", player, 0, len(self.equity) - 1)
        *_, chances = self._ask_again(categories_of=player)
        return {each: chances[each] for each in categories_of(self._asked().ranking)}

    def __repr__(self) -> str:
        shares = ", ".join(f"{share:.2%}" for share in self.equity)
        how = "exactly" if self.exact else f"± {max(self.stderr):.2%} from {self.samples:,} samples"
        return f"<EquityResult {shares} {how}>"

    def __reduce__(self) -> Recipe:
        facts = {
            name: getattr(self, name) for name in ("equity", "win", "tie", "stderr", "samples")
        }
        if self._low is not None:
            facts["low"] = self._low
        by_combo = [
            each.tolist() if isinstance(each, np.ndarray) else each for each in self._combos()
        ]
        if self._question is not None:
            asked = self._asked()
            layout = {name: getattr(asked.layout, name) for name in _LAYOUT_FIELDS}
            if asked.layout.deck is not None:
                layout["deck"] = asked.layout.deck
            facts["question"] = {**asked._asdict(), "layout": layout}
        return recipe("EquityResult._restore", by_combo=by_combo, **facts)

    @classmethod
    def _restore(
        cls,
        by_combo: list[list[float] | int | None],
        question: dict[str, Any] | None = None,
        low: tuple[float, ...] | None = None,
        **facts: Any,
    ) -> EquityResult:
        arrays = tuple(np.array(each) if isinstance(each, list) else each for each in by_combo)
        result = cls.__new__(cls)
        vars(result).update(facts, _by_combo=arrays)
        if question is not None:
            asked = Question(**question)._replace(layout=Layout(**question["layout"]))
            vars(result).update(_question=asked, _low=low)
        return result

    def _asked(self) -> Question:
        if self._question is None:
            raise PokerError(
                "this result was stored without its question: work out the equity again"
            )
        return Question(*self._question)

    def _ask_again(self, **wanted: Any) -> tuple[Any, ...]:
        return self._asked().ask(self.method, self.samples, thread_count(None), **wanted)

    def _combos(self) -> tuple[ByCombo, ...]:
        if self._by_combo is not None:
            return self._by_combo
        found = self._ask_again(by_combo=True)[-2] if self._asked().layout.hole == 2 else None
        combos = vars(self)["_by_combo"] = self._asked().by_combo(found)
        return combos


def result_of(*fields: Any) -> EquityResult:
    """Takes `_FIELDS`, and sets them at once: one by one would take longer than a small spot."""
    result = EquityResult.__new__(EquityResult)
    vars(result).update(zip(_FIELDS, fields, strict=True))
    return result
