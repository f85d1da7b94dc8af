"""The chips and the turn. It knows no cards, so every seat may see all of it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, islice
from math import floor, inf, nextafter
from typing import Any, NamedTuple

from pokereval.games._rules.actions import NOTHING, Legal, new_tuple
from pokereval.games._rules.forced_bets import ForcedBets

# A kind, a seat and a number, which `_events` turns into an Event.
Entry = tuple[str, int | None, int]

_NOT_ACTED = -1
_PAGE_LENGTH = 64
_FOLD_OR_CHECK = Legal(True, 0, None, None, False, 1)


class HouseOptions(NamedTuple):
    """Moves that some houses allow, and that `Legal` never offers."""

    # Over a straddle, a raise of one big blind is a full raise.
    big_blind_raise_over_straddle: bool = False
    # Less than a full raise will do if it is all that any opponent can call.
    short_raise_that_covers: bool = False
    # Once a player is all-in, a raise may be short, or not reopened, or one that nobody can call.
    any_raise_after_all_in: bool = False
    # In stud, the record says who opens each round. Houses differ on ties, aces and all-ins.
    any_opener_in_stud: bool = False
    # A player may fold in place of drawing, as one who leaves the table does.
    fold_at_the_draw: bool = False


def pot_raise(call_to: Any, pot: Any, fraction: Any, floor: Callable[[Any], Any] = floor) -> Any:
    """A raise to `call_to` and this fraction of the pot after the call. Half a chip rounds up.

    For arrays, give NumPy's `floor`.
    """
    if isinstance(fraction, float):
        # The float 0.35 is just under what was typed, and 35% of 90 must still come to 32.
        return call_to + floor(nextafter(fraction, inf) * pot + 0.5)
    return call_to + (2 * fraction.numerator * pot + fraction.denominator) // (
        2 * fraction.denominator
    )


class _Page(NamedTuple):
    """Older entries. Copies share them, so a long hand costs no more to copy than a short one."""

    before: _Page | None
    entries: tuple[Entry, ...]
    total: int  # with those of the pages before


class Betting:
    """A move assumes that it is legal, and passes the turn. `actor` is None between rounds."""

    __slots__ = (
        "absent",
        "actor",
        "bets",
        "bets_made",
        "bring_in",
        "cap",
        "counted_price",
        "deepest_first",
        "entries",
        "faced",
        "full_raise",
        "legal",
        "limit",
        "live",
        "page",
        "pair_bet",
        "pot",
        "price",
        "reopening_raise",
        "stacks",
        "unposted",
        "waiting",
    )

    def __init__(self, stacks: tuple[int, ...], forced: ForcedBets, limit: str, cap: int | None):
        seats = range(len(stacks))
        self.limit, self.cap = limit, cap
        self.stacks = list(stacks)
        self.bets = [0] * len(stacks)
        self.pot = forced.dead_money  # this round's bets included
        self.page: _Page | None = None
        self.entries: list[Entry] = []  # since that page
        self.live = list(seats)
        self.waiting: list[int] = []  # to act, in order, unless all-in
        # A site folds a player who is away when their turn comes, even if they are all-in.
        self.absent: tuple[int, ...] = ()
        self.actor: int | None = None
        self.legal = NOTHING

        self.price = forced.price  # the bet to match, which a short blind does not lower
        self.counted_price = self.price  # at the last bet that counted toward the cap
        self.bets_made = forced.bets_made
        self.full_raise = 0
        self.reopening_raise = 0  # the least that lets a player who has acted raise again
        self.bring_in = self.pair_bet = 0
        self.faced: list[int] = []  # the price when each seat last acted

        if self.pot:
            self.entries.append(("dead-money", None, self.pot))
        for seat, ante in forced.antes:
            self.entries.append(("ante", seat, self._pay(seat, ante)))
        # The live seats by their chips. All pay alike from here on, so the order holds.
        self.deepest_first = sorted(seats, key=self.stacks.__getitem__, reverse=True)
        for seat, blind in forced.blinds:
            if self.stacks[seat]:
                self.bets[seat] = self._pay(seat, blind)
                self.entries.append(("blind", seat, self.bets[seat]))
        # In the first round, pot limit counts a short or dead blind as posted in full.
        self.unposted = forced.full_blinds - sum(self.bets) if limit == "pot" else 0

    def copy(self) -> Betting:
        twin = Betting.__new__(Betting)
        twin.limit, twin.cap, twin.pot = self.limit, self.cap, self.pot
        twin.unposted, twin.page, twin.absent = self.unposted, self.page, self.absent
        twin.actor, twin.legal, twin.price = self.actor, self.legal, self.price
        twin.counted_price, twin.bets_made = self.counted_price, self.bets_made
        twin.full_raise, twin.reopening_raise = self.full_raise, self.reopening_raise
        twin.bring_in, twin.pair_bet, twin.faced = self.bring_in, self.pair_bet, self.faced[:]
        twin.stacks, twin.bets, twin.entries = self.stacks[:], self.bets[:], self.entries[:]
        twin.live, twin.waiting = self.live[:], self.waiting[:]
        twin.deepest_first = self.deepest_first[:]
        return twin

    def entries_from(self, start: int) -> Iterator[Entry]:
        earlier, page = [], self.page
        while page and page.total > start:
            earlier.append(page.entries)
            page = page.before
        skipped = page.total if page else 0
        return islice(chain(*reversed(earlier), self.entries), start - skipped, None)

    def entry_count(self) -> int:
        return len(self.entries) + (self.page.total if self.page else 0)

    def open_round(self, first: int, bet: int, bring_in: int = 0, pair_bet: int = 0) -> None:
        self._set_full_raise(bet if self.limit == "fixed" or bet > self.price else self.price)
        self.bring_in, self.pair_bet = bring_in, pair_bet
        self.faced = [_NOT_ACTED] * len(self.stacks)
        self.start_from(first)

    def start_from(self, first: int) -> None:
        live = self.live
        place = bisect_left(live, first)
        self.waiting = live[place:] + live[:place] if place else live[:]
        self._pass_turn()

    def after_a_call(self) -> tuple[int, int]:
        """The actor's bet and the pot once it has called, from which raises are sized."""
        assert self.actor is not None
        owed = self.legal.call if self.legal.can_fold else 0  # a bring-in is no bet to call
        return self.bets[self.actor] + owed, self.pot + self.unposted + owed

    def pot_raise(self, fraction: float | Fraction) -> int:
        """What the actor raises to by calling, and then adding this fraction of the pot."""
        amount: int = pot_raise(*self.after_a_call(), fraction)
        return amount

    def most_callable(self, seat: int) -> int:
        """The largest bet that any other player could make or call in this round."""
        rival = self.deepest_first[self.deepest_first[0] == seat]
        return self.stacks[rival] + self.bets[rival]

    def nobody_has_acted(self) -> bool:
        return max(self.faced) == _NOT_ACTED

    def fold(self, seat: int) -> None:
        self.live.remove(seat)
        self.deepest_first.remove(seat)
        self.faced[seat] = self.price
        self.entries.append(("fold", seat, 0))
        if len(self.live) == 1:
            self.waiting = []
        self._pass_turn()

    def call(self, seat: int) -> None:
        amount = self.legal.call
        self.faced[seat] = self.price
        if not amount:
            self.entries.append(("check", seat, 0))
        else:
            self.stacks[seat] -= amount
            self.bets[seat] += amount
            self.pot += amount
            self.entries.append(("call" if self.price else "bring-in", seat, amount))
            if self.bring_in and not self.bets_made:
                # A bring-in is less than a bet, so whoever matches it may raise a completion.
                self.price, self.faced[seat] = self.price or self.bring_in, 0
        self._pass_turn()

    def raise_to(self, seat: int, amount: int) -> None:
        opening = self.bring_in and not self.bets_made
        size = amount if opening else amount - self.price
        if size > self.full_raise:
            self._set_full_raise(self.pair_bet if self.limit == "fixed" else size)
        if amount - self.counted_price >= self.reopening_raise:
            self.bets_made += 1
            self.counted_price = amount
        self.entries.append(("bet" if opening or not self.price else "raise", seat, amount))
        if len(self.entries) >= _PAGE_LENGTH:  # only raises can make a hand long
            self.page, self.entries = _Page(self.page, tuple(self.entries), self.entry_count()), []
        added = amount - self.bets[seat]
        self.stacks[seat] -= added
        self.pot += added
        self.bets[seat] = self.price = self.faced[seat] = amount
        place = self.live.index(seat)
        self.waiting = self.live[place + 1 :] + self.live[:place]
        self._pass_turn()

    def raise_short(self, seat: int, amount: int, house: HouseOptions, big_blind: int) -> bool:
        """Raise to less than `legal.min_to` if the house allows it, and say whether it does.

        `big_blind` is the minimum bet while the price is still that of the blinds, or else 0.
        """
        size = amount - self.price
        if house.big_blind_raise_over_straddle and 0 < big_blind <= size:
            self._set_full_raise(size)
        elif not (house.short_raise_that_covers and amount >= self.most_callable(seat)):
            return False
        self.raise_to(seat, amount)
        return True

    def may_raise_after_all_in(self, seat: int, amount: int) -> bool:
        """Whether a live seat is all-in, and this raise is within the limit and the stack."""
        if self.legal.draw or all(self.stacks[each] for each in self.live):
            return False
        most = self.stacks[seat] + self.bets[seat]
        if self.limit == "pot":
            most = min(most, 2 * self.price + self.pot + self.unposted - self.bets[seat])
        elif self.limit == "fixed":
            most = min(most, self.price + max(self.full_raise, self.pair_bet))
        return self.price < amount <= most

    def close_round(self) -> None:
        """Return any bet that nobody called, and clear the bets."""
        bets = self.bets
        second, highest = sorted(bets)[-2:]
        if highest > second:
            seat = bets.index(highest)
            self.award("return", seat, highest - second)
        self.bets = [0] * len(bets)
        self.price = self.counted_price = self.bets_made = self.unposted = 0

    def award(self, kind: str, seat: int, amount: int) -> None:
        self.stacks[seat] += amount
        self.pot -= amount
        self.entries.append((kind, seat, amount))

    def take_rake(self, amount: int) -> None:
        self.pot -= amount
        self.entries.append(("rake", None, amount))

    def is_over(self) -> bool:
        """Between rounds, whether at most one live seat has chips left to bet."""
        return sum(self.stacks[seat] > 0 for seat in self.live) < 2

    def open_draw(self, legal: Legal) -> None:
        """Give each live seat in turn, all-in or not, this draw or discard."""
        self.actor, *self.waiting = self.live
        self.legal = legal

    def drew(self, seat: int, cards: int) -> None:
        self.entries.append(("discard" if self.legal.discard else "draw", seat, cards))
        self._pass_draw()

    def fold_at_the_draw(self, seat: int) -> None:
        self.live.remove(seat)
        self.deepest_first.remove(seat)
        self.entries.append(("fold", seat, 0))
        if len(self.live) == 1:
            self.waiting = []
        self._pass_draw()

    def _pass_draw(self) -> None:
        if self.waiting:
            self.actor = self.waiting.pop(0)
        else:
            self.actor, self.legal = None, NOTHING

    def _set_full_raise(self, size: int) -> None:
        self.full_raise = size
        # The half-bet rule: in fixed limit, half a bet counts as a full one.
        self.reopening_raise = (size + 1) // 2 if self.limit == "fixed" else size

    def _pay(self, seat: int, amount: int) -> int:
        if amount > self.stacks[seat]:
            amount = self.stacks[seat]
        self.stacks[seat] -= amount
        self.pot += amount
        return amount

    def _pass_turn(self) -> None:
        """Find the next actor, and work out what is legal for them.

        This runs on every turn, so its three steps share their locals and call no methods.
        """
        # Who acts: the next in line who has chips, and an opponent who could still bet more.
        waiting, stacks, bets = self.waiting, self.stacks, self.bets
        while waiting:
            seat = waiting.pop(0)
            deepest_rival = self.deepest_first[0]
            if deepest_rival == seat:
                deepest_rival = self.deepest_first[1]
            bet, most_callable = bets[seat], stacks[deepest_rival] + bets[deepest_rival]
            if bet < most_callable and stacks[seat]:
                break
            if seat in self.absent:
                self.actor, self.legal = seat, _FOLD_OR_CHECK
                return
        else:
            self.actor, self.legal = None, NOTHING
            return
        self.actor = seat

        # What a call comes to, and whether they may raise.
        call_to = raise_from = price = self.price
        can_fold = True
        if self.bring_in and not self.bets_made:
            raise_from = 0  # completing a bring-in is the round's first bet
            if not price:
                call_to, can_fold = self.bring_in, False
        all_in, faced, limit = stacks[seat] + bet, self.faced[seat], self.limit
        if (
            all_in <= call_to  # they have no chips to raise with
            or most_callable <= call_to  # nobody could call a raise
            or (faced != _NOT_ACTED and price - faced < self.reopening_raise)  # not reopened
            or (self.cap and self.bets_made >= self.cap)
        ):
            call = (call_to if call_to < all_in else all_in) - bet
            self.legal = new_tuple(Legal, (can_fold, call, None, None, False, 1))
            return

        # The smallest raise and the largest. Going all-in for less is always allowed.
        least, step = raise_from + self.full_raise, 1
        if least > all_in:
            least = all_in
        if limit == "no":
            most = all_in
        elif limit == "pot":
            pot_after_call = self.pot + self.unposted + price - bet
            most = max(least, min(all_in, price + pot_after_call))
        else:
            # There is one size, or two where an open pair offers the double bet.
            most = max(least, min(all_in, raise_from + self.pair_bet))
            step = most - least or 1
        self.legal = new_tuple(Legal, (can_fold, call_to - bet, least, most, False, step))
