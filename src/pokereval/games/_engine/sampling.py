"""Deals the cards that one seat cannot see, in a way that agrees with all that it can."""

import random
from itertools import chain
from typing import NamedTuple

from pokereval._cards.cards import Card
from pokereval.games._engine.card_source import Held, ShuffledDeck, cards_apart_from, shuffled
from pokereval.games._engine.position import Position, known
from pokereval.games._engine.suppositions import Supposed, placed


class Sample(NamedTuple):
    """A position's cards with the gaps filled, and the deck that deals the rest of the hand."""

    dealt: list[Held]
    discards: list[tuple[Held, ...]]
    board: Held
    deck: ShuffledDeck


def sample_cards(view: Position, viewer: int, seed: int, supposed: Supposed | None) -> Sample:
    """Fill the gaps in a seat's view from the cards that it has neither seen nor supposed.

    After a reshuffle a card may have been in two places, so there are fewer cards than gaps. The
    board and the live hands are served first, and then the stub. Folded hands and old discards get
    what is left, and may stay unknown.
    """
    hands, board, to_come = supposed or (list(view.hands), view._board, ())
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
    return Sample(dealt, discards, board, unseen)


def _fill(cards: Held, unseen: ShuffledDeck, keep: int = 0) -> Held:
    """These cards with each unknown one drawn, for as long as `keep` cards stay in the deck."""
    spare = max(len(unseen.stub) - keep, 0)
    return placed(cards, unseen.take(min(cards.count(None), spare)))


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
