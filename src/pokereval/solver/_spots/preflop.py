"""A game to solve from the blinds on: the rules, the stacks, and what may be bet."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import JOKER
from pokereval._checks.arguments import flag, short_list, thread_count, whole_number, wrong_type
from pokereval._checks.errors import PokerError
from pokereval._checks.read_only import read_only
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranking.ranking import Ranking, capsule_of, wild_ids
from pokereval.games import Rules
from pokereval.solver._spots.arguments import read_chips, read_prizes
from pokereval.solver._spots.live_hands import check_solvable
from pokereval.solver._tree.lines import Line
from pokereval.solver._tree.openings import (
    MOST_SEATS,
    USUAL_RAISES,
    Openings,
    read_levels,
    read_limps,
    table_positions,
    write_levels,
)
from pokereval.solver._tree.payoffs import Endings, Payoffs
from pokereval.solver._tree.sizes import STREETS, GivenSizes, Sizing, read_sizes, write_sizes
from pokereval.solver._tree.whole_hands import HandTree

_LATER_RAISE, _LATER_ALL_IN = "60%", 0.67
_MOST_ICM_SETS = 300_000  # many seats have thousands of outcomes, and each takes its own ICM


@dataclass(frozen=True, init=False, repr=False)
class Preflop:
    """A game to solve from the blinds on, for two to nine seats.

    - `rules` is any game of hold'em with two cards, and `stacks` are by seat, as in `rules.deal`.
    - `raises` has the sizes of the open, the 3-bet and so on, and its last item repeats. One text
      serves for all. A size is "2.5bb", "3x" the bet faced, "75%" of the pot, "250c" in chips, or
      "all-in". An item may be a mapping by position, such as "SB", and by "ip" and "oop".
    - `limps` is True, False, or the positions that may limp. Heads-up, "SB" is the button.
    - `cold_calls` allows calls of a 3-bet by a seat that has not yet chosen to put chips in.
    - `max_to_flop` is the most seats that may stay to the flop.
    - `bets` are the sizes after the flop, as in `Spot`, and "" checks the hand down.
    - `payouts` are a tournament's prizes, from first place. Values are then in prizes, by ICM, and
      `others` has the stacks at the other tables.

    >>> from pokereval import games, solver
    >>> game = solver.Preflop(games.holdem(blinds=(50, 100)), [10_000] * 3)
    >>> game.positions, game.decisions["preflop"]
    (('SB', 'BB', 'BTN'), 56)
    """

    rules: Rules
    stacks: tuple[int, ...]
    raises: tuple[str | dict[str, str], ...]
    limps: tuple[str, ...]
    cold_calls: bool
    max_to_flop: int
    bets: str | dict[str, Any]
    payouts: tuple[float, ...] | None
    others: tuple[int, ...]

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[float],
        raises: str | Mapping[str, Any] | Iterable[Any] = USUAL_RAISES,
        limps: bool | Iterable[str] = ("SB",),
        cold_calls: bool = False,
        max_to_flop: int = 3,
        bets: GivenSizes = "60%",
        payouts: Iterable[float] | None = None,
        others: Iterable[float] = (),
    ) -> None:
        _check_rules(rules)
        chips = _read_stacks(stacks)
        root, positions = Line.from_blinds(rules, chips), table_positions(rules, len(chips))
        if not root.betting.pot:
            raise PokerError("these rules have no blinds and no antes, so nobody need play a hand")
        sizes, later = read_sizes("bets", bets, STREETS), None
        if any(map(any, sizes.values())):
            later = Sizing(sizes, read_sizes("raises", _LATER_RAISE, STREETS), 1, _LATER_ALL_IN)
        openings = Openings(
            positions,
            read_levels(raises, positions, rules.big_blind),
            read_limps(limps, positions),
            flag("cold_calls", cold_calls),
            whole_number("max_to_flop", max_to_flop, 2, MOST_SEATS),
            later,
        )
        vars(self).update(
            **read_prizes(others, payouts, rules, len(chips)),
            rules=rules,
            stacks=chips,
            raises=tuple(map(read_only, write_levels(openings.levels))),
            limps=openings.limps,
            cold_calls=openings.cold_calls,
            max_to_flop=min(openings.max_to_flop, len(chips)),
            bets=read_only(write_sizes(sizes)),
            _betting=(root, openings),
        )

    @classmethod
    def push_fold(
        cls,
        rules: Rules,
        stacks: Iterable[float],
        payouts: Iterable[float] | None = None,
        others: Iterable[float] = (),
    ) -> Preflop:
        """The game in which each seat goes all-in or folds, with any number of callers."""
        _check_rules(rules)
        if rules.limit != "no":
            raise PokerError(f"push or fold needs no limit, and these rules are {rules}")
        return cls(rules, stacks, "all-in", False, True, MOST_SEATS, "", payouts, others)

    @property
    def positions(self) -> tuple[str, ...]:
        """Each seat's name, such as "CO"."""
        return table_positions(self.rules, len(self.stacks))

    @property
    def ranking(self) -> Ranking:
        """That of the rules."""
        return self.rules.ranking

    @property
    def decisions(self) -> dict[str, int]:
        """The size of the tree: how many decisions each street has."""
        counts, names = self._game.tree.count_decisions(), ("preflop", *STREETS)
        return {names[street]: counts[street] for street in sorted(counts)}

    def memory(self) -> int:
        """The bytes that `solve` would need. This builds the tree, but none of the strategies."""
        return self._game.native().bytes(self._game.is_exact, thread_count(None))

    def __hash__(self) -> int:
        return hash((self.rules, self.stacks))

    def __repr__(self) -> str:
        kind = "push or fold" if is_push_or_fold(self) else "a full tree"
        prizes = ", for prizes" * bool(self.payouts)
        return f"<Preflop of {self.rules}: {kind}, with stacks {list(self.stacks)}{prizes}>"

    def __reduce__(self) -> Recipe:
        return field_recipe("solver.Preflop", self)

    @cached_property
    def _game(self) -> HandGame:
        root, openings = vars(self)["_betting"]
        payoffs = Payoffs(True, self.rules.rake, self.rules.rake_cap, self.payouts, self.others)
        is_checked_down = openings.later is None
        payoffs.check_field(
            len(self.stacks),
            _core.MOST_ICM_SETS if len(self.stacks) == 2 and is_checked_down else _MOST_ICM_SETS,
        )
        tree, zeros = HandTree(root, openings), np.array([self.stacks], np.float64)
        if self.payouts:
            zeros = payoffs.worth(zeros, self.stacks)
        unit, at_stake = payoffs.worth_of_pot(root.betting.pot, root.betting.stacks)
        has_buckets = any(tree.count_decisions().keys() - {0})
        return HandGame(tree, payoffs, *tree.arrays(payoffs), zeros[0], unit, at_stake, has_buckets)


class HandGame(NamedTuple):
    """As the core takes it. There a value counts from the seat's zero, in units."""

    tree: HandTree
    payoffs: Payoffs
    rows: NDArray[np.uint32]
    endings: Endings
    zeros: NDArray[np.float64]  # by seat: what it has as the hand begins, in chips or prizes
    unit: float  # the blinds and antes, in the same
    at_stake: float
    has_buckets: bool

    @property
    def is_exact(self) -> bool:
        return len(self.zeros) == 2 and not self.has_buckets

    def value(self, seat: int, units: Any) -> Any:
        """As users see it: the change in chips, or the worth in prizes."""
        return units * self.unit + (self.zeros[seat].item() if self.payoffs.payouts else 0)

    def native(self, locks: dict[int, list[float]] | None = None) -> _core.PreflopGame:
        root = self.tree.root
        return _core.PreflopGame(
            *(capsule_of(root.rules.ranking), self.rows),
            self.payoffs.native(self.endings, root.starting_stacks),
            np.pad(self.zeros, (0, MOST_SEATS - len(self.zeros))).tolist(),
            *(self.unit, locks or {}),
        )


def hand_game_of(game: Preflop) -> HandGame:
    return game._game  # noqa: SLF001


def is_push_or_fold(game: Preflop) -> bool:
    is_all_in = game.raises == ("all-in",) and game.rules.limit == "no"
    return is_all_in and not (game.limps or game.bets)


def _check_rules(rules: Rules) -> None:
    check_solvable(rules)
    ranking, wild = rules.ranking, wild_ids(rules.ranking)
    if ranking.decks > 1:
        raise PokerError("the solver needs a ranking with one deck")
    if ranking.jokers or any(
        card < JOKER and card ^ suit not in wild for card in wild for suit in range(4)
    ):
        raise PokerError(
            "a game before the flop goes by the 169 starting hands, so only whole ranks may be "
            "wild, and no jokers or single cards"
        )


def _read_stacks(stacks: Any) -> tuple[int, ...]:
    if isinstance(stacks, str | Mapping) or not isinstance(stacks, Iterable):
        raise wrong_type("stacks", "a list with each seat's chips", stacks)
    listed: Sequence[Any] = short_list("stacks", stacks, 1000)
    if not 2 <= len(listed) <= MOST_SEATS:
        raise PokerError(f"there must be 2 to {MOST_SEATS} stacks, not {len(listed)}")
    return tuple(read_chips(f"stacks[{seat}]", each) for seat, each in enumerate(listed))
