"""One recorded hand, and its replay."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from types import MappingProxyType
from typing import Any, NamedTuple

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._pickling import Recipe, field_recipe, recipe
from pokereval.games import Action, State, View
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._amounts import ENDLESS, Amount, Chip, amount_in, amounts_in, required
from pokereval.history._fields import detached
from pokereval.history._follower import Follower
from pokereval.history._notation import Line, read_line
from pokereval.history._script import Script
from pokereval.history._variants import DEAD_BLIND, VARIANTS, Stakes, rules_of, stake_fields

_MOST_ACTIONS = 10_000
_MOST_PLAYERS = 23


class Step(NamedTuple):
    """A recorded decision, and the state just before it. Those count in chips."""

    text: str
    seat: int
    action: Action
    state: State

    def view(self, seat: int | None = None) -> View:
        """What a seat knew then: by default the one that acted."""
        return self.state.view(self.seat if seat is None else seat)

    def __reduce__(self) -> Recipe:
        return recipe("history.Step", **self._asdict())


@dataclass(frozen=True, repr=False)
class Replay:
    """Where a record ends, as the engine works it out. `state` counts in units of `chip`."""

    stacks: tuple[Amount, ...]
    payoffs: tuple[Amount, ...]
    chip: Amount
    state: State

    @property
    def done(self) -> bool:
        """False if the record stops early, or hides the cards that would decide it."""
        return self.state.done

    def __repr__(self) -> str:
        stacks = ", ".join(map(str, self.stacks))
        return f"<Replay {'ending' if self.done else 'stopping'} on {stacks}>"

    def __reduce__(self) -> Recipe:
        return field_recipe("history.Replay", self)


class Record:
    """A hand in PHH's own fields. `source` says where it is from, for messages.

    Its form is checked at once, and its play by `replay`. Amounts are ints or Decimals.
    """

    def __init__(self, fields: Mapping[str, Any], source: str = "the record") -> None:
        if not isinstance(fields, Mapping):
            raise wrong_type("fields", "a mapping", fields)
        self._source = str(source)
        try:
            self._fields = {
                name: detached(list(each) if isinstance(each, tuple) else each, 1)
                for name, each in fields.items()
            }
            self._read_fields()
        except PokerError as error:
            raise PokerError(f"{source}: {error}") from None

    @property
    def fields(self) -> Mapping[str, Any]:
        """Every field, the optional and the user's own included. Its lists and dicts are copies."""
        return MappingProxyType(detached(self._fields))

    @property
    def source(self) -> str:
        return self._source

    @property
    def variant(self) -> str:
        return str(self._fields["variant"])

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(self._fields["actions"])

    @property
    def starting_stacks(self) -> tuple[Amount, ...]:
        return self._starting

    @property
    def finishing_stacks(self) -> tuple[Amount, ...] | None:
        """As recorded, if they were."""
        return self._finishing

    @property
    def players(self) -> tuple[str, ...]:
        """Their names, with such as "p1" where there is none."""
        names = self._fields.get("players") or [""] * len(self._starting)
        return tuple(name or f"p{seat}" for seat, name in enumerate(names, 1))

    def replay(self) -> Replay:
        """Play the hand on the engine. An illegal action is refused, and named."""
        follower = self._follower()
        for _ in self._decisions(follower):
            pass
        state, worth = follower.state, self._chip.worth
        ends = zip(state.starting_stacks, state.stacks, strict=True)
        stacks = tuple([Decimal("inf") if start == ENDLESS else worth(end) for start, end in ends])
        return Replay(stacks, tuple(map(worth, state.payoffs)), worth(1), state)

    def steps(self) -> Iterator[Step]:
        """Each player's decision in turn."""
        follower = self._follower()
        for index, seat, action in self._decisions(follower):
            yield Step(self._fields["actions"][index], seat, action, follower.state.copy())

    def __eq__(self, other: object) -> bool:
        return self._fields == other._fields if isinstance(other, Record) else NotImplemented

    def __repr__(self) -> str:
        return (
            f"<Record of {VARIANTS[self.variant]} for {len(self._starting)}, from {self._source}>"
        )

    def __reduce__(self) -> Recipe:
        return recipe("history.Record", fields=detached(self._fields), source=self._source)

    def _read_fields(self) -> None:
        fields = self._fields
        code, stacks = required(fields, "variant"), required(fields, "starting_stacks")
        if not isinstance(code, str) or code not in VARIANTS:
            raise PokerError(f"unknown variant {quoted(code)}: PHH has {', '.join(VARIANTS)}")
        if not isinstance(stacks, list) or not 2 <= len(stacks) <= _MOST_PLAYERS:
            raise PokerError(f"starting_stacks must list 2 to {_MOST_PLAYERS} stacks")
        seats = len(stacks)
        self._starting, antes = (
            amounts_in(fields, "starting_stacks", seats),
            amounts_in(fields, "antes", seats),
        )
        self._finishing = (
            amounts_in(fields, "finishing_stacks", seats) if "finishing_stacks" in fields else None
        )
        if min(self._starting) <= 0 or min(antes) < 0:
            raise PokerError("starting_stacks must be above 0, and antes not below it")
        trims = fields.get("ante_trimming_status", False)
        if not isinstance(trims, bool):
            raise PokerError("ante_trimming_status must be true or false")
        if "players" in fields and len(_texts_in(fields, "players")) != seats:
            raise PokerError(f"players must list {seats} names")
        forced, *bet_names = stake_fields(code)
        bring_in = amount_in(fields, forced) if forced == "bring_in" else 0
        blinds = () if bring_in else amounts_in(fields, forced, seats)
        bets = [amount_in(fields, name) for name in bet_names]
        dead_blind = amount_in(fields, DEAD_BLIND) if DEAD_BLIND in fields else 0

        self._lines: list[Line] = []
        actions = _texts_in(fields, "actions")
        try:
            self._lines.extend(map(read_line, actions))
        except PokerError as error:
            raise self._blame(len(self._lines), error, "") from None
        raises = [line.amount for line in self._lines if line.amount]
        shown = (
            *self._starting,
            *(self._finishing or ()),
            *antes,
            *blinds,
            bring_in,
            dead_blind,
            *bets,
            *raises,
        )
        self._chip = Chip(shown)
        count = self._chip.count
        stakes = Stakes(
            tuple(map(count, antes)),
            trims,
            tuple(map(count, blinds)),
            count(bring_in),
            count(bets[0]),
            count(bets[-1]),
            count(dead_blind),
        )
        self._rules, self._chips = rules_of(code, stakes), tuple(map(count, self._starting))
        forced_bets_of(self._rules, seats)

    def _follower(self) -> Follower:
        script = Script(self._rules, len(self._chips))
        for index, line in enumerate(self._lines):
            try:
                script.add(line)
            except PokerError as error:
                raise self._blame(index, error, f"{self._source}: ") from None
        return Follower(script.start(self._chips), self._chip)

    def _decisions(self, follower: Follower) -> Iterator[tuple[int, int, Action]]:
        for index, line in enumerate(self._lines):
            try:
                if action := follower.decision(line):
                    yield index, line.seat, action
                    follower.play(line.seat, action)
            except PokerError as error:
                raise self._blame(index, error, f"{self._source}: ") from None

    def _blame(self, index: int, error: PokerError, place: str) -> PokerError:
        return PokerError(
            f"{place}action {index + 1}, {quoted(self._fields['actions'][index])}: {error}"
        )


def _texts_in(fields: Mapping[str, Any], name: str) -> list[str]:
    texts = required(fields, name)
    if not isinstance(texts, list) or len(texts) > _MOST_ACTIONS or set(map(type, texts)) - {str}:
        raise PokerError(f"{name} must be a list of at most {_MOST_ACTIONS:,} strings")
    return texts
