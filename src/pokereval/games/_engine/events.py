"""What has happened in a hand, as values and as text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pokereval._cards.cards import RANKS, Card
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.best_hand import RANK_PLURALS
from pokereval.games._engine.card_source import Held
from pokereval.games._rules.actions import CALL, FOLD, Action, raise_to
from pokereval.games._rules.rules import BaseRules, wild_ranks

NO_RANK = -1  # the amount of a "wild" event after which no changing rank is wild
BETTING = frozenset(("fold", "check", "call", "bring-in", "bet", "raise"))

_PHRASES = {
    "ante": "antes {amount}",
    "blind": "posts {amount}",
    "deal": "gets {cards}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {amount}",
    "bring-in": "brings in for {amount}",
    "bet": "bets {amount}",
    "raise": "raises to {amount}",
    "draw": "discards {cards}",
    "discard": "discards {cards}",
    "return": "takes back {amount}",
    "show": "shows {cards}",
    "muck": "mucks",
    "win": "wins {amount}",
}
_PASSIVE_MOVES = {"fold": FOLD, "check": CALL, "call": CALL, "bring-in": CALL}
_PLURALS = dict(zip(RANKS, RANK_PLURALS, strict=True))
_SENTENCES_WITH_NO_SEAT = {
    "dead-money": "The pot starts with {amount} of dead money",
    "board": "The board gets {cards}",
    "reshuffle": "The discards are reshuffled",
    "rake": "The house rakes {amount}",
}


class Event(NamedTuple):
    """One step of a hand, as `history` lists them.

    `kind` says what happened, and so what `amount` means:

    - ante, blind, bring-in, call, return, win, dead-money, rake: the chips that moved.
    - bet, raise: the player's whole bet for the round.
    - deal, board, draw, discard, reshuffle: a number of cards.
    - street, run: the index of the street, or of a later run of the board.
    - wild: the rank that is now wild, from 0 to 12 as in `Card.rank`, or -1 for none.
    - fold, check, show, muck: always 0.

    `seat` is None for an event that is no one player's, such as a street or a rank that is wild for
    all. `cards` are those dealt, discarded or shown, with None for one that may not be seen.

    >>> from pokereval import games
    >>> state = games.holdem().deal([1000, 1000])
    >>> state.apply(games.raise_to(30))
    >>> state.history[-1]
    Event(kind='raise', seat=1, amount=30, cards=())
    """

    kind: str
    seat: int | None
    amount: int = 0
    cards: Held = ()

    def __reduce__(self) -> Recipe:
        return recipe("games.Event", **self._asdict())


def move_of(event: Event) -> Action | None:
    """The decision that made this event, if one did."""
    kind, _, amount, cards = event
    if kind in ("bet", "raise"):
        return raise_to(amount)
    if kind in ("draw", "discard"):
        return Action("draw", 0, cards)  # type: ignore[arg-type]  # another seat's are unknown
    return _PASSIVE_MOVES.get(kind)


def write_cards(cards: Held) -> str:
    return " ".join("??" if card is None else str(card) for card in cards)


def _describe_wild(event: Event, rules: BaseRules, names: Sequence[str]) -> str:
    rank = "" if event.amount == NO_RANK else RANK_PLURALS[event.amount]
    if event.seat is not None:
        return f"{names[event.seat]} has {rank or 'no low hole card'} wild"
    leaders = _PLURALS[wild_ranks(rules, [], None)].capitalize()
    return f"{leaders} and {rank} are wild" if rank else f"{leaders} are wild, and no rank follows"


def describe(event: Event, rules: BaseRules, names: Sequence[str]) -> str:
    if event.kind == "street":
        return f"-- {rules.streets[event.amount].name} --"
    if event.kind == "run":
        return f"-- run {event.amount + 1} --"
    if event.kind == "wild":
        return _describe_wild(event, rules, names)
    details = {"amount": event.amount, "cards": write_cards(event.cards)}
    if event.seat is None:
        return _SENTENCES_WITH_NO_SEAT[event.kind].format_map(details)
    phrase = "stands pat" if event.kind == "draw" and not event.cards else _PHRASES[event.kind]
    return f"{names[event.seat]} {phrase.format_map(details)}"


def with_wild_events(events: Iterable[Event], rules: BaseRules, seats: int) -> Iterator[Event]:
    """The events, and a "wild" one after each deal or discard that changes a wild rank.

    The changes are read from the cards that the events show, and are not public entries of the
    hand. That another seat's low hole card has changed would itself give something away.
    """
    assert rules.wilds is not None
    hands: list[list[Card | None]] = [[] for _ in range(seats)]
    owners = [None] if rules.wilds._is_public else range(seats)  # noqa: SLF001
    always = wild_ranks(rules, hands, None)
    current = dict.fromkeys(owners, always)

    def changes() -> Iterator[Event]:
        for owner in owners:
            ranks = wild_ranks(rules, hands, owner)
            if ranks != current[owner]:
                current[owner], rank = ranks, ranks.removeprefix(always)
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
