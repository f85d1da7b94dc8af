"""A hand as its rules, cards and actions. That is what a pickle holds, and what a record tells.

To replay one, make its `recorded_state`, and `follow` each of its actions.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pokereval._checks.errors import PokerError
from pokereval.games._betting.betting import HouseOptions
from pokereval.games._engine.card_source import (
    CardIds,
    RecordedCards,
    ShuffledDeck,
    cards_of,
    ids_of,
)
from pokereval.games._engine.hand_in_play import EVERYONE_SHOWS, HandInPlay, ShowsAndMucks
from pokereval.games._engine.position import Position, known
from pokereval.games._rules.actions import DRAWING, Action, raise_to
from pokereval.games._rules.rules import forced_bets_of

if TYPE_CHECKING:
    from pokereval.games._game import Rules

# A record does not say what its house allows.
ANY_HOUSE = HouseOptions(big_blind_raise_over_straddle=True, short_raise_that_covers=True)
# The sites' own software refereed their hands, and so a transcript may hold any of these moves.
EVERY_OPTION = ANY_HOUSE._replace(
    any_raise_after_all_in=True, any_opener_in_stud=True, fold_at_the_draw=True
)


def follow(hand: HandInPlay, seat: int, action: Action, house: HouseOptions = ANY_HOUSE) -> None:
    """Apply an action that a record gives this seat, in a house with these options."""
    betting = hand._betting
    if seat != betting.actor:
        _give_turn(hand, seat, house)
    kind, legal = action.kind, betting.legal
    if kind == "raise" and (legal.min_to is None or action.amount < legal.min_to):
        if _raise_as_house_allows(hand, seat, action.amount, house):
            hand._advance()
            return
    elif kind == "fold" and legal == DRAWING and house.fold_at_the_draw:
        betting.fold_at_the_draw(seat)
        if betting.actor is None and len(betting.live) > 1:
            hand._open_betting(hand.rules.streets[hand.street])
        hand._advance()
        return
    hand.apply(action)


def cards_dealt(position: Position) -> list[int]:
    """How many cards each seat and then the board has had, unknowns and discards included."""
    return [*map(len, position._dealt), len(position._board)]


def transcript(position: Position) -> dict[str, Any]:
    """The hand so far, in plain values, as the arguments of `play_transcript`."""
    actions: list[tuple[int | None, str, int | CardIds]] = []
    mucks = []
    for kind, seat, amount, cards in position.history:
        if kind in ("check", "call", "bring-in", "fold"):
            actions.append((seat, "fold" if kind == "fold" else "call", 0))
        elif kind in ("bet", "raise"):
            actions.append((seat, "raise", amount))
        elif kind in ("draw", "discard"):
            actions.append((seat, "draw", ids_of(cards)))
        elif kind == "muck":
            mucks.append(seat)
    absent = position._betting.absent
    return ({"absent": absent} if absent else {}) | {
        "rules": position.rules,
        "stacks": position.starting_stacks,
        "cards": [ids_of(cards) for cards in (*position._dealt, position._board)],
        "actions": actions,
        "mucks": mucks,
        "shows": {seat: ids_of(cards) for seat, cards in position.shown.items()},
    }


def transcript_with_future(hand: HandInPlay) -> dict[str, Any]:
    """The transcript, and also the cards, shows and mucks that are still to come."""
    fields = transcript(hand) | hand._source.pickle_fields()
    if hand._at_showdown is not EVERYONE_SHOWS:
        shows, mucks = hand._at_showdown
        fields["mucks"] = list(mucks)
        fields["shows"] = {seat: ids_of(cards) for seat, cards in shows.items()}
    return fields


def play_transcript(
    hand: HandInPlay,
    rules: Rules,
    stacks: tuple[int, ...],
    cards: Sequence[CardIds],
    actions: Sequence[tuple[int, str, Any]],
    mucks: Sequence[int],
    shows: Mapping[int, CardIds],
    seed: int | None = None,
    fixed: Sequence[CardIds] = (),
    stub: CardIds = (),
    absent: Sequence[int] = (),
) -> None:
    """Play a transcript in a blank `hand`. With a `seed`, it goes on from `fixed` and `stub`."""
    shown = {seat: cards_of(ids) for seat, ids in shows.items()}
    source = RecordedCards([*map(cards_of, cards)])
    hand._start(rules, stacks, source, ShowsAndMucks(shown, tuple(mucks)), tuple(absent))
    for seat, kind, detail in actions:
        if kind == "draw":
            follow(hand, seat, Action(kind, 0, cards_of(detail)))  # type: ignore[arg-type]
        else:
            follow(hand, seat, raise_to(detail) if kind == "raise" else Action(kind), EVERY_OPTION)
    if seed is not None:
        in_order = list(known(cards_of(stub)))
        hand._source = ShuffledDeck(seed, [*map(cards_of, fixed)], in_order, entropy=0)
        hand._at_showdown = EVERYONE_SHOWS


def _raise_as_house_allows(hand: HandInPlay, seat: int, amount: int, house: HouseOptions) -> bool:
    """Make a raise that `legal` does not offer if the house allows it, and say whether it does."""
    betting = hand._betting
    if betting.legal.min_to is not None:
        blinds = forced_bets_of(hand.rules, len(betting.bets))
        unraised = not hand.street and 0 < betting.price == blinds.price
        big_blind = hand.rules.streets[0].bet if unraised else 0
        if betting.raise_short(seat, amount, house, big_blind):
            return True
    if house.any_raise_after_all_in and betting.may_raise_after_all_in(seat, amount):
        betting.raise_to(seat, amount)
        return True
    return False


def _give_turn(hand: HandInPlay, seat: int, house: HouseOptions) -> None:
    """Let this seat open a round of stud, if the house or cards that the record lacks chose it."""
    betting = hand._betting
    if betting.actor is not None and seat in betting.waiting and betting.nobody_has_acted():
        up_cards = hand.up_cards
        is_unknown = any(None in up_cards[each] for each in betting.live)
        if is_unknown or (house.any_opener_in_stud and hand.rules.is_stud):
            betting.start_from(seat)
    if seat != betting.actor:
        turn = "the betting is over" if hand.actor is None else f"it is seat {hand.actor}'s turn"
        raise PokerError(f"seat {seat} cannot act: {turn}")
