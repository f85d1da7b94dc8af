"""Where the cards come from: those fixed in advance, and then the shuffled stub."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from pokereval._cards.cards import Card, Cards, parse_cards
from pokereval._cards.seeds import entropy_for
from pokereval._checks.arguments import short_list
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import deck_without

if TYPE_CHECKING:
    from pokereval.games._rules.rules import Rules

# None is a card that this seat, or a record, does not know.
Held = tuple[Card | None, ...]


class Dealer:
    """Deals at random. `script` fixes the first cards of each seat, and last those of the board.

    The stub is shuffled as it is dealt, by the digits of one large number. So a hand pays only for
    the cards that it uses, and a copy is cheap. With `entropy` 0 the stub is dealt in order.
    """

    __slots__ = ("entropy", "script", "seed", "stub")

    # Seats that give up at the showdown, in order, and the cards that seats show there.
    mucks: tuple[int, ...] = ()
    shows: Mapping[int, Held] = MappingProxyType({})

    def __init__(self, seed: int, script: Sequence[Held], stub: list[Card], entropy: int) -> None:
        self.seed, self.script, self.stub, self.entropy = seed, script, stub, entropy

    def copy(self) -> Dealer:
        return Dealer(self.seed, self.script, self.stub[:], self.entropy)

    def take(self, count: int) -> Held:
        """Up to `count` cards from the stub."""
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

    def ran_out(self, dealt: Sequence[Held]) -> bool:
        """Whether a record stopped before these cards were all dealt."""
        return False

    def reshuffled(self, cards: list[Card], occasion: int) -> Dealer:
        """A dealer of these cards, which differs for each occasion in the hand."""
        return Dealer(self.seed, (), cards, entropy_for(self.seed, f"{occasion}", len(cards)))


class RecordedDealer(Dealer):
    """Deals what a record says, and beyond that cards that are unknown."""

    __slots__ = ("mucks", "shows")

    def __init__(
        self, script: Sequence[Held], mucks: tuple[int, ...], shows: Mapping[int, Held]
    ) -> None:
        super().__init__(0, script, [], 0)
        self.mucks, self.shows = mucks, shows

    def copy(self) -> Dealer:
        return self

    def take(self, count: int) -> Held:
        return (None,) * count

    def ran_out(self, dealt: Sequence[Held]) -> bool:
        return any(len(cards) > len(self.script[seat]) for seat, cards in enumerate(dealt))


def fresh_dealer(
    rules: Rules, seats: int, seed: int, hands: Iterable[Cards | None] | None, board: Cards | None
) -> Dealer:
    if hands is None and board is None:
        script, stub = [], list(rules.ranking.deck)
    else:
        script = _read_script(rules, seats, hands, board)
        stub = deck_without((card for cards in script for card in cards), rules.ranking)
    return Dealer(seed, script, stub, entropy_for(seed, "deck", len(stub)))


def cards_apart_from(taken: Iterable[Card | None], deck: Sequence[Card]) -> list[Card]:
    """The rest of the deck. Unlike `deck_without`, it lets a reshuffled card be named twice."""
    unwanted = Counter(map(str, taken))
    rest = []
    for card in deck:
        unwanted[str(card)] -= 1
        if unwanted[str(card)] < 0:
            rest.append(card)
    return rest


def _read_script(
    rules: Rules, seats: int, hands: Iterable[Cards | None] | None, board: Cards | None
) -> list[tuple[Card, ...]]:
    given = [None] * seats if hands is None else short_list("hands", hands, 1000)
    if len(given) != seats:
        raise PokerError(f"hands has {len(given)} entries for {seats} seats: use None for random")
    script = [() if cards is None else tuple(parse_cards(cards)) for cards in (*given, board)]

    hole, draws = rules.hole_cards, rules.draws
    most_dealt = seats * hole + rules.board_cards + len(rules.streets) - 2
    shareable = rules.streets[-1].shared_if_short and most_dealt > len(rules.ranking.deck)
    for seat, cards in enumerate(script[:-1]):
        if len(cards) > hole * (1 + draws):
            raise PokerError(
                f"seat {seat} is given {len(cards)} cards, "
                f"but {rules.name} deals it at most {hole * (1 + draws)}"
            )
    if len(script[-1]) > rules.board_cards + shareable:
        raise PokerError(
            f"the board is given {len(script[-1])} cards, "
            f"but here {rules.name} has {rules.board_cards + shareable}"
        )
    needed = sum(max(len(cards), hole - shareable) for cards in script[:-1])
    needed += rules.board_cards + shareable + hole * draws
    if needed > len(rules.ranking.deck):
        raise PokerError("so many cards are fixed that the deck may not serve the rest of the hand")
    return script
