"""A hand's betting without its cards, one move at a time. Every rule in it is the engine's."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from enum import Enum
from typing import NamedTuple

from pokereval._checks.errors import PokerError
from pokereval.games import CALL, FOLD, Action, Rules
from pokereval.games._betting.betting import Betting
from pokereval.games._betting.pots import Pot, open_pots
from pokereval.games._rules.actions import new_tuple
from pokereval.games._rules.forced_bets import ForcedBets
from pokereval.games._rules.rules import forced_bets_of


class Kind(Enum):
    DECISION = "decision"
    DEAL = "deal"
    FOLD = "fold"  # one seat is left
    SHOWDOWN = "showdown"


class Turn(NamedTuple):
    """What the seat to act faces. Amounts are whole bets on this street."""

    seat: int
    call: int  # the chips that a call adds
    call_to: int
    pot: int  # after the call, as pot limit counts it
    least: int | None  # raise
    most: int | None
    all_in: int  # the seat's stack, or the most that any other could call
    bets_made: int
    would_lead: bool  # a bet would come before the turn of the last street's bettor
    streets_left: int  # with this one

    def moves(self, amounts: Sequence[int]) -> tuple[Action, ...]:
        """Nobody folds where a check is free."""
        raises = [new_tuple(Action, ("raise", amount, ())) for amount in amounts]
        return (FOLD, CALL, *raises) if self.call else (CALL, *raises)

    def name(self, move: Action) -> str:
        if move.kind == "raise":
            return f"{'raise' if self.call_to else 'bet'} {move.amount}"
        return "check" if move == CALL and not self.call else move.kind


class Point(NamedTuple):
    """Where the betting stands. Chips are by seat."""

    kind: Kind
    street: int  # in `rules.streets`. At a deal, the one that has ended
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    pot: int  # with those bets
    turn: Turn | None  # at a decision
    pots: tuple[Pot, ...]  # at an ending


class Line(NamedTuple):
    """The betting after some moves. Playing on makes a new line, and leaves this one as it is."""

    rules: Rules
    starting_stacks: tuple[int, ...]
    forced: ForcedBets
    street: int
    betting: Betting
    aggressor: int | None  # who made the last bet of this street, or else of the one before

    @classmethod
    def from_blinds(cls, rules: Rules, stacks: tuple[int, ...]) -> Line:
        return cls._opened(rules, stacks, forced_bets_of(rules, len(stacks)), 0)

    @classmethod
    def from_street(cls, rules: Rules, street: int, pot: int, stacks: tuple[int, ...]) -> Line:
        """A later street begins. Every seat is live, and may win the whole pot."""
        return cls._opened(rules, stacks, ForcedBets((), True, pot, (), (), (), 0, 0, 0, 0), street)

    @classmethod
    def _opened(
        cls, rules: Rules, stacks: tuple[int, ...], forced: ForcedBets, street: int
    ) -> Line:
        if rules.is_stud or rules.draws or rules.discards:
            raise PokerError(f"the turns of {rules.name} depend on its cards, so it has no tree")
        betting = Betting(stacks, forced, rules.limit, rules.cap)
        betting.open_round(forced.first or 0, rules.streets[street].bet)
        if betting.actor is None:
            betting.close_round()
        return cls(rules, stacks, forced, street, betting, None)

    def after(self, move: Action) -> Line:
        """The move must be legal."""
        rules, stacks, forced, street, betting, aggressor = self
        betting, seat = betting.copy(), betting.actor
        assert seat is not None
        if move.kind == "raise":
            betting.raise_to(seat, move.amount)
            aggressor = seat
        else:
            (betting.call if move.kind == "call" else betting.fold)(seat)
        if betting.actor is None:
            aggressor = aggressor if betting.price else None
            betting.close_round()
        return new_tuple(Line, (rules, stacks, forced, street, betting, aggressor))

    def after_deal(self) -> Line:
        rules, stacks, forced, street, betting, aggressor = self
        betting = betting.copy()
        betting.open_round(0, rules.streets[street + 1].bet)
        return new_tuple(Line, (rules, stacks, forced, street + 1, betting, aggressor))

    def at_next_turn(self) -> tuple[Line, Turn | None]:
        """Past any deals. There is no turn once the betting is over."""
        line = self
        while (point := line.point()).kind is Kind.DEAL:
            line = line.after_deal()
        return line, point.turn

    def between_rounds(self) -> Hashable:
        """At a deal, all that the rest of the hand depends on."""
        return self.street, tuple(self.betting.stacks), tuple(self.betting.live), self.aggressor

    def point(self) -> Point:
        rules, starting_stacks, forced, street, betting, _ = self
        turn = None
        pots: tuple[Pot, ...] = ()
        if (seat := betting.actor) is not None:
            kind, turn = Kind.DECISION, self._turn(seat)
        elif len(betting.live) > 1 and street + 1 < len(rules.streets):
            kind = Kind.DEAL
        else:
            kind = Kind.SHOWDOWN if len(betting.live) > 1 else Kind.FOLD
            pots = tuple(open_pots(betting, starting_stacks, forced))
        chips = tuple(betting.stacks), tuple(betting.bets), betting.pot
        return new_tuple(Point, (kind, street, *chips, turn, pots))

    def _turn(self, seat: int) -> Turn:
        betting, bettor = self.betting, self.aggressor
        _, call, least, most, _, _ = betting.legal
        all_in = min(betting.stacks[seat] + betting.bets[seat], betting.most_callable(seat))
        would_lead = not betting.price and bettor in betting.waiting and betting.stacks[bettor] > 0
        faced = seat, call, *betting.after_a_call(), least, most
        streets_left = len(self.rules.streets) - self.street
        return new_tuple(Turn, (*faced, all_in, betting.bets_made, would_lead, streets_left))
