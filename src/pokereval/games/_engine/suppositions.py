"""Reads what a sample is to suppose about hidden cards: given hands, ranges and board cards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from pokereval._cards.cards import JOKER, Card, Cards, format_cards, parse_cards
from pokereval._cards.seeds import derived_seed
from pokereval._checks.errors import PokerError, quoted
from pokereval.games._engine.card_source import Held
from pokereval.games._engine.position import Position, known
from pokereval.games._rules.by_seat import BySeat, read_by_seat
from pokereval.games._rules.rules import cards_left, most_board_cards

if TYPE_CHECKING:
    from pokereval._ranges.holdem.range import Range


class Supposed(NamedTuple):
    """A view's cards with the supposed ones in their places. None is still to be dealt."""

    hands: list[Held]
    board: Held
    to_come: Held  # the board's next cards


def suppose(
    view: Position,
    seed: int,
    hands: BySeat[Cards] | None,
    ranges: BySeat[Range | str] | None,
    board: Cards | None,
) -> Supposed | None:
    """Place the given cards, and deal the ranges around them. None if nothing is given."""
    held = list(view.hands)
    cards_by_seat = read_by_seat("hands", hands, len(held))
    ranges_by_seat = read_by_seat("ranges", ranges, len(held))
    new_board = [] if board is None else _new_board_cards(view, parse_cards(board))
    if not (cards_by_seat or ranges_by_seat or new_board):
        return None
    if both := cards_by_seat.keys() & ranges_by_seat.keys():
        raise PokerError(f"seat {min(both)} is given both cards and a range")
    if view.rules.draws and any(entry[0] == "reshuffle" for entry in view._betting.entries_from(0)):
        # The seat's own discards may be in play again, and what is given would change that chance.
        raise PokerError("after a reshuffle, a sample cannot be given hands, ranges or a board")

    for seat, cards in cards_by_seat.items():
        held[seat] = _with_given_cards(seat, held[seat], parse_cards(cards))
    taken = (*view._board, *new_board, *chain(*held), *chain(*chain(*view._discards)))
    try:
        unseen = cards_left(view.rules, known(taken))
    except PokerError as error:
        raise PokerError(f"the given cards do not fit this view: {error}") from None
    if ranges_by_seat:
        for seat, combo in _deal_from_ranges(view, ranges_by_seat, unseen, seed).items():
            held[seat] = tuple(combo)
    unrecorded = view._board.count(None)
    return Supposed(held, placed(view._board, new_board), tuple(new_board[unrecorded:]))


def _new_board_cards(view: Position, given: list[Card]) -> list[Card]:
    """Those that the view does not show. The board so far may come first, or be left out."""
    so_far = known(view._board)
    new = _apart_from(given[: len(so_far)], so_far)
    if not new and len(given) >= len(so_far):
        given = given[len(so_far) :]
    elif _apart_from(given, so_far) != given:
        raise PokerError(
            f"board must begin with all of {format_cards(so_far)}, or hold only cards to come"
        )
    room = max(most_board_cards(view.rules, view.street + 1), len(view._board)) - len(so_far)
    if len(given) > room:
        raise PokerError(f"the board has room for {room} more, not for {format_cards(given)}")
    return given


def _with_given_cards(seat: int, held: Held, given: list[Card]) -> Held:
    new = _apart_from(given, known(held))
    if len(new) > held.count(None):
        raise PokerError(
            f"seat {seat} cannot hold {format_cards(new)}: "
            f"this view hides {held.count(None)} of its {len(held)} cards"
        )
    return placed(held, new)


def _deal_from_ranges(
    view: Position, given: Mapping[int, object], unseen: list[Card], seed: int
) -> Mapping[int, Sequence[Card]]:
    from pokereval.games._engine.range_deals import deal_ranges, range_in

    hidden = {}
    for seat, each in given.items():
        held = view._hand(seat)
        seen = known(held)
        if len(held) != 2 or len(seen) == 1:
            omaha = ", as a sample takes no Omaha range" if view.rules.use and len(held) > 3 else ""
            raise PokerError(
                f"a range is of two hidden cards, and seat {seat} holds {len(held)} with "
                f"{held.count(None)} hidden: give it cards with hands={omaha}"
            )
        try:
            hands = range_in(view.rules, each)
        except (PokerError, TypeError) as error:
            raise type(error)(f"seat {seat}: {error}") from None
        if not seen:
            hidden[seat] = hands
        elif max(seen) >= JOKER or seen not in hands:
            raise PokerError(
                f"seat {seat} holds {format_cards(seen)}, which is not in {quoted(str(hands))}"
            )
    return deal_ranges(hidden, unseen, derived_seed(seed, "ranges")) if hidden else {}


def _apart_from(cards: Iterable[Card], seen: Iterable[Card]) -> list[Card]:
    """The cards, less one copy of each that is seen. Either joker stands for the other."""
    faces, rest = [min(card, JOKER) for card in seen], []
    for card in cards:
        if min(card, JOKER) in faces:
            faces.remove(min(card, JOKER))
        else:
            rest.append(card)
    return rest


def placed(held: Held, cards: Iterable[Card | None]) -> Held:
    """The held cards, with these in the first of their unknown places."""
    rest = iter(cards)
    return tuple([next(rest, None) if card is None else card for card in held])
