"""One pass over hands: what each adds to whom, with repeats and faults counted apart."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from pokereval._checks.errors import PokerError
from pokereval.history._identity import SeenHands
from pokereval.history._reading import OnError, check_on_error
from pokereval.history._record import Record
from pokereval.history._statistics.figures import Group, PlayerStats, player_stats
from pokereval.history._statistics.selection import Selection
from pokereval.history._statistics.tally import Mismatched, PlayedHand, Tally, Unfinished

Who = tuple[str, str | None]  # a name, and its site if sites are kept apart
Entry = tuple[str, Group, Tally]


class CountedHand(NamedTuple):
    """All that a worker sends back. `entries` is None if a filter leaves the whole hand out."""

    identity: bytes | None
    time: datetime | None
    hero: str | None
    entries: list[Entry] | None


def count_hand(
    selection: Selection, names: frozenset[str] | None, hero_only: bool, record: Record
) -> CountedHand | PokerError:
    """For these players. With `hero_only`, it is just for any player who saved the hand."""
    try:
        hand = PlayedHand(record)
    except PokerError as error:
        return error
    players, hero = record.players, record.hero
    entries: list[Entry] | None = None
    if selection.keeps(hand):
        site, unit, game, entries = record.site, record.unit, str(record.rules), []
        for seat in [hero] if hero_only and hero is not None else range(len(players)):
            if (names is None or players[seat] in names) and selection.keeps_seat(hand, seat):
                group = Group(site, unit, hand.positions[seat], game, selection.label(hand, seat))
                entries.append((players[seat], group, hand.tally(seat)))
    if selection.positions or selection.hands:
        entries = entries or None
    return CountedHand(hand.identity, record.time, None if hero is None else players[hero], entries)


class HandCounter:
    """Sorts records into hands that count, duplicates and faults, so that none is lost unseen."""

    def __init__(self, on_error: OnError) -> None:
        check_on_error(on_error)
        self._on_error, self._seen = on_error, SeenHands()
        self.hands = self.duplicates = self.filtered = 0
        self.left_out: Counter[type[PokerError]] = Counter()

    def leave_out(self, error: PokerError) -> None:
        if self._on_error is None:
            raise error
        self.left_out[type(error)] += 1
        self._on_error(error)

    def counts_now(self, identity: bytes | None, is_kept: bool = True) -> bool:
        """Only a sound hand is remembered, so a cut-off copy does not hide a whole one."""
        is_new = self._seen.add(identity)
        self.hands += is_new and is_kept
        self.filtered += is_new and not is_kept
        self.duplicates += not is_new
        return is_new and is_kept

    def counts(self) -> dict[str, int]:
        """What became of the records. Each is in one count."""
        unfinished, mismatches = self.left_out[Unfinished], self.left_out[Mismatched]
        return {
            "hands": self.hands,
            **({"filtered": self.filtered} if self.filtered else {}),
            "duplicates": self.duplicates,
            "unfinished": unfinished,
            "mismatches": mismatches,
            "errors": self.left_out.total() - unfinished - mismatches,
        }


class Ledger:
    """The running tallies of each player."""

    def __init__(self, separate_sites: bool, by: str | None) -> None:
        self._separate_sites, self._by = separate_sites, by
        self._tallies: defaultdict[Who, dict[Group, Tally]] = defaultdict(dict)
        self._groups: dict[Group, Group] = {}  # so that players share their keys

    def who(self, name: str, site: str | None) -> Who:
        """What tells one player from another."""
        return name, site if self._separate_sites else None

    def add(self, name: str, group: Group, tally: Tally) -> None:
        own = self._tallies[self.who(name, group.site)]
        if (before := own.get(group)) is None:
            own[self._groups.setdefault(group, group)] = tally
        else:
            own[group] = before.plus(tally)

    def clear(self) -> None:
        self._tallies.clear()

    def players(self) -> dict[str, PlayerStats]:
        """The figures by name, with the site too where a name alone would not tell them apart."""
        uses = Counter(name for name, _ in self._tallies)
        found: dict[str, PlayerStats] = {}
        for (name, site), tallies in self._tallies.items():
            key = name
            if uses[name] > 1 and site is not None:
                while key in uses or key in found:  # "Ann (GGPoker)" could be a screen name too
                    key += f" ({site})"
            found[key] = player_stats(name, tallies, self._by)
        return dict(sorted(found.items(), key=lambda pair: (-pair[1].hands, pair[0])))
