"""Asks bots for their strategies, and keeps their ranges by Bayes' rule.

They are asked at a table with the same public facts and other hole cards, so that nothing private
can leak into an answer.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import JOKER, format_cards
from pokereval._checks.arrays import real_array
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranges.combos import COMBOS, unblocked
from pokereval.games import Action, Rules, State, View
from pokereval.solver._tree.lines import Turn
from pokereval.solver._tree.translation import turn_in

ByCombo = NDArray[np.float64]
Strategy = Callable[[View], Any]

_ROUNDING = 0.002


class Choice(NamedTuple):
    """What a seat would do with each combo that it may have here."""

    moves: tuple[Action, ...]
    shares: ByCombo  # [move, combo]
    turn: Turn
    taken: int = -1  # the move that it made


def goes_by_combos(rules: Rules) -> bool:
    """Whether a seat's cards are always one of `COMBOS`, dealt at once and face down."""
    is_one_deck = len(set(rules.cards)) == len(rules.cards) and max(rules.cards) < JOKER
    has_two_cards = rules.streets[0].down == rules.hole_cards == 2
    return is_one_deck and has_two_cards and not (rules.draws or rules.discards or rules.wilds)


def combos_of(rules: Rules) -> ByCombo:
    """1 for each combo that the deck has."""
    return np.asarray(np.isin(COMBOS, rules.cards).all(axis=1), float)


def is_answer(answer: Any) -> bool:
    """Whether this is meant as moves and shares. A bot's `strategy` may have some other use."""
    if not (isinstance(answer, tuple | list) and len(answer) == 2):
        return False
    moves = answer[0]
    return isinstance(moves, tuple | list) and all(type(move) is Action for move in moves)


def not_by_strategy(move: Action) -> PokerError:
    return PokerError(
        f"it played {move}, which its strategy never does with those cards. A strategy must be "
        "what the bot plays, and is asked with other hole cards, so it must not read view.cards"
    )


class PublicHand:
    """A hand played again from its start, with the range of each seat whose strategy is known."""

    def __init__(
        self, hand: View | State, strategies: Mapping[int, Strategy], seed: int = 0
    ) -> None:
        self.table = hand.rules.deal(hand.starting_stacks, seed, board=hand.board)
        self._strategies = strategies
        self._reaches = dict.fromkeys(strategies, combos_of(hand.rules))

    def reach(self, seat: int) -> ByCombo:
        reach: ByCombo = self._reaches[seat] * unblocked(self.table.board)
        return reach

    def follow(self, move: Action) -> Choice | None:
        seat, choice = self.table.actor, None
        if seat is not None and seat in self._strategies:
            choice = self.ask(self.table)
            if move not in choice.moves:
                raise not_by_strategy(move)
            choice = choice._replace(taken=choice.moves.index(move))
            left = self._reaches[seat] * choice.shares[choice.taken]
            self._reaches[seat] = left / left.max()
        self.table.apply(move)
        return choice

    def ask(self, table: State) -> Choice:
        """`table` is this one, or a copy after another seat's move."""
        assert table.actor is not None
        answer = self._strategies[table.actor](table.view(table.actor))
        reach = self.reach(table.actor)
        if not is_answer(answer):
            raise PokerError(
                f"its strategy must give a list of actions and their shares, not {quoted(answer)}"
            )
        moves, shares = answer[0], real_array("its strategy's shares", answer[1])
        if shares.shape != (len(moves), len(COMBOS)):
            raise PokerError(
                f"its strategy's shares must have the shape [{len(moves)}, {len(COMBOS)}], "
                f"not {list(shares.shape)}"
            )
        shares = np.where(reach > 0, shares, 0).astype(float)
        sums = np.where(reach > 0, shares.sum(axis=0), 1)
        if not (is_sound := (shares >= 0).all(axis=0) & (abs(sums - 1) < _ROUNDING)).all():
            combo = is_sound.argmin()
            raise PokerError(
                f"its strategy's shares for {format_cards(COMBOS[combo].tolist())} are "
                f"{shares[:, combo].round(4).tolist()}: they must be from 0 to 1, and sum to 1"
            )
        merged: dict[Action, ByCombo] = {}
        for move, row in zip(moves, shares / sums, strict=True):
            if row.any():
                table.copy().apply(move)  # which refuses an illegal one
                merged[move] = merged.get(move, 0) + row
        return Choice(tuple(merged), np.array(list(merged.values())), turn_in(table))
