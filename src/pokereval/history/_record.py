"""`Record`: one recorded hand as users hold it, whatever format it came from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from pokereval._checks.arguments import wrong_type
from pokereval._pickling import Recipe, recipe
from pokereval.history._formats.phh.fields import Fields, HandWithFields, read_fields
from pokereval.history._formats.phh.values import deep_copy
from pokereval.history._formats.phh.writer import fields_of
from pokereval.history._hand import Hand
from pokereval.history._money import Amount

# Stored pickles look for Replay and Step in this module too.
from pokereval.history._replay import Replay, Step, replay_hand, steps_of


class Record:
    """A recorded hand, made from PHH's fields. `source` says where it is from, for messages.

    Its form is checked at once, and its play by `replay`. Amounts are ints or Decimals.
    """

    def __init__(self, fields: Mapping[str, Any], source: str = "the record") -> None:
        if not isinstance(fields, Mapping):
            raise wrong_type("fields", "a mapping", fields)
        self._hand, self._fields = read_fields(fields, str(source))

    @property
    def fields(self) -> Mapping[str, Any]:
        """Every field, the optional and the user's own included. Its lists and dicts are copies."""
        return MappingProxyType(deep_copy(self._fields))

    @property
    def source(self) -> str:
        """Where the hand is from, such as "a.phhs, hand 3"."""
        return self._hand.source

    @property
    def variant(self) -> str:
        """PHH's code for the game, such as "NT" for no-limit Texas hold'em."""
        return str(self._fields["variant"])

    @property
    def actions(self) -> tuple[str, ...]:
        """What the dealer and the players did, in PHH's notation, such as "p3 cbr 1.50"."""
        return tuple(self._fields["actions"])

    @property
    def starting_stacks(self) -> tuple[Amount, ...]:
        """Each seat's stack before the antes and blinds. An unknown one is infinite."""
        return self._hand.starting_stacks

    @property
    def finishing_stacks(self) -> tuple[Amount, ...] | None:
        """Each seat's stack after the hand, as recorded, or None if they were not."""
        return self._hand.finishing_stacks

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's name, with such as "p1" where there is none."""
        return tuple(name or f"p{seat}" for seat, name in enumerate(self._hand.players, 1))

    def replay(self) -> Replay:
        """Play the hand on the engine. An illegal action is refused, and named."""
        return replay_hand(self._hand)

    def steps(self) -> Iterator[Step]:
        """Each player's decision in turn."""
        return steps_of(self._hand)

    def __eq__(self, other: object) -> bool:
        return self._fields == other._fields if isinstance(other, Record) else NotImplemented

    def __repr__(self) -> str:
        hand = self._hand
        return f"<Record of {hand.rules} for {len(hand.players)}, from {hand.source}>"

    def __reduce__(self) -> Recipe:
        return recipe("history.Record", fields=deep_copy(self._fields), source=self.source)

    @cached_property
    def _fields(self) -> Fields:
        """A hand that was not read from PHH is put in PHH's terms only when they are asked for."""
        return fields_of(self._hand)

    @classmethod
    def _of(cls, found: Hand | HandWithFields) -> Record:
        self = cls.__new__(cls)
        if isinstance(found, Hand):
            self._hand = found
        else:
            self._hand, self._fields = found
        return self


def record_of(found: Hand | HandWithFields) -> Record:
    """The record of what a format's reader found, which that reader has checked."""
    return Record._of(found)  # noqa: SLF001


def fields_to_write(record: Record) -> Fields:
    """The record's fields, not copied, for a caller that only reads them."""
    return record._fields
