"""Puts a site's hand in PHH's fields, and makes sure that it still plays the same."""

from contextlib import suppress
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval.history._formats.phh.fields import read_fields
from pokereval.history._formats.phh.writer import fields_of
from pokereval.history._hand import Hand
from pokereval.history._replay import Replay, replay_hand


def sound_replay(hand: Hand) -> Replay:
    """The replay of a hand that is neither illegal nor a mismatch. Any other is refused."""
    played = replay_hand(hand)
    if played.mismatch:
        raise PokerError(f"{hand.source}: {played.mismatch}")
    return played


def phh_fields(hand: Hand) -> dict[str, Any]:
    """The hand's fields, with its finishing stacks. A refusal says what PHH lacks."""
    played = sound_replay(hand)
    stated = hand._replace(finishing_stacks=played.stacks) if played.done else hand
    try:
        fields = fields_of(stated)
    except PokerError as error:
        raise PokerError(f"{hand.source}: {error}") from None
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
