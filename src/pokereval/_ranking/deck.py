"""A shuffled deck, and independent seeds from one: a hash makes each tell nothing of the others."""

from __future__ import annotations

import random
from hashlib import shake_128

from pokereval._cards.cards import Card, Cards, parse_cards
from pokereval._checks.arguments import seed_or_random, whole_number
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.ranking import Ranking, as_ranking, deck_without


def shuffle(cards: list[Card], generator: random.Random) -> None:
    """Shuffle with `random()` alone: Python keeps only that stream the same in every version."""
    uniform = generator.random
    for last in range(len(cards) - 1, 0, -1):
        other = int(uniform() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]


class Deck:
    """The ranking's cards, shuffled, less those in `without`. `len` is how many are left.

    The same `seed` deals the same cards on every platform.

    >>> import pokereval as pe
    >>> deck = pe.Deck(seed=7, without="AsKd")
    >>> len(deck.deal(5)), len(deck)
    (5, 45)
    """

    __module__ = "pokereval"

    def __init__(
        self, ranking: Ranking | str = "high", seed: int | None = None, without: Cards = ()
    ) -> None:
        self._ranking = as_ranking(ranking)
        self._shuffle_seed = seed_or_random(seed)
        self._without = parse_cards(without)
        self._cards = deck_without(self._without, self._ranking)
        self._next_card = 0
        shuffle(self._cards, random.Random(self._shuffle_seed))

    def deal(self, count: int = 1) -> list[Card]:
        """Take `count` cards from the top, and return them as a list."""
        count = whole_number("the number of cards to deal", count, 0, len(self))
        self._next_card += count
        return self._cards[self._next_card - count : self._next_card]

    def __len__(self) -> int:
        return len(self._cards) - self._next_card

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards for {self._ranking!r}>"

    def __reduce__(self) -> Recipe:
        return recipe(
            "Deck._resume",
            ranking=self._ranking,
            seed=self._shuffle_seed,
            without=bytes(self._without),
            dealt=self._next_card,
        )

    @classmethod
    def _resume(cls, ranking: Ranking, seed: int, without: bytes, dealt: int) -> Deck:
        deck = cls(ranking, seed, without)
        deck.deal(dealt)
        return deck


def derived_seed(seed: int, purpose: str) -> int:
    return int.from_bytes(shake_128(f"{seed} {purpose}".encode()).digest(8))


def entropy_for(seed: int, purpose: str, cards: int) -> int:
    """A number with enough digits to shuffle this many cards, with a bias below 2**-64."""
    size = cards * cards.bit_length() // 8 + 9
    return int.from_bytes(shake_128(f"{seed} shuffle {purpose}".encode()).digest(size))
