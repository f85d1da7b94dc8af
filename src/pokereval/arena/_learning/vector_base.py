"""What the two vector environments share: their arguments, their stacks and their deals."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, NoReturn, Self

import numpy as np

from pokereval._checks.arguments import seed_or_random, whole_number
from pokereval._checks.errors import PokerError, counted
from pokereval._ranking.deck import derived_seed
from pokereval.arena._learning.encoded_tables import EncodedTables
from pokereval.arena._learning.encoder import Encoder
from pokereval.games import Rules
from pokereval.games._batch.betting import Ints
from pokereval.games._rules.rules import check_rules, chips, chips_by_seat, forced_bets_of

_MOST_TABLES = 2**20


class VectorBase:
    def __init__(
        self,
        rules: Rules,
        tables: int = 4096,
        players: int = 2,
        stack: int | Iterable[int] = 1000,
        bet_sizes: Iterable[float] = (0.5, 1),
        seed: int | None = None,
    ) -> None:
        check_rules(rules)
        self._count = whole_number("tables", tables, 1, _MOST_TABLES)
        players = whole_number("players", players, 2, rules.max_players)
        if not isinstance(stack, range):
            least = largest = read_stack(stack, players)
        elif stack:
            least, largest = sorted(read_stack(end, players) for end in (stack[0], stack[-1]))
        else:
            raise PokerError(f"stack is an empty range: {stack}")
        _check_above_forced_bets(rules, least)
        self._stacks = stack if isinstance(stack, range) else largest
        self._encoder = Encoder(rules, players, max(largest), bet_sizes)
        self._seed, self._resets = seed_or_random(seed), 0
        self._tables: EncodedTables | None = None
        rules.deal_many([largest], 0)  # so that what it refuses is refused now

    @property
    def encoder(self) -> Encoder:
        """What the observations and the actions' numbers mean. `policy_bot` takes it."""
        return self._encoder

    def __repr__(self) -> str:
        game = f"{self._encoder.rules} for {self._encoder.players}"
        return f"<{type(self).__name__} of {game}, at {counted(self._count, 'table')}>"

    def __reduce__(self) -> NoReturn:
        # A stored one would fix the private layout, and a shallow copy play at the same tables.
        raise TypeError(
            "a vector_env cannot be pickled or shallowly copied: call vector_env where it is "
            "needed, pickle its encoder, or use copy.deepcopy"
        )

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        memo[id(self)] = twin = object.__new__(type(self))
        vars(twin).update(deepcopy(vars(self), memo))
        return twin

    def _deal(self, seed: int | None) -> EncodedTables:
        if seed is not None:
            self._seed, self._resets = seed_or_random(seed), 0
        self._resets += 1
        seed = derived_seed(self._seed, f"reset {self._resets}")
        self._stack_rng = np.random.default_rng(derived_seed(seed, "stacks"))
        batch = self._encoder.rules.deal_many(self._draw_stacks(self._count), seed)
        self._tables = EncodedTables(self._encoder, batch)
        return self._tables

    def _dealt(self) -> EncodedTables:
        if self._tables is None:
            raise PokerError("no hand is dealt: call reset()")
        return self._tables

    def _deal_again(self, tables: Ints) -> None:
        if len(tables):
            self._dealt().deal_again(tables, self._draw_stacks(len(tables)))

    def _draw_stacks(self, tables: int) -> Ints:
        stacks = self._stacks
        if not isinstance(stacks, range):
            return np.tile(stacks, (tables, 1))
        places = self._stack_rng.integers(len(stacks), size=(tables, self._encoder.players))
        return stacks.start + stacks.step * places


def read_stack(stack: Any, players: int) -> tuple[int, ...]:
    """Each seat's chips, from one number for all or one for each."""
    if isinstance(stack, Iterable) and getattr(stack, "shape", None) != ():
        return read_stacks("stack", stack, players)
    return (chips("stack", stack, 1),) * players


def read_stacks(name: str, amounts: Iterable[int], players: int) -> tuple[int, ...]:
    stacks = chips_by_seat(name, amounts, 1)
    if len(stacks) != players:
        raise PokerError(f"{players} players need {players} stacks, not {len(stacks)}")
    return stacks


def _check_above_forced_bets(rules: Rules, stacks: tuple[int, ...]) -> None:
    """A hand that was over as soon as it was dealt would have no step to carry its rewards."""
    forced = forced_bets_of(rules, len(stacks))
    antes, blinds = dict(forced.antes), dict(forced.blinds)
    for seat, stack in enumerate(stacks):
        if stack <= (posts := antes.get(seat, 0) + blinds.get(seat, 0)):
            raise PokerError(
                f"a stack of {stack:,} is too short: seat {seat} posts {posts:,}, "
                "and must have chips left, so that every hand has a decision"
            )
