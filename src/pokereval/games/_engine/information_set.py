"""All that a seat knows, as one hashable value."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from pokereval._cards.cards import JOKER, Card
from pokereval.games._engine.position import Position


def key_of(view: Position, viewer: int) -> Hashable:
    """The game, the public entries, and each card that the viewer has seen, by when it came."""
    rules = view._rules
    seats = range(len(view._dealt)) if rules.is_stud else (viewer,)
    cards = [group for seat in seats for group in _hole_cards_by_deal(view, seat)]
    cards += map(_unordered, view._discards[viewer])
    board = iter(view._board)
    cards += [_unordered(islice(board, street.board)) for street in rules.streets if street.board]
    if rules.runs > 1:
        cards += map(_unordered, view._later_runs())
    else:
        cards.append(_unordered(board))  # stud's shared card
    cards += map(_unordered, view._shown.values())
    betting = view._betting
    entries = tuple(betting.entries_from(0))
    return rules, view._starting_stacks, viewer, betting.actor, entries, tuple(cards)


def _hole_cards_by_deal(view: Position, seat: int) -> Iterator[bytes]:
    dealt, draws = iter(view._dealt[seat]), iter(view._discards[seat])
    wilds = view._rules.wilds
    up_cards_are_ordered = wilds is not None and wilds._is_public
    for street in view._rules.streets[: view._street + 1]:
        ups = (1,) * street.up if up_cards_are_ordered else (street.up,)
        for count in (street.down, *ups, street.draw and len(next(draws, ()))):
            if count:
                yield _unordered(islice(dealt, count))


def _unordered(cards: Iterable[Card | None]) -> bytes:
    """Cards that came together. Their order tells nothing, and nor does which joker is which."""
    return bytes(sorted([min(card, JOKER) for card in cards if card is not None]))
