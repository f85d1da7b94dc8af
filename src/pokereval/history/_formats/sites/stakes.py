"""Works out a hand's rules from what was posted and from the stakes in its first line."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pokereval._checks.errors import PokerError
from pokereval.games import Rules
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._formats.sites.games import from_the_flop
from pokereval.history._formats.sites.header import Contest
from pokereval.history._formats.sites.ledger import Ledger
from pokereval.history._formats.sites.notation import Money
from pokereval.history._formats.sites.statements import Move

_USUAL_CAP = 4


class _Stakes(NamedTuple):
    """All that tells one hand's rules from another's, in chips."""

    limit: str
    bets: tuple[int, int]
    blinds: tuple[int, ...]
    straddles: tuple[int, ...]
    posts: tuple[int, ...]
    ante: int | tuple[int, ...]
    dead_blind: int
    dead_money: int
    bring_in: int
    cap: int | None
    open_pair: bool
    is_bomb_pot: bool
    runs: int


class Posts:
    """The antes, blinds and straddles of one hand, which are paid into its ledger."""

    def __init__(self, contest: Contest, money: Money, ledger: Ledger) -> None:
        self._contest, self._ledger, seats = contest, ledger, len(ledger.stacks)
        stated = [*map(money.chips, contest.stakes)]
        first, second = stated[0], stated[len(stated) > 1]
        if not second:
            raise PokerError("the stakes are nothing")
        self._stated = first, second
        fixed = contest.limit == "fixed"
        self._small, self._big = (first // 2, first) if fixed else (first, second)
        self._antes, self._dead = [0] * seats, [0] * seats
        self._small_seat: int | None = None
        self._big_seats: list[int] = []
        self._straddlers: list[int] = []
        self._live: list[int] = []  # by seat, as if nobody were short

    @property
    def small_bet(self) -> int:
        """The least full bet."""
        return self._big

    def add(self, seat: int, move: Move) -> None:
        """Take account of the next post."""
        verb, amount, ledger = move.verb, move.amount, self._ledger
        dead = 0
        if verb == "ante":
            self._antes[seat] += amount
            ledger.post(seat, amount, 0, move.is_all_in)
            return
        if verb == "big blind":
            if not self._big_seats and amount < ledger.stacks[seat]:
                self._big = amount
            self._big_seats.append(seat)
        elif verb == "small blind" and self._small_seat is None and not self._big_seats:
            self._small_seat = seat
            if amount < ledger.stacks[seat]:
                self._small = amount
        elif verb == "straddle":
            if amount > max(ledger.bets):
                self._straddlers.append(seat)
            amount -= ledger.bets[seat]  # it is stated as a total
        elif verb == "both blinds":
            # A player who cannot pay both pays the dead one first, as with an ante.
            is_short = amount == ledger.stacks[seat] and amount < self._small + self._big
            dead = (
                min(amount, self._small) if is_short or amount <= self._big else amount - self._big
            )
        else:
            dead = amount  # a small blind that was missed
        if amount < 0:
            raise PokerError("a straddle cannot lower a player's bet")
        self._dead[seat] += dead
        ledger.post(seat, dead, amount - dead, move.is_all_in)

    def close(self) -> None:
        """All the posts are in, so set the price of the first round."""
        ledger, small_seat = self._ledger, self._small_seat
        self._live = live = ledger.bets[:]
        if not self._big_seats and not self._contest.game.is_stud:
            # A big blind who is all-in for the ante posts nothing, and still sets the price.
            due = (1, 0) if small_seat is None else ((small_seat + 1) % len(live),)
            if self._contest.tournament or small_seat is not None:
                self._big_seats = [seat for seat in due if not ledger.stacks[seat]][:1]
        if small_seat is not None:
            live[small_seat] = max(live[small_seat], min(self._small, self._big))
        for seat in self._big_seats:
            live[seat] = max(live[seat], self._big)
        ledger.price = max(live)

    def rules(self, dead_money: int, open_pair: bool, skips_first_round: bool, runs: int) -> Rules:
        """The hand's rules, once its ledger is complete."""
        contest, ledger, big = self._contest, self._ledger, self._big
        game, fixed = contest.game, contest.limit == "fixed"
        bets = (big, big)
        if fixed:
            bets = (big, self._stated[1] if big == self._stated[0] < self._stated[1] else 2 * big)
        lacks_small_blind = self._small_seat is None and 0 in self._big_seats and self._small < big
        stakes = _Stakes(
            contest.limit,
            bets,
            *self._blinds(),
            ante=self._ante(),
            dead_blind=self._small if lacks_small_blind and contest.limit == "pot" else 0,
            dead_money=dead_money,
            bring_in=ledger.bring_in if ledger.bring_in < big else 0,
            # Some tables lift the cap when two players are left.
            cap=_USUAL_CAP if fixed and ledger.most_bets <= _USUAL_CAP else None,
            open_pair=fixed and game.is_stud and (open_pair or game.name == "seven-card stud"),
            is_bomb_pot=skips_first_round and game.board_cards > 0 and not any(self._live),
            runs=runs,
        )
        return _rules(_Game(game), stakes, len(self._live))

    def _ante(self) -> int | tuple[int, ...]:
        antes, most = self._antes, max(self._antes)
        stacks = self._ledger.starting_stacks
        if not any(self._dead) and (not most or antes == [min(most, each) for each in stacks]):
            return most
        return tuple(map(int.__add__, antes, self._dead))

    def _blinds(self) -> tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]:
        """The blinds, straddles and posts that put these bets in, and make the right seat open."""
        live, small_seat = self._live, self._small_seat
        if not self._big_seats:
            return (), (), _trimmed(live)
        order = [1, 0] if len(live) == 2 else [*range(len(live))]
        after = -1 if small_seat is None else small_seat
        big_seat = min(self._big_seats, key=lambda seat: (seat - after - 1) % len(live))
        bets = {} if small_seat is None else {small_seat: min(self._small, self._big)}
        bets[big_seat] = self._big
        in_turn = [*map(order.index, (*bets, *self._straddlers))]
        if all(map(int.__lt__, in_turn, in_turn[1:])):
            bets |= {seat: live[seat] for seat in self._straddlers}
        else:
            # Blinds go round in order. The seat that acts last stands for them, and all else posts.
            big_seat = [big_seat, *self._straddlers][-1]
            bets = {big_seat: self._big}
        row, count = _trimmed([bets.get(seat, 0) for seat in order]), order.index(big_seat) + 1
        posts = _trimmed([bet if bet > bets.get(seat, 0) else 0 for seat, bet in enumerate(live)])
        if len(row) == 1 and len(live) == 2:
            return (*row, 0), (), posts  # a lone blind would otherwise be the other seat's
        return row[:count], row[count:], posts


class _Game:
    """A game as a key that is quick to compare. There is only one `Rules` for each."""

    __slots__ = ("rules",)

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __hash__(self) -> int:
        return id(self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Game) and self.rules is other.rules


@lru_cache(maxsize=1 << 10)
def _rules(game: _Game, stakes: _Stakes, seats: int) -> Rules:
    options = stakes._asdict()
    bets = options.pop("bets")
    streets = tuple(replace(each, bet=bets[each.bet - 1]) for each in game.rules.streets)
    if options.pop("open_pair"):
        streets = (streets[0], replace(streets[1], pair_bet=bets[1]), *streets[2:])
    if options.pop("is_bomb_pot"):
        streets = from_the_flop(streets)
    rules = replace(game.rules, streets=streets, **options)
    if seats > rules.max_players:
        rules = replace(rules, burns=False)  # a site need not burn, so it may seat more
    forced_bets_of(rules, seats)
    return rules


def _trimmed(amounts: Sequence[int]) -> tuple[int, ...]:
    end = len(amounts)
    while end and not amounts[end - 1]:
        end -= 1
    return tuple(amounts[:end])
