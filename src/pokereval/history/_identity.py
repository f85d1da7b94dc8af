"""Tells whether two records are copies of one hand."""

import marshal
import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from hashlib import blake2b

from pokereval.games._engine.events import BETTING
from pokereval.games._engine.position import betting_of, known
from pokereval.history._formats.sites import DIALECTS
from pokereval.history._record import Record
from pokereval.history._replay import Replay

_BUCKETS = 4096
_HIDE_NAMES = {each.name for each in DIALECTS if each.hides_names}
_PLACE_IN_A_FILE = re.compile(r"([^/\\]+)\.(?:phhs?|txt)(, hand .*)?$", re.IGNORECASE)


def identity_of(record: Record, replay: Replay) -> bytes | None:
    """A hash that is equal for copies of one hand, or None if nothing marks the hand out.

    A number alone will not do, as many writers of PHH count from 1 in each file. So it comes with
    what everyone at the table saw, and where no site vouches for it, with every card too. A hand
    with no number goes by its file's name and its place there.
    """
    site, state = record.site, replay.state
    mark: str | tuple[str | None, ...] | None = record.hand_id
    if mark is None:
        place = _PLACE_IN_A_FILE.search(record.source)
        # With every card hidden, two hands are often alike.
        if not place or all(card is None for held in state.hands for card in held):
            return None
        mark, site = (*place.groups(), site, repr(record.time), record.table), None
    names = () if site in _HIDE_NAMES else record.players
    log = list(betting_of(state).entries_from(0))
    forced = sorted([(seat, chips) for kind, seat, chips in log if kind in ("ante", "blind")])
    *course, bets = zip(("", 0, 0), *[each for each in log if each[0] in BETTING], strict=True)
    # Copies may count in different chips, so amounts are compared as money.
    chips = state.rules.big_blind, *state.payoffs, *bets, *[each for _, each in forced]
    scale = round(1 / float(replay.chip))
    money = [*map(float, record.starting_stacks), *[each / scale for each in chips]]
    cards = [bytes(known(each)) for each in (*state.boards, *(() if site else state.hands))]
    # This version of the format is the last whose bytes go by value alone.
    facts = marshal.dumps((site, mark, names, record.unit, course, money, cards), 2)
    return blake2b(facts, digest_size=10).digest()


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
