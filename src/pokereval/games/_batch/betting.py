"""The chips and the turn at every table. It states for arrays what `_betting` does."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._pickling import Recipe, recipe
from pokereval.games._betting.betting import pot_raise
from pokereval.games._rules.rules import BaseRules, forced_bets_of

MOST_SEATS = 10
NOBODY = -1
FOLDS, CALLS = -1, 0

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A set of seats is held as the bits of one integer.
_SETS = 1 << MOST_SEATS
_SEATS = np.arange(MOST_SEATS)
_MEMBERS = (np.arange(_SETS) >> _SEATS[:, None] & 1).astype(bool)
_BITS = np.append(1 << _SEATS, 0)  # NOBODY reads the last


def _first_members(start: int) -> Ints:
    clockwise = np.roll(_SEATS, -start)
    return np.where(_MEMBERS.any(axis=0), clockwise[_MEMBERS[clockwise].argmax(axis=0)], NOBODY)


_FIRST_MEMBERS = np.concatenate([_first_members(start) for start in range(MOST_SEATS)])


class BatchLegal(NamedTuple):
    """What each table's actor may do, as arrays [tables]. All are 0 where the hand is over.

    `call` is the chips that a call adds, and 0 is a check. A raise may be to any amount from
    `min_to` to `max_to`, and both are 0 where there is no raise.
    """

    can_fold: Flags
    call: Ints
    min_to: Ints
    max_to: Ints

    def __reduce__(self) -> Recipe:
        return recipe("games.BatchLegal", **self._asdict())


class Turn(NamedTuple):
    """Each table's actor."""

    place: Ints  # in a flattened [seats, tables]
    stack: Ints
    bet: Ints
    legal: BatchLegal


class Betting:
    """A move assumes that it is legal. `tables` is always an array of distinct indices."""

    def __init__(self, rules: BaseRules, seats: int, tables: int) -> None:
        self.seats, self.limit, self.cap = seats, rules.limit, rules.cap
        self.forced = forced_bets_of(rules, seats)
        self.antes = _by_seat(self.forced.antes, seats)
        self._blinds = _by_seat(self.forced.blinds, seats)
        self._street_bets = np.array([street.bet for street in rules.streets], np.int64)
        self._all_tables = np.arange(tables)
        self._turn: Turn | None = None

        def zeros(*shape: int) -> Ints:
            return np.zeros((*shape, tables), np.int64)

        self.starting_stacks = zeros(seats)
        self.stacks = zeros(seats)  # without winnings
        self.bets = zeros(seats)
        # Kept only in a game that deals hole cards after the first street.
        self._deals_late = rules.streets[0].down < rules.hole_cards
        self.folded_on = zeros(seats * self._deals_late)
        self.actor, self.street, self.pot = zeros(), zeros(), zeros()
        self.unposted = zeros()  # short and dead blinds, which pot limit counts at first
        self._price, self._full_raise = zeros(), zeros()
        self._bets_made, self._counted_price = zeros(), zeros()  # kept only under a cap
        # The largest bet that two live seats can make in this round. No more can be called.
        self._most_callable = zeros()

        # Sets of seats. Those with chips, and those waiting, are live.
        self.live, self._with_chips = zeros(), zeros()
        self._waiting, self._acted = zeros(), zeros()

    def start_hands(self, tables: Ints, stacks: Ints) -> Ints:
        """Post the antes and blinds. Return the tables where that leaves nothing to decide."""
        forced, self._turn = self.forced, None
        after_antes = np.maximum(stacks - self.antes, 0) if forced.antes else stacks
        blinds = np.minimum(after_antes, self._blinds)
        behind = after_antes - blinds
        self.starting_stacks[:, tables] = stacks
        self.stacks[:, tables] = behind
        self.bets[:, tables] = blinds
        self.pot[tables] = (stacks - behind).sum(axis=0) + forced.dead_money
        if self.limit == "pot":
            self.unposted[tables] = forced.full_blinds - blinds.sum(axis=0)
        if self._deals_late:
            self.folded_on[:, tables] = len(self._street_bets)
        self.street[tables] = 0
        self.live[tables] = (1 << self.seats) - 1
        self._with_chips[tables] = _as_sets(behind > 0)
        self._most_callable[tables] = _second_largest(after_antes)

        bet = self._street_bets[0]
        full_raise = bet if self.limit == "fixed" else max(bet, forced.price)
        self._open_round(tables, forced.price, full_raise, forced.bets_made)
        self._pass_turn(tables, forced.first or 0)
        return tables.compress(self.actor[tables] == NOBODY)

    def move(self, actions: Ints, moving: Flags) -> Ints:
        """Play an action at each table in `moving`. Return those whose betting is now all over."""
        place, stack, bet, legal = self.turn()
        self._turn = None
        actions = actions * moving
        raisers, folding = (actions > CALLS).nonzero()[0], actions == FOLDS
        raised_to = actions[raisers]

        added = legal.call * (moving & ~folding)
        added[raisers] = raised_to - bet[raisers]
        self.stacks.reshape(-1)[place] = stack - added
        self.bets.reshape(-1)[place] = bet + added
        self.pot += added

        actor = _set_of(self.actor) * moving
        self._acted |= actor
        self._with_chips &= ~(actor * (folding | (added == stack)))
        self._raise(raisers, raised_to)
        folders = folding.nonzero()[0]
        self._fold(folders, actor[folders])
        self._waiting &= ~actor
        self._pass_turn(slice(None), self.actor)

        closed: Ints = (moving & (self.actor == NOBODY)).nonzero()[0]
        goes_on = has_several(self._with_chips[closed])
        goes_on &= self.street[closed] < len(self._street_bets) - 1
        self._next_street(closed.compress(goes_on))
        return closed.compress(~goes_on)

    def collect(self, tables: Ints) -> Ints:
        """End the betting: return any bet that nobody called, and take the pots to be awarded."""
        bets = self.bets.take(tables, axis=1)
        uncalled = np.maximum(bets - _second_largest(bets), 0)
        self.stacks[:, tables] = self.stacks.take(tables, axis=1) + uncalled
        self.bets[:, tables] = 0
        pots: Ints = self.pot[tables] - uncalled.sum(axis=0)
        self.pot[tables] = 0
        return pots

    def turn(self) -> Turn:
        """It is worked out on demand, so a move and then a new deal pay for it only once."""
        if self._turn is None:
            place = self.actor * len(self.actor) + self._all_tables
            stack, bet = self.stacks.take(place), self.bets.take(place)
            self._turn = Turn(place, stack, bet, self._legal(stack, bet))
        return self._turn

    def pot_raise(self, fraction: float) -> Ints:
        """It is 0 where the hand is over."""
        _, _, bet, (playing, call, _, _) = self.turn()
        amounts: Ints = pot_raise(bet + call, self.pot + self.unposted + call, fraction, _floored)
        return amounts * playing

    def _legal(self, stack: Ints, bet: Ints) -> BatchLegal:
        playing, price, all_in = self.actor != NOBODY, self._price, stack + bet
        owed = price - bet
        # A seat that has acted and still has chips last faced a price equal to its own bet.
        reopened = owed >= self._reopening_raise(self._full_raise)
        reopened |= (self._acted & _set_of(self.actor)) == 0
        may_raise = playing & reopened & (np.minimum(all_in, self._most_callable) > price)
        if self.cap:
            may_raise &= self._bets_made < self.cap

        least = most = np.minimum(price + self._full_raise, all_in)
        if self.limit == "no":
            most = all_in
        elif self.limit == "pot":
            pot_after_call = self.pot + self.unposted + owed
            most = np.maximum(least, np.minimum(all_in, price + pot_after_call))
        call = np.minimum(owed, stack) * playing
        return BatchLegal(playing, call, least * may_raise, most * may_raise)

    def _raise(self, tables: Ints, amounts: Ints) -> None:
        full_raise = np.maximum(self._full_raise[tables], amounts - self._price[tables])
        self._full_raise[tables], self._price[tables] = full_raise, amounts
        self._waiting[tables] = self._with_chips[tables]
        if self.cap:
            counts = amounts - self._counted_price[tables] >= self._reopening_raise(full_raise)
            self._bets_made[tables] += counts
            self._counted_price[tables[counts]] = amounts[counts]

    def _fold(self, tables: Ints, folders: Ints) -> None:
        self.live[tables] = live = self.live[tables] & ~folders
        if self._deals_late:
            self.folded_on[self.actor[tables], tables] = self.street[tables]
        all_in = self.stacks.take(tables, axis=1) + self.bets.take(tables, axis=1)
        self._most_callable[tables] = _second_largest(all_in * as_flags(live, self.seats))

    def _next_street(self, tables: Ints) -> None:
        """Two seats here have chips, so both matched the price, and no bet is uncalled."""
        self.street[tables] = street = self.street[tables] + 1
        self.bets[:, tables] = 0
        self._most_callable[tables] -= self._price[tables]
        if self.limit == "pot":
            self.unposted[tables] = 0
        self._open_round(tables, 0, self._street_bets[street], 0)
        self.actor[tables] = first_from(self._waiting[tables], 0)

    def _open_round(self, tables: Ints, price: int, full_raise: Ints | int, bets_made: int) -> None:
        self._price[tables], self._full_raise[tables] = price, full_raise
        self._waiting[tables], self._acted[tables] = self._with_chips[tables], 0
        if self.cap:
            self._counted_price[tables], self._bets_made[tables] = price, bets_made

    def _pass_turn(self, which: Ints | slice, start: Ints | int) -> None:
        """Give the turn to the first seat from `start` that is waiting and could lose more."""
        tables = self._all_tables[which]
        actor = first_from(self._waiting[which], start)
        bet = self.bets.take(actor * len(self.actor) + tables)
        # A seat whose bet covers every opponent has nothing to decide. Only one can be so placed.
        covers = ((bet >= self._most_callable[which]) & (actor != NOBODY)).nonzero()[0]
        passed, seat = tables[covers], actor[covers]
        self._waiting[passed] = waiting = self._waiting[passed] & ~_set_of(seat)
        actor[covers] = first_from(waiting, seat)
        self.actor[which] = actor

    def _reopening_raise(self, full_raise: Ints) -> Ints:
        """The half-bet rule: in fixed limit, half a bet counts as a full one."""
        return (full_raise + 1) >> 1 if self.limit == "fixed" else full_raise


def _set_of(seats: Ints) -> Ints:
    """The set of just this seat, which is empty for NOBODY."""
    return _BITS.take(seats)


def _as_sets(flags: Flags) -> Ints:
    sets: Ints = (flags * _BITS[: len(flags), None]).sum(axis=0)
    return sets


def as_flags(sets: Ints, seats: int) -> Flags:
    return _MEMBERS[:seats].take(sets, axis=1)


def has_several(sets: Ints) -> Flags:
    several: Flags = (sets & (sets - 1)) != 0
    return several


def first_from(sets: Ints, start: Ints | int) -> Ints:
    """The first member at or clockwise from the seat `start`. An empty set gives NOBODY."""
    return _FIRST_MEMBERS.take(sets + start * _SETS)


def _by_seat(amounts: tuple[tuple[int, int], ...], seats: int) -> Ints:
    return np.array([[dict(amounts).get(seat, 0)] for seat in range(seats)], np.int64)


def _floored(chips: NDArray[np.float64]) -> Ints:
    """As `floor` does, up to a size that is far above any stack and still fits."""
    return np.minimum(np.floor(chips), 2.0**62).astype(np.int64)


def _second_largest(chips: Ints) -> Ints:
    """Among the seats of each table. This is much faster than a sort."""
    first: Ints = np.maximum(chips[0], chips[1])
    second: Ints = np.minimum(chips[0], chips[1])
    for row in chips[2:]:
        np.maximum(second, np.minimum(first, row), out=second)
        np.maximum(first, row, out=first)
    return second
