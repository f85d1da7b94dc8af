"""Side pots, and splitting a pot."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pokereval._pickling import Recipe, recipe
from pokereval.games._betting.betting import Betting
from pokereval.games._rules.actions import new_tuple
from pokereval.games._rules.forced_bets import ForcedBets
from pokereval.games._rules.rules import BaseRules


class Pot(NamedTuple):
    """A pot's `amount`, and the `seats` that can win it.

    Once it is awarded, `won` has (seat, chips), and `amount` is what was left after any rake.
    """

    amount: int
    seats: tuple[int, ...]
    won: tuple[tuple[int, int], ...] = ()

    def __reduce__(self) -> Recipe:
        return recipe("games.Pot", **self._asdict())


def open_pots(betting: Betting, starting_stacks: Sequence[int], forced: ForcedBets) -> list[Pot]:
    """The main pot and the side pots, as the betting stands."""
    if all(betting.stacks):
        return [new_tuple(Pot, (betting.pot, tuple(betting.live), ()))]
    all_in = [seat for seat in betting.live if not betting.stacks[seat]]
    paid, dead = list(map(int.__sub__, starting_stacks, betting.stacks)), forced.dead_money
    if forced.antes_are_dead:
        for seat, ante in forced.antes:
            dead += min(ante, paid[seat])
            paid[seat] -= min(ante, paid[seat])
    return build_pots(paid, dead, betting.live, all_in)


def build_pots(
    paid: Sequence[int], dead: int, live: Sequence[int], all_in: Collection[int]
) -> list[Pot]:
    """The main pot, then each side pot. Only a live player who is all-in closes one."""
    pots: list[Pot] = []
    taken = 0
    for level in sorted({paid[seat] for seat in all_in} | {max(paid)}):
        amount = dead + sum(min(chips, level) for chips in paid) - taken
        seats = tuple(seat for seat in live if paid[seat] >= level or seat not in all_in)
        taken += amount
        if not seats:
            pots[-1] = Pot(pots[-1].amount + amount, pots[-1].seats)
        elif amount:
            pots.append(Pot(amount, seats))
    return pots


def winnings(pots: Sequence[Pot], seats: int) -> list[int]:
    """What each seat is awarded from all these pots."""
    won = [0] * seats
    for pot in pots:
        for seat, chips in pot.won:
            won[seat] += chips
    return won


def is_raked(rules: BaseRules, street: int) -> bool:
    """No flop, no drop: a game with a board takes no rake from a hand that ends before it."""
    return not rules.board_cards or any(each.board for each in rules.streets[: street + 1])


def less_rake(pots: Sequence[Pot], rake: int) -> list[Pot]:
    """Each side pot pays its share of the rake, rounded down, and the main pot the rest."""
    total = sum(pot.amount for pot in pots)
    shares = [rake * pot.amount // total for pot in pots]
    rest, raked = rake - sum(shares), []
    for pot, share in zip(pots, shares, strict=True):
        # A main pot of a few chips may not cover the rest, which then falls to the next pot.
        extra = min(rest, pot.amount - share)
        rest -= extra
        raked.append(Pot(pot.amount - share - extra, pot.seats))
    return raked


def split(amount: int, winners_by_half: Sequence[Sequence[int]]) -> tuple[tuple[int, int], ...]:
    """Each winner's chips. Winners are listed in the order that they take odd chips."""
    if len(winners_by_half) == 1 == len(winners_by_half[0]):
        return ((winners_by_half[0][0], amount),)
    won: dict[int, int] = {}
    halves = len(winners_by_half)
    had_odd_chip: list[int] = []
    for half, winners in enumerate(winners_by_half):
        share, odd = divmod(amount // halves + (half < amount % halves), len(winners))
        if odd:
            # Nobody takes a second odd chip of a pot while another winner has had none.
            lucky = sorted(winners, key=had_odd_chip.__contains__)[:odd]
            had_odd_chip += lucky
        for seat in winners:
            won[seat] = won.get(seat, 0) + share + (odd > 0 and seat in lucky)
    return tuple(won.items())
