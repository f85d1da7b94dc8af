"""Which hands count, and what each adds to the sums behind every figure."""

import re
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from operator import add
from typing import NamedTuple

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError
from pokereval.games import Event
from pokereval.games._betting.pots import winnings
from pokereval.games._rules.positions import big_blind_of, positions_of
from pokereval.history._formats.sites import DIALECTS
from pokereval.history._money import Amount
from pokereval.history._reading import check_on_error
from pokereval.history._record import Record
from pokereval.history._replay import Replay
from pokereval.history._statistics.all_in import expected_winnings
from pokereval.history._statistics.hud import BETTING, hud_flags

OnError = Callable[[PokerError], object] | None

_BUCKETS = 4096
_HIDE_NAMES = {each.name for each in DIALECTS if each.hides_names}
_PLACE_IN_A_FILE = re.compile(r"([^/\\]+)\.(?:phhs?|txt)(, hand .*)?$", re.IGNORECASE)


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

    def plus(self, other: "Tally") -> "Tally":
        return Tally._make(map(add, self, other))


class Unfinished(PokerError):
    """The record stops before its pots can be awarded."""


class Mismatched(PokerError):
    """The engine does not agree with the result that the record states."""


class PlayedHand:
    """A record that has replayed soundly to its end. Any other is refused."""

    def __init__(self, record: Record) -> None:
        if not isinstance(record, Record):
            raise wrong_type("each hand", "a Record", record)
        self.record, self.replay = record, record.replay()
        if not self.replay.done:
            raise Unfinished(
                f"{record.source}: the hand is unfinished: "
                "it stops early, or hides the cards that would decide it"
            )
        if mismatch := self.replay.mismatch:
            raise Mismatched(f"{record.source}: {mismatch}")
        state = self.replay.state
        self._events = state.history
        self._flags = hud_flags(record, state, self._events)
        self.identity = identity_of(record, self.replay, self._events)
        self.big_blind = float(big_blind_of(state.rules) * self.replay.chip)
        self.positions = positions_of(state.rules, len(state.stacks), self._flags.opener)

    def tally(self, seat: int) -> Tally:
        """What the hand adds to this seat's player."""
        did, net = self._flags, self.replay.net[seat]
        luck = self._luck.get(seat) if seat in did.showdown else None
        return Tally(
            hands=1,
            net=net,
            net_bb=float(net) / self.big_blind,
            showdown_net=net if seat in did.showdown else 0,
            luck=luck or 0.0,
            luck_bb=(luck or 0.0) / self.big_blind,
            all_ins=luck is not None,
            decided=seat in did.decided,
            vpip=seat in did.vpip,
            pfr=seat in did.pfr,
            could_three_bet=seat in did.could_three_bet,
            three_bet=seat in did.three_bet,
            could_c_bet=seat in did.could_c_bet,
            c_bet=seat in did.c_bet,
            saw_flop=seat in did.saw_flop,
            showdown=seat in did.showdown,
            won_showdown=seat in did.won_showdown,
        )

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


class HandCounter:
    """Sorts records into hands that count, duplicates and faults, so that none is lost unseen."""

    def __init__(self, on_error: OnError) -> None:
        check_on_error(on_error)
        self._on_error, self._seen = on_error, SeenHands()
        self.hands = self.duplicates = 0
        self.left_out: Counter[type[PokerError]] = Counter()

    def play(self, record: Record) -> PlayedHand | None:
        """The hand, or None once it has been passed to `on_error`."""
        try:
            return PlayedHand(record)
        except PokerError as error:
            self.leave_out(error)
            return None

    def leave_out(self, error: PokerError) -> None:
        if self._on_error is None:
            raise error
        self.left_out[type(error)] += 1
        self._on_error(error)

    def is_new(self, hand: PlayedHand) -> bool:
        """Only a sound hand is remembered, so a cut-off copy does not hide a whole one."""
        is_new = hand.identity is None or self._seen.add(hand.identity)
        self.hands += is_new
        self.duplicates += not is_new
        return is_new

    def counts(self) -> dict[str, int]:
        """What became of the records. Each is in one count."""
        unfinished, mismatches = self.left_out[Unfinished], self.left_out[Mismatched]
        return {
            "hands": self.hands,
            "duplicates": self.duplicates,
            "unfinished": unfinished,
            "mismatches": mismatches,
            "errors": self.left_out.total() - unfinished - mismatches,
        }


def each_record(records: Record | Iterable[Record]) -> Iterator[Record]:
    """A path is iterable too, and would be refused only for its first letter."""
    if isinstance(records, Record):
        return iter([records])
    if isinstance(records, str | bytes) or not isinstance(records, Iterable):
        raise wrong_type("records", "Records, such as history.read(path) gives", records)
    return iter(records)


def identity_of(record: Record, replay: Replay, events: Sequence[Event]) -> str | None:
    """Text that is equal for copies of one hand, or None if nothing marks the hand out.

    A number alone will not do, as many writers of PHH count from 1 in each file. So it comes with
    what everyone at the table saw, and where no site vouches for it, with every card too. A hand
    with no number goes by its file's name and its place there.
    """
    site, state, chip = record.site, replay.state, replay.chip
    mark: object = record.hand_id
    if mark is None:
        place = _PLACE_IN_A_FILE.search(record.source)
        # With every card hidden, two hands are often alike.
        if not place or all(card is None for held in state.hands for card in held):
            return None
        mark, site = (*place.groups(), site, record.time, record.table), None
    names = () if site in _HIDE_NAMES else record.players
    stacks = [*map(float, record.starting_stacks)]
    forced = sorted((seat, chips) for kind, seat, chips, _ in events if kind in ("ante", "blind"))
    stakes = state.rules.big_blind, *(chips for _, chips in forced), *state.payoffs
    course = [
        (kind, seat, float(amount * chip), *cards)
        for kind, seat, amount, cards in events
        if kind in BETTING or kind == "board" or (kind == "deal" and site is None)
    ]
    return ascii(
        (site, mark, names, stacks, record.unit, [float(each * chip) for each in stakes], course)
    )


class SeenHands:
    """A set of texts, kept as 64-bit hashes in sorted arrays. Python's own takes ten times more."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, array[int]] = defaultdict(lambda: array("Q"))

    def add(self, text: str) -> bool:
        """Remember the text, and say whether it is new."""
        digest = blake2b(text.encode(errors="surrogatepass"), digest_size=10).digest()
        key, bucket = divmod(int.from_bytes(digest) % (_BUCKETS << 64), _BUCKETS)
        keys = self._buckets[bucket]
        place = bisect_left(keys, key)
        if place < len(keys) and keys[place] == key:
            return False
        keys.insert(place, key)
        return True
