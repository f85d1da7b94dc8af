"""What a match gives, whether it ends or is cut short."""

from dataclasses import dataclass
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, field_recipe, recipe
from pokereval.arena._luck.adjusted import Adjusted

CurvePoint = tuple[int, tuple[float, ...], tuple[float, ...]]


@dataclass(frozen=True, repr=False)
class MatchResult:
    """What `match` returns. The tuples by bot are in the order that the bots were given.

    - `names`: each bot's name.
    - `hands`, `seed`: how many hands were played, and the seed that deals them again.
    - `net`: the chips that each bot won. It is after rake and with any dead money won, so it sums
      to zero only without those.
    - `bb_per_100`, `stderr`: each bot's big blinds won per 100 hands, and the standard error of
      that. The error is infinite if the match had only one orbit.
    - `curve`: up to 100 points to plot. Each is (hands so far, each bot's winnings in big blinds,
      their standard errors).
    - `adjusted`: the win rates with the luck taken out. It is None with `adjust=False`, and in a
      game that has no equity, such as pineapple.
    """

    names: tuple[str, ...]
    hands: int
    seed: int
    net: tuple[int, ...]
    bb_per_100: tuple[float, ...]
    stderr: tuple[float, ...]
    curve: tuple[CurvePoint, ...]
    adjusted: Adjusted | None = None

    def __repr__(self) -> str:
        rates = zip(self.names, self.bb_per_100, self.stderr, strict=True)
        results = ", ".join(f"{name} {rate:+.1f} ± {error:.1f}" for name, rate, error in rates)
        return f"<MatchResult {results} bb/100 over {self.hands:,} hands>"

    def __reduce__(self) -> Recipe:
        return field_recipe("arena.MatchResult", self)


class BotError(PokerError):
    """A bot raised an exception or played illegally.

    `bot` is its place in the list, `hand` counts from 0, and `seed` deals that hand again. `result`
    is that of the orbits that were finished, or None if there were none.
    """

    def __init__(
        self, message: str, bot: int, hand: int, seed: int, result: MatchResult | None = None
    ) -> None:
        super().__init__(message)
        self.bot, self.hand, self.seed, self.result = bot, hand, seed, result

    def __reduce__(self) -> Recipe:
        fields = {name: getattr(self, name) for name in ("bot", "hand", "seed", "result")}
        # On its way from a worker, it carries the orbits that were finished there.
        played = {"played": vars(self)["played"]} if "played" in vars(self) else None
        return *recipe("arena.BotError", message=str(self), **fields), played


class Interrupted(KeyboardInterrupt):
    """What `match` and `exploit` raise on Ctrl-C, once an orbit is finished, with its `result`."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"its .result has the {self.result.hands:,} hands so far"

    def __reduce__(self) -> Recipe:
        return recipe("arena.Interrupted", result=self.result)
