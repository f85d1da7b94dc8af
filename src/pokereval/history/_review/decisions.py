"""A hand's decisions, and the grade that each can get. Amounts here are in big blinds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import hypot, nan
from operator import attrgetter
from typing import NamedTuple

from pokereval._cards.cards import Card
from pokereval.games import FOLD, Action, State
from pokereval.games._engine.transcript import EVERY_OPTION, follow
from pokereval.games._rules.positions import big_blind_of, positions_of

SELDOM_TAKEN = 0.05
_LEAST_SHOWN = 0.005
_OF_NOISE = 2.5  # standard errors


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


class Choice(NamedTuple):
    """An action with the graded cards: how often the solver takes it, and what it is worth."""

    name: str
    share: float
    value: float
    stderr: float = 0


def name_of(move: Action, state: State) -> str:
    """Such as "check" or "raise to 7.5 bb"."""
    if move.kind == "draw":
        return f"draw {len(move.cards)}"
    if move.kind != "raise":
        return "fold" if move == FOLD else "call" if state.legal.call else "check"
    amount = f"{move.amount / big_blind_of(state.rules):,.1f}".removesuffix(".0")
    return f"raise to {amount} bb" if any(state.bets) else f"bet {amount} bb"


def mix_of(choices: Sequence[Choice]) -> str:
    """Two moves of a tree may come to the same at the table."""
    shares: defaultdict[str, float] = defaultdict(float)
    for each in choices:
        shares[each.name] += each.share
    return ", ".join(
        f"{name}: {share:.0%}" for name, share in shares.items() if share >= _LEAST_SHOWN
    )


def graded(choices: Sequence[Choice], taken: int, error: float) -> Grade:
    """The `error` grows by any noise, and by how far the solver's own choices differ in value."""
    used = [each for each in choices if each.share >= SELDOM_TAKEN]
    best, ours = max(used, key=attrgetter("value")), choices[taken]
    error += _OF_NOISE * hypot(best.stderr, ours.stderr)
    error += sum(each.share * abs(best.value - each.value) for each in choices)
    loss = best.value - ours.value
    if loss <= error:
        loss, best = 0, max(used, key=attrgetter("share"))
    loss, error, frequency = (round(float(each), 3) for each in (loss, error, ours.share))
    return Grade("", loss, error, best.name, frequency, mix_of(choices))
