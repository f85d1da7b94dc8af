"""Knows a hand that has been met before, in eight bytes a hand."""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b

from pokereval.games import Event
from pokereval.history._formats.sites import DIALECTS
from pokereval.history._record import Record
from pokereval.history._replay import Replay
from pokereval.history._statistics.hud import BETTING

_BUCKETS = 4096
_HIDE_NAMES = {each.name for each in DIALECTS if each.hides_names}
_PLACE_IN_A_FILE = re.compile(r"([^/\\]+)\.(?:phhs?|txt)(, hand .*)?$", re.IGNORECASE)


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
