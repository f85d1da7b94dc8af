"""One pass over hands for the command line: chosen players or heroes, their curves, and faults."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from pokereval._checks.errors import PokerError
from pokereval.history._record import Record
from pokereval.history._statistics.curve import Curve
from pokereval.history._statistics.figures import PlayerStats
from pokereval.history._statistics.identity import Seen
from pokereval.history._statistics.players import Ledger, Who
from pokereval.history._statistics.sieve import Sieve
from pokereval.history._statistics.tally import Mismatched, PlayedHand, Unfinished

_MOST_REASONS = 1000


class Study:
    """Follows the players that `names` lists, or `everyone`, or else whoever saved each hand.

    In that last case it follows everyone until a hand says who saved it, since PHH seldom does.
    """

    def __init__(
        self,
        names: Iterable[str],
        everyone: bool,
        separate_sites: bool,
        with_curves: bool,
        report: Callable[[PokerError], object],
    ) -> None:
        self._names, self._everyone, self._separate_sites = (
            frozenset(names),
            everyone,
            separate_sites,
        )
        self._with_curves, self._report = with_curves, report
        self._sieve, self._ledger = Sieve(self.leave_out), Ledger(separate_sites)
        self._seen_by_hero = Seen()
        self._faults: Counter[type[PokerError]] = Counter()
        self.has_heroes = False
        self.without_hero = 0
        self.reasons: list[str] = []  # why the first few hands were left out
        self.curves: defaultdict[tuple[Who, str], Curve] = defaultdict(Curve)  # and by unit

    def add(self, record: Record) -> None:
        """Take the next record."""
        if (hand := self._sieve.play(record)) is None:
            return
        is_new, follows_heroes = self._sieve.is_new(hand), not (self._names or self._everyone)
        if follows_heroes and record.hero is not None:
            self._add_hero(hand, record.hero)
        elif is_new:
            self.without_hero += follows_heroes
            for seat, name in enumerate(record.players):
                if name in self._names:
                    self._follow(name, hand, seat)
                elif not self._names and not self.has_heroes:
                    self._ledger.add(name, hand, seat)

    def leave_out(self, error: PokerError) -> None:
        """Take note of a hand that cannot be counted."""
        self._faults[type(error)] += 1
        if len(self.reasons) < _MOST_REASONS:
            self.reasons.append(str(error))
        self._report(error)

    def players(self) -> dict[str, PlayerStats]:
        """The figures of those who were followed."""
        return self._ledger.players()

    def counts(self) -> dict[str, int]:
        """What became of the records. Each is in one count."""
        unfinished, mismatches = self._faults[Unfinished], self._faults[Mismatched]
        return {
            "hands": self._sieve.hands,
            "duplicates": self._sieve.duplicates,
            "unfinished": unfinished,
            "mismatches": mismatches,
            "errors": self._faults.total() - unfinished - mismatches,
        }

    def _add_hero(self, hand: PlayedHand, seat: int) -> None:
        if not self.has_heroes:
            self.has_heroes, self._ledger = True, Ledger(self._separate_sites)
        # A hand that two players saved counts once for each of them.
        name = hand.record.players[seat]
        if hand.identity is None or self._seen_by_hero.add(hand.identity + name):
            self._follow(name, hand, seat)

    def _follow(self, name: str, hand: PlayedHand, seat: int) -> None:
        record, tally = hand.record, self._ledger.add(name, hand, seat)
        if self._with_curves:
            self.curves[self._ledger.who(name, record.site), record.unit].add(record.time, tally)
