"""The progressive jackpot of Caribbean Stud."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranking.batch import census
from pokereval._ranking.strengths import Category
from pokereval.casino._money import MOST_MONEY, Amount, Exact, by_category, exact, payable, simplest

HANDS = tuple(Category)[: Category.FIVE_OF_A_KIND]
_SHARES = {Category.ROYAL_FLUSH: 1, Category.STRAIGHT_FLUSH: Fraction(1, 10)}
_PRIZES = {Category.FOUR_OF_A_KIND: 100, Category.FULL_HOUSE: 75, Category.FLUSH: 50}


@dataclass(frozen=True, init=False)
class Jackpot:
    """Caribbean Stud's side bet of 1, which is never returned. It pays whatever the dealer holds.

    The meter is the amount to be won. It begins at `start`, and gains `contribution` from each bet.
    Once emptied it goes to `reset`, which is `start` by default.

    `shares` maps hands to the part of the meter that they win: by default all of it for a royal
    flush, and 10% for a straight flush. Other shares are paid rounded down to millionths. `prizes`
    maps hands to fixed amounts from the house: by default 100 for quads, 75 for a full house and 50
    for a flush.

    >>> from pokereval import casino
    >>> round(casino.Jackpot(start=10_000, contribution="70%").break_even)
    263205
    """

    start: Exact
    reset: Exact
    contribution: Exact
    shares: Mapping[Category, Exact]
    prizes: Mapping[Category, Exact]

    def __init__(
        self,
        start: Amount = 10_000,
        reset: Amount | None = None,
        contribution: Amount = Fraction(7, 10),
        shares: Mapping[Category, Amount] | None = None,
        prizes: Mapping[Category, Amount] | None = None,
    ) -> None:
        vars(self).update(
            start=exact("start", start),
            reset=exact("reset", start if reset is None else reset),
            contribution=exact("contribution", contribution, 1),
            shares=by_category("shares", _SHARES if shares is None else shares, HANDS, 1),
            prizes=by_category("prizes", _PRIZES if prizes is None else prizes, HANDS, MOST_MONEY),
        )
        if not any(self.shares.values()):
            raise PokerError("some hand must win a share of the meter")

    def expected_return(self, meter: Amount | None = None) -> Fraction:
        """What one bet pays on average, unshared and unrounded. The meter defaults to `start`."""
        level = self._level(meter)
        counts = census(5)
        paid = sum(
            count * (level * self.shares.get(hand, 0) + self.prizes.get(hand, 0))
            for hand, count in counts.items()
        )
        return Fraction(paid, sum(counts.values()))

    @property
    def break_even(self) -> Fraction:
        """The meter at which the bet returns what it costs."""
        from_prizes = self.expected_return(0)
        return max(Fraction(0), (1 - from_prizes) / (self.expected_return(1) - from_prizes))

    def __reduce__(self) -> Recipe:
        return field_recipe("casino.Jackpot", self)

    def _level(self, meter: Amount | None) -> Exact:
        # A table's meter and `break_even` may be finer than a bet, so any Fraction must do.
        if isinstance(meter, Fraction) and meter >= 0:
            return meter
        return self.start if meter is None else exact("meter", meter)

    def _pay(self, hands: Sequence[Category], meter: Exact) -> tuple[list[Exact], Exact]:
        """What each hand wins, and the meter afterwards. Smaller shares are paid first."""
        each: dict[Exact, Exact] = {}
        hits = Counter(self.shares.get(hand, 0) for hand in hands)
        for share in sorted(hits):
            each[share] = Fraction(meter * share, hits[share])
            # An exact share adds digits to the meter until it is emptied. With the usual shares
            # that is after nine on average, but with others it may be never.
            if self.shares != _SHARES:
                each[share] = payable(each[share])
            meter = self.reset if share == 1 else meter - each[share] * hits[share]
        won = [each[self.shares.get(hand, 0)] + self.prizes.get(hand, 0) for hand in hands]
        return list(map(simplest, won)), simplest(meter)
