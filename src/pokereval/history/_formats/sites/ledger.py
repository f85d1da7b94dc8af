"""Adds up the chips that a hand's lines move, and checks each amount that they state.

The engine is told only "call" or "raise to", so it cannot see a line whose figures are wrong.
"""

from collections.abc import Sequence

from pokereval._checks.errors import PokerError
from pokereval.history._formats.sites.notation import Money
from pokereval.history._formats.sites.statements import Move


class Ledger:
    """The chips of one hand, by the text alone. It does not know whose turn it is."""

    def __init__(self, stacks: Sequence[int], money: Money) -> None:
        self.starting_stacks, self.stacks = stacks, list(stacks)
        self.bets = [0] * len(stacks)
        self.price = 0  # which a short blind does not lower
        self.bring_in = 0
        self.most_bets = 0  # in any round, with the blind as one
        # What went back to each seat for want of a call, less what the text says went back.
        self.unstated_returns = [0] * len(stacks)
        self._worth = money.worth
        self._bets_made = 0
        self._bring_in_is_short = False

    @property
    def pot(self) -> int:
        """What the players have put in, less the bets that nobody called."""
        return sum(self.starting_stacks) - sum(self.stacks)

    def post(self, seat: int, dead: int, live: int, is_all_in: bool) -> None:
        """Pay an ante or a blind, of which only the live part is a bet."""
        self._pay(seat, dead + live, is_all_in)
        if live:
            self.bets[seat] += live
            self._bets_made = 1

    def has_nothing_to_decide(self, seat: int, opponents: Sequence[int]) -> bool:
        """Whether the seat is all-in, or has already bet all that any opponent could."""
        stacks, bets = self.stacks, self.bets
        if 0 not in stacks:
            return False
        return not stacks[seat] or all(stacks[it] + bets[it] <= bets[seat] for it in opponents)

    def check(self, seat: int) -> None:
        """Refuse a check by a player who owes chips."""
        if self.price and (owed := max(self.bets) - self.bets[seat]):
            raise PokerError(f"there is {self._worth(owed)} to call")

    def call(self, seat: int, move: Move) -> None:
        """Pay a call, which must be for what is owed."""
        amount, bet = move.amount, self.bets[seat]
        if self._bring_in_is_short and bet + amount > self.price:
            self.price = self.bring_in = bet + amount
            self._bring_in_is_short = False
        owed = min(self.price - bet, self.stacks[seat])
        # Against a short blind alone, a site asks only for what that player put in.
        if not amount or (amount != owed and bet + amount != max(self.bets)):
            raise PokerError(f"there is {self._worth(owed)} to call")
        self._pay(seat, amount, move.is_all_in)
        self.bets[seat] += amount

    def bring(self, seat: int, move: Move) -> None:
        """Pay the bring-in."""
        if self.price or self.bring_in:
            raise PokerError("no bring-in is due")
        self._pay(seat, move.amount, move.is_all_in)
        self.bets[seat] = self.price = self.bring_in = move.amount
        self._bring_in_is_short = not self.stacks[seat]

    def raise_to(self, seat: int, move: Move) -> int:
        """Pay a bet or a raise, and say what the player's bet now is."""
        price, total = self.price, move.to or move.amount
        if move.verb == "bet":
            if price:
                raise PokerError(f"there is already a bet of {self._worth(price)}")
        elif move.amount and not self._bring_in_is_short:
            # Some tools that rewrite hands state the chips added, and not the size of the raise.
            raised_from = (price, max(self.bets), self.bets[seat])
            if total - move.amount not in raised_from:
                raise PokerError(f"the bet that is raised is {self._worth(price)}")
        if total <= max(self.bets):
            raise PokerError(f"this is no more than the bet of {self._worth(price)}")
        self._pay(seat, total - self.bets[seat], move.is_all_in)
        self.bets[seat], self.price = total, max(total, price)
        self._bring_in_is_short = False
        self._bets_made += 1
        return total

    def close_round(self) -> None:
        """Give back any bet that nobody called. Before 2008, the text did not say so."""
        if not self.price:
            return
        second, highest = sorted(self.bets)[-2:]
        if highest > second:
            seat = self.bets.index(highest)
            self.stacks[seat] += highest - second
            self.unstated_returns[seat] += highest - second
        self.most_bets = max(self.most_bets, self._bets_made)
        self.bets, self.price, self._bets_made = [0] * len(self.bets), 0, 0
        self._bring_in_is_short = False

    def give_back(self, seat: int, amount: int) -> None:
        """Check what the text says that nobody called."""
        self.close_round()
        due = self.unstated_returns[seat]
        if amount != due:
            # An ante that nobody matched may go back too. To the engine, that is a side pot.
            paid = list(map(int.__sub__, self.starting_stacks, self.stacks))
            unmatched = paid.pop(seat) - max(paid)
            if unmatched <= 0 or amount not in (unmatched, due + unmatched):
                raise PokerError(f"the uncalled bet of this player is {self._worth(due)}")
        self.unstated_returns[seat] -= amount

    def _pay(self, seat: int, amount: int, is_all_in: bool) -> None:
        left = self.stacks[seat] - amount
        if left < 0 or (left and is_all_in):
            raise PokerError(f"this player has {self._worth(self.stacks[seat])} left")
        self.stacks[seat] = left
