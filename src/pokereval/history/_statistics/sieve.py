"""Sorts records into hands that count, repeats, and hands that cannot be counted."""

from collections.abc import Callable, Iterable, Iterator

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError
from pokereval.history._record import Record
from pokereval.history._statistics.identity import Seen
from pokereval.history._statistics.tally import PlayedHand

OnError = Callable[[PokerError], object] | None


class Sieve:
    """It counts what it holds back, so that nothing is dropped in silence."""

    def __init__(self, on_error: OnError) -> None:
        if on_error is not None and not callable(on_error):
            raise wrong_type("on_error", "a function", on_error)
        self._on_error, self._seen = on_error, Seen()
        self.hands = self.duplicates = self.left_out = 0

    def play(self, record: Record) -> PlayedHand | None:
        """The hand, or None once it has been passed to `on_error`."""
        try:
            return PlayedHand(record)
        except PokerError as error:
            if self._on_error is None:
                raise
            self.left_out += 1
            self._on_error(error)
            return None

    def is_new(self, hand: PlayedHand) -> bool:
        """Only a sound hand is remembered, so a cut-off copy does not hide a whole one."""
        is_new = hand.identity is None or self._seen.add(hand.identity)
        self.hands += is_new
        self.duplicates += not is_new
        return is_new


def each_record(records: Record | Iterable[Record]) -> Iterator[Record]:
    """A path is iterable too, and would be refused only for its first letter."""
    if isinstance(records, Record):
        return iter([records])
    if isinstance(records, str | bytes) or not isinstance(records, Iterable):
        raise wrong_type("records", "Records, such as history.read(path) gives", records)
    return iter(records)
