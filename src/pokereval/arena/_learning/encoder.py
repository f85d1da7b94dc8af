"""A view as a vector of numbers, and an action as one number."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from math import prod
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import real_number, short_list, whole_number, wrong_type
from pokereval._checks.arrays import real_array
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, field_recipe
from pokereval.arena._learning.observers import FlatObserver, Layout, layout_for
from pokereval.games import CALL, FOLD, Action, Rules, View, draw, raise_to
from pokereval.games._betting.betting import pot_raise
from pokereval.games._engine.position import Position, betting_of, known
from pokereval.games._rules.rules import check_rules, chips

FOLD_NUMBER, CALL_NUMBER, LEAST_RAISE_NUMBER, FIRST_SIZE_NUMBER = range(4)

_MOST_BET_SIZES = 50


@dataclass(frozen=True, init=False, repr=False)
class Encoder:
    """What a learning bot sees, and the numbers of its actions, for one game and table size.

    An observation is a flat float32 vector of these sections, in this order. Chips are in parts
    of `stack`, a card's place is its id, and seat 0 is left of the button. Nothing is negative.

        cards     [52]              1 for each card that the seat holds
        board     [52]              1 for each shared card, of the first run if there are several
        street    [streets]         1 for the current street
        seat      [players]         1 for the seat that observes
        stack     [1]               its chips behind
        call      [1]               what a call costs it, or 0 when it is not to act
        pot       [1]               all the chips in play, this round's bets included
        stacks    [players]         each seat's chips behind
        bets      [players]         what each has put in during this round
        folded    [players]         1 for each seat that has folded
        wagered   [streets, players]  what each put in on each street, with blinds but not antes
        calls     [streets, players]  how many times each checked or called
        raises    [streets, players]  how many times each bet or raised
        up_cards  [players, 52]       in stud only: 1 for each card dealt face up
        drawn     [streets, players]  in draw games only: how many cards each drew
        wild      [52]                only where wilds change: 1 for each card now wild for the seat

    A deck with jokers has a 53rd place for them, and a card that is held twice counts 2.

    Action 0 folds, 1 checks or calls, and 2 is the least raise. Then comes one for each of
    `bet_sizes`, which are parts of the pot, and then the largest raise. A size outside the legal
    raises is masked, as is one that repeats another. In a draw game, an action for each set of
    discards follows: bit 0 of its offset stands for the lowest card held, and so on up.
    Pineapple has those too, and masks the sets of the wrong size.

    >>> from pokereval import arena, games
    >>> rules = games.holdem(blinds=(100, 200))
    >>> encoder = arena.Encoder(rules, players=6, stack=20_000)
    >>> view = rules.deal([20_000] * 6, seed=1).view(2)
    >>> encoder.observe(view).shape, encoder.action(view, 4)
    ((207,), raise_to(700))
    """

    rules: Rules
    """The game. A view may have other stakes, rake and runs, but is otherwise of this game."""
    players: int
    """How many seats the table has."""
    stack: int
    """The number of chips that is observed as 1."""
    bet_sizes: tuple[float, ...]
    """The raises between the least and the largest, as parts of the pot."""

    def __init__(
        self,
        rules: Rules,
        players: int = 2,
        stack: int = 1000,
        bet_sizes: Iterable[float] = (0.5, 1),
    ) -> None:
        check_rules(rules)
        players = whole_number("players", players, 2, rules.max_players)
        stack, given = chips("stack", stack, 1), short_list("bet_sizes", bet_sizes, _MOST_BET_SIZES)
        sizes = tuple(real_number("a bet size", size, 1e-6, 1e6) for size in given)
        vars(self).update(rules=rules, players=players, stack=stack, bet_sizes=sizes)

    @property
    def size(self) -> int:
        """The length of an observation."""
        return self._layout.size

    @cached_property
    def actions(self) -> int:
        """How many actions there are, legal or not: the length of a mask."""
        draws = 2**self.rules.hole_cards if self.rules.draws or self.rules.discards else 0
        return FIRST_SIZE_NUMBER + len(self.bet_sizes) + 1 + draws

    @property
    def sections(self) -> Mapping[str, slice]:
        """Where each section lies in an observation, by name."""
        shapes, starts, _ = self._layout
        return MappingProxyType(
            {name: slice(start, start + prod(shapes[name])) for name, start in starts.items()}
        )

    def split(self, observations: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The sections of one observation or of a batch, each in its shape, and without a copy."""
        array = real_array("observations", observations)
        if array.shape[-1:] != (self.size,):
            raise PokerError(f"an observation has {self.size} numbers, not shape {array.shape}")
        return {
            name: array[..., section].reshape(*array.shape[:-1], *self._layout.shapes[name])
            for name, section in self.sections.items()
        }

    def observe(self, view: View) -> NDArray[np.float32]:
        """What the view's seat knows, as a new vector. It need not be that seat's turn."""
        self._check(view)
        return FlatObserver(view, self.stack, self._layout).observe(view.seat)

    def mask(self, view: View) -> NDArray[np.bool_]:
        """True for each action that the view's seat may take now. Out of turn, there is none."""
        self._check(view)
        mask = np.zeros(self.actions, np.bool_)
        if view.actor == view.seat:
            for number in legal_numbers(view, self.bet_sizes):
                mask[number] = True
        return mask

    def action(self, view: View, number: int) -> Action:
        """The action that has this number. One that is masked is refused."""
        self._check(view)
        number = whole_number("the action", number, 0, self.actions - 1)
        if view.actor != view.seat:
            raise PokerError(f"action {number} is masked: seat {view.seat} is not to act")
        return numbered_action(view, legal_numbers(view, self.bet_sizes), number)

    def __repr__(self) -> str:
        return (
            f"<Encoder of {self.rules} for {self.players}: "
            f"{self.size} numbers, {self.actions} actions>"
        )

    def __reduce__(self) -> Recipe:
        return field_recipe("arena.Encoder", self)

    @cached_property
    def _layout(self) -> Layout:
        return layout_for(self.rules, self.players)

    @cached_property
    def _game(self) -> tuple[object, ...]:
        return _apart_from_stakes(self.rules)

    def _check(self, view: View) -> None:
        if not isinstance(view, View):
            raise wrong_type("view", "a games.View", view)
        if view.rules is not self.rules and _apart_from_stakes(view.rules) != self._game:
            if str(view.rules) == str(self.rules):
                raise PokerError(
                    f"the view's {view.rules} differs from this encoder's in more than its stakes"
                )
            raise PokerError(f"the view is of {view.rules}, not this encoder's {self.rules}")
        if (seats := len(view.starting_stacks)) != self.players:
            raise PokerError(f"the view has {seats} players, and this encoder {self.players}")


def legal_numbers(position: Position, bet_sizes: tuple[float, ...]) -> dict[int, int]:
    """The numbers of the actor's legal actions, each with its amount, or a draw's with its bits."""
    betting = betting_of(position)
    can_fold, _, least, most, drawing, step = betting.legal
    actor, largest_raise = betting.actor, FIRST_SIZE_NUMBER + len(bet_sizes)
    if actor is None:
        return {}
    if drawing:
        sets, count = range(2 ** len(position.hands[actor])), betting.legal.discard
        numbered = enumerate(sets, largest_raise + 1)
        return {number: bits for number, bits in numbered if not count or bits.bit_count() == count}
    legal = {FOLD_NUMBER: 0, CALL_NUMBER: 0} if can_fold else {CALL_NUMBER: 0}
    if least is None or most is None:
        return legal
    legal[LEAST_RAISE_NUMBER] = least
    if most > least:
        legal[largest_raise] = most
    if most - least > step:
        call_to, pot = betting.after_a_call()
        for number, size in enumerate(bet_sizes, FIRST_SIZE_NUMBER):
            amount = pot_raise(call_to, pot, size)
            if least < amount < most and amount not in legal.values():
                legal[number] = amount
    return legal


def numbered_action(position: Position, legal: Mapping[int, int], number: int) -> Action:
    """The action for one of the position's `legal_numbers`. Any other number is refused."""
    if number not in legal:
        raise PokerError(masked_message(number, sorted(legal)))
    if number < LEAST_RAISE_NUMBER:
        return CALL if number == CALL_NUMBER else FOLD
    if not position.legal.draw:
        return raise_to(legal[number])
    assert position.actor is not None
    cards, bits = sorted(known(position.hands[position.actor])), legal[number]
    return draw(compress(cards, (bits >> place & 1 for place in range(len(cards)))))


def masked_message(number: int, legal: list[int]) -> str:
    return f"action {number} is masked: the legal ones are {legal}"


def _apart_from_stakes(rules: Rules) -> tuple[object, ...]:
    deals = [(each.down, each.up, each.board, each.draw, each.discard) for each in rules.streets]
    return deals, rules.limit, rules.ranking, rules.deck, rules.use, rules.hi_lo, rules.wilds
