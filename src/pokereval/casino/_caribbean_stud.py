"""Caribbean Stud."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, Card, Cards, parse_cards
from pokereval._checks.arguments import Progress, flag, progress_callback, whole_number, wrong_type
from pokereval._checks.errors import PokerError
from pokereval._evaluator import evaluate
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranking.batch import evaluate_many
from pokereval._ranking.deck import Deck
from pokereval._ranking.ranking import as_ranking, check_in_deck, deck_without
from pokereval._ranking.strengths import Category, category
from pokereval.casino._deals import (
    all_combinations,
    next_card_weights,
    read_answers,
    read_cards,
    read_strategy,
    read_yes_or_no,
)
from pokereval.casino._jackpot import HANDS, Jackpot
from pokereval.casino._money import (
    Amount,
    Exact,
    by_category,
    complete_paytable,
    simplest,
    stake,
)
from pokereval.casino._reports import Advice, Analysis, Outcome, advice
from pokereval.casino._table import Hand, Round, Table

Strategy = Callable[[Hand, Card], bool | str]

_USUAL_ODDS = dict(zip(HANDS, (1, 1, 2, 3, 4, 5, 7, 20, 50, 100), strict=True))
_QUALIFYING = evaluate("As Kd 4c 3h 2s")
_FOLDING = -1

# How a played hand ends, from the weakest dealer up.
_RESULTS = ("Dealer does not qualify", "Win", "Tie", "Dealer wins")


def _result_limits(player: Any) -> tuple[Any, Any, Any]:
    """The dealer's strength at which each result gives way to the next, for one hand or many."""
    lowest = np.full_like(player, _QUALIFYING)
    return lowest, np.maximum(player, lowest), np.maximum(player + 1, lowest)


@dataclass(frozen=True, init=False)
class CaribbeanStud:
    """Caribbean Stud: ante, see five cards and the dealer's up card, then fold or play.

    `play_multiple` is the play bet in antes: 1 or 2. `paytable` maps every `Category` from a pair
    up, or its name, to the odds "to one" on that bet. A high card pays as a pair, unless it has its
    own line. `jackpot` offers that side bet at the game's tables.

    >>> from pokereval import casino
    >>> game = casino.CaribbeanStud()
    >>> game.settle("Ah 9h 5h 4h 2h", "Ks Kd 4c 3d 2s", ante=10)
    110
    >>> game.advise("As Kd Jc 8h 3s", "Jd").best
    'play'
    """

    play_multiple: int
    paytable: Mapping[Category, Exact]
    jackpot: Jackpot | None

    def __init__(
        self,
        play_multiple: int = 2,
        paytable: Mapping[Category, Amount] | None = None,
        jackpot: Jackpot | None = None,
    ) -> None:
        if jackpot is not None and not isinstance(jackpot, Jackpot):
            raise wrong_type("jackpot", "a casino.Jackpot", jackpot)
        odds = dict(
            by_category("the paytable", _USUAL_ODDS if paytable is None else paytable, HANDS)
        )
        odds.setdefault(Category.HIGH_CARD, odds.get(Category.PAIR, 0))
        vars(self).update(
            play_multiple=whole_number("play_multiple", play_multiple, 1, 2),
            paytable=complete_paytable(odds, HANDS),
            jackpot=jackpot,
        )

    def settle(self, player: Cards, dealer: Cards, ante: Amount = 10, play: bool = True) -> Exact:
        """Return the player's net result for two hands of five cards. `play=False` folds.

        The jackpot is left out: only a table, which has the meter, settles it.
        """
        mine = read_cards("the player's hand", player, 5)
        theirs = read_cards("the dealer's hand", dealer, 5)
        check_in_deck(mine + theirs, as_ranking("high"))
        bet, strength = stake("the ante", ante), evaluate(mine)
        if not read_yes_or_no(play, "play", "fold"):
            return _FOLDING * bet
        result = sum(evaluate(theirs) >= int(limit) for limit in _result_limits(strength))
        return simplest(bet * self._nets(category(strength))[result])

    def advise(self, player: Cards, upcard: Cards | int, seen: Cards = ()) -> Advice[str]:
        """Return the value in antes of "play" and "fold". `seen` are other cards out of play."""
        mine = read_cards("the player's hand", player, 5)
        up = read_cards("the up card", upcard if isinstance(upcard, Iterable) else [upcard], 1)
        unseen = deck_without(mine + up + parse_cards(seen), as_ranking("high"))
        dealers, strength = evaluate_many(all_combinations(unseen, 4), board=up), evaluate(mine)
        results = np.searchsorted(np.array(_result_limits(strength)), dealers, side="right")
        counts = np.bincount(results, minlength=len(_RESULTS)).tolist()
        nets = self._nets(category(strength))
        total = sum(count * net for count, net in zip(counts, nets, strict=True))
        return advice([("fold", _FOLDING), ("play", Fraction(total, len(dealers)))])

    def analyze(
        self, strategy: Strategy | str = "best", *, progress: Progress | None = None
    ) -> Analysis:
        """Count every deal exactly, in antes, without the jackpot.

        `strategy` is "best", "pair-or-better", "always-play", or a function of (cards, up card)
        that says whether to play. That is asked about all 122 million deals, with the cards lowest
        first.
        """
        strategy = read_strategy(strategy, ("best", "pair-or-better", "always-play"))
        progress = progress_callback(progress)
        hands, hand_weights = _core.suit_classes(5)
        up_weights, strengths = next_card_weights(hands), evaluate_many(hands)
        answers = _count_plays(strategy, hands, progress) if callable(strategy) else None
        limits = np.stack(_result_limits(strengths), axis=1)
        weaker = _core.count_weaker_hands(
            hands.repeat(3, axis=0), limits, None if callable(strategy) else progress
        ).reshape(len(hands), 3, -1)

        dealer_hands, categories = math.comb(46, 4), category(strengths)
        totals: dict[tuple[str, Exact], int] = {}
        folds = 0
        for hand in reversed(HANDS):
            rows = categories == hand
            # [hand, result, up card]
            counts = np.diff(
                weaker[rows], axis=1, prepend=np.int32(0), append=np.int32(dealer_hands)
            )
            weights = up_weights[rows] * hand_weights[rows, None].astype(np.int64)
            if answers is None:
                plays = weights * self._plays(strategy, hand, counts)
            else:
                plays = answers[rows].astype(np.int64)
            folds += int(weights.sum() - plays.sum()) * dealer_hands
            played = np.einsum("hru,hu->r", counts, plays).tolist()
            for name, net, deals in zip(_RESULTS, self._nets(hand), played, strict=True):
                key = (f"Win with {str(hand).lower()}" if name == "Win" else name, net)
                totals[key] = totals.get(key, 0) + deals
        outcomes = [Outcome(*key, deals) for key, deals in totals.items()]
        outcomes.append(Outcome("Fold", _FOLDING, folds))
        return Analysis(tuple(sorted(outcomes, key=lambda outcome: -outcome.net)), exact=True)

    def table(self, seats: int = 1, seed: int | None = None) -> Table:
        """Return a table of up to nine seats. Its decisions are "play" and "fold"."""
        return Table(self, seats, seed)

    def __reduce__(self) -> Recipe:
        return field_recipe("casino.CaribbeanStud", self)

    @property
    def _round(self) -> type[Round]:
        return _CaribbeanRound

    def _nets(self, hand: Category) -> tuple[Exact, ...]:
        """What each result nets, in antes."""
        return 1, simplest(1 + self.play_multiple * self.paytable[hand]), 0, -1 - self.play_multiple

    def _plays(self, strategy: str, hand: Category, counts: NDArray[Any]) -> NDArray[np.bool_]:
        if strategy != "best":
            return np.array(strategy == "always-play" or hand >= Category.PAIR)
        gains = [net - _FOLDING for net in self._nets(hand)]
        scale = math.lcm(*(gain.denominator for gain in gains))
        whole_gains = np.array([int(gain * scale) for gain in gains], np.int64)
        return np.asarray(np.einsum("hru,r->hu", counts, whole_gains) > 0)


def _count_plays(
    strategy: Strategy, hands: NDArray[np.uint8], progress: Progress | None
) -> NDArray[np.uint8]:
    """[hand, up card]: in how many of the deals that this one stands for the strategy plays.

    It may prefer one suit to another, so it is asked about each renaming of the suits.
    """
    plays = np.zeros((len(hands), JOKER), np.uint8)
    renamings = [
        [CARDS[card & ~3 | suits[card & 3]] for card in range(JOKER)]
        for suits in permutations(range(4))
    ]
    for row, hand in enumerate(hands.tolist()):
        unseen = [card for card in range(JOKER) if card not in hand]
        held, up_cards = itemgetter(*hand), itemgetter(*unseen)
        alike = {tuple(sorted(held(names))): names for names in renamings}
        answers = [strategy(cards, up) for cards, names in alike.items() for up in up_cards(names)]
        played = read_answers(answers, "play", "fold").reshape(len(alike), -1)
        plays[row, unseen] = played.sum(axis=0)
        if progress and (row % 256 == 0 or row + 1 == len(hands)):
            progress(row + 1, len(hands))
    return plays


class _CaribbeanRound(Round):
    most_seats, cards_each, house_cards = 9, 5, 5

    def __init__(
        self,
        game: CaribbeanStud,
        deck: Deck,
        bets: Mapping[int, Exact],
        jackpot: bool | Iterable[int] = False,
    ) -> None:
        super().__init__(game, deck, bets)
        if not isinstance(jackpot, Iterable):
            jackpot = list(bets) if flag("jackpot", jackpot) else []
        self.joined = sorted({whole_number("a jackpot seat", seat, 0, 8) for seat in jackpot})
        if self.joined and game.jackpot is None:
            raise PokerError("this game has no jackpot: give CaribbeanStud a jackpot=")
        if idle := set(self.joined) - set(bets):
            raise PokerError(f"seat {min(idle)} must ante to join the jackpot")

    @staticmethod
    def starting_meter(game: CaribbeanStud) -> Exact | None:
        return None if game.jackpot is None else game.jackpot.start

    def meter_after_bets(self, meter: Exact | None) -> Exact | None:
        if meter is None:
            return None
        return simplest(meter + len(self.joined) * self.game.jackpot.contribution)

    def options(self, seat: int) -> tuple[str, ...]:
        return "play", "fold"

    def read(self, seat: int, decision: Any) -> str:
        return "play" if read_yes_or_no(decision, "play", "fold") else "fold"

    def house_showing(self) -> Hand:
        return self.house[:1]

    def settle(self, meter: Exact | None) -> tuple[dict[int, Exact], Exact | None]:
        nets = {
            seat: self.game.settle(self.hands[seat], self.house, self.bets[seat], decision)
            for seat, decision in zip(self.turns, self.decisions, strict=True)
        }
        if self.joined:
            hands = [category(evaluate(self.hands[seat])) for seat in self.joined]
            prizes, meter = self.game.jackpot._pay(hands, meter)  # noqa: SLF001
            for seat, prize in zip(self.joined, prizes, strict=True):
                nets[seat] += prize - 1
        return nets, meter
