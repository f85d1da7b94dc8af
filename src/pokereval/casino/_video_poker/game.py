"""Video poker."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, ClassVar

from pokereval._cards.cards import CARDS, JOKER, Cards, parse_cards
from pokereval._checks.arguments import Progress, flag, one_of, progress_callback, whole_number
from pokereval._checks.errors import PokerError, quoted
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranking.ranking import Ranking, as_ranking, check_in_deck
from pokereval.casino._deals import read_cards, read_strategy
from pokereval.casino._money import Amount, Exact, by_name, complete_paytable, simplest, stake
from pokereval.casino._reports import Analysis, Outcome
from pokereval.casino._table import Hand, Round, Table
from pokereval.casino._video_poker.draws import Draws, HoldAdvice, Strategy, cards_held, every_hold
from pokereval.casino._video_poker.paylines import MACHINES

_MOST_COINS = 100


@dataclass(frozen=True, init=False)
class VideoPoker:
    """Bet, see five cards, hold any of them, and be paid for the hand after one draw.

    `game` is one of `GAMES`. `paytable` maps each of that game's paying hands, such as
    "full_house", to its odds. Those are "for one": the bet is not returned, so a hand that pays 1
    nets 0. `coins` is the bet that the odds are for, if you copy a machine's five-coin column. Odds
    that look like such a column are refused without it.

    >>> from pokereval import casino
    >>> game = casino.VideoPoker("deuces-wild")
    >>> game.line("2c Ks Qs Js Ts"), game.settle("2c Ks Qs Js Ts", bet=5)
    ('wild_royal', 120)
    >>> game.advise("2c 2d 9h 6s Kc").best
    (Card('2c'), Card('2d'))
    """

    GAMES: ClassVar[tuple[str, ...]] = tuple(MACHINES)

    game: str
    paytable: Mapping[str, Exact]

    def __init__(
        self,
        game: str = "jacks-or-better",
        paytable: Mapping[Any, Amount] | None = None,
        *,
        coins: int | None = None,
    ) -> None:
        game = one_of("game", game, MACHINES)
        if paytable is None and coins is not None:
            raise PokerError("coins is the bet that a paytable's odds are for, so it needs one")
        odds = MACHINES[game].odds if paytable is None else _read_paytable(game, paytable, coins)
        vars(self).update(game=game, paytable=complete_paytable(odds, tuple(MACHINES[game].odds)))

    def line(self, cards: Cards) -> str | None:
        """Return the best-paid line of the paytable that five cards make, or None."""
        return self._draws.line_of(self._read_hand(cards))

    def settle(self, cards: Cards, bet: Amount = 1) -> Exact:
        """Return the player's net result for the five cards after the draw."""
        return simplest(stake("the bet", bet) * self._net(self.line(cards)))

    def advise(self, cards: Cards, seen: Cards = ()) -> HoldAdvice:
        """Return the net value in bets of all 32 holds. `seen` are other cards out of play.

        The keys are tuples of the cards held, and may be looked up in any form and order.
        """
        hand, gone = self._read_hand(cards), parse_cards(seen)
        if not gone:
            return self._draws.advice(hand)
        check_in_deck([*hand, *gone], self._ranking)
        if len(MACHINES[self.game].deck) - len(gone) < 10:
            raise PokerError("so many cards are seen that the deck cannot finish the deal")
        gone = [CARDS[min(card, JOKER)] for card in gone]
        return Draws(self.game, self.paytable, gone).advice(hand)

    def analyze(
        self,
        strategy: Strategy | str = "best",
        *,
        suits_alike: bool = False,
        progress: Progress | None = None,
    ) -> Analysis:
        """Count every deal and draw exactly, in bets.

        `strategy` is "best", or a function from five cards, lowest first, to the cards to hold.
        That is asked about every deal. With `suits_alike`, you promise that it prefers no suit to
        another, and it is asked about one deal in 19.
        """
        strategy, progress = read_strategy(strategy, ("best",)), progress_callback(progress)
        draws, suits_alike = self._draws, flag("suits_alike", suits_alike)
        if callable(strategy):
            counts = draws.play(strategy, suits_alike, progress)
        else:
            counts = draws.best_play(progress)
        outcomes = [
            Outcome((line or "nothing").replace("_", " ").capitalize(), self._net(line), deals)
            for line, deals in zip((*draws.lines, None), counts, strict=True)
        ]
        return Analysis(tuple(outcomes), exact=True)

    def table(self, seats: int = 1, seed: int | None = None) -> Table:
        """Return a machine, as a table of one seat. Its decision is the cards to hold.

        After the draw, the view's `cards` are the final hand, and its `house` the cards drawn.
        """
        return Table(self, seats, seed)

    def __reduce__(self) -> Recipe:
        return field_recipe("casino.VideoPoker", self)

    @staticmethod
    def _restore(game: str, paytable: Mapping[str, Exact]) -> VideoPoker:
        return VideoPoker(game, paytable, coins=1)

    @staticmethod
    def _restore_advice(items: Mapping[Hand, Fraction]) -> HoldAdvice:
        return HoldAdvice(items)

    @property
    def _round(self) -> type[Round]:
        return _JokerRound if JOKER in MACHINES[self.game].deck else _VideoPokerRound

    @cached_property
    def _ranking(self) -> Ranking:
        return as_ranking(self._round.ranking)

    @cached_property
    def _draws(self) -> Draws:
        return Draws(self.game, self.paytable)

    def _net(self, line: str | None) -> Exact:
        return -1 if line is None else self.paytable[line] - 1

    def _read_hand(self, cards: Cards) -> Hand:
        hand = read_cards("the hand", cards, 5)
        if max(hand) >= JOKER and not self._ranking.jokers:
            raise PokerError(f"{self.game} has no joker: only joker-poker does")
        check_in_deck(hand, self._ranking)
        return tuple([CARDS[min(card, JOKER)] for card in hand])


def _read_paytable(game: str, given: Any, coins: int | None) -> dict[str, Exact]:
    """The odds for one coin. A line such as "4000 for 5" states its own coins."""
    machine = MACHINES[game]
    read = partial(by_name, "the paytable", allowed=machine.odds, other_names=machine.printed_names)
    if not isinstance(given, Mapping):
        return read(given)  # which refuses it
    odds = read({line: _for_one(each) for line, each in given.items()})
    bare = read({line: each for line, each in given.items() if "for" not in str(each).lower()})
    if coins is not None:
        coins = whole_number("coins", coins, 1, _MOST_COINS)
        return odds | {line: simplest(Fraction(each, coins)) for line, each in bare.items()}
    # On a machine, the lowest line returns the bet. A progressive jackpot may be any amount.
    lowest = bare.get([*machine.odds][-1], 0)
    is_a_bet = lowest in range(2, _MOST_COINS + 1)
    multiples = [each for each in bare.values() if is_a_bet and not each % lowest]
    if 2 * len(multiples) > len(bare):
        raise PokerError(
            f"these odds look like a machine's column for {lowest} coins: give coins={lowest} "
            f"(--coins {lowest}) if they are, or coins=1 if they are for each coin"
        )
    if bare.get("royal_flush") == 4000:
        raise PokerError(
            'a royal flush usually pays 4000 for five coins: write "4000 for 5" or "4000 for 1"'
        )
    return odds


def _for_one(odds: Amount) -> Amount:
    """Odds such as "6 for 1" or "4000 for 5", as the fraction that they stand for."""
    if not isinstance(odds, str):
        return odds
    # At a table, "6 to 1" returns the bet as well, so reading it as 6 would underpay.
    if re.search(r"[0-9.][\s-]*(:|to)", odds.lower()):
        raise PokerError(
            f"video poker pays for one, so give a plain number, not {quoted(odds)}: "
            "6 to 1 is 7, and 6 for 1 is 6"
        )
    found = re.fullmatch(r"\s*([0-9.,]+)[\s-]*for[\s-]*([0-9.]+)\s*", odds.lower())
    return f"{found[1]}/{found[2]}" if found else odds


class _VideoPokerRound(Round):
    most_seats, cards_each, house_cards = 1, 5, 5

    def options(self, seat: int) -> tuple[Hand, ...]:
        return tuple(every_hold(self.hands[seat]))

    def read(self, seat: int, decision: Any) -> Hand:
        return cards_held(self.hands[seat], decision)

    def settle(self, meter: Exact | None) -> tuple[dict[int, Exact], Exact | None]:
        (held,) = self.decisions
        self.house = self.house[: 5 - len(held)]
        drawn = iter(self.house)
        self.hands[0] = tuple(card if card in held else next(drawn) for card in self.hands[0])
        return {0: self.game.settle(self.hands[0], self.bets[0])}, meter


class _JokerRound(_VideoPokerRound):
    ranking = Ranking(jokers=1)
