"""Holds and their values, from the core's counts. As a number, bit n of a hold keeps card n."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, combinations, islice
from operator import mul

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import Progress
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval.casino._deals import as_cards
from pokereval.casino._money import Exact
from pokereval.casino._reports import Advice
from pokereval.casino._table import Hand
from pokereval.casino._video_poker.paylines import MACHINES, first_line, first_lines

Strategy = Callable[[Hand], Cards]
_Bytes = NDArray[np.uint8]

_CORE_LINES = 16
_DEALS_AT_ONCE = 4096


def every_hold(hand: Sequence[Card]) -> list[Hand]:
    """The 32 holds by their numbers, each with its cards in the hand's order."""
    holds: list[Hand] = [()]
    for card in hand:
        holds += [(*hold, card) for hold in holds]
    return holds


def read_hold(hand: Hand, held: Cards) -> int:
    hold = 0
    for card in parse_cards(held):
        try:
            place = hand.index(card if card < JOKER else CARDS[JOKER])
        except ValueError:
            message = f"cannot hold {card}: it is not in the hand {format_cards(hand)}"
            raise PokerError(message) from None
        if hold >> place & 1:
            raise PokerError(f"cannot hold {card} twice")
        hold |= 1 << place
    return hold


def cards_held(hand: Hand, held: Cards) -> Hand:
    """A hold in any form and order, as cards in the hand's order."""
    hold = read_hold(hand, held)
    return tuple(card for place, card in enumerate(hand) if hold >> place & 1)


class HoldAdvice(Advice[Hand]):
    """`VideoPoker.advise` makes it. Its keys are the cards held, in any form and order."""

    def __getitem__(self, held: Cards) -> Fraction:
        cards = parse_cards(held)
        try:
            return self._items[cards_held(max(self._items, key=len), cards)]
        except PokerError as error:  # `in` and `get` need a KeyError
            raise KeyError(str(error)) from None

    def __repr__(self) -> str:
        values = [f"{format_cards(held) or 'nothing'}: {float(self[held]):+.4f}" for held in self]
        return f"<Advice {', '.join(values[:3])}, and {len(values) - 3} more>"

    def __reduce__(self) -> Recipe:
        return recipe("casino.VideoPoker._restore_advice", items=self._items)


def _card_set(cards: Collection[Card]) -> int:
    return sum(1 << card for card in cards)


@lru_cache(maxsize=6)  # 9 MB each
def counted_draws(game: str, lines: tuple[str, ...], seen: frozenset[Card]) -> _core.Draws:
    deck, wild = set(MACHINES[game].deck) - seen, MACHINES[game].wild
    return _core.Draws(_card_set(deck), _card_set(wild), first_lines(game, lines))


class Draws:
    """A game's draws under one paytable. `lines` run from the best paid down, then a loss."""

    def __init__(
        self, game: str, paytable: Mapping[str, Exact], seen: Collection[Card] = ()
    ) -> None:
        self._game, self._seen = game, frozenset(seen)
        self._deck = MACHINES[game].deck
        self.lines = tuple(sorted(paytable, key=lambda line: -paytable[line]))

        # Values are kept in whole numbers. So odds are scaled, and each draw is weighted to give
        # holds of every size the same total.
        self._scale = math.lcm(*(odds.denominator for odds in paytable.values()))
        self._pays = [int(paytable[line] * self._scale) for line in self.lines]
        ways = [math.comb(len(self._deck) - len(seen) - 5, 5 - held) for held in range(6)]
        self._total_weight = math.lcm(*ways)
        self._weights = [self._total_weight // each for each in ways]

    def line_of(self, hand: Hand) -> str | None:
        return (*self.lines, None)[first_line(self._game, self.lines, hand)]

    def advice(self, hand: Hand) -> HoldAdvice:
        rising = sorted(hand)
        counts = self._counted.count(rising).tolist()
        numbers = [0]
        for card in hand:
            numbers += [number | 1 << rising.index(card) for number in numbers]

        # Ties fall as in the core's `choose`, and never by suit, so that advice and analysis agree.
        ranked = []
        for held, number in zip(every_hold(hand), numbers, strict=True):
            value = sum(map(mul, counts[number], self._pays)) * self._weights[len(held)]
            ranked.append((value, len(held), counts[number], held))
        ranked.sort(reverse=True)
        bet = self._scale * self._total_weight
        return HoldAdvice({held: Fraction(value - bet, bet) for value, _, _, held in ranked})

    def best_play(self, progress: Progress | None) -> list[int]:
        """How many weighted deals end on each line."""
        if self._pays[0] * self._total_weight >= 2**64:  # odds too fine for the core's integers
            return self.play(lambda hand: self.advice(hand).best, True, progress)
        hands, copies = self._deals_up_to_suits()
        pays = self._pays + [0] * (_CORE_LINES - len(self._pays))
        holds = self._counted.choose(hands, pays, self._weights, progress)
        return self._weighted(self._counted.add_up(hands, holds, copies))

    def play(self, strategy: Strategy, suits_alike: bool, progress: Progress | None) -> list[int]:
        """The same for a strategy, which is asked about every deal, or one of each class."""
        deals: Iterator[Hand]
        if suits_alike:
            classes, copies = self._deals_up_to_suits()
            deals = as_cards(classes)
        else:
            copies = np.ones(math.comb(len(self._deck), 5), np.uint8)
            deals = combinations(self._deck, 5)
        totals = np.zeros((6, _CORE_LINES), np.uint64)
        for start in range(0, len(copies), _DEALS_AT_ONCE):
            hands = list(islice(deals, _DEALS_AT_ONCE))
            holds = np.array([read_hold(hand, strategy(hand)) for hand in hands], np.uint8)
            cards = np.frombuffer(bytes(chain.from_iterable(hands)), np.uint8)
            totals += self._counted.add_up(cards, holds, copies[start : start + len(hands)])
            if progress:
                progress(start + len(hands), len(copies))
        return self._weighted(totals)

    @property
    def _counted(self) -> _core.Draws:
        return counted_draws(self._game, self.lines, self._seen)

    def _weighted(self, totals: NDArray[np.uint64]) -> list[int]:
        by_line = totals.T[: len(self.lines) + 1].tolist()
        return [sum(map(mul, by_size, self._weights)) for by_size in by_line]

    def _deals_up_to_suits(self) -> tuple[_Bytes, _Bytes]:
        """A hand of each class, in rising order, and how many deals it stands for."""
        hands, copies = _core.suit_classes(5)
        if JOKER in self._deck:
            fours, more_copies = _core.suit_classes(4)
            hands = np.vstack([hands, np.insert(fours, 4, JOKER, axis=1)])
            copies = np.concatenate([copies, more_copies])
        return np.sort(hands), copies
