"""Checks the fields of a PHH hand, and makes a `Hand` of them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pokereval._checks.errors import PokerError, quoted
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._formats.phh.notation import read_actions
from pokereval.history._formats.phh.optional_fields import OPTIONAL_FIELDS, result_in
from pokereval.history._formats.phh.values import deep_copy, from_numpy, read_number
from pokereval.history._formats.phh.variants import (
    DEAD_BLIND,
    VARIANTS,
    Stakes,
    rules_of,
    stake_fields,
)
from pokereval.history._hand import MOST_PLAYERS, Hand, RecordedAction, action_error
from pokereval.history._money import UNKNOWN_STACK_CHIPS, Amount, Chip

Fields = Mapping[str, Any]

_MOST_ACTIONS = 10_000
_FIELDS_READ = {
    *("variant", "antes", "ante_trimming_status", "starting_stacks", "finishing_stacks"),
    *("players", "actions", DEAD_BLIND, *OPTIONAL_FIELDS),
    *(name for code in VARIANTS for name in stake_fields(code)),
}


class HandWithFields(NamedTuple):
    """A hand, and the fields that it was read from. They may say more, and are written back."""

    hand: Hand
    fields: Fields


def without_numpy(fields: Fields) -> Fields:
    """The fields with Python's own types in those that are read. A user's own stay as given."""
    return {
        name: from_numpy(value) if name in _FIELDS_READ else value for name, value in fields.items()
    }


def read_fields(fields: Fields, source: str) -> HandWithFields:
    """The hand in these fields, and a copy of them. A refusal names `source`."""
    try:
        copied = {
            name: deep_copy(list(each) if isinstance(each, tuple) else each, 1)
            for name, each in fields.items()
        }
        return HandWithFields(_hand_in(copied, source), copied)
    except PokerError as error:
        raise PokerError(f"{source}: {error}") from None


def _hand_in(fields: Fields, source: str) -> Hand:
    code, stacks = _required(fields, "variant"), _required(fields, "starting_stacks")
    if not isinstance(code, str) or code not in VARIANTS:
        raise PokerError(f"unknown variant {quoted(code)}: PHH has {', '.join(VARIANTS)}")
    if not isinstance(stacks, list) or not 2 <= len(stacks) <= MOST_PLAYERS:
        raise PokerError(f"starting_stacks must list 2 to {MOST_PLAYERS} stacks")
    seats = len(stacks)

    starting = _amounts(fields, "starting_stacks", seats)
    antes = _amounts(fields, "antes", seats)
    finishing = None
    if "finishing_stacks" in fields:
        finishing = _amounts(fields, "finishing_stacks", seats)
    if min(starting) <= 0 or min(antes) < 0:
        raise PokerError("starting_stacks must be above 0, and antes not below it")
    trims_antes = fields.get("ante_trimming_status", False)
    if not isinstance(trims_antes, bool):
        raise PokerError("ante_trimming_status must be true or false")
    players = _players(fields, seats)

    forced_bet, *bet_names = stake_fields(code)
    bring_in = _amount(fields, forced_bet) if forced_bet == "bring_in" else 0
    blinds = () if bring_in else _amounts(fields, forced_bet, seats)
    bets = [_amount(fields, name) for name in bet_names]
    dead_blind = _amount(fields, DEAD_BLIND) if DEAD_BLIND in fields else 0
    actions = _actions(fields)

    raises = [action.amount for action in actions if action.amount]
    chip = Chip.finest(
        (*starting, *(finishing or ()), *antes, *blinds, bring_in, dead_blind, *bets, *raises)
    )
    count = chip.count
    stakes = Stakes(
        antes=chip.counts(antes),
        trims_antes=trims_antes,
        blinds=chip.counts(blinds),
        bring_in=count(bring_in),
        small_bet=count(bets[0]),
        big_bet=count(bets[-1]),
        dead_blind=count(dead_blind),
    )
    rules = rules_of(code, stakes)
    # Stacks that are too large, and more players than the game seats, are refused now.
    chip.counts(starting)
    forced_bets_of(rules, seats)
    return Hand(
        rules, players, starting, actions, finishing, chip, source, result_in(fields, players)
    )


def _players(fields: Fields, seats: int) -> tuple[str, ...]:
    if "players" not in fields:
        return ("",) * seats
    names = _texts(fields, "players")
    if len(names) != seats:
        raise PokerError(f"players must list {seats} names")
    return tuple(names)


def _actions(fields: Fields) -> tuple[RecordedAction, ...]:
    texts = _texts(fields, "actions")
    actions: list[RecordedAction] = []
    try:
        actions.extend(read_actions(texts))
    except PokerError as error:
        index = len(actions)  # those before the bad one were added
        raise PokerError(action_error(index, texts[index], error)) from None
    return tuple(actions)


def _texts(fields: Fields, name: str) -> list[str]:
    texts = _required(fields, name)
    if not isinstance(texts, list) or len(texts) > _MOST_ACTIONS or set(map(type, texts)) - {str}:
        raise PokerError(f"{name} must be a list of at most {_MOST_ACTIONS:,} strings")
    return texts


def _amount(fields: Fields, name: str) -> Amount:
    amount = read_number(name, _required(fields, name))
    if not 0 < amount < UNKNOWN_STACK_CHIPS:
        raise PokerError(f"{name} must be above 0 and finite, not {amount}")
    return amount


def _amounts(fields: Fields, name: str, seats: int) -> tuple[Amount, ...]:
    values = _required(fields, name)
    if not isinstance(values, list) or len(values) != seats:
        raise PokerError(f"{name} must be a list of {seats} amounts, not {quoted(values)}")
    if set(map(type, values)) == {int}:
        return tuple(values)
    return tuple([read_number(name, value) for value in values])


def _required(fields: Fields, name: str) -> Any:
    if name not in fields:
        raise PokerError(f"the field {name} is missing")
    return fields[name]
