"""Let It Ride."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, RANKS, Cards, parse_cards
from pokereval._checks.arguments import Progress, one_of, progress_callback, short_list
from pokereval._checks.errors import PokerError
from pokereval._evaluator import evaluate
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranking.batch import evaluate_many
from pokereval._ranking.deck import Deck
from pokereval._ranking.ranking import as_ranking, check_in_deck, deck_without
from pokereval._ranking.strengths import Category, category
from pokereval.casino._deals import (
    all_combinations,
    as_cards,
    next_card_weights,
    read_answers,
    read_cards,
    read_strategy,
    read_yes_or_no,
)
from pokereval.casino._money import Amount, Exact, by_category, complete_paytable, simplest, stake
from pokereval.casino._reports import Advice, Analysis, Outcome, advice
from pokereval.casino._table import Hand, Round, Table

Strategy = Callable[[Hand], bool | str]

_PAYING = tuple(Category)[Category.PAIR : Category.FIVE_OF_A_KIND]
_USUAL_ODDS = dict(zip(_PAYING, (1, 2, 3, 5, 8, 11, 50, 200, 1000), strict=True))
_OPTIONS = ("ride", "take-back")


@dataclass(frozen=True, init=False)
class LetItRide:
    """Let It Ride: three equal bets on three cards and two shared ones. Two can be taken back.

    `paytable` maps every `Category` from a pair up, or its name, to its odds "to one". `min_pair`
    is the rank of the lowest pair that pays, such as "T" or "9".

    >>> from pokereval import casino
    >>> game = casino.LetItRide()
    >>> game.advise("2h 5h 7h 9h")
    <Advice ride: +0.6875, take-back: +0.0000>
    >>> game.settle("3c 3d 2h", "2s Kc", bet=10, ride=(False, True))
    40
    """

    paytable: Mapping[Category, Exact]
    min_pair: str

    def __init__(
        self, paytable: Mapping[Category, Amount] | None = None, min_pair: str = "T"
    ) -> None:
        odds = by_category("the paytable", _USUAL_ODDS if paytable is None else paytable, _PAYING)
        rank = one_of("min_pair", "t" if min_pair == "10" else min_pair, tuple(RANKS.lower()))
        vars(self).update(paytable=complete_paytable(odds, _PAYING), min_pair=rank.upper())

    def settle(
        self, player: Cards, board: Cards, bet: Amount = 10, ride: Iterable[bool] = (True, True)
    ) -> Exact:
        """Return the net result for the player's three cards and the two shared ones in `board`.

        `bet` is each of the three bets. `ride` says whether the first and the second stayed.
        """
        cards = read_cards("the player's hand", player, 3)
        cards = cards + read_cards("the board", board, 2)
        check_in_deck(cards, as_ranking("high"))
        choices = [read_yes_or_no(each, *_OPTIONS) for each in short_list("ride", ride, 2)]
        if len(choices) != 2:
            raise PokerError("ride needs a choice for the first bet and one for the second")
        line = int(self._paylines(np.array([evaluate(cards)]))[0])
        return simplest(stake("the bet", bet) * (1 + sum(choices)) * self._nets[line])

    def advise(self, cards: Cards, seen: Cards = ()) -> Advice[str]:
        """Return the value in bets of "ride" and "take-back", for the bet that is to be decided.

        `cards` are the player's three, and then the first shared card once it shows. `seen` are
        other cards out of play.
        """
        held = read_cards("the hand so far", cards, 3, 4)
        unseen = deck_without(held + parse_cards(seen), as_ranking("high"))
        lines = self._paylines(evaluate_many(all_combinations(unseen, 5 - len(held)), board=held))
        total = sum(map(self._nets.__getitem__, lines.tolist()))
        return advice([("take-back", 0), ("ride", Fraction(total, len(lines)))])

    def analyze(
        self, strategy: Strategy | str = "best", *, progress: Progress | None = None
    ) -> Analysis:
        """Count every deal exactly, in units of one of the three bets.

        `strategy` is "best", or a function of the three or four cards so far that says whether to
        ride. That is asked about every deal. The player's three cards come lowest first.
        """
        strategy, progress = read_strategy(strategy, ("best",)), progress_callback(progress)
        if callable(strategy):  # it may prefer one suit to another
            hands = all_combinations(list(CARDS[:JOKER]), 3)
            hand_weights = np.ones(len(hands), np.uint8)
            weights = (hands[..., None] != np.arange(JOKER)).all(axis=1).astype(np.uint8)
        else:
            hands, hand_weights = _core.suit_classes(3)
            weights = next_card_weights(hands)
        counts = self._count_paylines(hands, weights)
        if callable(strategy):
            first, second = _decisions_of(strategy, hands, progress)
        else:
            scale = math.lcm(*(net.denominator for net in self._nets))
            values = counts @ np.array([int(net * scale) for net in self._nets], object)
            first, second = (values * weights).sum(axis=1) > 0, values > 0
            if progress:
                progress(1, 1)

        riding = 1 + first[:, None].astype(int) + second
        deals = counts * (weights * hand_weights[:, None].astype(np.int64))[..., None]
        outcomes = [
            Outcome(
                f"{Category(line) if line else 'Loss'}, {bets} riding",
                simplest(bets * self._nets[line]),
                int(deals[riding == bets, line].sum()),
            )
            for line in reversed(range(len(self._nets)))
            for bets in (3, 2, 1)
        ]
        return Analysis(tuple(outcome for outcome in outcomes if outcome.deals), exact=True)

    def table(self, seats: int = 1, seed: int | None = None) -> Table:
        """Return a table of up to sixteen seats. Its decisions are "ride" and "take-back"."""
        return Table(self, seats, seed)

    def __reduce__(self) -> Recipe:
        return field_recipe("casino.LetItRide", self)

    @property
    def _round(self) -> type[Round]:
        return _LetItRideRound

    @property
    def _nets(self) -> tuple[Exact, ...]:
        """What one bet nets on each line of the paytable. Line 0 is a loss."""
        return (-1, *self.paytable.values())

    def _paylines(self, strengths: NDArray[Any]) -> NDArray[np.uint8]:
        # A pair with no kickers is just below every five-card hand with that pair.
        pays = strengths > evaluate(f"{self.min_pair}c {self.min_pair}d")
        return np.where(pays, category(strengths), np.uint8(0))

    def _count_paylines(
        self, hands: NDArray[np.uint8], weights: NDArray[np.uint8]
    ) -> NDArray[np.int64]:
        """[hand, first shared card, line]: how many last cards end on that line."""
        rows, shared = np.nonzero(weights)
        fours = np.column_stack([hands[rows], shared.astype(np.uint8)])
        counts = np.zeros((*weights.shape, len(self._nets)), np.int64)
        for last in range(JOKER):
            free = (fours != last).all(axis=1)
            lines = self._paylines(evaluate_many(fours[free], board=[last]))
            counts[rows[free], shared[free], lines] += 1
        return counts


def _decisions_of(
    strategy: Strategy, hands: NDArray[np.uint8], progress: Progress | None
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Whether each bet rides: by hand, and then by hand and first shared card."""
    first, second = np.zeros(len(hands), np.bool_), np.zeros((len(hands), JOKER), np.bool_)
    for row, hand in enumerate(as_cards(hands)):
        unseen = [card for card in CARDS[:JOKER] if card not in hand]
        answers = [strategy(hand), *[strategy((*hand, card)) for card in unseen]]
        rides = read_answers(answers, *_OPTIONS)
        first[row], second[row, unseen] = rides[0], rides[1:]
        if progress and (row % 256 == 0 or row + 1 == len(hands)):
            progress(row + 1, len(hands))
    return first, second


class _LetItRideRound(Round):
    most_seats, cards_each, house_cards = 16, 3, 2

    def __init__(self, game: LetItRide, deck: Deck, bets: Mapping[int, Exact]) -> None:
        super().__init__(game, deck, bets)
        self.turns *= 2

    def options(self, seat: int) -> tuple[str, ...]:
        return _OPTIONS

    def read(self, seat: int, decision: Any) -> str:
        return _OPTIONS[not read_yes_or_no(decision, *_OPTIONS)]

    def house_showing(self) -> Hand:
        return self.house[: len(self.decisions) // len(self.bets)]

    def settle(self, meter: Exact | None) -> tuple[dict[int, Exact], Exact | None]:
        return {
            seat: self.game.settle(
                self.hands[seat], self.house, bet, self.decisions[place :: len(self.bets)]
            )
            for place, (seat, bet) in enumerate(self.bets.items())
        }, meter
