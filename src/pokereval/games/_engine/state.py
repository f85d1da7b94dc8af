"""A hand with every card, and one seat's view of it. Each makes the other, hence one file."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

from pokereval._cards.cards import JOKER, Card, Cards
from pokereval._checks.arguments import seed_or_random, whole_number, wrong_type
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.deck import derived_seed
from pokereval._ranking.ranking import Ranking
from pokereval.games._engine.card_source import RecordedCards, deck_for_hand
from pokereval.games._engine.hand_in_play import EVERYONE_SHOWS, HandInPlay, ShowsAndMucks
from pokereval.games._engine.position import Position, known
from pokereval.games._engine.sampling import deal_hidden_cards
from pokereval.games._engine.transcript import play_transcript, transcript, transcript_with_future
from pokereval.games._rules.actions import Action
from pokereval.games._rules.rules import BySeat, check_rules, chips_by_seat

if TYPE_CHECKING:
    from pokereval._ranges.holdem.range import Range
    from pokereval.games._game import Rules


class State(HandInPlay):
    """A hand in progress, with every card. Give a bot `view(seat)`.

    `State(rules, ...)` is `rules.deal(...)`.

    >>> from pokereval import games
    >>> state = games.holdem().deal([100, 100], hands=["As Ad", "7c 2d"], board="Ah Kh 9c 5s Jd")
    >>> while not state.done:
    ...     state.apply(games.CALL)
    >>> state.payoffs
    (10, -10)
    """

    __slots__ = ()

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        seed: int | None = None,
        hands: BySeat[Cards] | None = None,
        board: Cards | None = None,
    ) -> None:
        check_rules(rules)
        start = chips_by_seat("stacks", stacks, 1)
        deck = deck_for_hand(rules, len(start), seed_or_random(seed), hands, board)
        self._start(rules, start, deck, EVERYONE_SHOWS, ())

    def copy(self) -> State:
        """An independent state that will deal the same cards."""
        twin = State.__new__(State)
        twin._copy_from(self)
        twin._source, twin._at_showdown = self._source.copy(), self._at_showdown
        return twin

    def view(self, seat: int) -> View:
        """All that this seat may know now, and no path to anything else."""
        return View(self, seat)

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __repr__(self) -> str:
        return f"<State of {self._summary()}>"

    def __reduce__(self) -> Recipe:
        return recipe("games.State._restore", **transcript_with_future(self))

    @staticmethod
    def _restore(**fields: Any) -> State:
        state = State.__new__(State)
        play_transcript(state, **fields)
        return state


class View(Position):
    """What one seat knows. It reads like a `State`, with None for each hidden card.

    `View(state, seat)` is `state.view(seat)`. It is a snapshot, and holds no hidden card, no deck
    and no seed. It shares nothing mutable with its state.

    >>> from pokereval import games
    >>> view = games.holdem().deal([100, 100], hands=["As Ad", "7c 2d"]).view(0)
    >>> view.hands
    ((Card('As'), Card('Ad')), (None, None))
    """

    __slots__ = ("_rng", "_rng_seed", "_seat")

    def __init__(self, state: State, seat: int) -> None:
        if not isinstance(state, State):
            raise wrong_type("state", "a games.State", state)
        if type(seat) is not int or not 0 <= seat < len(state._dealt):
            seat = whole_number("seat", seat, 0, len(state._dealt) - 1)
        self._copy_from(state)
        self._seat, moment = seat, state._betting.entry_count()
        self._rng_seed = derived_seed(state._source.seed, f"bot {seat} {moment}")
        self._rng: random.Random | None = None

        rules, dealt, discards = self._rules, self._dealt, self._discards
        if rules.is_stud:
            self._dealt = [
                tuple([card if up else None for card, up in zip(cards, rules._face_up)])  # noqa: B905
                for cards in dealt
            ]
        else:
            self._dealt = [(None,) * len(cards) for cards in dealt]
        self._dealt[seat] = dealt[seat]
        if any(discards):
            self._discards = [tuple([(None,) * len(cards) for cards in each]) for each in discards]
            self._discards[seat] = discards[seat]
        else:
            self._discards = discards[:]
        self._shown = {**self._shown}

    @property
    def seat(self) -> int:
        """The seat whose view this is."""
        return self._seat

    @property
    def cards(self) -> tuple[Card, ...]:
        """This seat's own cards."""
        return known(self._hand(self._seat))

    @property
    def ranking(self) -> Ranking:
        """What ranks this seat's hand now: the game's ranking, with all that is wild for it."""
        return self.ranking_of(self._seat)

    @property
    def wild(self) -> str:
        """The ranks or cards that are wild for this seat now, such as "7 Q", apart from jokers."""
        return self.ranking.wild

    @property
    def rng(self) -> random.Random:
        """A generator for the bot, fixed by the hand, the seat and the moment in the hand."""
        if self._rng is None:
            self._rng = random.Random(self._rng_seed)
        return self._rng

    @property
    def key(self) -> Hashable:
        """The information set: two views have equal keys just when their seat knows the same.

        That is the game, the seat, the stacks, every action, and each card seen and when it came.
        The order of cards that came together does not count, unless it can decide what is
        wild. Suits do.
        """
        rules, betting = self._rules, self._betting
        seats = range(len(self._dealt)) if rules.is_stud else (self._seat,)
        cards = [group for seat in seats for group in self._hole_cards_by_deal(seat)]
        cards += map(_unordered, self._discards[self._seat])
        board = iter(self._board)
        cards += [_unordered(islice(board, each.board)) for each in rules.streets if each.board]
        if rules.runs > 1:
            cards += map(_unordered, self._later_runs())
        else:
            cards.append(_unordered(board))  # stud's shared card
        cards += map(_unordered, self._shown.values())
        entries = tuple(betting.entries_from(0))
        return rules, self._starting_stacks, self._seat, betting.actor, entries, tuple(cards)

    def sample(
        self,
        seed: int | None = None,
        hands: BySeat[Cards] | None = None,
        ranges: BySeat[Range | str] | None = None,
        board: Cards | None = None,
    ) -> State:
        """A full state that agrees with this view, with the hidden cards dealt at random.

        The arguments after `seed` are a guess at those cards. `hands` has some or all of the cards
        that a seat holds now. `ranges` has a `Range`, or its text, for a seat that holds two cards.
        Each is a dict by seat, or a list with None for a seat that is random. The chance of a deal
        is proportional to the product of its combos' weights.

        `board` has the next board cards, and after those the new cards of any later runs.

        >>> from pokereval import games
        >>> view = games.holdem().deal([1000] * 3, hands=["As Ah", None, None]).view(0)
        >>> sorted(view.sample(ranges={1: "AA"}).hands[1])
        [Card('Ac'), Card('Ad')]
        """
        state = State.__new__(State)
        state._copy_from(self)
        deal_hidden_cards(state, self._seat, seed_or_random(seed), hands, ranges, board)
        return state

    def __repr__(self) -> str:
        return f"<View from seat {self._seat} of {self._summary()}>"

    def __reduce__(self) -> Recipe:
        fields = transcript(self)
        return recipe("games.View._restore", seat=self._seat, rng_seed=self._rng_seed, **fields)

    @staticmethod
    def _restore(seat: int, rng_seed: int, **fields: Any) -> View:
        state = State.__new__(State)
        play_transcript(state, **fields)
        view = View(state, seat)
        view._rng_seed = rng_seed
        return view

    def _hole_cards_by_deal(self, seat: int) -> Iterator[bytes]:
        dealt, draws = iter(self._dealt[seat]), iter(self._discards[seat])
        wilds = self._rules.wilds
        up_cards_are_ordered = wilds is not None and wilds._is_public
        for street in self._rules.streets[: self._street + 1]:
            ups = (1,) * street.up if up_cards_are_ordered else (street.up,)
            for count in (street.down, *ups, street.draw and len(next(draws, ()))):
                if count:
                    yield _unordered(islice(dealt, count))


class Bot(Protocol):
    """The type of a player: any function, or other callable, from a `View` to an `Action`."""

    def __call__(self, view: View, /) -> Action:
        """Decide for the view's seat, whose turn it is."""


def recorded_state(
    rules: Rules,
    stacks: tuple[int, ...],
    source: RecordedCards,
    at_showdown: ShowsAndMucks = EVERYONE_SHOWS,
    absent: tuple[int, ...] = (),
) -> State:
    """A hand before its first decision, which deals and shows the cards that a record names."""
    state = State.__new__(State)
    state._start(rules, stacks, source, at_showdown, absent)
    return state


def _unordered(cards: Iterable[Card | None]) -> bytes:
    """Cards that came together. Their order tells nothing, and nor does which joker is which."""
    return bytes(sorted([min(card, JOKER) for card in cards if card is not None]))
