"""Deals the cards that one seat cannot see, in a way that agrees with all that it can."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from pokereval._cards.cards import JOKER, Card, Cards, format_cards, parse_cards
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranking.deck import derived_seed
from pokereval.games._engine.card_source import Held, ShuffledDeck, cards_apart_from, shuffled
from pokereval.games._engine.hand_in_play import EVERYONE_SHOWS, HandInPlay
from pokereval.games._engine.position import Position, known
from pokereval.games._rules.rules import BySeat, cards_left, most_board_cards, read_by_seat

if TYPE_CHECKING:
    from pokereval._ranges.holdem.range import Range


def deal_hidden_cards(
    view: HandInPlay,
    viewer: int,
    seed: int,
    given_hands: BySeat[Cards] | None,
    ranges: BySeat[Range | str] | None,
    given_board: Cards | None,
) -> None:
    """Fill the gaps in a copy of a seat's view, and give it a deck for the rest of the hand.

    After a reshuffle a card may have been in two places, so there are fewer cards than gaps. The
    board and the live hands are served first, and then the stub. Folded hands and old discards get
    what is left, and may stay unknown.
    """
    hands, board = list(view.hands), view._board
    to_come: Held = ()
    if given_hands is not None or ranges is not None or given_board is not None:
        new_board = _place_given(view, hands, seed, given_hands, ranges, given_board)
        board, to_come = _placed(board, new_board), tuple(new_board[board.count(None) :])
    for seat, recycled in _holders_of_own_discards(view, viewer, seed).items():
        if None in hands[seat]:
            hands[seat] = (*hands[seat][len(recycled) :], *recycled)
    seen = chain(board, to_come, *hands, *chain(*view._discards))
    unseen = shuffled(cards_apart_from(seen, view.rules.cards), seed, "sample")
    stub_size, live = max(view._stub_size - len(to_come), 0), view.live

    board = _fill(board, unseen)
    for seat in live:
        hands[seat] = _fill(hands[seat], unseen)
    for seat, cards in enumerate(hands):
        if seat not in live:
            hands[seat] = _fill(cards, unseen, keep=stub_size)

    dealt, discards = hands[:], view._discards[:]
    for seat, draws in enumerate(view._discards):
        if not draws:
            continue
        discards[seat] = tuple(_fill(cards, unseen, keep=stub_size) for cards in draws)
        if None in view._dealt[seat]:
            # The order of the deal is unknown, so say that the discards came first.
            dealt[seat] = (*chain(*discards[seat]), *hands[seat])
        else:
            dealt[seat] = view._dealt[seat]

    burnt = max(len(unseen.stub) - stub_size, 0)
    unseen.take(burnt)
    if to_come:
        unseen.fixed = [*[()] * len(hands), board + to_come]
    view._dealt, view._discards, view._board = dealt, discards, board
    view._source, view._at_showdown = unseen, EVERYONE_SHOWS


def _fill(cards: Held, unseen: ShuffledDeck, keep: int = 0) -> Held:
    """These cards with each unknown one drawn, for as long as `keep` cards stay in the deck."""
    spare = max(len(unseen.stub) - keep, 0)
    return _placed(cards, unseen.take(min(cards.count(None), spare)))


def _holders_of_own_discards(view: Position, viewer: int, seed: int) -> dict[int, list[Card]]:
    """Which of the viewer's discards each live seat holds, by the luck of a reshuffle.

    The viewer has seen those cards, so they are not among the unseen, and yet others may have
    drawn them. This goes through the hand again, and follows just those cards at random.
    """
    if not (view.rules.draws and any(view._discards[viewer])):
        return {}
    generator, hand_size = random.Random(seed), view.rules.hole_cards
    holders: dict[int, list[Card]] = {seat: [] for seat in range(len(view.stacks))}
    discarded = dict.fromkeys(holders, 0)  # how many cards of any kind, by seat
    in_muck: list[Card] = []
    from_muck = 0  # how many cards of the next draw come from a reshuffle
    for kind, seat, count, cards in view.history:
        if seat is None:
            from_muck = count if kind == "reshuffle" else 0
        elif kind == "fold":
            in_muck += holders.pop(seat)
        elif kind == "draw":
            # The followed cards take the first places of a hand, and random places are discarded.
            held = holders[seat]
            places = generator.sample(range(hand_size), count)
            thrown = held[: sum(place < len(held) for place in places)]
            del held[: len(thrown)]
            discarded[seat] += count
            if seat != viewer:
                # Likewise they take the first places of the reshuffle, and random places are drawn.
                left_out = hand_size * len(holders) - from_muck + discarded[seat]
                reshuffled = max(len(view.rules.cards) - left_out, from_muck)
                places = sorted(generator.sample(range(reshuffled), from_muck), reverse=True)
                held += [in_muck.pop(place) for place in places if place < len(in_muck)]
                generator.shuffle(held)
            in_muck += thrown + list(known(cards))
            from_muck = 0
    return holders


def _place_given(
    view: Position,
    held: list[Held],
    seed: int,
    hands: BySeat[Cards] | None,
    ranges: BySeat[Range | str] | None,
    board: Cards | None,
) -> list[Card]:
    """Put the given hands in `held`, with ranges dealt around them. Return the new board cards."""
    cards_by_seat = read_by_seat("hands", hands, len(held))
    ranges_by_seat = read_by_seat("ranges", ranges, len(held))
    new_board = [] if board is None else _new_board_cards(view, parse_cards(board))
    if not (cards_by_seat or ranges_by_seat or new_board):
        return []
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
    return new_board


def _new_board_cards(view: Position, given: list[Card]) -> list[Card]:
    """Those that the view does not show. The board so far may come first, or be left out."""
    so_far = known(view._board)
    new = cards_apart_from(so_far, given[: len(so_far)])
    if not new and len(given) >= len(so_far):
        given = given[len(so_far) :]
    elif cards_apart_from(so_far, given) != given:
        raise PokerError(
            f"board must begin with all of {format_cards(so_far)}, or hold only cards to come"
        )
    room = max(most_board_cards(view.rules, view.street + 1), len(view._board)) - len(so_far)
    if len(given) > room:
        raise PokerError(f"the board has room for {room} more, not for {format_cards(given)}")
    return given


def _with_given_cards(seat: int, held: Held, given: list[Card]) -> Held:
    new = cards_apart_from(held, given)
    if len(new) > held.count(None):
        raise PokerError(
            f"seat {seat} cannot hold {format_cards(new)}: "
            f"this view hides {held.count(None)} of its {len(held)} cards"
        )
    return _placed(held, new)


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


def _placed(held: Held, cards: Iterable[Card | None]) -> Held:
    """The held cards, with these in the first of their unknown places."""
    rest = iter(cards)
    return tuple([next(rest, None) if card is None else card for card in held])
