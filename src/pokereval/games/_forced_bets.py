"""Which seat pays each ante and blind."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pokereval._errors import PokerError

if TYPE_CHECKING:
    from pokereval.games._rules import Rules


class ForcedBets(NamedTuple):
    antes: tuple[tuple[int, int], ...]  # (seat, amount)
    antes_are_dead: bool  # in the main pot whole, and not matched player by player
    blinds: tuple[tuple[int, int], ...]
    price: int
    first: int | None  # who acts after the blinds, if there are any
    bets_made: int  # what the blinds count for toward a cap


def forced_bets(rules: Rules, seats: int) -> ForcedBets:
    def by_seat(name: str, amounts: tuple[int, ...]) -> tuple[int, ...]:
        if any(amounts[seats:]):
            raise PokerError(f"{name} need more than {seats} players: {list(amounts)}")
        return (amounts + (0,) * seats)[:seats]

    blinds, big_blind = rules.blinds + rules.straddles, len(rules.blinds) - 1
    if seats == 2 and len(blinds) == 1:
        blinds, big_blind = (0, *blinds), 1
    blinds = by_seat("these blinds and straddles", blinds)

    # Heads-up, the button takes the small blind's place.
    order = [1, 0] if seats == 2 else list(range(seats))

    def paying(amounts: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
        return tuple((seat, due) for seat, due in zip(order, amounts, strict=True) if due)

    if isinstance(rules.ante, tuple):
        antes = by_seat("these antes", rules.ante)
    elif rules.ante_from == "all":
        antes = (rules.ante,) * seats
    else:
        payer = order[-1] if rules.ante_from == "button" else min(big_blind, seats - 1)
        antes = tuple(rules.ante * (place == payer) for place in range(seats))

    posts = by_seat("these posts", rules.posts)
    posters = [order[place] for place, amount in enumerate(blinds) if amount]
    return ForcedBets(
        antes=paying(antes),
        antes_are_dead=isinstance(rules.ante, tuple) or rules.ante_from != "all",
        blinds=paying(tuple(map(max, blinds, posts))),
        price=max(blinds + posts),
        first=(posters[-1] + 1) % seats if posters else None,
        bets_made=any(blinds + posts) + sum(map(bool, rules.straddles)),
    )
