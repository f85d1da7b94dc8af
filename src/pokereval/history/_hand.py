"""One recorded hand, in no format's terms. Readers make it, and the replay and writers take it."""

from typing import Literal, NamedTuple

from pokereval._checks.errors import PokerError, quoted
from pokereval.games import Rules
from pokereval.games._engine.card_source import BOARD, Held
from pokereval.history._money import Amount, Chip

# A check is a call of nothing, and a bet is a raise from nothing.
Kind = Literal[
    "deal", "board", "bring-in", "fold", "call", "raise", "draw", "show", "muck", "comment"
]


class RecordedAction(NamedTuple):
    """What the dealer or a player did. Antes, blinds and awards follow from the rules."""

    kind: Kind
    seat: int = BOARD
    cards: Held | None = ()  # dealt, discarded or shown; None shows whatever the seat holds
    amount: Amount = 0  # what a raise is to
    text: str = ""  # as the source has it


class Hand(NamedTuple):
    """What a record states. Only a replay finds out whether it is legal.

    Seats are numbered as the engine's are. The rules count in chips, and all else in money.
    """

    rules: Rules
    players: tuple[str, ...]  # "" where the record has no name
    starting_stacks: tuple[Amount, ...]
    actions: tuple[RecordedAction, ...]
    finishing_stacks: tuple[Amount, ...] | None  # as stated: the replay works out its own
    chip: Chip
    source: str  # where it is from, for messages


def action_error(index: int, text: str, error: PokerError) -> str:
    """A message that says which of a hand's actions is at fault."""
    return f"action {index + 1}, {quoted(text)}: {error}"
