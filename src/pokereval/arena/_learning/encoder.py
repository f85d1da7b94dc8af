"""A view as a vector of numbers, and an action as one number."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import accumulate, compress
from math import prod
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import JOKER
from pokereval._checks.arguments import real_number, short_list, whole_number, wrong_type
from pokereval._checks.arrays import real_array
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval.games import CALL, FOLD, Action, Rules, View, draw, raise_to
from pokereval.games._engine.latest import betting_of, entries_after
from pokereval.games._engine.position import Position, known
from pokereval.games._rules.rules import chips

FOLD_NUMBER, CALL_NUMBER, LEAST_RAISE_NUMBER, FIRST_SIZE_NUMBER = range(4)

_MOST_BET_SIZES = 50


class Encoder:
    """What a learning bot sees, and the numbers of its actions, for one game and table size.

    An observation is a flat float32 vector of these sections, in this order. Chips are in parts
    of `stack`, a card's place is its id, and seat 0 is left of the button. Nothing is negative.

        cards     [52]              1 for each card that the seat holds
        board     [52]              1 for each shared card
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

    A deck with jokers has a 53rd place for them, and a card that is held twice counts 2.

    Action 0 folds, 1 checks or calls, and 2 is the least raise. Then comes one for each of
    `bet_sizes`, which are parts of the pot, and then the largest raise. A size outside the legal
    raises is masked, as is one that repeats another. In a draw game, an action for each set of
    discards follows: bit 0 of its offset stands for the lowest card held, and so on up.

    >>> from pokereval import games
    >>> rules = games.holdem(blinds=(100, 200))
    >>> encoder = Encoder(rules, players=6, stack=20_000)
    >>> view = rules.deal([20_000] * 6, seed=1).view(2)
    >>> encoder.observe(view).shape, encoder.action(view, 4)
    ((207,), raise_to(700))
    """

    def __init__(
        self,
        rules: Rules,
        players: int = 2,
        stack: int = 1000,
        bet_sizes: Iterable[float] = (0.5, 1),
    ) -> None:
        if not isinstance(rules, Rules):
            raise wrong_type("rules", "a games.Rules", rules)
        self._rules, self._game = rules, _apart_from_stakes(rules)
        self._players = players = whole_number("players", players, 2, rules.max_players)
        self._stack = chips("stack", stack, 1)
        sizes = short_list("bet_sizes", bet_sizes, _MOST_BET_SIZES)
        self._bet_sizes = tuple(real_number("a bet size", size, 1e-6, 1e6) for size in sizes)
        draws = 2**rules.hole_cards if rules.draws else 0
        self._actions = FIRST_SIZE_NUMBER + len(sizes) + 1 + draws

        self._shapes = _shapes(rules, players)
        *starts, self._size = accumulate(map(prod, self._shapes.values()), initial=0)
        self._starts = dict(zip(self._shapes, starts, strict=True))

    @property
    def rules(self) -> Rules:
        """The game. A view may have other blinds and antes, but must otherwise be of this game."""
        return self._rules

    @property
    def players(self) -> int:
        """How many seats the table has."""
        return self._players

    @property
    def stack(self) -> int:
        """The number of chips that is observed as 1."""
        return self._stack

    @property
    def bet_sizes(self) -> tuple[float, ...]:
        """The raises between the least and the largest, as parts of the pot."""
        return self._bet_sizes

    @property
    def size(self) -> int:
        """The length of an observation."""
        return self._size

    @property
    def actions(self) -> int:
        """How many actions there are, legal or not: the length of a mask."""
        return self._actions

    @property
    def sections(self) -> Mapping[str, slice]:
        """Where each section lies in an observation, by name."""
        shapes = self._shapes
        return MappingProxyType(
            {name: slice(start, start + prod(shapes[name])) for name, start in self._starts.items()}
        )

    def split(self, observations: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The sections of one observation or of a batch, each in its shape, and without a copy."""
        array = real_array("observations", observations)
        if array.shape[-1:] != (self._size,):
            raise PokerError(f"an observation has {self._size} numbers, not shape {array.shape}")
        return {
            name: array[..., section].reshape(*array.shape[:-1], *self._shapes[name])
            for name, section in self.sections.items()
        }

    def observe(self, view: View) -> NDArray[np.float32]:
        """What the view's seat knows, as a new vector. It need not be that seat's turn."""
        self._check(view)
        vector = np.zeros(self._size, np.float32)
        # A memoryview reads and writes single numbers several times as fast as the array does.
        cells: Any = vector.data
        at, unit, seat, stacks = self._starts, self._stack, view.seat, view.stacks

        _count_cards(cells, at["cards"], view.cards)
        _count_cards(cells, at["board"], view.board)
        cells[at["street"] + view.street] = cells[at["seat"] + seat] = 1.0
        cells[at["stack"]] = stacks[seat] / unit
        cells[at["call"]] = view.legal.call / unit if view.actor == seat else 0.0
        cells[at["pot"]] = view.pot / unit
        for place, amount in enumerate(stacks + view.bets, at["stacks"]):  # they lie side by side
            cells[place] = amount / unit
        self._write_betting(cells, view)
        if "up_cards" in at:
            for each, cards in enumerate(view.up_cards):
                _count_cards(cells, at["up_cards"] + each * self._shapes["cards"][0], known(cards))
        return vector

    def mask(self, view: View) -> NDArray[np.bool_]:
        """True for each action that the view's seat may take now. Out of turn, there is none."""
        self._check(view)
        mask = np.zeros(self._actions, np.bool_)
        if view.actor == view.seat:
            for number in legal_numbers(view, self._bet_sizes):
                mask[number] = True
        return mask

    def action(self, view: View, number: int) -> Action:
        """The action that has this number. One that is masked is refused."""
        self._check(view)
        number = whole_number("the action", number, 0, self._actions - 1)
        if view.actor != view.seat:
            raise PokerError(f"action {number} is masked: seat {view.seat} is not to act")
        return numbered_action(view, legal_numbers(view, self._bet_sizes), number)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Encoder) and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(tuple(self._arguments().values()))

    def __repr__(self) -> str:
        return (
            f"<Encoder of {self._rules} for {self._players}: "
            f"{self._size} numbers, {self._actions} actions>"
        )

    def __reduce__(self) -> Recipe:
        return recipe("arena.Encoder", **self._arguments())

    def _arguments(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("rules", "players", "stack", "bet_sizes")}

    def _check(self, view: View) -> None:
        if not isinstance(view, View):
            raise wrong_type("view", "a games.View", view)
        if view.rules is not self._rules and _apart_from_stakes(view.rules) != self._game:
            if str(view.rules) == str(self._rules):
                raise PokerError(
                    f"the view's {view.rules} differs from this encoder's in more than its stakes"
                )
            raise PokerError(f"the view is of {view.rules}, not this encoder's {self._rules}")
        if (seats := len(view.starting_stacks)) != self._players:
            raise PokerError(f"the view has {seats} players, and this encoder {self._players}")

    def _write_betting(self, cells: Any, view: View) -> None:
        at, row = self._starts, 0
        calls, raises = at["calls"], at["raises"]
        wagered: dict[int, int] = {}  # summed as ints, so that each is rounded once
        for kind, seat, amount in entries_after(view, 0):
            if seat is None:
                if kind == "street":
                    row = amount * self._players
            elif kind == "check":
                cells[calls + row + seat] += 1
            elif kind in ("call", "bring-in"):
                cells[calls + row + seat] += 1
                wagered[row + seat] = wagered.get(row + seat, 0) + amount
            elif kind in ("raise", "bet"):
                cells[raises + row + seat] += 1
                wagered[row + seat] = amount
            elif kind == "fold":
                cells[at["folded"] + seat] = 1.0
            elif kind == "blind":
                wagered[seat] = amount
            elif kind == "draw":
                cells[at["drawn"] + row + seat] = amount
        start, unit = at["wagered"], self._stack
        for place, amount in wagered.items():
            cells[start + place] = amount / unit


def legal_numbers(position: Position, bet_sizes: tuple[float, ...]) -> dict[int, int]:
    """The numbers of the actor's legal actions, each with its amount, or a draw's with its bits."""
    betting = betting_of(position)
    can_fold, _, least, most, drawing, step = betting.legal
    actor, largest_raise = betting.actor, FIRST_SIZE_NUMBER + len(bet_sizes)
    if actor is None:
        return {}
    if drawing:
        return dict(enumerate(range(2 ** len(position.hands[actor])), largest_raise + 1))
    legal = {FOLD_NUMBER: 0, CALL_NUMBER: 0} if can_fold else {CALL_NUMBER: 0}
    if least is None or most is None:
        return legal
    legal[LEAST_RAISE_NUMBER] = least
    if most > least:
        legal[largest_raise] = most
    if most - least > step:
        call_to, pot = betting.after_a_call()
        for number, size in enumerate(bet_sizes, FIRST_SIZE_NUMBER):
            amount = call_to + round(size * pot)
            if least < amount < most and amount not in legal.values():
                legal[number] = amount
    return legal


def numbered_action(position: Position, legal: Mapping[int, int], number: int) -> Action:
    """The action for one of the position's `legal_numbers`. Any other number is refused."""
    if number not in legal:
        raise PokerError(masked_message(number, np.bincount(list(legal)) > 0))
    if number < LEAST_RAISE_NUMBER:
        return CALL if number == CALL_NUMBER else FOLD
    if not position.legal.draw:
        return raise_to(legal[number])
    assert position.actor is not None
    cards, bits = sorted(known(position.hands[position.actor])), legal[number]
    return draw(compress(cards, (bits >> place & 1 for place in range(len(cards)))))


def masked_message(number: int, mask: NDArray[np.bool_]) -> str:
    return f"action {number} is masked: the legal ones are {np.flatnonzero(mask).tolist()}"


def _shapes(rules: Rules, players: int) -> dict[str, tuple[int, ...]]:
    faces, streets = JOKER + (max(rules.ranking.deck) >= JOKER), len(rules.streets)
    shapes: dict[str, tuple[int, ...]] = {
        **dict.fromkeys(("cards", "board"), (faces,)),
        "street": (streets,),
        "seat": (players,),
        **dict.fromkeys(("stack", "call", "pot"), (1,)),
        **dict.fromkeys(("stacks", "bets", "folded"), (players,)),
        **dict.fromkeys(("wagered", "calls", "raises"), (streets, players)),
    }
    if rules.is_stud:
        shapes["up_cards"] = (players, faces)
    if rules.draws:
        shapes["drawn"] = (streets, players)
    return shapes


def _apart_from_stakes(rules: Rules) -> tuple[object, ...]:
    deals = [(street.down, street.up, street.board, street.draw) for street in rules.streets]
    return deals, rules.limit, rules.ranking, rules.deck, rules.use, rules.hi_lo


def _count_cards(cells: Any, start: int, cards: Iterable[int]) -> None:
    for card in cards:
        cells[start + (card if card < JOKER else JOKER)] += 1
