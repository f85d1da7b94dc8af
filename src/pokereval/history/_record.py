"""`Record`: one recorded hand as users hold it, whatever format it came from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from types import MappingProxyType
from typing import Any

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, errors_of
from pokereval._checks.read_only import read_only
from pokereval._pickling import Recipe, recipe
from pokereval.games import Rules
from pokereval.history._formats import sites
from pokereval.history._formats.acpc import logged_hand
from pokereval.history._formats.phh.fields import Fields, HandWithFields, read_fields, without_numpy
from pokereval.history._formats.phh.notation import write_action
from pokereval.history._formats.phh.optional_fields import details_in
from pokereval.history._formats.phh.values import deep_copy
from pokereval.history._formats.phh.variants import variant_of
from pokereval.history._formats.phh.writer import fields_of
from pokereval.history._hand import Details, Hand, HandWithText
from pokereval.history._money import Amount
from pokereval.history._replay import Replay, Step, replay_hand, steps_of


class Record:
    """One recorded hand. `history.read` and `history.record` make it, or you can from PHH's fields.

    `fields` maps PHH's names to their values. `source` says where the hand is from, for messages.
    The form of the fields is checked at once, and the play by `replay`. Amounts are ints or
    Decimals, in the record's own money.

    >>> from pokereval import history
    >>> record = history.Record({
    ...     "variant": "NT", "antes": [0, 0], "blinds_or_straddles": [1, 2], "min_bet": 2,
    ...     "starting_stacks": [100, 100],
    ...     "actions": ["d dh p1 ????", "d dh p2 AsKs", "p2 cbr 6", "p1 f"],
    ... })
    >>> record.replay().payoffs
    (-2, 2)
    >>> [(step.seat, step.text) for step in record.steps()]
    [(1, 'p2 cbr 6'), (0, 'p1 f')]
    """

    _written: str | None = None  # what a site or a dealer wrote, where the hand came from one
    _is_phh = False

    def __init__(self, fields: Mapping[str, Any], source: str = "the record") -> None:
        if not isinstance(fields, Mapping):
            raise wrong_type("fields", "a mapping", fields)
        self._hand, self._fields = read_fields(without_numpy(fields), str(source))
        self._is_phh = True

    @property
    def fields(self) -> Mapping[str, Any]:
        """Every PHH field, the optional and the user's own included. None can be changed.

        A site's hand is refused if it is a mismatch, or if PHH cannot express it.
        """
        return MappingProxyType(read_only(deep_copy(self._fields)))

    @property
    def source(self) -> str:
        """Where the hand is from, such as "a.phhs, hand 3"."""
        return self._hand.source

    @property
    def variant(self) -> str:
        """PHH's code for the game, such as "NT". A game that PHH lacks is refused: see `rules`."""
        if self._written is not None:
            return variant_of(self._hand.rules)
        return str(self._fields["variant"])

    @property
    def actions(self) -> tuple[str, ...]:
        """What the dealer and the players did, in PHH's notation, such as "p3 cbr 1.50"."""
        if self._written is not None:
            return tuple(map(write_action, self._hand.actions))
        return tuple(self._fields["actions"])

    @property
    def starting_stacks(self) -> tuple[Amount, ...]:
        """Each seat's stack before the antes and blinds. An unknown one is infinite."""
        return self._hand.starting_stacks

    @property
    def finishing_stacks(self) -> tuple[Amount, ...] | None:
        """Each seat's stack after the hand as the record states it, or None if it does not."""
        return self._hand.finishing_stacks

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's name. A seat that the record does not name is "p1", "p2" and so on."""
        if all(names := self._hand.players):
            return names
        return tuple(name or f"p{seat}" for seat, name in enumerate(names, 1))

    @property
    def rules(self) -> Rules:
        """The game and its stakes, in the engine's chips. `Replay.chip` is what one is worth."""
        return self._hand.rules

    @property
    def unit(self) -> str:
        """What amounts count: a currency such as "USD", "play money" or "tournament chips".

        It is "chips" where the record does not say.
        """
        return self._details.unit

    @property
    def hero(self) -> int | None:
        """The seat of the player who saved the hand, or None if the record does not say."""
        return self._details.hero

    @property
    def site(self) -> str | None:
        """Where the hand was played, such as "PokerStars", or None."""
        return self._details.site

    @property
    def hand_id(self) -> str | None:
        """The site's number for the hand, as text, or None."""
        return self._details.hand_id

    @property
    def time(self) -> datetime | None:
        """When the hand began, or None. It has a time zone if the record names one."""
        return self._details.time

    @property
    def table(self) -> str | None:
        """The table's name, or None."""
        return self._details.table

    @property
    def tournament(self) -> str | None:
        """The tournament's number, as text, or None."""
        return self._details.tournament

    def replay(self) -> Replay:
        """Play the hand on the engine. An illegal action is refused, and named."""
        return replay_hand(self._hand)

    def steps(self) -> Iterator[Step]:
        """Yield a `Step` for each decision in turn, with the state of the hand before it."""
        return steps_of(self._hand)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        if self._written is not None or other._written is not None:
            return self._written == other._written
        return self._fields == other._fields

    def __repr__(self) -> str:
        hand = self._hand
        return f"<Record of {hand.rules} for {len(hand.players)}, from {hand.source}>"

    def __reduce__(self) -> Recipe:
        if self._written is not None:
            place = {"source": self.source, "first_line": self._hand.first_line}
            return recipe("history.Record._from_text", text=self._written, **place)
        return recipe("history.Record", fields=deep_copy(self._fields), source=self.source)

    @cached_property
    def _details(self) -> Details:
        """PHH's are read only when they are asked for, as most replays never do."""
        hand = self._hand
        return details_in(self._fields, hand.players) if self._is_phh else hand.details

    @cached_property
    def _fields(self) -> Fields:
        """A hand that was not read from PHH is put in PHH's terms only when they are asked for."""
        return _phh_fields(self._hand)

    def _check_convertible(self) -> None:
        if self._is_phh:
            _sound_replay(self._hand)
        else:
            _ = self._fields  # making them replays the hand

    @classmethod
    def _from_text(cls, text: str, source: str, first_line: int = 1) -> Record:
        """Stored pickles name this, and its arguments."""
        if logged_hand.is_logged_hand(text):
            return cls._from_found(logged_hand.read_hand(text, source))
        return cls._from_found(sites.read_hand(text, source, first_line))

    @classmethod
    def _from_found(cls, found: Hand | HandWithFields | HandWithText) -> Record:
        self = cls.__new__(cls)
        if isinstance(found, Hand):
            self._hand = found
        elif isinstance(found, HandWithText):
            self._hand, self._written = found
            self._details = found.hand.details  # since a cached property takes a lock
        else:
            self._hand, self._fields = found
            self._is_phh = True
        return self


def record_of(found: Hand | HandWithFields | HandWithText) -> Record:
    """The record of what a format's reader found, which that reader has checked."""
    return Record._from_found(found)  # noqa: SLF001


def check_convertible(record: Record) -> None:
    """Refuse a hand that is illegal or a mismatch, or that PHH cannot express."""
    record._check_convertible()  # noqa: SLF001


def fields_to_write(record: Record) -> Fields:
    """The record's fields, not copied, for a caller that only reads them."""
    return record._fields


def _sound_replay(hand: Hand) -> Replay:
    """The replay of a hand that is neither illegal nor a mismatch. Any other is refused."""
    played = replay_hand(hand)
    if played.mismatch:
        raise PokerError(f"{hand.source}: {played.mismatch}")
    return played


def _phh_fields(hand: Hand) -> dict[str, Any]:
    """The hand's fields, with its finishing stacks. A refusal says what PHH lacks."""
    played = _sound_replay(hand)
    stated = hand._replace(finishing_stacks=played.stacks) if played.done else hand
    with errors_of(hand.source):
        fields = fields_of(stated)
    if not _plays_the_same(fields, played):
        raise PokerError(f"{hand.source}: PHH cannot express {_what_phh_lacks(hand)}")
    return fields


def _plays_the_same(fields: dict[str, Any], played: Replay) -> bool:
    with suppress(PokerError):
        again = replay_hand(read_fields(fields, "").hand)
        return (again.mismatch, again.payoffs, again.net) == (None, played.payoffs, played.net)
    return False


def _what_phh_lacks(hand: Hand) -> str:
    if hand.betting_cap is not None:
        return "a cap on what each player may bet"
    if hand.absent:
        return "a player who is folded with no decision to make"
    if hand.result and hand.result.odd_chip > 1:
        return "how the site divided this pot"
    return "a site's own rule on who may act or raise, which this hand needs"
