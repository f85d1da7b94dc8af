"""`stats`: adds up hands by player."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pokereval._checks.arguments import flag, wrong_type
from pokereval._checks.errors import quoted
from pokereval._pickling import Recipe, recipe
from pokereval.history._record import Record
from pokereval.history._statistics.figures import Group, PlayerStats, player_stats
from pokereval.history._statistics.tally import HandCounter, OnError, PlayedHand, Tally, each_record


class Stats(Mapping[str, PlayerStats]):
    """Each player's figures by name, those with the most hands first. `history.stats` makes it.

    With `separate_sites`, a name that is used on two sites has two keys such as "Ann (PokerStars)".
    """

    def __init__(
        self, players: Mapping[str, PlayerStats], hands: int, duplicates: int, left_out: int
    ) -> None:
        self._players = players
        self._counts = {"hands": hands, "duplicates": duplicates, "left_out": left_out}

    @property
    def hands(self) -> int:
        """How many different, sound hands there were, whoever played them."""
        return self._counts["hands"]

    @property
    def duplicates(self) -> int:
        """How many records repeated a hand that was already counted."""
        return self._counts["duplicates"]

    @property
    def left_out(self) -> int:
        """How many records were illegal, unfinished or mismatched, and went to `on_error`."""
        return self._counts["left_out"]

    def __getitem__(self, name: str) -> PlayerStats:
        if name in self._players:
            return self._players[name]
        if keys := [repr(key) for key, player in self._players.items() if player.name == name]:
            raise KeyError(
                f"{quoted(name)} is a name on several sites: ask for {' or '.join(keys)}, "
                "or leave out separate_sites if they are one person"
            )
        raise KeyError(name)

    def __contains__(self, name: object) -> bool:
        return name in self._players

    def __iter__(self) -> Iterator[str]:
        return iter(self._players)

    def __len__(self) -> int:
        return len(self._players)

    def __repr__(self) -> str:
        counts = ", ".join(f"{name}={count}" for name, count in self._counts.items())
        return f"<Stats: players={len(self)}, {counts}>"

    def __reduce__(self) -> Recipe:
        return recipe("history.Stats", players=dict(self._players), **self._counts)


def stats(
    records: Record | Iterable[Record],
    *,
    players: str | Iterable[str] | None = None,
    separate_sites: bool = False,
    on_error: OnError = None,
) -> Stats:
    """Add up each player's results and habits over `records`, such as `history.read` yields.

    Hands are taken one at a time, and a repeated hand counts once. `players` names the only
    players to keep. With `separate_sites`, one name on two sites is two players.

    A hand that is illegal, unfinished or mismatched raises a `PokerError`. With `on_error`, the
    error is passed to that function instead, and the hand is left out.

    >>> from pokereval import games, history
    >>> state = games.holdem().deal([1000, 1000], seed=7)
    >>> state.apply(games.FOLD)
    >>> bob = history.stats([history.record(state, players=["Ann", "Bob"])])["Bob"]
    >>> bob.hands, bob.net, bob.bb_per_100, bob.vpip
    (1, -5, -50.0, Rate(0, 1))
    """
    wanted, counter = _names(players), HandCounter(on_error)
    ledger = Ledger(flag("separate_sites", separate_sites))
    for record in each_record(records):
        if (hand := counter.play(record)) and counter.is_new(hand):
            for seat, name in enumerate(record.players):
                if wanted is None or name in wanted:
                    ledger.add(name, hand, seat)
    return Stats(ledger.players(), counter.hands, counter.duplicates, counter.left_out.total())


def _names(players: str | Iterable[str] | None) -> frozenset[str] | None:
    if players is None:
        return None
    is_many = isinstance(players, Iterable) and not isinstance(players, str)
    names: list[Any] = list(players) if is_many else [players]
    for name in names:
        if not isinstance(name, str):
            raise wrong_type("each of players", "a name", name)
    return frozenset(names)


Who = tuple[str, str | None]  # a name, and its site if sites are kept apart


class Ledger:
    """The running tallies of each player."""

    def __init__(self, separate_sites: bool) -> None:
        self._separate_sites = separate_sites
        self._tallies: defaultdict[Who, dict[Group, Tally]] = defaultdict(dict)

    def who(self, name: str, site: str | None) -> Who:
        """What tells one player from another."""
        return name, site if self._separate_sites else None

    def add(self, name: str, hand: PlayedHand, seat: int) -> Tally:
        """Credit the player with this seat's hand, and return what it added."""
        record, tally = hand.record, hand.tally(seat)
        own = self._tallies[self.who(name, record.site)]
        group = Group(record.site, record.unit, hand.positions[seat])
        own[group] = own[group].plus(tally) if group in own else tally
        return tally

    def players(self) -> dict[str, PlayerStats]:
        """The figures by name, with the site too where a name alone would not tell them apart."""
        uses = Counter(name for name, _ in self._tallies)
        found: dict[str, PlayerStats] = {}
        for (name, site), tallies in self._tallies.items():
            key = name
            if uses[name] > 1 and site is not None:
                while key in uses or key in found:  # "Ann (GGPoker)" could be a screen name too
                    key += f" ({site})"
            found[key] = player_stats(name, tallies)
        return dict(sorted(found.items(), key=lambda pair: (-pair[1].hands, pair[0])))
