"""Checks what a record says was won against what the engine awards.

The engine plays with no rake, since a record gives no rate. The record's amounts may then settle
how the rake and the odd chips fell, and nothing else.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pokereval._checks.errors import PokerError
from pokereval._ranking.strengths import winners_by_half
from pokereval.games import State
from pokereval.games._betting.pots import winnings
from pokereval.games._engine.position import known
from pokereval.games._engine.settlement import rank_hands
from pokereval.history._hand import Hand, Result
from pokereval.history._money import UNKNOWN_STACK, Amount, Chip

Stacks = tuple[Amount, ...]

# Where a record states no rake, a larger gap than this is taken for a fault.
_MOST_UNSTATED_RAKE = Fraction(1, 2)


class Audit(NamedTuple):
    """How the record changes the engine's awards. On a mismatch, it changes nothing."""

    chip: Chip  # what the amounts below count, which may be finer than the hand's own
    deductions: Sequence[int] = ()  # by seat: its part of the rake, and any odd chips
    forfeits: Sequence[int] = ()  # by seat: winnings that went to the site, after a cash-out
    mismatch: str | None = None


class _MismatchError(Exception):
    pass


def audit(hand: Hand, state: State) -> Audit:
    """Compare the hand's stated result and finishing stacks with the end of its replay."""
    if hand.result is None and hand.finishing_stacks is None:
        return Audit(hand.chip)
    stacks = () if hand.finishing_stacks is None else hand.chip.stacks_of(state)
    try:
        if not state.done:
            _check_unfinished(hand, stacks)
            return Audit(hand.chip)
        if hand.result is None and stacks == hand.finishing_stacks:
            return Audit(hand.chip)
        return _Comparison(hand, state, stacks).audit()
    except _MismatchError as why:
        return Audit(hand.chip, mismatch=str(why))


def _check_unfinished(hand: Hand, stacks: Stacks) -> None:
    if hand.finishing_stacks not in (None, stacks):
        raise _stacks_differ(hand, stacks)
    if hand.result is not None and (hand.result.rake is not None or hand.lines):
        raise _MismatchError("the pot is awarded, but the actions and cards do not decide it")


def _stacks_differ(hand: Hand, stacks: Stacks) -> _MismatchError:
    recorded = hand.finishing_stacks or ()
    return _MismatchError(f"ends on {_listed(stacks)}, but records {_listed(recorded)}")


def _listed(amounts: Sequence[Amount]) -> str:
    return ", ".join(map(str, amounts))


class _Comparison:
    """A finished hand's awards beside the record's, in a chip that is fine enough for both."""

    def __init__(self, hand: Hand, state: State, stacks: Stacks) -> None:
        self._hand, self._state, self._stacks, self._chip = hand, state, stacks, hand.chip
        seats, self._fees = len(hand.players), 0
        if result := hand.result:
            if len(result.collected) != seats:
                raise _MismatchError(f"the winnings are not {seats} amounts, one for each seat")
            try:
                self._chip = hand.chip.fine_enough_for((*result.collected, result.rake or 0))
                self._collected = [*self._chip.counts(result.collected)]
                self._rake = None if result.rake is None else self._chip.count(result.rake)
                self._fees = min(max(self._chip.count(result.fees), 0), self._rake or 0)
            except PokerError as error:
                raise _MismatchError(f"the winnings cannot be counted: {error}") from None
        self._scale: int = 10 ** (self._chip.decimals - hand.chip.decimals)
        self._awards = [chips * self._scale for chips in winnings(state.pots, seats)]

    def audit(self) -> Audit:
        result, awards = self._hand.result, self._awards
        if result is None:
            collected = self._collected_by_stacks()
            try:
                self._check(collected, None)
            except _MismatchError:
                raise _stacks_differ(self._hand, self._stacks) from None
            forfeits: Sequence[int] = ()
        else:
            forfeits = self._forfeits(result) if result.cashed_out else ()
            collected = self._collected
            if forfeits:
                collected = [*map(int.__add__, collected, forfeits)]
            self._check(collected, self._rake)
            self._check_runs(result)
            if self._hand.finishing_stacks and self._collected_by_stacks(collected) != collected:
                raise _MismatchError("the winnings and the finishing stacks disagree")
            if result.contradiction:
                raise _MismatchError(result.contradiction)
        return Audit(self._chip, [*map(int.__sub__, awards, collected)], forfeits)

    def _collected_by_stacks(self, otherwise: Sequence[int] = ()) -> list[int]:
        """What each seat collected, going by its finishing stack where that is known."""
        hand, ours, collected = self._hand, self._stacks, list(otherwise or self._awards)
        for seat, theirs in enumerate(hand.finishing_stacks or ()):
            if ours[seat] == theirs == UNKNOWN_STACK:
                continue
            try:
                gap = self._chip.count(theirs) - self._chip.count(ours[seat])
            except PokerError:
                raise _stacks_differ(hand, ours) from None
            collected[seat] = self._awards[seat] + gap
        return collected

    def _forfeits(self, result: Result) -> list[int]:
        """What nobody collected, shared among the winners who had sold their claim to it."""
        if result.forfeits:
            return [*map(self._chip.count, result.forfeits)]
        claims = [
            award if seat in result.cashed_out and not self._collected[seat] else 0
            for seat, award in enumerate(self._awards)
        ]
        left = max(sum(self._awards) - (self._rake or 0) - sum(self._collected), 0)
        forfeits = []
        for seat, claim in enumerate(claims):
            forfeits.append(claim and left * claim // sum(claims[seat:]))
            left -= forfeits[-1]
        return forfeits

    def _check(self, collected: Sequence[int], stated_rake: int | None) -> None:
        awards, worth = self._awards, self._chip.worth
        pot, paid = sum(awards), sum(collected)
        if collected != awards and not self._only_rake_and_odd_chips(collected):
            raise _MismatchError(
                f"the play awards {self._by_name(awards)}, "
                f"but the record gives {self._by_name(collected)}"
            )
        if stated_rake is not None and paid + stated_rake != pot:
            raise _MismatchError(
                f"the pot comes to {worth(pot)}, "
                f"but {worth(paid)} is collected and {worth(stated_rake)} is raked"
            )
        if paid > pot or (stated_rake is None and pot - paid > pot * _MOST_UNSTATED_RAKE):
            raise _MismatchError(f"the pot comes to {worth(pot)}, but {worth(paid)} is collected")

    def _check_runs(self, result: Result) -> None:
        """Two players who win a run each have the same totals, whichever run is whose."""
        for run, stated in enumerate(result.winners_by_run):
            if others := stated - self._winners_of_run(run):
                raise _MismatchError(
                    f"the record gives run {run + 1} to {self._name(min(others))}, "
                    "but the play awards it to someone else"
                )

    def _winners_of_run(self, run: int) -> set[int]:
        state, winners = self._state, set[int]()
        for pot in state.pots:
            # Only seats that divide a pot are sure to have shown their cards.
            hands = {seat: known(state.hands[seat]) for seat, _ in pot.won}
            if len(hands) == 1:
                winners.update(hands)
            else:
                highs, lows = rank_hands(state.rules, hands, state.boards[run], None)
                winners.update(*winners_by_half(highs, lows, hands))
        return winners

    def _only_rake_and_odd_chips(self, collected: Sequence[int]) -> bool:
        awards = self._awards
        winners = [seat for seat, award in enumerate(awards) if award]
        if min(collected) < 0 or sum(collected[seat] for seat in winners) != sum(collected):
            return False
        if len(winners) == 1:
            return True
        shares = {seat: self._shares(seat) for seat in winners}
        slack = {seat: self._odd_chips(shares[seat]) for seat in winners}
        short = {seat: awards[seat] - collected[seat] for seat in winners}
        if any(short[seat] < -slack[seat] for seat in winners):
            return False
        # Each pot may bear any part of the rake, but its winners bear that part by their shares.
        # So a seat can be short only by what those who share all its pots are short too.
        for seat in winners:
            for other in winners:
                pairs = [pair for pair in zip(shares[seat], shares[other], strict=True) if pair[0]]
                if other != seat and all(theirs for _, theirs in pairs):
                    ratio = max(mine / theirs for mine, theirs in pairs)
                    shared = short[seat] - slack[seat] - self._fees
                    if shared > ratio * (short[other] + slack[other]):
                        return False
        return True

    def _shares(self, seat: int) -> list[Fraction]:
        """The seat's part of each pot."""
        return [Fraction(dict(pot.won).get(seat, 0), pot.amount or 1) for pot in self._state.pots]

    def _odd_chips(self, shares: Sequence[Fraction]) -> int:
        """How far houses may differ: by a chip each time that a pot of this seat's is divided."""
        rules, result = self._hand.rules, self._hand.result
        divisions, chip = rules.runs * (1 + rules.hi_lo), result.odd_chip if result else 1
        return self._scale * chip * divisions * sum(0 < share < 1 for share in shares)

    def _by_name(self, chips: Sequence[int]) -> str:
        parts = [
            f"{self._chip.worth(amount)} to {self._name(seat)}"
            for seat, amount in enumerate(chips)
            if amount
        ]
        return " and ".join(parts) or "nothing"

    def _name(self, seat: int) -> str:
        return self._hand.players[seat] or f"p{seat + 1}"
