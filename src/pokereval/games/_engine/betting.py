"""The chips and the turn. It knows no cards, so every seat may see all of it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from pokereval.games._rules.actions import DRAWING, NOTHING, Legal, new_tuple
from pokereval.games._rules.forced_bets import ForcedBets

# A kind, a seat and a number, which `_events` turns into an Event.
Entry = tuple[str, int | None, int]

_NOT_ACTED = -1
_PAGE_LENGTH = 64


class _Page(NamedTuple):
    """Older entries. Copies share them, so a long hand costs no more to copy than a short one."""

    before: _Page | None
    entries: tuple[Entry, ...]
    total: int  # with those of the pages before


class Betting:
    """A move assumes that it is legal, and passes the turn. `actor` is None between rounds."""

    __slots__ = (
        "actor",
        "bets",
        "bets_made",
        "bring_in",
        "cap",
        "contenders",
        "counted_price",
        "entries",
        "faced",
        "full_raise",
        "legal",
        "leniency",
        "limit",
        "live",
        "page",
        "pair_bet",
        "pot",
        "price",
        "stacks",
        "unposted",
        "waiting",
    )

    def __init__(self, stacks: tuple[int, ...], forced: ForcedBets, limit: str, cap: int | None):
        seats = range(len(stacks))
        self.limit, self.cap = limit, cap
        self.leniency = 2 if limit == "fixed" else 1  # there, half a bet counts as a full one
        self.stacks = list(stacks)
        self.bets = [0] * len(stacks)
        self.pot = 0  # this round's bets included
        self.page: _Page | None = None
        self.entries: list[Entry] = []  # since that page
        self.live = list(seats)
        self.waiting: list[int] = []  # to act, in order, unless all-in
        self.actor: int | None = None
        self.legal = NOTHING

        self.price = forced.price  # a short blind does not lower it
        self.counted_price = self.price  # at the last bet that counted toward the cap
        self.bets_made = forced.bets_made
        self.full_raise = self.bring_in = self.pair_bet = 0
        self.faced: list[int] = []  # the price when each seat last acted

        for seat, ante in forced.antes:
            self.entries.append(("ante", seat, self._pay(seat, ante)))
        # The live seats, deepest first. All pay alike from here on, so the order holds.
        self.contenders = sorted(seats, key=self.stacks.__getitem__, reverse=True)
        for seat, blind in forced.blinds:
            if self.stacks[seat]:
                self.bets[seat] = self._pay(seat, blind)
                self.entries.append(("blind", seat, self.bets[seat]))
        # In the first round, pot limit counts a short or dead blind as posted in full.
        self.unposted = forced.full_blinds - sum(self.bets) if limit == "pot" else 0

    def copy(self) -> Betting:
        twin = Betting.__new__(Betting)
        twin.limit, twin.cap, twin.pot = self.limit, self.cap, self.pot
        twin.leniency, twin.unposted, twin.page = self.leniency, self.unposted, self.page
        twin.actor, twin.legal, twin.price = self.actor, self.legal, self.price
        twin.counted_price, twin.bets_made = self.counted_price, self.bets_made
        twin.full_raise, twin.bring_in = self.full_raise, self.bring_in
        twin.pair_bet, twin.faced = self.pair_bet, self.faced[:]
        twin.stacks, twin.bets, twin.entries = self.stacks[:], self.bets[:], self.entries[:]
        twin.live, twin.waiting, twin.contenders = self.live[:], self.waiting[:], self.contenders[:]
        return twin

    def all_entries(self) -> Iterator[Entry]:
        earlier, page = [], self.page
        while page:
            earlier.append(page.entries)
            page = page.before
        return chain(*reversed(earlier), self.entries)

    def entry_count(self) -> int:
        return len(self.entries) + (self.page.total if self.page else 0)

    def open_round(self, first: int, bet: int, bring_in: int = 0, pair_bet: int = 0) -> None:
        self.full_raise = bet if self.limit == "fixed" or bet > self.price else self.price
        self.bring_in, self.pair_bet = bring_in, pair_bet
        self.faced = [_NOT_ACTED] * len(self.stacks)
        self.start_from(first)

    def start_from(self, first: int) -> None:
        place = bisect_left(self.live, first)
        self.waiting = self.live[place:] + self.live[:place]
        self._pass_turn()

    def nobody_has_acted(self) -> bool:
        return max(self.faced) == _NOT_ACTED

    def fold(self, seat: int) -> None:
        self.live.remove(seat)
        self.contenders.remove(seat)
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
            self.full_raise = self.pair_bet if self.limit == "fixed" else size
        if (amount - self.counted_price) * self.leniency >= self.full_raise:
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

    def open_draw(self) -> None:
        self.actor, *self.waiting = self.live
        self.legal = DRAWING

    def drew(self, seat: int, cards: int) -> None:
        self.entries.append(("draw", seat, cards))
        self.actor, self.legal = (self.waiting.pop(0), DRAWING) if self.waiting else (None, NOTHING)

    def most_callable(self, seat: int) -> int:
        """The largest bet that any other player could make or call in this round."""
        rival = self.contenders[self.contenders[0] == seat]
        return self.stacks[rival] + self.bets[rival]

    def _pay(self, seat: int, amount: int) -> int:
        if amount > self.stacks[seat]:
            amount = self.stacks[seat]
        self.stacks[seat] -= amount
        self.pot += amount
        return amount

    def _pass_turn(self) -> None:
        # This runs on every turn, so it calls nothing.
        waiting, stacks, bets = self.waiting, self.stacks, self.bets
        while waiting:
            seat = waiting.pop(0)
            rival = self.contenders[0]
            if rival == seat:
                rival = self.contenders[1]
            bet, most_callable = bets[seat], stacks[rival] + bets[rival]
            if bet < most_callable and stacks[seat]:
                break
        else:
            self.actor, self.legal = None, NOTHING
            return

        self.actor = seat
        due = base = price = self.price
        can_fold = True
        if self.bring_in and not self.bets_made:
            base = 0
            if not price:
                due, can_fold = self.bring_in, False
        all_in, faced, limit = stacks[seat] + bet, self.faced[seat], self.limit
        if (
            all_in <= due
            or most_callable <= due
            or (faced >= 0 and (price - faced) * self.leniency < self.full_raise)
            or (self.cap and self.bets_made >= self.cap)
        ):
            call = (due if due < all_in else all_in) - bet
            self.legal = new_tuple(Legal, (can_fold, call, None, None, False, 1))
            return

        least, step = base + self.full_raise, 1
        if least > all_in:
            least = all_in
        if limit == "no":
            most = all_in
        elif limit == "pot":
            most = max(least, min(all_in, 2 * price - bet + self.pot + self.unposted))
        else:
            most = max(least, min(all_in, base + self.pair_bet))
            step = most - least or 1
        self.legal = new_tuple(Legal, (can_fold, due - bet, least, most, False, step))
