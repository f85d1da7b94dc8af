"""Which seat pays each ante and blind."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pokereval._checks.errors import PokerError

if TYPE_CHECKING:
    from pokereval.games._rules.rules import BaseRules


class ForcedBets(NamedTuple):
    antes: tuple[tuple[int, int], ...]  # (seat, amount)
    antes_are_dead: bool  # in the main pot whole, and not matched player by player
    dead_money: int  # in the main pot, from no seat
    blinds: tuple[tuple[int, int], ...]
    order: tuple[int, ...]  # the seats, from the small blind's round
    nominal: tuple[int, ...]  # the blinds and straddles in that order, without posts
    full_blinds: int  # what all the blinds come to, if none is short or dead
    price: int
    first: int | None  # who acts after the blinds, if there are any
    bets_made: int  # what the blinds count for toward a cap


def forced_bets(rules: BaseRules, seats: int) -> ForcedBets:
    def by_seat(name: str, amounts: tuple[int, ...]) -> tuple[int, ...]:
        if any(amounts[seats:]):
            raise PokerError(f"{name} need more than {seats} players: {list(amounts)}")
        return (amounts + (0,) * seats)[:seats]

    blinds, big_blind = rules.blinds + rules.straddles, len(rules.blinds) - 1
    if seats == 2 and len(blinds) == 1:
        blinds, big_blind = (0, *blinds), 1
    blinds = by_seat("these blinds and straddles", blinds)

    # Heads-up, the button takes the small blind's place.
    order = (1, 0) if seats == 2 else tuple(range(seats))

    if isinstance(rules.ante, tuple):
        antes = by_seat("these antes", rules.ante)
    elif rules.ante_from == "all":
        antes = (rules.ante,) * seats
    else:
        payer = seats - 1 if rules.ante_from == "button" else order[min(big_blind, seats - 1)]
        antes = tuple(rules.ante * (seat == payer) for seat in range(seats))

    posts = by_seat("these posts", rules.posts)
    live = [(seat, max(blind, posts[seat])) for seat, blind in zip(order, blinds, strict=True)]
    posters = [seat for seat, blind in zip(order, blinds, strict=True) if blind]
    return ForcedBets(
        antes=tuple((seat, antes[seat]) for seat in order if antes[seat]),
        antes_are_dead=isinstance(rules.ante, tuple) or rules.ante_from != "all",
        dead_money=rules.dead_money,
        blinds=tuple((seat, amount) for seat, amount in live if amount),
        order=order,
        nominal=blinds,
        full_blinds=sum(amount for _, amount in live) + rules.dead_blind,
        price=max(blinds + posts),
        first=(posters[-1] + 1) % seats if posters else None,
        bets_made=any(blinds + posts) + sum(map(bool, rules.straddles)),
    )
