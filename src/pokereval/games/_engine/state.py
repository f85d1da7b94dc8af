"""The engine: one hand of any game, from decision to decision."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Any

from pokereval._cards.cards import JOKER, Card, Cards
from pokereval._cards.seeds import derived_seed
from pokereval._checks.arguments import seed_or_random, whole_number, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._pickling import Recipe, recipe
from pokereval.games._engine import opening
from pokereval.games._engine.betting import Betting
from pokereval.games._engine.card_source import (
    Dealer,
    Held,
    RecordedDealer,
    cards_apart_from,
    fresh_dealer,
)
from pokereval.games._engine.events import write_cards
from pokereval.games._engine.position import Position, known
from pokereval.games._engine.pots import Pot
from pokereval.games._engine.settlement import award_pots
from pokereval.games._engine.view import View
from pokereval.games._rules.actions import DRAWING, MOST_CHIPS, Action, new_tuple
from pokereval.games._rules.rules import Rules, Street, chips_by_seat

if TYPE_CHECKING:
    from typing import Self


class State(Position):
    """A hand in progress, with every card. `Rules.deal` makes one. Give a bot `view(seat)`."""

    __slots__ = ("_dealer",)

    def __init__(self, rules: Rules, stacks: tuple[int, ...], dealer: Dealer) -> None:
        self._rules, self._start, self._dealer = rules, stacks, dealer
        self._betting = Betting(stacks, rules._forced_bets(len(stacks)), rules.limit, rules.cap)
        self._dealt, self._discards = [()] * len(stacks), [()] * len(stacks)
        self._board, self._left = (), len(rules.ranking.deck)
        self._shown, self._awarded = {}, None
        self._start_street(0)
        if self._betting.actor is None:
            self._advance()

    @classmethod
    def _deal(
        cls,
        rules: Rules,
        stacks: Iterable[int],
        seed: int | None,
        hands: Iterable[Cards | None] | None,
        board: Cards | None,
    ) -> Self:
        start = _read_stacks(stacks)
        return cls(
            rules, start, fresh_dealer(rules, len(start), seed_or_random(seed), hands, board)
        )

    def apply(self, action: Action) -> None:
        """Play the actor's decision, and deal on to the next. An illegal one changes nothing."""
        if type(action) is not Action:
            raise wrong_type("an action", "FOLD, CALL, raise_to(...) or draw(...)", action)
        betting = self._betting
        seat, legal, kind = betting.actor, betting.legal, action.kind
        if seat is None:
            raise PokerError(f"{quoted(action)} is not legal: the hand is over")
        if kind == "call" and legal is not DRAWING:
            betting.call(seat)
        elif kind == "fold" and legal.can_fold:
            betting.fold(seat)
        elif kind == "raise" and legal._allows(action.amount):
            betting.raise_to(seat, action.amount)
        elif kind == "draw" and legal.draw:
            self._exchange(seat, action.cards)
        else:
            raise PokerError(f"{quoted(action)} is not legal: seat {seat} may {legal}")
        if betting.actor is None:
            self._advance()

    def copy(self) -> State:
        """An independent state that will deal the same cards."""
        twin = State.__new__(State)
        twin._copy_from(self)
        twin._dealer = self._dealer.copy()
        return twin

    def view(self, seat: int) -> View:
        """All that this seat may know now, and no path to anything else."""
        seat = whole_number("seat", seat, 0, len(self._start) - 1)
        moment = self._betting.entry_count()
        return View(self, seat, derived_seed(self._dealer.seed, f"bot {seat} {moment}"))

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __repr__(self) -> str:
        return f"<State of {self._summary()}>"

    def __reduce__(self) -> Recipe:
        from pokereval.games._engine.transcript import state_fields

        return recipe("games.State._restore", **state_fields(self))

    @staticmethod
    def _restore(**fields: Any) -> State:
        from pokereval.games._engine.transcript import restore_state

        return restore_state(**fields)

    def _advance(self) -> None:
        """Deal and settle until there is a decision to make, or the hand is over."""
        betting = self._betting
        while betting.actor is None:
            if betting.price:
                betting.close_round()
            if len(betting.live) == 1:
                seat, amount = betting.live[0], betting.pot
                self._pay_out([new_tuple(Pot, (amount, (seat,), ((seat, amount),)))])
                return
            if self._street + 1 == len(self._rules.streets):
                self._showdown()
                return
            self._start_street(self._street + 1)

    def _start_street(self, index: int) -> None:
        self._street = index
        betting, street = self._betting, self._rules.streets[index]
        betting.entries.append(("street", None, index))
        each, shared = street.down + street.up, street.board
        if street.shared_if_short and self._must_share():
            each, shared = 0, 1
        if index and self._left > each * len(betting.live) + shared:
            self._dealer.burn()
            self._left -= 1
        if each:
            self._deal_round(each)
        if shared:
            self._board += self._next_cards(-1, len(self._board), shared)
            betting.entries.append(("board", None, shared))
        if street.draw:
            betting.open_draw()
        else:
            self._open_betting(street)

    def _must_share(self) -> bool:
        """Whether the deck is short. A record has the last word, since houses differ."""
        live, script = self._betting.live, self._dealer.script
        if isinstance(self._dealer, RecordedDealer):
            if len(script[-1]) > len(self._board):
                return True
            if all(len(script[seat]) > len(self._dealt[seat]) for seat in live):
                return False
        return self._left < len(live)

    def _deal_round(self, each: int) -> None:
        """Deal one card at a time, from the left of the button."""
        live, dealt = self._betting.live, self._dealt[:]
        self._dealt = dealt
        self._betting.entries.append(("deal", None, each))
        script, had = self._dealer.script, len(dealt[live[0]])
        if script and all(len(dealt[seat]) == had <= len(script[seat]) - each for seat in live):
            for seat in live:
                dealt[seat] = script[seat][: had + each]
            self._left = max(self._left - each * len(live), 0)
            return
        if script or len(self._dealer.stub) < each * len(live):
            for seat in live * each:
                dealt[seat] += self._next_cards(seat, len(dealt[seat]), 1)
            return
        players = len(live)
        cards = self._dealer.take(each * players)
        self._left -= each * players
        for place, seat in enumerate(live):
            dealt[seat] += cards[place::players]

    def _next_cards(self, seat: int, had: int, count: int) -> Held:
        """The next cards for a seat that has had so many. Seat -1 is the board."""
        dealer = self._dealer
        if dealer.script:
            cards = dealer.script[seat][had : had + count]
            cards += dealer.take(count - len(cards))
        else:
            cards = dealer.take(count)
        if len(cards) < count:
            spare = dealer.reshuffled(self._out_of_play(seat, cards), sum(map(len, self._dealt)))
            cards += spare.take(count - len(cards))
        self._left = self._left - count if self._left > count else 0
        return cards

    def _out_of_play(self, seat: int, just_taken: Held) -> list[Card]:
        """The cards to reshuffle when the stub runs out. Nobody gets their own discards back."""
        draws = self._rules.draws
        held = [self._hand(each) for each in self._betting.live] if draws else self._dealt
        had = map(len, [*self._dealt, self._board])
        promised = [cards[count:] for cards, count in zip(self._dealer.script, had, strict=False)]
        own = self._discards[seat] if seat >= 0 else ()
        in_play = chain(just_taken, self._board, *held, *promised, *own)
        return cards_apart_from(in_play, self._rules.ranking.deck)

    def _exchange(self, seat: int, cards: Held) -> None:
        held, discards = list(self._hand(seat)), []
        for card in cards:
            # Jokers stand for each other, and a record's unknown card for any.
            twin = JOKER + (card == JOKER) if card is not None and card >= JOKER else card
            found = [each for each in (card, twin, None) if each in held]
            if not found:
                raise PokerError(
                    f"seat {seat} cannot discard {write_cards(cards)}: "
                    f"it holds {write_cards(self._hand(seat))}"
                )
            mine = held.pop(held.index(found[0]))  # type: ignore[arg-type]
            discards.append(card if mine is None else mine)

        self._dealt, self._discards = self._dealt[:], self._discards[:]
        self._discards[seat] += (tuple(discards),)
        if len(discards) > self._left:
            self._betting.entries.append(("reshuffle", None, len(discards) - self._left))
        self._dealt[seat] += self._next_cards(seat, len(self._dealt[seat]), len(discards))
        self._betting.drew(seat, len(discards))
        if self._betting.actor is None:
            self._open_betting(self._rules.streets[self._street])

    def _open_betting(self, street: Street) -> None:
        rules = self._rules
        first = None if self._street else rules._forced_bets(len(self._start)).first
        bring_in, pair_bet = 0 if self._street else rules.bring_in, 0
        if first is None and rules.is_stud:
            up_cards = self.up_cards
            showing = {seat: cards for seat in self.live if (cards := known(up_cards[seat]))}
            if showing:
                choose = opening.bring_in_seat if bring_in else opening.best_showing_seat
                first = choose(showing, rules.ranking)
            if street.pair_bet and opening.a_pair_shows(showing, rules.ranking):
                pair_bet = street.pair_bet
        self._betting.open_round(first or 0, street.bet, bring_in, pair_bet)

    def _showdown(self) -> None:
        betting, dealer, board = self._betting, self._dealer, self.board
        hands: dict[int, Any] = {}
        all_dealt = len(board) == len(self._board) and not dealer.ran_out(self._dealt)
        for seat in betting.live:
            cards = dealer.shows.get(seat) or self._hand(seat)
            if None not in cards and seat not in dealer.mucks and all_dealt:
                hands[seat] = cards
        pots = award_pots(self._rules, self._open_pots(), hands, board, dealer.mucks)
        if pots is not None:
            self._shown = hands
            for seat in betting.live:
                betting.entries.append(("show" if seat in hands else "muck", seat, 0))
            self._pay_out(pots)

    def _pay_out(self, pots: list[Pot]) -> None:
        self._awarded = tuple(pots)
        for pot in reversed(pots):
            for seat, amount in pot.won:
                self._betting.award("win", seat, amount)


def _read_stacks(stacks: Iterable[int]) -> tuple[int, ...]:
    if type(stacks) in (list, tuple):
        start = tuple(stacks)
        if set(map(type, start)) == {int} and min(start) > 0 and max(start) <= MOST_CHIPS:
            return start
    return chips_by_seat("stacks", stacks, 1)
