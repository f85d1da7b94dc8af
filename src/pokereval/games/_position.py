"""What a state and a view have in common: everything that can be read from a hand."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain, compress
from typing import TYPE_CHECKING

from pokereval._cards.cards import Card
from pokereval.games._actions import Legal, new_tuple
from pokereval.games._betting import Betting
from pokereval.games._dealer import Held
from pokereval.games._events import Event, describe, events_of
from pokereval.games._pots import Pot, build_pots

if TYPE_CHECKING:
    from pokereval.games._rules import Rules


class Position:
    __slots__ = (
        "_awarded",
        "_betting",
        "_board",
        "_dealt",
        "_discards",
        "_left",
        "_rules",
        "_shown",
        "_start",
        "_street",
    )

    # All but `_betting` are replaced and never changed, so copies of a state share them.
    _rules: Rules
    _start: tuple[int, ...]
    _betting: Betting
    _street: int
    _dealt: list[Held]  # each seat's cards in the order dealt, discards included
    _discards: list[tuple[Held, ...]]  # by seat, then by draw
    _board: Held
    _left: int  # cards in the stub
    _shown: Mapping[int, Held]
    _awarded: tuple[Pot, ...] | None

    def _copy_from(self, other: Position) -> None:
        self._rules, self._start, self._street = other._rules, other._start, other._street
        self._dealt, self._discards, self._board = other._dealt, other._discards, other._board
        self._left, self._shown, self._awarded = other._left, other._shown, other._awarded
        self._betting = other._betting.copy()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def actor(self) -> int | None:
        """The seat to act, or None once nobody is."""
        return self._betting.actor

    @property
    def legal(self) -> Legal:
        """What the actor may do."""
        return self._betting.legal

    @property
    def done(self) -> bool:
        return self._awarded is not None

    @property
    def street(self) -> int:
        """An index into `rules.streets`."""
        return self._street

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(self._betting.stacks)

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in during this round."""
        return tuple(self._betting.bets)

    @property
    def payoffs(self) -> tuple[int, ...]:
        """Each stack now, less what it was before the hand."""
        return tuple(map(int.__sub__, self._betting.stacks, self._start))

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded."""
        return tuple(self._betting.live)

    @property
    def pot(self) -> int:
        """All the chips in play, this round's bets included."""
        return self._betting.pot

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and then the side pots. Once the hand is done, they say who won them."""
        return tuple(self._open_pots()) if self._awarded is None else self._awarded

    @property
    def board(self) -> tuple[Card, ...]:
        return known(self._board)

    @property
    def hands(self) -> tuple[Held, ...]:
        """Each seat's cards, with None for one that may not be seen."""
        return tuple(map(self._hand, range(len(self._start))))

    @property
    def up_cards(self) -> tuple[Held, ...]:
        """The cards that each seat was dealt face up."""
        return tuple(tuple(compress(cards, self._rules._face_up)) for cards in self._dealt)

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(events_of(self))

    @property
    def log(self) -> str:
        """The history as text, an event a line."""
        names = [f"Seat {seat}" for seat in range(len(self._start))]
        return "\n".join(describe(event, self._rules, names) for event in events_of(self))

    def _summary(self) -> str:
        turn = "done" if self.done else f"seat {self.actor} to act" if self.legal else "unfinished"
        street = self._rules.streets[self._street].name
        return f"{self._rules}, {street}, {turn}, pot {self.pot}, stacks {list(self.stacks)}"

    def _hand(self, seat: int) -> Held:
        if seat in self._shown:
            return self._shown[seat]
        if not self._discards[seat]:
            return self._dealt[seat]
        held = list(self._dealt[seat])
        for card in chain(*self._discards[seat]):
            held.remove(card if card in held else None)
        return tuple(held)

    def _open_pots(self) -> list[Pot]:
        betting = self._betting
        if all(betting.stacks):
            return [new_tuple(Pot, (betting.pot, tuple(betting.live), ()))]
        all_in = [seat for seat in betting.live if not betting.stacks[seat]]
        paid, dead = list(map(int.__sub__, self._start, betting.stacks)), 0
        forced = self._rules._forced_bets(len(paid))
        if forced.antes_are_dead:
            for seat, ante in forced.antes:
                dead += min(ante, paid[seat])
                paid[seat] -= min(ante, paid[seat])
        return build_pots(paid, dead, betting.live, all_in)


def known(cards: Held) -> tuple[Card, ...]:
    if None not in cards:
        return cards  # type: ignore[return-value]
    return tuple([card for card in cards if card is not None])
