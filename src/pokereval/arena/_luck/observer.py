"""How lucky each seat was in one hand.

Luck is what a random event did to an estimate of the hand's worth, less what it does on average.
Its mean is zero whatever that estimate is, so a poor estimate costs precision and adds no bias.
The estimate is the pot times equity.

A seat whose strategy is known counts as its range, and not as its cards. Its choices are then
random events too, and so is the showing of its cards. That is AIVAT (Burch and others, 2018).
"""

from collections.abc import Iterable, Sequence

import numpy as np

from pokereval import _core
from pokereval._checks.errors import PokerError
from pokereval._equity.layouts import METHODS, layout_of, native_game
from pokereval._equity.players import MOST_PLAYERS
from pokereval._ranges.combos import unblocked
from pokereval.arena._luck.strategies import ByCombo, Choice, combos_of
from pokereval.games import FOLD, Action, Rules, State
from pokereval.solver._spots.heads_up import reach_met

# The kinds of luck. Deals before the showdown go by street, and later ones count as the fourth.
DEALS, SHOWDOWN, CHOICES, KINDS = range(4), 4, 5, 6

_EXACT, _SAMPLE = METHODS.index("exact"), METHODS.index("sample")
_SAMPLES, _SAMPLES_WITH_RANGES = 128, 4000
_NEGLIGIBLE = 1e-9
_DECISIONS = frozenset(("fold", "check", "call", "bring-in", "bet", "raise", "draw"))

Equities = Sequence[float] | None  # by live seat, where they can be had


def equity_game(rules: Rules) -> _core.Game | None:
    try:
        return native_game(layout_of(rules), rules.ranking)
    except PokerError:
        return None


class Observer:
    """Watches a finished hand, and sees all the cards but those of up to two `hidden` seats.

    `luck` is [kind, seat], in chips. At a table of more than two, that of a hidden seat's choices
    is counted for that seat alone. All seats start with the same stack, so there is one pot.
    """

    def __init__(
        self, game: _core.Game, state: State, seed: int, hidden: Iterable[int] = ()
    ) -> None:
        seats = len(state.starting_stacks)
        self._game, self._state, self._seed = game, state, seed
        self._live, self._hands = [*range(seats)], [b""] * seats
        self._board = self._discards = b""
        self._ranges = {seat: combos_of(state.rules) for seat in hidden}
        self._equities: Equities = [1 / seats] * seats  # of the moment, or else None
        self.luck = [[0.0] * seats for _ in range(KINDS)]

    def watch(self, choices: Iterable[Choice | None] = ()) -> list[list[float]]:
        """`choices` has an entry for each move, if any seat is hidden."""
        pot, street, bets, upcoming = 0, 0, [0] * len(self._live), iter(choices)
        deal: tuple[int, int, Equities] | None = None  # its kind, and how things stood before it
        for kind, seat, amount, cards in self._state.history:
            if kind in _DECISIONS:
                assert seat is not None
                if deal:
                    self._count(*deal, self._now())
                    deal = None
                if (choice := next(upcoming, None)) and seat in self._ranges:
                    self._choose(seat, choice)
                if kind in ("fold", "draw"):
                    self._give_up(seat, kind, bytes(cards))  # type: ignore[arg-type]
                else:
                    added = amount - bets[seat] if kind in ("bet", "raise") else amount
                    pot, bets[seat] = pot + added, bets[seat] + added
            elif kind in ("deal", "board"):
                deal = deal or (min(street, DEALS[-1]), pot, self._now())
                self._deal(seat, bytes(cards))  # type: ignore[arg-type]
            elif kind == "street":
                street, bets = amount, [0] * len(bets) if amount else bets
            elif kind in ("ante", "blind", "dead-money", "return"):
                pot += -amount if kind == "return" else amount
                if kind == "blind" and seat is not None:
                    bets[seat] += amount
            elif kind == "run":
                break
            elif kind == "reshuffle":  # a card may now be in two places, which equity cannot tell
                return self.luck
        if len(self._live) > 1 and (deal or self._ranges):
            self._show_down(pot, deal[2] if deal else self._now())
        return self.luck

    def _deal(self, seat: int | None, cards: bytes) -> None:
        self._equities = None
        if seat is None:
            self._board += cards
        else:
            self._hands[seat] += cards

    def _give_up(self, seat: int, kind: str, discards: bytes) -> None:
        if kind == "fold":
            self._live.remove(seat)
            self._ranges.pop(seat, None)
        for card in discards:
            self._hands[seat] = self._hands[seat].replace(bytes([card]), b"", 1)
        self._discards += discards
        if kind == "fold" or discards:
            self._equities = None

    def _show_down(self, pot: int, before: Equities) -> None:
        self._ranges, boards = {}, self._state.boards
        for board in boards:
            self._board = bytes(board)
            self._count(SHOWDOWN, pot / len(boards), before, self._find())

    def _count(self, kind: int, pot: float, before: Equities, after: Equities) -> None:
        if before and after:
            for seat, old, new in zip(self._live, before, after, strict=True):
                self.luck[kind][seat] += pot * (new - old)

    def _choose(self, seat: int, choice: Choice) -> None:
        own, met = self._ranges[seat], self._ranges[seat].copy()
        seen = [cards for each, cards in enumerate(self._hands) if each not in self._ranges]
        is_unseen = unblocked(list(b"".join([self._board, *seen])))
        for other in self._ranges.keys() - {seat}:
            met *= reach_met(self._ranges[other] * is_unseen)
        chances = (choice.shares * (met * is_unseen)).sum(axis=1)
        chances /= chances.sum()
        worths = np.zeros(len(chances))
        for number, move in enumerate(choice.moves):
            if move != FOLD and chances[number] > _NEGLIGIBLE:
                self._ranges[seat] = own * choice.shares[number] * is_unseen
                if equities := self._find():
                    worths[number] = _worth(move, choice, equities[self._live.index(seat)])
        self._ranges[seat], self._equities = own * choice.shares[choice.taken], None
        luck = float(worths[choice.taken] - (chances * worths).sum())
        self.luck[CHOICES][seat] += luck
        if len(self._hands) == 2:
            self.luck[CHOICES][1 - seat] -= luck

    def _now(self) -> Equities:
        if self._equities is None:
            self._equities = self._find()
        return self._equities

    def _find(self) -> Equities:
        """Whether there are any depends on counts of cards alone, and so adds no bias."""
        rules, hands, live = self._state.rules, self._hands, self._live
        players: list[bytes | ByCombo] = [hands[seat] for seat in live]
        dead = self._discards
        if len(live) < len(hands):
            dead += b"".join([cards for seat, cards in enumerate(hands) if seat not in live])
        to_come = rules.board_cards - len(self._board)
        needed = rules.hole_cards * len(live) + rules.board_cards + len(dead)
        if to_come < 0 or needed > len(rules.cards) or len(live) > MOST_PLAYERS:
            return None
        to_come += rules.hole_cards * len(live) - sum(map(len, players))
        for seat, reach in self._ranges.items():
            players[live.index(seat)] = reach / reach.max()
        samples = _SAMPLES_WITH_RANGES if self._ranges else _SAMPLES
        self._seed = (self._seed + 1) % 2**64
        is_exact = to_come <= (len(self._ranges) < 2)
        options = (_EXACT, 0) if is_exact else (_SAMPLE, samples)
        found = self._game.equity(
            players, self._board, dead, (*options, 0, self._seed, False, -1), 1, None
        )
        equities: Equities = found[0]
        return equities


def _worth(move: Action, choice: Choice, equity: float) -> float:
    """Beside a fold, if a rival then makes the better of a call and a fold, and betting ends."""
    _, call, call_to, pot, *_ = choice.turn
    raised = max(move.amount - call_to, 0)
    return min(equity * (pot + 2 * raised) - raised, pot) - call
