"""What is new in a hand, for those who follow it and must not read all of it at each step."""

from pokereval.games._betting.betting import Betting, Entry
from pokereval.games._engine.card_source import Held
from pokereval.games._engine.events import Event, describe
from pokereval.games._engine.position import Position

_WITHOUT_CARDS = ("fold", "check", "call", "bet", "raise")


def entries_after(position: Position, count: int) -> list[Entry]:
    """The hand's public entries, each a kind, seat and amount, but for the first `count`."""
    betting = position._betting
    return list(betting.entries_from(count)) if betting.page else betting.entries[count:]


def betting_of(position: Position) -> Betting:
    """The hand's own chips and turn, to be read at each step without a copy, and never changed."""
    return position._betting


def hand_of(position: Position, seat: int) -> Held:
    """One seat's cards, without the cost of everyone's."""
    return position._hand(seat)


def log_between(earlier: Position, later: Position) -> str:
    """The lines that the log has gained."""
    entries = entries_after(later, earlier._betting.entry_count())
    if any(kind not in _WITHOUT_CARDS for kind, _, _ in entries):  # a few times a street at most
        return later.log.removeprefix(earlier.log).lstrip("\n")
    names = [f"Seat {seat}" for seat in range(len(later.stacks))]
    return "\n".join(describe(Event(*entry), later.rules, names) for entry in entries)
