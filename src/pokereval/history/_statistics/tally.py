"""What one hand adds to the sums behind every figure."""

from functools import cached_property
from operator import add
from typing import NamedTuple

from pokereval._cards.cards import Card
from pokereval._checks.errors import PokerError
from pokereval.games import Event
from pokereval.games._betting.pots import winnings
from pokereval.games._engine.position import known
from pokereval.games._rules.positions import big_blind_of
from pokereval.history._identity import identity_of
from pokereval.history._money import Amount
from pokereval.history._reading import check_record
from pokereval.history._record import Record
from pokereval.history._statistics.all_in import expected_winnings
from pokereval.history._statistics.hud import Hud


class Tally(NamedTuple):
    """One player's sums, over one hand or many. Stored pickles name these fields."""

    hands: int = 0
    net: Amount = 0
    net_bb: float = 0.0
    showdown_net: Amount = 0
    luck: float = 0.0  # what all-ins paid beyond their equity
    luck_bb: float = 0.0
    all_ins: int = 0
    decided: int = 0
    vpip: int = 0
    pfr: int = 0
    could_three_bet: int = 0
    three_bet: int = 0
    could_c_bet: int = 0
    c_bet: int = 0
    saw_flop: int = 0
    showdown: int = 0
    won_showdown: int = 0
    faced_three_bet: int = 0
    folded_to_three_bet: int = 0
    four_bet: int = 0
    could_steal: int = 0
    steal: int = 0
    faced_steal: int = 0
    folded_to_steal: int = 0
    faced_c_bet: int = 0
    folded_to_c_bet: int = 0
    could_turn_c_bet: int = 0
    turn_c_bet: int = 0
    could_river_c_bet: int = 0
    river_c_bet: int = 0
    could_check_raise: int = 0
    check_raise: int = 0
    could_be_aggressive: int = 0
    aggressive: int = 0

    def plus(self, other: "Tally") -> "Tally":
        return Tally._make(map(add, self, other))


class Unfinished(PokerError):
    """The record stops before its pots can be awarded."""


class Mismatched(PokerError):
    """The engine does not agree with the result that the record states."""


class PlayedHand:
    """A record that has replayed soundly to its end. Any other is refused."""

    def __init__(self, record: Record) -> None:
        check_record(record)
        self.record, self.replay = record, record.replay()
        if not self.replay.done:
            raise Unfinished(
                f"{record.source}: the hand is unfinished: "
                "it stops early, or hides the cards that would decide it"
            )
        if mismatch := self.replay.mismatch:
            raise Mismatched(f"{record.source}: {mismatch}")
        state = self.replay.state
        hud = Hud(record, state)
        self._counts, self.positions = hud.counts, hud.positions
        self.identity = identity_of(record, self.replay)
        self.stake = big_blind_of(state.rules) * self.replay.chip
        self.big_blind = float(self.stake)

    def tally(self, seat: int) -> Tally:
        """What the hand adds to this seat's player."""
        counts, net = self._counts[seat], self.replay.net[seat]
        is_showdown = "showdown" in counts
        luck = self._luck.get(seat) if is_showdown else None
        return Tally(
            hands=1,
            net=net,
            net_bb=float(net) / self.big_blind,
            showdown_net=net if is_showdown else 0,
            luck=luck or 0.0,
            luck_bb=(luck or 0.0) / self.big_blind,
            all_ins=luck is not None,
            **counts,
        )

    def first_cards(self, seat: int) -> tuple[Card, ...]:
        """The seat's starting hand, or none unless all of it is known."""
        cards = next(each.cards for each in self._events if each[:2] == ("deal", seat))
        if self.record.rules.is_stud and self.record.hero not in (None, seat):
            return ()  # a hand that is shown need not be in the order of the deal
        return () if None in cards else known(cards)

    def rake_shares(self) -> list[float]:
        """By seat, in proportion to the chips that each left in the pot."""
        state = self.replay.state
        paid = list(map(int.__sub__, winnings(state.pots, len(state.stacks)), state.payoffs))
        return [float(self.replay.rake) * chips / (sum(paid) or 1) for chips in paid]

    @cached_property
    def _events(self) -> tuple[Event, ...]:
        return self.replay.state.history

    @cached_property
    def _luck(self) -> dict[int, float]:
        """For each seat whose result is adjusted, what it took from the pots less its equity."""
        replay, state = self.replay, self.replay.state
        expected = expected_winnings(state, self._events)
        if expected is None:
            return {}
        chip = float(replay.chip)
        # A record states the rake of the whole hand, so each pot is taken to pay its part.
        kept = 1 - float(replay.rake) / (chip * sum(pot.amount for pot in state.pots))
        won, luck = winnings(state.pots, len(state.stacks)), {}
        for seat in expected.keys() - set(replay.cashed_out):
            paid = won[seat] - state.payoffs[seat]
            luck[seat] = float(replay.payoffs[seat]) - chip * (kept * expected[seat] - paid)
        return luck
