"""Adds to a history each change in what is wild.

The changes are read from the cards that the history shows, and are not public entries of the hand.
That another seat's low hole card has changed would itself give something away.
"""

from collections.abc import Iterable, Iterator

from pokereval._cards.cards import RANKS, Card
from pokereval.games._engine.events import NO_RANK, Event
from pokereval.games._rules.rules import Rules, wild_ranks


def with_wild_events(events: Iterable[Event], rules: Rules, seats: int) -> Iterator[Event]:
    """The events, and a "wild" one after each deal or discard that changes a wild rank."""
    assert rules.wilds is not None
    hands: list[list[Card | None]] = [[] for _ in range(seats)]
    owners = [None] if rules.wilds._is_public else range(seats)  # noqa: SLF001
    always = wild_ranks(rules, hands, None)
    latest = dict.fromkeys(owners, always)

    def changes() -> Iterator[Event]:
        for owner in owners:
            ranks = wild_ranks(rules, hands, owner)
            if ranks != latest[owner]:
                latest[owner], rank = ranks, ranks.removeprefix(always)
                yield Event("wild", owner, RANKS.index(rank) if rank else NO_RANK)

    have_changed = False
    for event in events:
        if have_changed and event.kind != "deal":
            yield from changes()
        yield event
        have_changed = event.kind in ("deal", "discard")
        if event.seat is not None and event.kind == "deal":
            hands[event.seat] += event.cards
        elif event.seat is not None and event.kind in ("draw", "discard"):
            held = hands[event.seat]
            for card in event.cards:
                held.remove(card if card in held else None)
    yield from changes()
