"""Pai Gow Poker."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import (
    Progress,
    progress_callback,
    seed_or_random,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError
from pokereval._evaluator import evaluate
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranking.batch import evaluate_many, random_hands
from pokereval._ranking.deck import Deck, derived_seed
from pokereval._ranking.ranking import Ranking, check_in_deck, deck_without
from pokereval.casino._deals import as_cards, read_cards, read_strategy
from pokereval.casino._money import Amount, Exact, exact, simplest, stake
from pokereval.casino._pai_gow.house_way import BankerDistribution, all_patterns, house_ways
from pokereval.casino._pai_gow.setting import (
    Setting,
    SettingStrengths,
    in_order,
    is_foul,
    set_every_way,
    setting_of,
)
from pokereval.casino._reports import Advice, Analysis, Outcome, advice
from pokereval.casino._table import Hand, Round, Table

Strategy = Callable[[Hand], Setting]

_RANKINGS = {wheel: Ranking(jokers=1, bug=True, wheel=wheel) for wheel in ("lowest", "second")}
_RESULTS = ("Lose", "Push", "Win")
_MOST_SAMPLES = 10**12

# How many hands the player wins, by whether the banker's front and back are weaker, equal or
# stronger. An equal hand goes to the banker.
_HANDS_WON = np.add.outer([1, 0, 0], [1, 0, 0])


def _hands_won(player: Any, banker: Any) -> Any:
    """For (front, back) strengths, of one deal or many."""
    front, back = (
        np.sign(np.subtract(theirs, mine, dtype=np.int32)) + 1
        for mine, theirs in zip(player, banker, strict=True)
    )
    return _HANDS_WON[front, back]


@dataclass(frozen=True, init=False)
class PaiGow:
    """Pai Gow Poker: set seven of 53 cards into two hands, and beat the banker with both to win.

    `wheel` is where A-2-3-4-5 ranks among the straights: "lowest" or "second". `commission` is the
    house's part of a win, such as 0.05 or "5%".

    >>> from pokereval import casino
    >>> game = casino.PaiGow()
    >>> mine = game.house_way("As Ks Kd Qc Jh 9d 3c")
    >>> mine
    Setting('As Qc', 'Ks Kd Jh 9d 3c')
    >>> game.settle(mine, casino.Setting("Qd Js", "8c 8d 6h 4s 2c"), bet=100)
    95
    """

    wheel: str
    commission: Exact

    def __init__(self, wheel: str = "lowest", commission: Amount = Fraction(5, 100)) -> None:
        vars(self).update(
            wheel=Ranking(wheel=wheel).wheel, commission=exact("commission", commission, 1)
        )

    def house_way(self, cards: Cards) -> Setting:
        """Set seven cards as the house does."""
        seven, hands, strengths = self._read_seven(cards)
        return setting_of(seven, int(house_ways(hands, strengths, self._ranking)[0]))

    def settle(self, player: Setting, banker: Setting, bet: Amount = 100) -> Exact:
        """Return the player's net result, after commission, for two `Setting`s."""
        return simplest(stake("the bet", bet) * self._nets[self._result(player, banker)])

    def advise(self, cards: Cards, seen: Cards = ()) -> Advice[Setting]:
        """Return each legal setting's value in bets, against every hand that the house could hold.

        `cards` are the player's seven. `seen` are other cards out of play.
        """
        seven, _, strengths = self._read_seven(cards)
        unseen = deck_without(seven + parse_cards(seen), self._ranking)
        if len(unseen) < 7:
            raise PokerError("so many cards are seen that the banker cannot have seven")
        patterns = all_patterns(self._ranking)
        counts = _core.count_patterns(unseen, None)[0][patterns.ids]
        bankers = BankerDistribution(patterns.house, counts).against(
            SettingStrengths(*(each[0] for each in strengths))
        )
        totals = bankers.reshape(-1, 9).astype(object) @ np.array(self._nets)[_HANDS_WON].ravel()
        legal = np.flatnonzero(~is_foul(*strengths)).tolist()
        return advice(
            (setting_of(seven, way), Fraction(totals[way], int(counts.sum()))) for way in legal
        )

    def analyze(
        self,
        strategy: Strategy | str = "house-way",
        *,
        samples: int | None = None,
        seed: int | None = None,
        progress: Progress | None = None,
    ) -> Analysis:
        """Sample deals against a banker who sets by the house way.

        `strategy` is "house-way", "best", or a function from seven cards to a `Setting`. Unlike
        `advise`, "best" does not allow for the player's cards being out of the banker's deck.
        `samples` defaults to 20 million, or for a function 100,000. `seed` fixes the deals.
        """
        strategy = read_strategy(strategy, ("house-way", "best"))
        usual, chunk = (100_000, 1 << 10) if callable(strategy) else (20_000_000, 1 << 18)
        samples = usual if samples is None else whole_number("samples", samples, 2, _MOST_SAMPLES)
        seed, progress = seed_or_random(seed), progress_callback(progress)
        patterns = all_patterns(self._ranking)
        by_pattern = self._best_settings() if strategy == "best" else patterns.house

        results = np.zeros(len(_RESULTS), np.int64)
        for done in range(0, samples, chunk):
            count = min(chunk, samples - done)
            deals = random_hands(count, 14, self._ranking, derived_seed(seed, f"deals {done}"))
            if callable(strategy):
                player = self._decisions_of(strategy, deals[:, :7])
            else:
                rows = patterns.rows_of(deals[:, :7])
                player = SettingStrengths(by_pattern.fronts[rows], by_pattern.backs[rows])
            rows = patterns.rows_of(deals[:, 7:])
            won = _hands_won(player, (patterns.house.fronts[rows], patterns.house.backs[rows]))
            results += np.bincount(won, minlength=len(_RESULTS))
            if progress:
                progress(done + count, samples)
        outcomes = list(map(Outcome, _RESULTS, self._nets, results.tolist()))
        return Analysis(tuple(reversed(outcomes)), exact=False)

    def table(self, seats: int = 1, seed: int | None = None) -> Table:
        """Return a table of up to six seats. Its decisions are Settings."""
        return Table(self, seats, seed)

    def __reduce__(self) -> Recipe:
        return field_recipe("casino.PaiGow", self)

    @property
    def _round(self) -> type[Round]:
        return _PaiGowRound

    @property
    def _ranking(self) -> Ranking:
        return _RANKINGS[self.wheel]

    @property
    def _nets(self) -> tuple[Exact, ...]:
        """By the number of hands won."""
        return -1, 0, 1 - self.commission

    def _result(self, player: Setting, banker: Setting) -> int:
        for name, setting in (("player", player), ("banker", banker)):
            if not isinstance(setting, Setting):
                raise wrong_type(name, "a casino.Setting", setting)
        check_in_deck(player.front + player.back + banker.front + banker.back, self._ranking)
        mine, theirs = (
            (evaluate(each.front, self._ranking), evaluate(each.back, self._ranking))
            for each in (player, banker)
        )
        return int(_hands_won(mine, theirs))

    def _read_seven(self, cards: Cards) -> tuple[list[Card], NDArray[np.uint8], SettingStrengths]:
        seven = read_cards("a Pai Gow hand", cards, 7)
        check_in_deck(seven, self._ranking)
        seven = list(in_order(seven))
        hands = np.array([seven], np.uint8)
        return seven, hands, set_every_way(hands, self._ranking)

    def _best_settings(self) -> SettingStrengths:
        patterns = all_patterns(self._ranking)
        bankers = BankerDistribution(patterns.house, patterns.counts)
        strengths = set_every_way(patterns.examples, self._ranking)
        nets = np.array([int(net * self.commission.denominator) for net in self._nets])[_HANDS_WON]
        values = np.column_stack(
            [
                np.einsum("hfb,fb->h", bankers.against(SettingStrengths(fronts, backs)), nets)
                for fronts, backs in zip(strengths.fronts.T, strengths.backs.T, strict=True)
            ]
        )
        values[is_foul(*strengths)] = values.min() - 1
        return strengths.chosen(values.argmax(axis=1))

    def _decisions_of(self, strategy: Strategy, hands: NDArray[np.uint8]) -> SettingStrengths:
        settings = [_setting_for(hand, strategy(hand)) for hand in as_cards(hands)]
        fronts, backs = zip(*((each.front, each.back) for each in settings), strict=True)
        return SettingStrengths(
            evaluate_many(fronts, self._ranking), evaluate_many(backs, self._ranking)
        )


def _setting_for(hand: Hand, setting: Any) -> Setting:
    if not isinstance(setting, Setting):
        raise wrong_type("a decision", "a casino.Setting", setting)
    if in_order([*setting.front, *setting.back]) != in_order(list(hand)):
        raise PokerError(f"{setting} is not a setting of {format_cards(hand)}")
    return setting


class _PaiGowRound(Round):
    ranking = "pai-gow"
    most_seats, cards_each, house_cards = 6, 7, 7

    def __init__(
        self, game: PaiGow, deck: Deck, bets: Mapping[int, Exact], banker: int | None = None
    ) -> None:
        super().__init__(game, deck, bets)
        self.banker = None if banker is None else whole_number("banker", banker, 0, 5)
        if self.banker is not None:
            if self.banker not in bets:
                raise PokerError(f"seat {banker} must have a bet to bank: the dealer's against it")
            self.turns.sort(key=self.banker.__eq__)

    def options(self, seat: int) -> tuple[Setting, ...]:
        seven, _, strengths = self.game._read_seven(self.hands[seat])
        return tuple(
            setting_of(seven, way) for way in np.flatnonzero(~is_foul(*strengths)).tolist()
        )

    def read(self, seat: int, decision: Any) -> Setting:
        return _setting_for(self.hands[seat], decision)

    def settle(self, meter: Exact | None) -> tuple[dict[int, Exact], Exact | None]:
        settings = dict(zip(self.turns, self.decisions, strict=True))
        bank = dealer = self.game.house_way(self.house)
        if self.banker is not None:
            # The dealer takes the banker's place as a player.
            bank, settings[self.banker] = settings[self.banker], dealer
        results = {seat: self.game._result(setting, bank) for seat, setting in settings.items()}
        nets = {seat: self.bets[seat] * self.game._nets[won] for seat, won in results.items()}
        if self.banker is not None:
            gain = sum(self.bets[seat] * (1 - won) for seat, won in results.items())
            nets[self.banker] = gain - max(gain, 0) * self.game.commission
        return nets, meter
