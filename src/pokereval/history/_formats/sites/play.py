"""Follows a hand's statements in turn, and gives its rules, actions and stated result."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from pokereval._checks.errors import PokerError
from pokereval.games import Rules
from pokereval.games._rules.actions import new_tuple
from pokereval.history._formats.sites.dealing import Cards, Dealing
from pokereval.history._formats.sites.header import Header
from pokereval.history._formats.sites.ledger import Ledger
from pokereval.history._formats.sites.notation import LineError, Money
from pokereval.history._formats.sites.stakes import Posts
from pokereval.history._formats.sites.statements import POSTS, Move, Statement
from pokereval.history._formats.sites.summary import RUNS, Summary
from pokereval.history._hand import RecordedAction, Result

_NOBODY = -1


class Play:
    """One hand as its text tells it. Amounts are in chips until `result` gives them as money."""

    def __init__(
        self,
        lines: Sequence[str],
        header: Header,
        money: Money,
        players: Sequence[str],
        stacks: Sequence[int],
        summary: Summary,
    ) -> None:
        contest, self._dialect = header.contest, header.dialect
        self.dealing = Dealing(contest.game, len(players), lines, summary.boards)
        self.absent: list[int] = []  # the seats that fold with nothing to decide
        self._ledger = Ledger(stacks, money)
        self._posts = Posts(contest, money, self._ledger)
        self._lines, self._money, self._players, self._summary = lines, money, players, summary
        self._collected, self._outside = [0] * len(players), [0] * len(players)
        self._run: int | None = None  # the one whose showdown the text has reached
        self._winners_by_run: dict[int, set[int]] = {}
        self._sold_claims: set[int] = set()  # at PokerStars, where the site then takes the pot
        self._hedged: set[int] = set()  # at GGPoker, where the player does and settles up
        self._shows: dict[int, tuple[int, Cards]] = {}
        self._mucks: dict[int, int] = {}
        self._concedes: tuple[int, int] | None = None  # the seat and line of a Bet & Muck
        self._dead_money, self._open_pair = 0, False
        self._first_street_with_betting: int | None = None
        self._contradiction: str | None = None

    def follow(self, statements: Sequence[Statement]) -> None:
        """Take account of all the hand's lines."""
        seats = {name: seat for seat, name in enumerate(self._players)}
        seats[""] = _NOBODY
        handlers, index = self._HANDLERS, 0
        try:
            for index, name, move in self._after_the_posts(statements, seats):
                handlers[move.verb](self, index, seats[name], move)
        except PokerError as error:
            raise LineError(index, error) from None
        self._ledger.close_round()
        self.dealing.finish_boards()
        if self._concedes:
            self._concede(*self._concedes)
        self._show_down()

    def rules(self) -> Rules:
        """The game with its stakes."""
        skips_first_round = bool(self._first_street_with_betting)
        runs = len(self.dealing.boards)
        return self._posts.rules(self._dead_money, self._open_pair, skips_first_round, runs)

    def result(self, odd_chip: int) -> Result:
        """What the text says was won, and where it first contradicts itself."""
        worth, summary, outside = self._money.worth, self._summary, self._outside
        forfeits = self._compare_outcomes()
        collected, rake, fees = self._collected_from_matched_pot(), summary.rake, summary.fees
        if rake and sum(self._collected) + rake - summary.tax == summary.total:
            rake, fees = rake - summary.tax, fees - summary.tax
        return Result(
            collected=self._money.worths(collected),
            rake=None if rake is None else worth(rake),
            fees=worth(fees) if fees and sum(map(bool, collected)) > 1 else 0,
            outside=tuple(map(worth, outside)) if any(outside) else (),
            cashed_out=frozenset(self._sold_claims | self._hedged),
            forfeits=tuple(map(worth, forfeits)) if any(forfeits) else (),
            odd_chip=odd_chip,
            contradiction=self._contradiction,
            winners_by_run=self._winners_of_each_run(),
        )

    def _after_the_posts(
        self, statements: Sequence[Statement], seats: dict[str, int]
    ) -> list[Statement]:
        """Pay the posts, and give the other statements. A straddle may follow the deal."""
        early = []
        for place, statement in enumerate(statements):
            index, name, move = statement
            if move.verb in POSTS:
                try:
                    self._posts.add(seats[name], move)
                except PokerError as error:
                    raise LineError(index, error) from None
            elif move.verb in ("street", "dealt", "cash drop"):
                early.append(statement)
            else:
                early += statements[place:]
                break
        self._posts.close()
        return early

    def _post_late(self, index: int, seat: int, move: Move) -> None:
        raise PokerError("the betting has begun, so nothing can be posted")

    def _street(self, index: int, seat: int, move: Move) -> None:
        if self._concedes:
            self._check_down(index)
        if self.dealing.street >= 0 and move.title != "PRE-FLOP":
            self._ledger.close_round()
        self.dealing.start_street(index, move)
        ordinal, _, rest = move.title.partition(" ")
        if ordinal in RUNS and rest.startswith("SHOW"):
            self._run = RUNS.index(ordinal)

    def _dealt(self, index: int, seat: int, move: Move) -> None:
        if any(move.cards):
            self.dealing.name_cards(index, seat, move.cards)

    def _fold(self, index: int, seat: int, move: Move) -> None:
        dealing = self.dealing
        if seat not in dealing.live:
            raise PokerError("this player has already folded")
        dealing.live.remove(seat)
        if self._ledger.has_nothing_to_decide(seat, dealing.live):
            self.absent.append(seat)
        self._decide(index, seat, "fold")
        if move.cards:
            self._show(index, seat, move)

    def _check(self, index: int, seat: int, move: Move) -> None:
        self._ledger.check(seat)
        self._decide(index, seat, "call")

    def _call(self, index: int, seat: int, move: Move) -> None:
        self._ledger.call(seat, move)
        self._decide(index, seat, "call")

    def _raise(self, index: int, seat: int, move: Move) -> None:
        self._decide(index, seat, "raise", self._ledger.raise_to(seat, move))

    def _bet_and_muck(self, index: int, seat: int, move: Move) -> None:
        self._raise(index, seat, move._replace(verb="bet"))
        self._concedes = seat, index

    def _concede(self, seat: int, index: int) -> None:
        """Called, that bet loses whatever its cards. The engine must first reach a showdown."""
        if seat in self.dealing.live and len(self.dealing.live) > 1:
            self._check_down(index)
            while self.dealing.deal_unseen_street(index):
                self._check_down(index)
            self._mucks[seat] = index

    def _check_down(self, index: int) -> None:
        can_bet = [seat for seat in self.dealing.live if self._ledger.stacks[seat]]
        if self.dealing.actions[-1].kind == "board" and len(can_bet) > 1:
            for seat in can_bet:
                self._decide(index, seat, "call")

    def _bring_in(self, index: int, seat: int, move: Move) -> None:
        if move.amount >= self._posts.small_bet:
            self._raise(index, seat, move._replace(verb="bet"))
        else:
            self._ledger.bring(seat, move)
            self._decide(index, seat, "bring-in")

    def _decide(self, index: int, seat: int, kind: str, total: int = 0) -> None:
        dealing = self.dealing
        if self._first_street_with_betting is None:
            self._first_street_with_betting = dealing.street
        amount = total and self._money.worth(total)
        dealing.actions.append(
            new_tuple(RecordedAction, (kind, seat, (), amount, self._lines[index]))
        )
        dealing.indices.append(index)

    def _draw(self, index: int, seat: int, move: Move) -> None:
        self._ledger.close_round()  # a game with one draw has no title for it
        named = move.cards[0] if move.cards and move.amount else ()
        self.dealing.draw(index, seat, move.amount, named)

    def _show(self, index: int, seat: int, move: Move) -> None:
        """A hand is shown again for each run, and may be shown a card at a time."""
        _, before = self._shows.get(seat, (0, ()))
        cards = sum(move.cards, ())
        self._shows[seat] = index, (*cards, *[card for card in before if card not in cards])

    def _muck(self, index: int, seat: int, move: Move) -> None:
        self._mucks.setdefault(seat, index)
        if move.cards:
            self._show(index, seat, move)

    def _uncalled(self, index: int, seat: int, move: Move) -> None:
        self._ledger.give_back(seat, move.amount)

    def _collect(self, index: int, seat: int, move: Move) -> None:
        self._collected[seat] += move.amount
        if self._run is not None and move.amount:
            self._winners_by_run.setdefault(self._run, set()).add(seat)

    def _deal_outside(self, index: int, seat: int, move: Move) -> None:
        pays = move.verb in ("cash-out risk", "premium")
        self._outside[seat] += -move.amount if pays else move.amount
        if move.verb == "cash out":
            if seat in self._sold_claims:
                raise PokerError("this player has already cashed out")
            if move.amount > self._summary.total:
                raise PokerError("this is more than the pot")
            self._sold_claims.add(seat)
        elif move.verb.startswith("cash-out"):
            self._hedged.add(seat)

    def _cash_drop(self, index: int, seat: int, move: Move) -> None:
        self._dead_money += move.amount

    def _allow_double_bet(self, index: int, seat: int, move: Move) -> None:
        self._open_pair = True

    _HANDLERS: ClassVar[dict[str, Callable[["Play", int, int, Move], None]]] = {
        **dict.fromkeys(POSTS, _post_late),
        **dict.fromkeys(("bet", "raise"), _raise),
        **dict.fromkeys(("draw", "stand pat"), _draw),
        **dict.fromkeys(("cash out", "cash-out risk", "cash-out payment"), _deal_outside),
        **dict.fromkeys(("premium", "compensation", "bounty"), _deal_outside),
        "bet and muck": _bet_and_muck,
        "street": _street,
        "dealt": _dealt,
        "fold": _fold,
        "check": _check,
        "call": _call,
        "bring-in": _bring_in,
        "show": _show,
        "muck": _muck,
        "uncalled": _uncalled,
        "collect": _collect,
        "cash drop": _cash_drop,
        "open pair": _allow_double_bet,
    }

    def _show_down(self) -> None:
        """Show every hand that the text names. A mucked one competes too, so it must be beaten."""
        dealing, shows, outcomes = self.dealing, self._shows, self._summary.outcomes
        for seat, name in enumerate(self._players):
            if name not in outcomes:
                if seat in dealing.live and self._summary.needs_seats(self._dialect):
                    last = max(index for index, _ in outcomes.values())
                    raise LineError(last, "the hand is cut off in its summary")
            elif cards := outcomes[name][1].cards:
                _, shown = shows.get(seat, (0, ()))
                if not ({*shown} <= {*cards} or {*cards} <= {*shown}):
                    self._contradict(f"the summary gives {name} other cards than were shown")
                elif len(cards) > len(shown):
                    shows[seat] = outcomes[name][0], cards
        if self._concedes and self._concedes[0] in self._mucks:
            shows.pop(self._concedes[0], None)
        for seat, (index, cards) in shows.items():
            if not dealing.show(index, seat, cards):
                self._contradict(f"{self._players[seat]} shows other cards than were dealt")
        for seat, index in self._mucks.items():
            if seat not in shows:
                dealing.add(index, "muck", seat)

    def _winners_of_each_run(self) -> tuple[frozenset[int], ...]:
        """Who collects under each run's title. A run with nobody may be listed with another."""
        named, runs = self._winners_by_run, len(self.dealing.boards)
        if len(named) < 2 or named.keys() != {*range(runs)}:
            return ()
        return tuple(frozenset(named[run]) for run in range(runs))

    def _compare_outcomes(self) -> list[int]:
        """Check the summary's amounts by player, and give what each won for the site."""
        forfeits, worth = [0] * len(self._players), self._money.worth
        for seat, name in enumerate(self._players):
            if name not in self._summary.outcomes:
                continue
            index, (_, won, outside, sold_claim, _, side_payments) = self._summary.outcomes[name]
            collected = self._collected[seat]
            if won is not None and won > collected and seat in self._sold_claims:
                forfeits[seat] = won - collected
            elif won is not None and won != collected:
                self._contradict(
                    f"{name} collects {worth(collected)}, but the summary says {worth(won)}"
                )
            if sold_claim and seat not in self._sold_claims:
                raise LineError(index, "no line says what this player cashed out for")
            if outside is not None and outside != self._outside[seat]:
                dealt = worth(self._outside[seat])
                raise LineError(index, f"this player's cash-outs and insurance come to {dealt}")
            self._outside[seat] += side_payments
        return forfeits

    def _collected_from_matched_pot(self) -> list[int]:
        """What each seat collected of the pot as the engine counts it, and check the total."""
        summary, worth, unstated = self._summary, self._money.worth, self._ledger.unstated_returns
        # An ante that went back is in the engine's pot, and not in the text's.
        antes_back = [max(-chips, 0) for chips in unstated]
        pot = self._ledger.pot + self._dead_money
        collected = [*map(int.__add__, self._collected, antes_back)]
        if summary.total != pot - sum(antes_back):
            without_returns = [*map(int.__sub__, self._collected, unstated)]
            counts_uncalled = pot > 0 and summary.total == pot + sum(unstated)
            # Where a site never counts an uncalled bet, this sum means a lost line.
            if self._dialect.may_count_uncalled and counts_uncalled and min(without_returns) >= 0:
                return without_returns  # the uncalled bet was left in the pot, and won back
            self._contradict(
                f"the bets come to {worth(pot)}, but the total pot is {worth(summary.total)}"
            )
        if summary.pots and summary.total - sum(summary.pots) not in (0, summary.rake):
            self._contradict("the main pot and the side pots do not add up to the total pot")
        return collected

    def _contradict(self, how: str) -> None:
        self._contradiction = self._contradiction or how
