"""Knows a hand that has been met before, in eight bytes a hand."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b

from pokereval.games import Event
from pokereval.history._record import Record
from pokereval.history._statistics.conduct import BETTING

_BUCKETS = 4096
# Whoever saves a hand there is "Hero" in it, so its copies do not agree on the names.
_HIDES_NAMES = "GGPoker"


def identity_of(record: Record, events: Sequence[Event]) -> str | None:
    """Text that is equal for copies of one hand, or None if the hand has no number.

    A number alone will not do, as many writers of PHH count from 1 in each file. So it comes with
    what everyone at the table saw, and where no site vouches for it, with every card too.
    """
    site = record.site
    if record.hand_id is None:
        return None
    names = () if site == _HIDES_NAMES else record.players
    stacks = [*map(float, record.starting_stacks)]
    course = [
        (kind, seat, *cards)
        for kind, seat, _, cards in events
        if kind in BETTING or kind == "board" or (kind == "deal" and site is None)
    ]
    return ascii((site, record.hand_id, names, stacks, course))


class Seen:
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
