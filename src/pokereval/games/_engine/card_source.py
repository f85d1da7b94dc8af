"""Where a hand's cards come from: a shuffled deck, or a record of the hand.

The engine asks a `CardSource` for every card, and never which kind of source it has.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from operator import le
from typing import Any

from pokereval._cards.cards import CARDS, JOKER, Card, Cards, parse_cards
from pokereval._checks.errors import PokerError, counted
from pokereval._ranking.deck import entropy_for
from pokereval.games._rules.rules import (
    BaseRules,
    BySeat,
    cards_left,
    most_board_cards,
    read_by_seat,
)

# None is a card that this seat, or a record, does not know.
Held = tuple[Card | None, ...]
# The same, as a pickle stores it.
CardIds = Sequence[int | None]

# The board's place in a list of cards by seat.
BOARD = -1


class CardSource(ABC):
    """Deals each seat the cards fixed for it, and after those the next from the stub.

    `fixed` lists them by seat, and last for the board. It may be empty, if none are fixed.
    The board's are its first run, and then the new cards of each later run.
    `seed` is the root of all else that is random in the hand.
    """

    __slots__ = ("fixed", "seed")

    fixed: Sequence[Held]
    seed: int

    @abstractmethod
    def copy(self) -> CardSource:
        """A source that will deal the same cards."""

    @abstractmethod
    def take(self, count: int) -> Held:
        """The next cards of the stub, which are fewer than `count` if it runs out."""

    @abstractmethod
    def burn(self) -> None:
        """Put the next card of the stub aside."""

    @abstractmethod
    def pickle_fields(self) -> dict[str, Any]:
        """What a pickle needs, beside the transcript so far, to deal the rest of the hand."""

    def deal_to(self, seat: int, had: int, count: int) -> Held:
        """The next cards for a seat, or the `BOARD`, that has had so many already."""
        if not self.fixed:
            return self.take(count)
        cards = self.fixed[seat][had : had + count]
        return cards if len(cards) == count else cards + self.take(count - len(cards))

    def deal_round(self, dealt: list[Held], live: list[int], each: int) -> bool:
        """Add cards to `dealt` for every live seat at once, which is faster than one by one.

        If they cannot be had at once, do nothing and return False.
        """
        fixed, had = self.fixed, len(dealt[live[0]])
        for seat in live:
            if len(dealt[seat]) != had or len(fixed[seat]) < had + each:
                return False
        for seat in live:
            dealt[seat] = fixed[seat][: had + each]
        return True

    def deal_reshuffled(self, cards: list[Card], count: int, occasion: int) -> Held:
        """Shuffle these cards and deal some. The order differs for each occasion in the hand."""
        return shuffled(cards, self.seed, f"{occasion}").take(count)

    def still_fixed(self, dealt: Sequence[Held]) -> list[Held]:
        """The fixed cards that are yet to come, given those dealt by seat and to the board."""
        return [cards[len(had) :] for cards, had in zip(self.fixed, dealt, strict=False)]

    def shares_last_card(
        self, dealt: Sequence[Held], board: Held, live: list[int], stub_size: int
    ) -> bool:
        """Whether stud's last street is one shared card, and not a card for each player."""
        return stub_size < len(live)

    def accounts_for(self, dealt: Sequence[Held]) -> bool:
        """Whether the hand truly got as far as these cards. A record may stop before them."""
        return True


class ShuffledDeck(CardSource):
    """Deals at random.

    The stub is shuffled as it is dealt, by the digits of one large number. So a hand pays only for
    the cards that it uses, and a copy is cheap. With `entropy` 0 the stub is dealt in order.
    """

    __slots__ = ("entropy", "stub")

    def __init__(self, seed: int, fixed: Sequence[Held], stub: list[Card], entropy: int) -> None:
        self.seed, self.fixed, self.stub, self.entropy = seed, fixed, stub, entropy

    def copy(self) -> ShuffledDeck:
        return ShuffledDeck(self.seed, self.fixed, self.stub[:], self.entropy)

    def take(self, count: int) -> Held:
        stub, entropy = self.stub, self.entropy
        size, cards = len(stub), []
        while count and size:
            entropy, index = divmod(entropy, size)
            cards.append(stub.pop(index))
            size -= 1
            count -= 1
        self.entropy = entropy
        return tuple(cards)

    def burn(self) -> None:
        if self.stub:
            self.entropy, index = divmod(self.entropy, len(self.stub))
            del self.stub[index]

    def pickle_fields(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "fixed": [ids_of(cards) for cards in self.fixed],
            "stub": ids_of(self.copy().take(len(self.stub))),
        }

    def deal_round(self, dealt: list[Held], live: list[int], each: int) -> bool:
        if self.fixed:
            return super().deal_round(dealt, live, each)
        players = len(live)
        if len(self.stub) < each * players:
            return False
        cards = self.take(each * players)
        for place, seat in enumerate(live):
            dealt[seat] += cards[place::players]
        return True


class RecordedCards(CardSource):
    """Deals the cards that a record names, by seat and last for the board, and then unknowns."""

    __slots__ = ()

    def __init__(self, cards: Sequence[Held]) -> None:
        self.fixed, self.seed = cards, 0

    def copy(self) -> RecordedCards:
        return self  # dealing does not change it

    def take(self, count: int) -> Held:
        return (None,) * count

    def burn(self) -> None:
        """A record names no burnt cards."""

    def pickle_fields(self) -> dict[str, Any]:
        return {"cards": [ids_of(cards) for cards in self.fixed]}

    def shares_last_card(
        self, dealt: Sequence[Held], board: Held, live: list[int], stub_size: int
    ) -> bool:
        # Houses differ on when the deck is too short, so the record has the last word.
        if len(self.fixed[BOARD]) > len(board):
            return True
        if all(len(self.fixed[seat]) > len(dealt[seat]) for seat in live):
            return False
        return super().shares_last_card(dealt, board, live, stub_size)

    def accounts_for(self, dealt: Sequence[Held]) -> bool:
        return all(map(le, map(len, dealt), map(len, self.fixed)))


def shuffled(cards: list[Card], seed: int, purpose: str) -> ShuffledDeck:
    """These cards, in an order that is independent for each purpose. The deck takes the list."""
    return ShuffledDeck(seed, (), cards, entropy_for(seed, purpose, len(cards)))


def deck_for_hand(
    rules: BaseRules, seats: int, seed: int, hands: BySeat[Cards] | None, board: Cards | None
) -> ShuffledDeck:
    """The game's deck, with the cards that `Rules.deal` was given fixed in their places."""
    if hands is None and board is None:
        fixed, stub = [], list(rules.cards)
    else:
        fixed = _read_fixed(rules, seats, hands, board)
        stub = cards_left(rules, (card for cards in fixed for card in cards))
    return ShuffledDeck(seed, fixed, stub, entropy_for(seed, "deck", len(stub)))


def ids_of(cards: Held) -> CardIds:
    return [None if card is None else int(card) for card in cards]


def cards_of(ids: CardIds) -> Held:
    return tuple(None if card is None else CARDS[card] for card in ids)


def cards_apart_from(taken: Iterable[Card | None], deck: Sequence[Card]) -> list[Card]:
    """The rest of `deck`. Unlike `cards_left`, it passes over a card that is not there to take."""
    unwanted, rest = [0] * (JOKER + 1), []
    for card in taken:
        if card is not None:
            unwanted[card if card < JOKER else JOKER] += 1  # either joker stands for the other
    for card in deck:
        if unwanted[face := card if card < JOKER else JOKER]:
            unwanted[face] -= 1
        else:
            rest.append(card)
    return rest


def _read_fixed(
    rules: BaseRules, seats: int, hands: BySeat[Cards] | None, board: Cards | None
) -> list[tuple[Card, ...]]:
    given = [*map(read_by_seat("hands", hands, seats).get, range(seats)), board]
    fixed = [() if cards is None else tuple(parse_cards(cards)) for cards in given]

    hole, draws, shared = rules.hole_cards, rules.draws, most_board_cards(rules)
    most_dealt = seats * hole + shared + rules.burns * (len(rules.streets) - 2)
    shareable = rules.streets[-1].shared_if_short and most_dealt > len(rules.cards)
    for seat, cards in enumerate(fixed[:BOARD]):
        if len(cards) > hole * (1 + draws):
            raise PokerError(
                f"seat {seat} is given {len(cards)} cards, "
                f"but {rules.name} deals it at most {hole * (1 + draws)}"
            )
    if len(fixed[BOARD]) > shared + shareable:
        raise PokerError(
            f"the board is given {counted(len(fixed[BOARD]), 'card')}, "
            f"but here {rules.name} has {shared + shareable}"
        )
    needed = sum(max(len(cards), hole - shareable) for cards in fixed[:BOARD])
    needed += shared + shareable + hole * draws
    if needed > len(rules.cards):
        raise PokerError("so many cards are fixed that the deck may not serve the rest of the hand")
    return fixed
