"""What a state and a view have in common: everything that can be read from a hand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, compress, islice
from types import MappingProxyType
from typing import TYPE_CHECKING

from pokereval._cards.cards import Card
from pokereval._checks.arguments import real_number, whole_number
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking
from pokereval.games._betting.betting import Betting
from pokereval.games._betting.pots import Pot, open_pots
from pokereval.games._engine.card_source import Held
from pokereval.games._engine.events import Event, describe, move_of, with_wild_events
from pokereval.games._rules.actions import MOST_CHIPS, Action, Legal, new_tuple
from pokereval.games._rules.rules import forced_bets_of, ranking_for

if TYPE_CHECKING:
    from pokereval.games._game import Rules

_WITH_CARDS = frozenset(("deal", "board", "draw", "discard", "show"))


class Position:
    """A hand at one moment, with the cards that its holder knows."""

    __slots__ = (
        "_awarded",
        "_betting",
        "_board",
        "_dealt",
        "_discards",
        "_rules",
        "_shown",
        "_starting_stacks",
        "_street",
        "_stub_size",
    )

    # All but `_betting` are replaced and never changed, so copies of a state share them.
    _rules: Rules
    _starting_stacks: tuple[int, ...]
    _betting: Betting
    _street: int
    _dealt: list[Held]  # each seat's cards in the order dealt, discards included
    _discards: list[tuple[Held, ...]]  # by seat, then by draw or discard
    _board: Held  # in the order dealt: the first run, then the new cards of each later one
    _stub_size: int
    _shown: Mapping[int, tuple[Card, ...]]
    _awarded: tuple[Pot, ...] | None

    def _copy_from(self, other: Position) -> None:
        self._rules, self._starting_stacks = other._rules, other._starting_stacks
        self._street, self._stub_size = other._street, other._stub_size
        self._dealt, self._discards, self._board = other._dealt, other._discards, other._board
        self._shown, self._awarded = other._shown, other._awarded
        self._betting = other._betting.copy()

    @property
    def rules(self) -> Rules:
        """The game being played."""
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
        """Whether the hand is over, and its pots awarded."""
        return self._awarded is not None

    @property
    def street(self) -> int:
        """An index into `rules.streets`."""
        return self._street

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        """Each seat's chips before the hand, and so before any ante or blind."""
        return self._starting_stacks

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips that each seat has behind."""
        return tuple(self._betting.stacks)

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in during this round."""
        return tuple(self._betting.bets)

    @property
    def payoffs(self) -> tuple[int, ...]:
        """Each stack now, less what it was before the hand."""
        return tuple(map(int.__sub__, self._betting.stacks, self._starting_stacks))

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
        """The shared cards dealt so far. If the board was run several times, the first run."""
        return known(self._board) if self._rules.runs == 1 else self.boards[0]

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """Each run's whole board. Unless it was run several times, that is just `board`.

        >>> from pokereval import games
        >>> state = games.holdem(runs=2).deal([5, 5], seed=1)  # both are all-in
        >>> [len(board) for board in state.boards]
        [5, 5]
        """
        if self._rules.runs == 1:
            return (known(self._board),)
        first = self._board[: self._rules.board_cards]
        later = [first[: -len(cards)] + cards for cards in self._later_runs()]
        return tuple(map(known, (first, *later)))

    @property
    def rake(self) -> int:
        """The chips that the house took. It is 0 until the hand is done."""
        return self._rules.dead_money - sum(self.payoffs) - self._betting.pot

    @property
    def hands(self) -> tuple[Held, ...]:
        """Each seat's cards, with None for one that may not be seen."""
        return tuple(map(self._hand, range(len(self._starting_stacks))))

    @property
    def up_cards(self) -> tuple[Held, ...]:
        """The cards that each seat was dealt face up."""
        return tuple(tuple(compress(cards, self._rules._face_up)) for cards in self._dealt)

    @property
    def shown(self) -> Mapping[int, tuple[Card, ...]]:
        """The hands shown at the showdown, by seat. It is read-only, and empty until then."""
        return MappingProxyType(self._shown)

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event so far, in order."""
        return tuple(self._events())

    @property
    def moves(self) -> tuple[Action, ...]:
        """Every decision so far, in order. Applied to the same deal, they play the hand again.

        >>> from pokereval import games
        >>> state = games.holdem().deal([1000, 1000])
        >>> state.apply(games.raise_to(30)); state.apply(games.CALL)
        >>> state.view(0).moves
        (raise_to(30), CALL)
        """
        return tuple(filter(None, map(move_of, self._entries_with_cards())))

    @property
    def log(self) -> str:
        """The history as text, an event a line."""
        return self._describe(self._events())

    def ranking_of(self, seat: int) -> Ranking:
        """The game's ranking, with all that is wild for this seat now.

        A view leaves out a wild rank that depends on cards which it cannot see.

        >>> from pokereval import games
        >>> state = games.low_hole_wild().deal([100, 100], hands=["9c 4d 2s", "Ah Kh 3c"])
        >>> state.ranking_of(1).wild, state.view(0).ranking_of(1).wild
        ('K', '')
        """
        seat, rules = whole_number("seat", seat, 0, len(self._dealt) - 1), self._rules
        return ranking_for(rules, self.hands, seat) if rules.wilds else rules.ranking

    def pot_raise(self, fraction: float = 1) -> int:
        """What the actor raises to by calling, and then adding this fraction of the pot.

        Half a chip rounds up. It may lie outside `legal.raises`.

        >>> from pokereval import games
        >>> state = games.holdem(blinds=(5, 10)).deal([1000] * 3)
        >>> state.pot_raise(), state.pot_raise(0.4)
        (35, 20)
        """
        size = real_number("fraction", fraction, 0, MOST_CHIPS)
        if isinstance(fraction, int):
            size = fraction  # a float would round a pot above 2**53
        if self._betting.actor is None:
            raise PokerError("there is no raise to size: nobody is to act")
        return self._betting.pot_raise(size)

    def _describe(self, events: Iterable[Event]) -> str:
        names = [f"Seat {seat}" for seat in range(len(self._starting_stacks))]
        return "\n".join(describe(event, self._rules, names) for event in events)

    def _events(self) -> Iterator[Event]:
        events, rules = self._entries_with_cards(), self._rules
        return with_wild_events(events, rules, len(self._dealt)) if rules.wilds else events

    def _entries_with_cards(self) -> Iterator[Event]:
        """The public entries of the hand, with the cards that this position knows."""
        dealt = [iter(cards) for cards in self._dealt]
        discards = [iter(rounds) for rounds in self._discards]
        board, live = iter(self._board), list(range(len(dealt)))
        for entry in self._betting.entries_from(0):
            kind, seat, amount = entry
            if kind not in _WITH_CARDS:
                yield new_tuple(Event, (*entry, ()))
                if kind == "fold":
                    live.remove(seat)  # type: ignore[arg-type]
            elif kind == "deal":
                for each in live:
                    yield new_tuple(Event, (kind, each, amount, tuple(islice(dealt[each], amount))))
            elif seat is None:
                yield Event(kind, seat, amount, tuple(islice(board, amount)))
            elif kind == "show":
                yield Event(kind, seat, amount, self._shown[seat])
            else:
                yield Event(kind, seat, amount, next(discards[seat]))
                if amount and kind == "draw":
                    yield Event("deal", seat, amount, tuple(islice(dealt[seat], amount)))

    def _later_runs(self) -> list[Held]:
        """The new cards of each run but the first. All of them are dealt at once, or none."""
        rules = self._rules
        if rules.runs == 1 or not (cards := self._board[rules.board_cards :]):
            return []
        count = len(cards) // (rules.runs - 1)
        return [cards[start : start + count] for start in range(0, len(cards), count)]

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
        stacks = self._starting_stacks
        return open_pots(self._betting, stacks, forced_bets_of(self._rules, len(stacks)))


def known(cards: Held) -> tuple[Card, ...]:
    if None not in cards:
        return cards  # type: ignore[return-value]
    return tuple([card for card in cards if card is not None])


def betting_of(position: Position) -> Betting:
    """The hand's own chips and turn, to be read at each step without a copy, and never changed."""
    return position._betting


def hand_of(position: Position, seat: int) -> Held:
    """One seat's cards, without the cost of everyone's."""
    return position._hand(seat)


def log_between(earlier: Position, later: Position) -> str:
    """The lines that the log has gained. Only where those have cards is all of it read again."""
    events = [Event(*each) for each in later._betting.entries_from(earlier._betting.entry_count())]
    if all(event.kind in ("fold", "check", "call", "bet", "raise") for event in events):
        return later._describe(events)
    return later.log.removeprefix(earlier.log).lstrip("\n")
