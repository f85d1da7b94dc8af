"""Turns the engine's hands into records, and writes records to files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomli_w

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError
from pokereval._files import replacing
from pokereval.games import Rules, State, View
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._fields import for_toml
from pokereval.history._notation import write_cards
from pokereval.history._reading import LONGEST_HAND, holds_many
from pokereval.history._record import Record
from pokereval.history._variants import DEAD_BLIND, VARIANTS, stake_fields

Hand = State | View | Record

_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bring-in": "pb", "muck": "sm"}


def record(hand: State | View, /, **fields: Any) -> Record:
    """Record a hand, whole or as one seat saw it. `fields` adds more, such as `players=`."""
    if not isinstance(hand, State | View):
        raise wrong_type("a hand", "a State or a View", hand)
    made = {
        **_stakes(hand.rules, len(hand.stacks)),
        "starting_stacks": hand.starting_stacks,
        "actions": _actions(hand),
        **({"finishing_stacks": hand.stacks} if hand.done else {}),
    }
    if clash := made.keys() & fields.keys():
        raise PokerError(f"the field {min(clash)} comes from the hand, and cannot be given")
    return Record(made | fields)


def write(path: str | os.PathLike[str], hands: Hand | Iterable[Hand]) -> None:
    """Write one hand to a .phh file, or any number to a .phhs. A failure changes no file."""
    target = Path(path)
    many, count = holds_many(target), 0
    with replacing(target) as stream:
        for count, hand in enumerate([hands] if isinstance(hands, Hand) else hands, 1):
            if count > 1 and not many:
                break
            fields = (hand if isinstance(hand, Record) else record(hand))._fields
            try:
                text = tomli_w.dumps(for_toml({str(count): fields} if many else fields), indent=2)
                if len(text) >= LONGEST_HAND:  # the blank line after it counts too
                    raise PokerError(f"a hand may have at most {LONGEST_HAND:,} characters")
                stream.write((text if count == 1 else "\n" + text).encode())
            except (ValueError, RecursionError) as error:
                raise PokerError(f"hand {count} cannot be written as TOML: {error}") from None
        if count != 1 and not many:
            raise PokerError(f"{target}: a .phh file holds exactly one hand, so use .phhs")


def _outline(rules: Rules) -> tuple[object, ...]:
    deals = [(each.down, each.up, each.board, each.draw) for each in rules.streets]
    return rules.limit, rules.ranking, rules.use, rules.hi_lo, bool(rules.bring_in), deals


def _variant_of(rules: Rules) -> str:
    small, big = rules.streets[0].bet, rules.streets[-1].bet
    for code, usual in VARIANTS.items():
        if _outline(usual) == _outline(rules) and all(
            street.bet == (small if model.bet == usual.streets[0].bet else big)
            and street.pair_bet in (0, big if model.pair_bet else 0)
            for street, model in zip(rules.streets, usual.streets, strict=True)
        ):
            return code
    raise PokerError(f"PHH cannot express this {rules}: {_what_phh_lacks(rules)}")


def _what_phh_lacks(rules: Rules) -> str:
    usual = next((each for each in VARIANTS.values() if str(each) == str(rules)), None)
    if usual is None:
        return f"it has only {', '.join(map(str, VARIANTS.values()))}"
    if usual.hole_cards != rules.hole_cards:
        return f"it deals each player {usual.hole_cards} cards, not {rules.hole_cards}"
    if usual.ranking != rules.ranking:
        return "it has only the game's usual ranking, with one deck and no wild cards"
    if usual.bring_in and not rules.bring_in:
        return "its stud games need a bring-in"
    return "it has only the game's usual streets, bet sizes and showdown"


def _stakes(rules: Rules, seats: int) -> dict[str, Any]:
    code, forced = _variant_of(rules), forced_bets_of(rules, seats)
    blinds, live = dict(zip(forced.order, forced.nominal, strict=True)), dict(forced.blinds)
    if any(0 < blind < live.get(seat, 0) for seat, blind in blinds.items()):
        raise PokerError("PHH cannot express a post on top of a blind")
    amounts = {
        "blinds_or_straddles": [blind or -live.get(seat, 0) for seat, blind in blinds.items()],
        "bring_in": rules.bring_in,
        "min_bet": rules.streets[0].bet,
        "small_bet": rules.streets[0].bet,
        "big_bet": rules.streets[-1].bet,
    }
    return {
        "variant": code,
        "ante_trimming_status": not forced.antes_are_dead,
        "antes": [dict(forced.antes).get(seat, 0) for seat in forced.order],
        **{name: amounts[name] for name in stake_fields(code)},
        **({DEAD_BLIND: rules.dead_blind} if rules.dead_blind else {}),
    }


def _actions(hand: State | View) -> list[str]:
    actions: list[str] = []
    deals: list[str] = []  # in PHH, everyone discards before anyone is dealt to
    for kind, seat, amount, cards in hand.history:
        player = f"p{(seat or 0) + 1}"
        if kind not in ("draw", "deal", "reshuffle"):
            actions += deals
            deals = []
        if kind == "deal":
            deals.append(f"d dh {player} {write_cards(cards)}")
        elif kind == "board":
            actions.append(f"d db {write_cards(cards)}")
        elif kind in ("bet", "raise"):
            actions.append(f"{player} cbr {amount}")
        elif kind in ("draw", "show"):
            actions.append(
                f"{player} {'sd' if kind == 'draw' else 'sm'} {write_cards(cards)}".strip()
            )
        elif kind in _VERBS:
            actions.append(f"{player} {_VERBS[kind]}")
    return actions + deals
