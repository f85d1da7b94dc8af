"""Follows a record's lines on the engine, which deals and settles by itself."""

from pokereval._checks.errors import PokerError
from pokereval.games import CALL, FOLD, Action, State, raise_to
from pokereval.games._engine.transcript import cards_dealt, follow
from pokereval.history._amounts import Chip
from pokereval.history._notation import Line


class Follower:
    def __init__(self, state: State, chip: Chip) -> None:
        self.state, self._chip = state, chip
        self._told = [0] * (len(state.stacks) + 1)  # cards that the lines so far have dealt
        self._checked_street = -1

    def decision(self, line: Line) -> Action | None:
        """What the line asks of the engine. Other lines are checked here, and ask nothing."""
        verb, seat, cards, amount = line
        state = self.state
        if verb == "dh" or verb == "db":
            self._told[seat] += len(cards or ())
            if self._told[seat] > cards_dealt(state)[seat]:
                raise PokerError("these cards are not due")
        elif verb == "sm":
            if state.actor is not None and not state.legal.draw and seat in state.live:
                raise PokerError(f"the betting is not over: it is p{state.actor + 1}'s turn")
        elif verb == "sd":
            return Action("draw", 0, cards or ())  # type: ignore[arg-type]
        elif verb:
            if verb == "cc" and seat != state.actor and self._is_idle_check(seat):
                return None
            if self._checked_street != state.street:
                self._check_all_dealt()
            if verb == "cbr":
                return raise_to(self._chip.count(amount))
            if verb == "f":
                return FOLD
            legal = state.legal
            if legal.can_fold == (verb == "pb") and legal and not legal.draw:
                raise PokerError("no bring-in is due" if verb == "pb" else "the bring-in is due")
            return CALL
        return None

    def play(self, seat: int, action: Action) -> None:
        try:
            follow(self.state, seat, action)
        except PokerError:
            raise PokerError(self._what_is_legal()) from None

    def _what_is_legal(self) -> str:
        actor, legal = self.state.actor, self.state.legal
        if actor is None:
            return "the betting is over"
        unit = f", in chips of {self._chip.worth(1)}" if self._chip.decimals else ""
        return f"this is not legal: p{actor + 1} is to act, and may {legal}{unit}"

    def _is_idle_check(self, seat: int) -> bool:
        """Some engines ask for a check from the last player with chips, which decides nothing."""
        behind = list(self.state.stacks)
        for pot in self.state.pots:
            for winner, chips in pot.won:
                behind[winner] -= chips
        live = self.state.live
        return len(live) > 1 and [each for each in live if behind[each]] == [seat]

    def _check_all_dealt(self) -> None:
        state = self.state
        if state.actor is not None and not state.legal.draw:
            if self._told != cards_dealt(state):
                raise PokerError("the cards for this street have not all been dealt")
            self._checked_street = state.street
