"""Turns a `Hand` into PHH's fields, and writes fields to a file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from pokereval._checks.errors import PokerError
from pokereval._files import writing
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._formats.phh.fields import Fields
from pokereval.history._formats.phh.notation import write_action
from pokereval.history._formats.phh.optional_fields import optional_fields_of
from pokereval.history._formats.phh.reader import LONGEST_HAND, holds_many
from pokereval.history._formats.phh.values import for_toml
from pokereval.history._formats.phh.variants import DEAD_BLIND, stake_fields, variant_of
from pokereval.history._hand import Hand, RecordedAction


def fields_of(hand: Hand) -> dict[str, Any]:
    """The hand in PHH's fields. One that PHH cannot express is refused, with the cause."""
    code = variant_of(hand.rules)
    if hand.rules.dead_money:
        raise PokerError("PHH cannot express money in the pot that no player paid")
    if hand.rules.runs > 1:
        raise PokerError(f"PHH cannot express a board that is run {hand.rules.runs} times")
    fields = {
        "variant": code,
        **_stakes(hand, code),
        "starting_stacks": list(hand.stacks_at_stake),
        "actions": list(map(write_action, _without_folded_shows(hand.actions))),
    }
    if hand.finishing_stacks is not None:
        fields["finishing_stacks"] = list(hand.finishing_stacks)
    if any(hand.players):
        fields["players"] = list(hand.players)
    return fields | optional_fields_of(hand)


def write_file(file: Path, hands: Iterable[Fields], overwrite: bool) -> None:
    """Write one hand to a .phh file, or any number to a .phhs. A failure changes no file."""
    many, count = holds_many(file), 0
    with writing(file, overwrite) as stream:
        for count, fields in enumerate(hands, 1):
            if count > 1 and not many:
                break
            stream.write(as_toml(fields, count, many))
        if count != 1 and not many:
            raise PokerError(f"{file}: a .phh file holds exactly one hand, so use .phhs")


def as_toml(fields: Fields, number: int, many: bool = True) -> bytes:
    """A file's hand of this number, counting from 1."""
    try:
        text = tomli_w.dumps(for_toml({str(number): fields} if many else fields), indent=2)
        if len(text) >= LONGEST_HAND:  # the blank line after it counts too
            raise PokerError(f"a hand may have at most {LONGEST_HAND:,} characters")
        return (text if number == 1 else "\n" + text).encode()
    except (ValueError, RecursionError) as error:
        raise PokerError(f"hand {number} cannot be written as TOML: {error}") from None


def _without_folded_shows(actions: Sequence[RecordedAction]) -> Sequence[RecordedAction]:
    """In PHH only a live player shows. So what a folded one shows goes into that player's deal."""
    shows = [each for each in actions if each.kind == "show"]
    folded = {each.seat for each in actions if each.kind == "fold"} if shows else ()
    kept = actions
    for show in (each for each in shows if each.seat in folded):
        kept = [each for each in kept if each is not show]
        deals = [at for at, each in enumerate(kept) if each[:2] == ("deal", show.seat)]
        if len(deals) == 1:  # or else it is not known which cards came when
            dealt = kept[deals[0]].cards or ()
            new = (card for card in show.cards or () if card not in dealt)
            cards = tuple(next(new, None) if card is None else card for card in dealt)
            kept[deals[0]] = kept[deals[0]]._replace(cards=cards)
    return kept


def _stakes(hand: Hand, code: str) -> dict[str, Any]:
    rules, worth = hand.rules, hand.chip.worth
    forced = forced_bets_of(rules, len(hand.players))
    blinds = dict(zip(forced.order, forced.nominal, strict=True))
    antes, live = dict(forced.antes), dict(forced.blinds)
    if any(0 < blind < live.get(seat, 0) for seat, blind in blinds.items()):
        raise PokerError("PHH cannot express a post on top of a blind")
    amounts = {
        "blinds_or_straddles": [
            worth(blind or -live.get(seat, 0)) for seat, blind in blinds.items()
        ],
        "bring_in": worth(rules.bring_in),
        "min_bet": worth(rules.streets[0].bet),
        "small_bet": worth(rules.streets[0].bet),
        "big_bet": worth(rules.streets[-1].bet),
    }
    return {
        "ante_trimming_status": not forced.antes_are_dead,
        "antes": [worth(antes.get(seat, 0)) for seat in forced.order],
        **{name: amounts[name] for name in stake_fields(code)},
        **({DEAD_BLIND: worth(rules.dead_blind)} if rules.dead_blind else {}),
    }
