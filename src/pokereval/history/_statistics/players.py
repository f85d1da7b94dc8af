"""`stats`: adds up hands by player."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from datetime import date
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any

from pokereval._checks.arguments import flag, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._executors import check_executor
from pokereval._pickling import Recipe, recipe
from pokereval.history._reading import OnError, each_record, map_records
from pokereval.history._record import Record
from pokereval.history._statistics.figures import PlayerStats
from pokereval.history._statistics.ledger import HandCounter, Ledger, count_hand
from pokereval.history._statistics.selection import read_selection

if TYPE_CHECKING:
    from pokereval import OmahaRange, Range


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
        """How many different, sound hands passed the filters, whoever played them."""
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
    by: str | None = None,
    game: str | Iterable[str] | None = None,
    stake: str | float | Decimal | Iterable[str | float | Decimal] | None = None,
    since: str | date | None = None,
    until: str | date | None = None,
    seats: int | str | Iterable[int] | None = None,
    position: str | Iterable[str] | None = None,
    hand: str | Range | OmahaRange | None = None,
    executor: Executor | None = None,
) -> Stats:
    """Add up each player's results and habits over `records`, such as `history.read` yields.

    Hands are taken one at a time, and a repeated hand counts once. `players` names the only
    players to keep. With `separate_sites`, one name on two sites is two players.

    `by` is "hand", "stake", "game", "month", "seats" or "position", and fills each player's
    `groups`. The arguments from `game` to `hand` keep only some hands, as in `game="holdem"`,
    `stake="0.05/0.10"`, `since="2024-03"`, `seats=range(4, 7)`, `position="BTN"` and `hand="QQ+"`.
    An `executor` shares out the work, with the reading if `records` is what `history.read` gave.

    A hand that is illegal, unfinished or mismatched raises a `PokerError`. With `on_error`, the
    error is passed to that function instead, and the hand is left out.

    >>> from pokereval import games, history
    >>> state = games.holdem().deal([1000, 1000], seed=7)
    >>> state.apply(games.FOLD)
    >>> bob = history.stats([history.record(state, players=["Ann", "Bob"])])["Bob"]
    >>> bob.hands, bob.net, bob.bb_per_100, bob.vpip
    (1, -5, -50.0, Rate(0, 1))
    """
    check_executor(executor)
    selection = read_selection(by, game, stake, since, until, seats, position, hand)
    counter, ledger = (
        HandCounter(on_error),
        Ledger(flag("separate_sites", separate_sites), selection.by),
    )
    count = partial(count_hand, selection, _names(players), False)
    for found in map_records(count, each_record(records), executor):
        if isinstance(found, PokerError):
            counter.leave_out(found)
        elif counter.counts_now(found.identity, found.entries is not None):
            for entry in found.entries or ():
                ledger.add(*entry)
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
