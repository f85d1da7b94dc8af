"""A hand's decisions, and the grade that each can get. Amounts here are in big blinds."""

from collections.abc import Iterator, Sequence
from math import nan
from typing import NamedTuple

from pokereval._cards.cards import Card
from pokereval.games import FOLD, Action, State
from pokereval.games._engine.transcript import EVERY_OPTION, follow
from pokereval.games._rules.positions import big_blind_of, positions_of

_LEAST_SHOWN = 0.005


class HandToGrade(NamedTuple):
    """A hand from its first decision, with the cards of the seats that are graded."""

    start: State
    moves: tuple[tuple[int, Action], ...]  # each with its seat, up to the last that is reviewed
    cards: dict[int, tuple[Card, ...]]

    @property
    def big_blind(self) -> int:
        return big_blind_of(self.start.rules)

    @property
    def positions(self) -> tuple[str, ...]:
        return positions_of(self.start.rules, len(self.start.stacks), self.moves[0][0])

    def turns(self) -> Iterator[tuple[int, State, int, Action]]:
        """Each move's number, the hand before it, the seat and the move. It is one `State`."""
        state = self.start.copy()
        for number, (seat, move) in enumerate(self.moves):
            yield number, state, seat, move
            follow(state, seat, move, EVERY_OPTION)


class Grade(NamedTuple):
    """Stored grades are lists of these fields."""

    reason: str = ""  # why there is no loss
    loss: float = nan
    error: float = nan
    best: str = ""
    frequency: float = nan  # of the action that was taken
    mix: str = ""
    assumed: str = ""


def name_of(move: Action, state: State) -> str:
    """Such as "check" or "raise to 7.5 bb"."""
    if move.kind == "draw":
        return f"draw {len(move.cards)}"
    if move.kind != "raise":
        return "fold" if move == FOLD else "call" if state.legal.call else "check"
    amount = f"{move.amount / big_blind_of(state.rules):,.1f}".removesuffix(".0")
    return f"raise to {amount} bb" if any(state.bets) else f"bet {amount} bb"


def mix_of(names: Sequence[str], shares: Sequence[float]) -> str:
    """Two moves of a tree may come to the same at the table."""
    summed = dict.fromkeys(names, 0.0)
    for name, share in zip(names, shares, strict=True):
        summed[name] += share
    return ", ".join(
        f"{name}: {share:.0%}" for name, share in summed.items() if share >= _LEAST_SHOWN
    )


def graded(
    names: Sequence[str], shares: Sequence[float], values: Sequence[float], taken: int, error: float
) -> Grade:
    """What the solver's own mix gives up with this hand is added to the `error`."""
    best = max(range(len(values)), key=values.__getitem__)
    error += sum(
        share * (values[best] - value) for share, value in zip(shares, values, strict=True)
    )
    loss = values[best] - values[taken]
    if loss <= error:
        loss, best = 0, max(range(len(shares)), key=shares.__getitem__)
    figures = (round(float(each), 3) for each in (loss, error, shares[taken]))
    loss, error, frequency = figures
    return Grade("", loss, error, names[best], frequency, mix_of(names, shares))
