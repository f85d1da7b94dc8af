"""A player's figures, worked out from their tallies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, reduce
from math import nan
from typing import Any, NamedTuple

from pokereval._checks.errors import PokerError, counted, quoted
from pokereval._pickling import Recipe, recipe
from pokereval.history._money import Amount
from pokereval.history._statistics.hud import POSITIONS
from pokereval.history._statistics.selection import UNKNOWN, in_order
from pokereval.history._statistics.tally import Tally


class Rate(float):
    """A float from 0 to 1: a `count` of times out of so many `chances`. With none, it is NaN.

    >>> from pokereval import history
    >>> rate = history.Rate(3, 12)
    >>> rate * 100, rate.chances, f"{rate:.0%}"
    (25.0, 12, '25%')
    """

    __slots__ = ("_chances", "_count")
    _count: int
    _chances: int

    def __new__(cls, count: int, chances: int) -> Rate:
        if not 0 <= count <= chances:
            raise PokerError(f"a count must be from 0 to its {chances} chances, not {count}")
        self = super().__new__(cls, count / chances if chances else nan)
        self._count, self._chances = int(count), int(chances)
        return self

    @property
    def count(self) -> int:
        """How many times it happened."""
        return self._count

    @property
    def chances(self) -> int:
        """How many times it could have."""
        return self._chances

    def __repr__(self) -> str:
        return f"Rate({self._count}, {self._chances})"

    def __str__(self) -> str:
        return float.__repr__(self)

    def __reduce__(self) -> Recipe:
        return recipe("history.Rate", count=self._count, chances=self._chances)


class Group(NamedTuple):
    """What a player's hands are kept apart by."""

    site: str | None
    unit: str
    position: str
    game: str = UNKNOWN  # as in the pickles of 0.1
    label: str = ""  # the starting hand, stake, month or seats, if `stats` was given one as `by`


class PlayerStats:
    """One player's figures. `history.stats` makes them.

    Amounts are in the player's `unit`. If there are several, an amount or a win rate is refused,
    and `by_unit` has each. If there are several games, every figure but `hands` and `all_ins` is
    refused, and `by_game` has each. Exact amounts are ints or Decimals, and estimates are floats.
    """

    _name: str
    _tallies: Mapping[Group, Tally]
    _by: str | None

    def __init__(self) -> None:
        raise TypeError("history.stats makes a PlayerStats, as in history.stats(records)[name]")

    @property
    def name(self) -> str:
        """The screen name, as the records have it."""
        return self._name

    @property
    def sites(self) -> tuple[str, ...]:
        """Where the hands were played, as far as the records say."""
        return tuple(sorted({each.site for each in self._tallies if each.site is not None}))

    @property
    def unit(self) -> str:
        """What the amounts count, such as "USD", "play money" or "tournament chips"."""
        return self._only("unit", "played for")

    @property
    def game(self) -> str:
        """What was played, such as "no-limit Texas hold'em"."""
        return self._only("game", "played")

    @property
    def by_unit(self) -> dict[str, PlayerStats]:
        """The same figures for each unit alone, the most played first."""
        return self._most_played_first("unit")

    @property
    def by_game(self) -> dict[str, PlayerStats]:
        """The same figures for each game alone, the most played first."""
        return self._most_played_first("game")

    @property
    def groups(self) -> dict[str, PlayerStats]:
        """The same figures for each of the groups that `history.stats` was asked for with `by`."""
        if self._by is None:
            raise PokerError('there are no groups: give history.stats such as by="month"')
        if self._by in ("game", "position"):
            return self.by_game if self._by == "game" else self.by_position
        parts = self._split("label")
        return {label: parts[label] for label in in_order(self._by, parts)}

    @property
    def by_position(self) -> dict[str, PlayerStats]:
        """The same figures for each position, from "UTG" round to "BTN", "SB" and "BB"."""
        parts = self._split("position")
        return {position: parts[position] for position in POSITIONS if position in parts}

    @property
    def hands(self) -> int:
        """How many hands the player was dealt into."""
        return self._sum.hands

    @property
    def net(self) -> Amount:
        """What the player won, after rake, with cash-outs, insurance and bounties."""
        return self._money.net

    @property
    def showdown_net(self) -> Amount:
        """The net of the hands that the player took to a showdown."""
        return self._money.showdown_net

    @property
    def non_showdown_net(self) -> Amount:
        """The net of the hands that the player did not take to a showdown."""
        return self.net - self.showdown_net

    @property
    def all_in_adjusted_net(self) -> float:
        """The net without the luck of all-ins: each counts for its equity, and not its result."""
        return float(self.net) - self._money.luck

    @property
    def all_ins(self) -> int:
        """How many hands `all_in_adjusted_net` counts by equity."""
        return int(self._sum.all_ins)

    @property
    def bb_per_100(self) -> float:
        """Big blinds won in 100 hands. Each hand is measured by its own big blind."""
        return 100 * self._money.net_bb / self.hands

    @property
    def all_in_adjusted_bb_per_100(self) -> float:
        """Big blinds won in 100 hands, by the all-in adjusted net."""
        return self.bb_per_100 - 100 * self._money.luck_bb / self.hands

    @property
    def vpip(self) -> Rate:
        """Voluntarily put in the pot: hands with a call or raise in the first round.

        It is out of the hands in which the player had a decision there.
        """
        return Rate(self._play.vpip, self._play.decided)

    @property
    def pfr(self) -> Rate:
        """Pre-flop raise: hands with a raise in the first round, out of the same as `vpip`."""
        return Rate(self._play.pfr, self._play.decided)

    @property
    def three_bet(self) -> Rate:
        """Re-raises in the first round, out of chances to raise over exactly one raise."""
        return Rate(self._play.three_bet, self._play.could_three_bet)

    @property
    def fold_to_three_bet(self) -> Rate:
        """Folds by the first raiser, out of the times that they faced exactly one re-raise."""
        return Rate(self._play.folded_to_three_bet, self._play.faced_three_bet)

    @property
    def four_bet(self) -> Rate:
        """Raises by the first raiser, out of the same as `fold_to_three_bet`."""
        return Rate(self._play.four_bet, self._play.faced_three_bet)

    @property
    def steal(self) -> Rate:
        """Raises from the cutoff, button or small blind, out of the times that all had folded."""
        return Rate(self._play.steal, self._play.could_steal)

    @property
    def fold_to_steal(self) -> Rate:
        """Folds by a blind, out of the steals that it faced with no call or raise between."""
        return Rate(self._play.folded_to_steal, self._play.faced_steal)

    @property
    def c_bet(self) -> Rate:
        """Continuation bets: flop bets by the last raiser, out of chances to bet first there."""
        return Rate(self._play.c_bet, self._play.could_c_bet)

    @property
    def fold_to_c_bet(self) -> Rate:
        """Folds on the flop, out of the continuation bets faced that nobody had raised."""
        return Rate(self._play.folded_to_c_bet, self._play.faced_c_bet)

    @property
    def turn_c_bet(self) -> Rate:
        """Turn bets after a `c_bet` that was only called, out of chances to bet first there."""
        return Rate(self._play.turn_c_bet, self._play.could_turn_c_bet)

    @property
    def river_c_bet(self) -> Rate:
        """River bets after a `turn_c_bet` that was only called, out of chances to bet first."""
        return Rate(self._play.river_c_bet, self._play.could_river_c_bet)

    @property
    def check_raise(self) -> Rate:
        """Raises, out of the bets faced just after checking, on every street from the flop."""
        return Rate(self._play.check_raise, self._play.could_check_raise)

    @property
    def aggression(self) -> Rate:
        """Bets and raises from the flop on, out of those, calls and folds."""
        return Rate(self._play.aggressive, self._play.could_be_aggressive)

    @property
    def went_to_showdown(self) -> Rate:
        """Showdowns, out of flops seen."""
        return Rate(self._play.showdown, self._play.saw_flop)

    @property
    def won_at_showdown(self) -> Rate:
        """Showdowns in which the cards won any part of a pot, out of all showdowns."""
        return Rate(self._play.won_showdown, self._play.showdown)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PlayerStats):
            return NotImplemented
        return (self._name, self._tallies) == (other._name, other._tallies)

    def __repr__(self) -> str:
        nets = ", ".join(
            f"{sum(each.net for each in part.by_game.values()):+,} {unit}"
            for unit, part in self.by_unit.items()
        )
        return f"<PlayerStats of {self._name!r}: {counted(self.hands, 'hand')}, {nets}>"

    def __reduce__(self) -> Recipe:
        tallies = {tuple(group): tally._asdict() for group, tally in self._tallies.items()}
        return recipe("history.PlayerStats._restore", name=self._name, tallies=tallies, by=self._by)

    @staticmethod
    def _restore(
        name: str, tallies: Mapping[Any, Mapping[str, Any]], by: str | None = None
    ) -> PlayerStats:
        sums = {Group(*group): Tally(**each) for group, each in tallies.items()}
        return player_stats(name, sums, by)

    @cached_property
    def _sum(self) -> Tally:
        """It may add up what should not be."""
        return reduce(Tally.plus, self._tallies.values())

    @cached_property
    def _play(self) -> Tally:
        _ = self.game  # which refuses several
        return self._sum

    @property
    def _money(self) -> Tally:
        _ = self.unit
        return self._play

    def _only(self, by: str, verb: str) -> str:
        labels: list[str] = sorted({getattr(group, by) for group in self._tallies})
        if len(labels) > 3:
            labels[2:] = [f"{len(labels) - 2} more"]
        if len(labels) > 1:
            raise PokerError(
                f"{quoted(self._name)} {verb} {' and '.join(labels)}, which do not add up: "
                f"choose one, as in .by_{by}[{labels[0]!r}]"
            )
        return labels[0]

    def _most_played_first(self, by: str) -> dict[str, PlayerStats]:
        return dict(sorted(self._split(by).items(), key=lambda pair: -pair[1].hands))

    def _split(self, by: str) -> dict[str, PlayerStats]:
        parts: defaultdict[str, dict[Group, Tally]] = defaultdict(dict)
        for group, tally in self._tallies.items():
            parts[getattr(group, by)][group] = tally
        return {label: player_stats(self._name, part, self._by) for label, part in parts.items()}


def player_stats(name: str, tallies: Mapping[Group, Tally], by: str | None) -> PlayerStats:
    made = PlayerStats.__new__(PlayerStats)
    vars(made).update(_name=name, _tallies=tallies, _by=by)
    return made
