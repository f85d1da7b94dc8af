"""How a hand moves: from one decision, through any dealing and settling, to the next."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, NamedTuple

from pokereval._cards.cards import JOKER, Card
from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval.games._engine import opening
from pokereval.games._engine.betting import Betting
from pokereval.games._engine.card_source import BOARD, CardSource, Held, cards_apart_from
from pokereval.games._engine.events import write_cards
from pokereval.games._engine.position import Position, known
from pokereval.games._engine.pots import Pot
from pokereval.games._engine.settlement import settle
from pokereval.games._rules.actions import DRAWING, Action, new_tuple
from pokereval.games._rules.rules import Rules, Street, forced_bets_of


class ShowsAndMucks(NamedTuple):
    """What players choose at the showdown. A live seat in neither shows what it was dealt."""

    shows: Mapping[int, Held]
    mucks: tuple[int, ...]  # in the order that they give up


EVERYONE_SHOWS = ShowsAndMucks({}, ())


class HandInPlay(Position):
    """A position that can be played on. `State` adds views, copies and pickles."""

    __slots__ = ("_at_showdown", "_source")

    def __init__(
        self,
        rules: Rules,
        stacks: tuple[int, ...],
        source: CardSource,
        at_showdown: ShowsAndMucks = EVERYONE_SHOWS,
    ) -> None:
        self._rules, self._starting_stacks = rules, stacks
        self._source, self._at_showdown = source, at_showdown
        self._betting = Betting(stacks, forced_bets_of(rules, len(stacks)), rules.limit, rules.cap)
        self._dealt, self._discards = [()] * len(stacks), [()] * len(stacks)
        self._board, self._stub_size = (), len(rules.cards)
        self._shown, self._awarded = {}, None
        self._start_street(0)
        if self._betting.actor is None:
            self._advance()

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
        elif kind == "raise" and legal._allows(action.amount):  # noqa: SLF001
            betting.raise_to(seat, action.amount)
        elif kind == "draw" and legal.draw:
            self._exchange(seat, action.cards)
        else:
            raise PokerError(f"{quoted(action)} is not legal: seat {seat} may {legal}")
        if betting.actor is None:
            self._advance()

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
        if street.shared_if_short and self._source.shares_last_card(
            self._dealt, self._board, betting.live, self._stub_size
        ):
            each, shared = 0, 1
        if index and self._rules.burns and self._stub_size > each * len(betting.live) + shared:
            self._source.burn()
            self._stub_size -= 1
        if each:
            self._deal_round(each)
        if shared:
            self._board += self._next_cards(BOARD, len(self._board), shared)
            betting.entries.append(("board", None, shared))
        if street.draw:
            betting.open_draw()
        else:
            self._open_betting(street)

    def _deal_round(self, each: int) -> None:
        """Deal one card at a time, from the left of the button."""
        live, dealt = self._betting.live, self._dealt[:]
        self._dealt = dealt
        self._betting.entries.append(("deal", None, each))
        if self._source.deal_round(dealt, live, each):
            left = self._stub_size - each * len(live)
            self._stub_size = left if left > 0 else 0
        else:
            for seat in live * each:
                dealt[seat] += self._next_cards(seat, len(dealt[seat]), 1)

    def _next_cards(self, seat: int, had: int, count: int) -> Held:
        """The next cards for a seat, or the `BOARD`, that has had so many."""
        cards = self._source.deal_to(seat, had, count)
        if len(cards) < count:
            spare, occasion = self._out_of_play(seat, cards), sum(map(len, self._dealt))
            cards += self._source.deal_reshuffled(spare, count - len(cards), occasion)
        self._stub_size = self._stub_size - count if self._stub_size > count else 0
        return cards

    def _out_of_play(self, seat: int, just_taken: Held) -> list[Card]:
        """The cards to reshuffle when the stub runs out. Nobody gets their own discards back."""
        draws = self._rules.draws
        held = [self._hand(each) for each in self._betting.live] if draws else self._dealt
        promised = self._source.still_fixed([*self._dealt, self._board])
        own = () if seat == BOARD else self._discards[seat]
        in_play = chain(just_taken, self._board, *held, *promised, *own)
        return cards_apart_from(in_play, self._rules.cards)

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
        if len(discards) > self._stub_size:
            self._betting.entries.append(("reshuffle", None, len(discards) - self._stub_size))
        self._dealt[seat] += self._next_cards(seat, len(self._dealt[seat]), len(discards))
        self._betting.drew(seat, len(discards))
        if self._betting.actor is None:
            self._open_betting(self._rules.streets[self._street])

    def _open_betting(self, street: Street) -> None:
        rules = self._rules
        first = None if self._street else forced_bets_of(rules, len(self._starting_stacks)).first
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
        """Settle the hand, unless the cards that would decide it are unknown."""
        betting, board = self._betting, known(self._board)
        shows, mucks = self._at_showdown
        hands: dict[int, Any] = {}
        if len(board) == len(self._board) and self._source.accounts_for(self._dealt):
            held = self.hands if self._rules.draws else self._dealt
            for seat in betting.live:
                cards = shows.get(seat) or held[seat]
                if None not in cards and seat not in mucks:
                    hands[seat] = cards
        pots = settle(self._rules, self._open_pots(), hands, [board], mucks)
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
