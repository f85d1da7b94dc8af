"""One seat's knowledge of a hand, and full states that agree with it."""

from __future__ import annotations

import random
from itertools import chain
from typing import TYPE_CHECKING, Any, Protocol

from pokereval._cards.cards import Card
from pokereval._cards.seeds import entropy_for
from pokereval._checks.arguments import seed_or_random
from pokereval._pickling import Recipe, recipe
from pokereval.games._engine.card_source import Dealer, Held, cards_apart_from
from pokereval.games._engine.position import Position, known
from pokereval.games._rules.actions import Action

if TYPE_CHECKING:
    from pokereval.games._engine.state import State


class View(Position):
    """What one seat knows. It reads like a `State`, with None for each hidden card.

    It is a snapshot, and holds no hidden card, no deck and no seed. It shares nothing mutable
    with its state.
    """

    __slots__ = ("_rng", "_rng_seed", "_seat")

    def __init__(self, position: Position, seat: int, rng_seed: int) -> None:
        self._copy_from(position)
        self._seat, self._rng_seed = seat, rng_seed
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
        return self._seat

    @property
    def cards(self) -> tuple[Card, ...]:
        """This seat's own cards."""
        return known(self._hand(self._seat))

    @property
    def rng(self) -> random.Random:
        """A generator for the bot, fixed by the hand, the seat and the moment in the hand."""
        if self._rng is None:
            self._rng = random.Random(self._rng_seed)
        return self._rng

    def sample(self, seed: int | None = None) -> State:
        """A full state that agrees with this view, with the hidden cards dealt at random."""
        seed = seed_or_random(seed)
        state = self._rules._state_class.__new__(self._rules._state_class)
        state._copy_from(self)
        seats = range(len(self._start))
        hands = list(self.hands)
        for seat, cards in self._recycled_discards(seed).items():
            if None in hands[seat]:
                hands[seat] = (*hands[seat][len(cards) :], *cards)
        seen = chain(self._board, *hands, *chain(*self._discards))
        unseen = cards_apart_from(seen, self._rules.ranking.deck)
        dealer = Dealer(seed, (), unseen, entropy_for(seed, "sample", len(unseen)))

        def fill(cards: Held, keep: int) -> Held:
            # After a reshuffle there are fewer cards than gaps, and some old ones stay unknown.
            drawn = iter(dealer.take(min(cards.count(None), max(len(unseen) - keep, 0))))
            return tuple([next(drawn, None) if card is None else card for card in cards])

        state._board = fill(self._board, 0)
        for seat in sorted(seats, key=self.live.__contains__, reverse=True):
            hands[seat] = fill(hands[seat], 0 if seat in self.live else self._left)
        state._dealt, state._discards = hands, self._discards[:]
        for seat in seats:
            if self._discards[seat]:
                state._discards[seat] = tuple(
                    fill(each, self._left) for each in self._discards[seat]
                )
                guessed = (*chain(*state._discards[seat]), *hands[seat])
                state._dealt[seat] = guessed if None in self._dealt[seat] else self._dealt[seat]
        dealer.take(max(len(unseen) - self._left, 0))  # the burnt cards
        state._dealer = dealer
        return state

    def _recycled_discards(self, seed: int) -> dict[int, list[Card]]:
        """Which of this seat's discards the others hold, by the luck of a reshuffle."""
        if not any(self._discards[self._seat]):
            return {}
        generator, size = random.Random(seed), self._rules.hole_cards
        holders: dict[int, list[Card]] = {seat: [] for seat in range(len(self._start))}
        discarded = dict.fromkeys(holders, 0)
        spare: list[Card] = []
        from_discards = 0
        for kind, seat, count, cards in self.history:
            if seat is None:
                from_discards = count if kind == "reshuffle" else 0
            elif kind == "fold":
                spare += holders.pop(seat)
            elif kind == "draw":
                held, discarded[seat] = holders[seat], discarded[seat] + count
                thrown = sum(place < len(held) for place in generator.sample(range(size), count))
                dropped, held[:thrown] = held[:thrown], []
                if seat != self._seat:
                    in_play = size * len(holders) - from_discards + discarded[seat]
                    pool = max(len(self._rules.ranking.deck) - in_play, from_discards)
                    hits = sorted(generator.sample(range(pool), from_discards), reverse=True)
                    held += [spare.pop(place) for place in hits if place < len(spare)]
                    generator.shuffle(held)
                spare += dropped + list(known(cards))
                from_discards = 0
        return holders

    def __repr__(self) -> str:
        return f"<View from seat {self._seat} of {self._summary()}>"

    def __reduce__(self) -> Recipe:
        from pokereval.games._engine.transcript import transcript

        fields = transcript(self)
        return recipe("games.View._restore", seat=self._seat, rng_seed=self._rng_seed, **fields)

    @staticmethod
    def _restore(seat: int, rng_seed: int, **fields: Any) -> View:
        from pokereval.games._engine.transcript import play_transcript

        return View(play_transcript(**fields), seat, rng_seed)


class Bot(Protocol):
    """The type of a player: any function, or other callable, from a `View` to an `Action`."""

    def __call__(self, view: View, /) -> Action:
        """Decide for the view's seat, whose turn it is."""
