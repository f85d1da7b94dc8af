"""Tells whether two records are copies of one hand."""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b

from pokereval.games import Event
from pokereval.games._engine.events import BETTING
from pokereval.history._formats.sites import DIALECTS
from pokereval.history._record import Record
from pokereval.history._replay import Replay

_BUCKETS = 4096
_HIDE_NAMES = {each.name for each in DIALECTS if each.hides_names}
_PLACE_IN_A_FILE = re.compile(r"([^/\\]+)\.(?:phhs?|txt)(, hand .*)?$", re.IGNORECASE)


def identity_of(record: Record, replay: Replay, events: Sequence[Event]) -> bytes | None:
    """A hash that is equal for copies of one hand, or None if nothing marks the hand out.

    A number alone will not do, as many writers of PHH count from 1 in each file. So it comes with
    what everyone at the table saw, and where no site vouches for it, with every card too. A hand
    with no number goes by its file's name and its place there.
    """
    site, state = record.site, replay.state
    mark: object = record.hand_id
    if mark is None:
        place = _PLACE_IN_A_FILE.search(record.source)
        # With every card hidden, two hands are often alike.
        if not place or all(card is None for held in state.hands for card in held):
            return None
        mark, site = (*place.groups(), site, record.time, record.table), None
    names = () if site in _HIDE_NAMES else record.players
    # Copies may count in different chips, so amounts are compared as money.
    scale, forced, course = round(1 / float(replay.chip)), [], list[object]()
    amounts = [state.rules.big_blind, *state.payoffs]
    for kind, seat, amount, cards in events:
        if kind in BETTING:
            course += kind, seat
            amounts.append(amount)
        elif kind == "board" or (kind == "deal" and site is None):
            course += kind, seat, bytes([255 if card is None else card for card in cards])
        elif kind in ("ante", "blind"):
            forced.append((seat, amount))
    amounts += [chips for _, chips in sorted(forced)]
    money = array("d", [*map(float, record.starting_stacks), *[each / scale for each in amounts]])
    facts = ascii((site, mark, names, record.unit, course))
    return blake2b(facts.encode() + money.tobytes(), digest_size=10).digest()


class SeenHands:
    """A set of identities, kept as 64 bits each in sorted arrays. Python's takes ten times more."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, array[int]] = defaultdict(lambda: array("Q"))

    def add(self, identity: bytes | None, name: str = "") -> bool:
        """Remember the hand, as that player's if one is named, and say whether it is new."""
        if identity is None:
            return True
        digest = blake2b(identity + ascii(name).encode(), digest_size=10).digest()
        key, bucket = divmod(int.from_bytes(digest) % (_BUCKETS << 64), _BUCKETS)
        keys = self._buckets[bucket]
        place = bisect_left(keys, key)
        if place < len(keys) and keys[place] == key:
            return False
        keys.insert(place, key)
        return True
