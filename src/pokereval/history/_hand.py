"""One recorded hand, in no format's terms. Readers make it, and the replay and writers take it."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from pokereval._checks.errors import PokerError, quoted
from pokereval.games import Event, Rules
from pokereval.games._betting.betting import HouseOptions
from pokereval.games._engine.card_source import BOARD, Held
from pokereval.games._engine.transcript import ANY_HOUSE
from pokereval.history._money import Amount, Chip

MOST_PLAYERS = 23

# A check is a call of nothing, and a bet is a raise from nothing.
Kind = Literal[
    "deal", "board", "bring-in", "fold", "call", "raise", "draw", "show", "muck", "comment"
]

# The engine's other events, such as blinds and awards, follow from the rules.
_KIND_OF_EVENT: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
_KIND_OF_EVENT |= {"check": "call", "bet": "raise"}


class RecordedAction(NamedTuple):
    """What the dealer or a player did. Antes, blinds and awards follow from the rules."""

    kind: Kind
    seat: int = BOARD
    cards: Held | None = ()  # dealt, discarded or shown; None shows whatever the seat holds
    amount: Amount = 0  # what a raise is to
    text: str = ""  # as the source has it


class Result(NamedTuple):
    """What a record says was won. It is a check on the engine, which works that out itself."""

    collected: tuple[Amount, ...]  # by seat, from the pots and after rake, with no uncalled bet
    rake: Amount | None  # all that the house took, fees included, or None if it is not stated
    outside: tuple[Amount, ...] = ()  # by seat: cash-outs, insurance and bounties, signed
    # These seats sold their claim. If one wins and collects nothing, the site took its share.
    cashed_out: frozenset[int] = frozenset()
    forfeits: tuple[Amount, ...] = ()  # by seat: what the site took so, where that is stated
    odd_chip: int = 1  # how many of the engine's chips make the smallest that the house divides
    contradiction: str | None = None  # how the record's own statements disagree, if they do
    winners_by_run: tuple[frozenset[int], ...] = ()  # where each of several runs names its own
    fees: Amount = 0  # the part of the rake that the winners of a split pot may bear unequally


class Details(NamedTuple):
    """Where, when and for what a hand was played. None is a detail that the record lacks."""

    site: str | None = None
    hand_id: str | None = None
    time: datetime | None = None
    table: str | None = None
    tournament: str | None = None
    unit: str = "chips"  # or a currency such as "USD", "play money" or "tournament chips"
    hero: int | None = None  # the seat of the player who saved the file


NO_DETAILS = Details()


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
    result: Result | None = None
    details: Details = NO_DETAILS
    betting_cap: Amount | None = None  # the most that a player can put in, whatever their stack
    house: HouseOptions = ANY_HOUSE
    absent: tuple[int, ...] = ()  # the seats that are folded though they have nothing to decide
    # In a site's text: the line of the file that starts the hand, and how far on each action is.
    first_line: int = 1
    lines: tuple[int, ...] = ()

    @property
    def stacks_at_stake(self) -> tuple[Amount, ...]:
        """The starting stacks, less what a cap keeps out of the hand."""
        if self.betting_cap is None:
            return self.starting_stacks
        return tuple([min(stack, self.betting_cap) for stack in self.starting_stacks])


class HandWithText(NamedTuple):
    """A hand, and the text that it was read from. PHH may be unable to express it."""

    hand: Hand
    text: str


def action_error(index: int, text: str, error: PokerError) -> str:
    """A message that says which of a hand's actions is at fault."""
    return f"action {index + 1}, {quoted(text)}: {error}"


def actions_of(events: Iterable[Event]) -> tuple[RecordedAction, ...]:
    """The engine's history, as a record states it."""
    actions: list[RecordedAction] = []
    deals: list[RecordedAction] = []  # in a record, everyone discards before anyone is dealt to
    for event in events:
        kind = event.kind
        if deals and kind not in ("draw", "deal", "reshuffle"):
            actions += deals
            deals = []
        if kind in _KIND_OF_EVENT:
            (deals if kind == "deal" else actions).append(_action_of(event))
    return (*actions, *deals)


# Most events recur from hand to hand.
@lru_cache(maxsize=1 << 12)
def _action_of(event: Event) -> RecordedAction:
    kind, seat = _KIND_OF_EVENT[event.kind], BOARD if event.seat is None else event.seat
    return RecordedAction(kind, seat, event.cards, event.amount if kind == "raise" else 0)
