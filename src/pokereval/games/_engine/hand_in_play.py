"""How a hand moves: from one decision, through any dealing and settling, to the next."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from pokereval._cards.cards import JOKER, Card
from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._evaluator import evaluate
from pokereval._ranking.ranking import Ranking, is_low
from pokereval._ranking.strengths import Category, shape_of
from pokereval.games._betting.betting import Betting
from pokereval.games._betting.pots import Pot, is_raked, less_rake
from pokereval.games._engine.card_source import BOARD, CardSource, Held, cards_apart_from
from pokereval.games._engine.events import write_cards
from pokereval.games._engine.position import Position, known
from pokereval.games._engine.settlement import settle
from pokereval.games._rules.actions import DRAWING, Action, discarding, new_tuple
from pokereval.games._rules.rake import rake_of
from pokereval.games._rules.rules import Street, forced_bets_of, ranking_for

if TYPE_CHECKING:
    from pokereval.games._game import Rules


class ShowsAndMucks(NamedTuple):
    """What players choose at the showdown. A live seat in neither shows what it was dealt."""

    shows: Mapping[int, Held]
    mucks: tuple[int, ...]  # in the order that they give up


EVERYONE_SHOWS = ShowsAndMucks({}, ())


class HandInPlay(Position):
    """A position that can be played on. `State` adds views, copies and pickles."""

    __slots__ = ("_at_showdown", "_source")

    def _start(
        self,
        rules: Rules,
        stacks: tuple[int, ...],
        source: CardSource,
        at_showdown: ShowsAndMucks,
        absent: tuple[int, ...],
    ) -> None:
        self._rules, self._starting_stacks = rules, stacks
        self._source, self._at_showdown = source, at_showdown
        self._betting = Betting(stacks, forced_bets_of(rules, len(stacks)), rules.limit, rules.cap)
        self._betting.absent = absent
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
        if kind == "call" and not legal.draw:
            betting.call(seat)
        elif kind == "fold" and legal.can_fold:
            betting.fold(seat)
        elif kind == "raise" and legal._allows(action.amount):  # noqa: SLF001
            betting.raise_to(seat, action.amount)
        elif kind == "draw" and legal == DRAWING:
            self._exchange(seat, action.cards)
        elif kind == "draw" and legal.draw and len(action.cards) == legal.discard:
            betting.drew(seat, self._give_up(seat, action.cards))
        else:
            raise PokerError(f"{quoted(action)} is not legal: seat {seat} may {legal}")
        if betting.actor is None:
            self._advance()

    def _advance(self) -> None:
        """Deal and settle until there is a decision to make, or the hand is over."""
        betting, rules = self._betting, self._rules
        while betting.actor is None:
            if betting.price:
                betting.close_round()
            if len(betting.live) == 1:
                seat, amount = betting.live[0], betting.pot
                if rules.rake:
                    amount -= self._rake_due()
                self._pay_out([new_tuple(Pot, (amount, (seat,), ((seat, amount),)))])
                return
            if self._street + 1 == len(rules.streets):
                self._showdown()
                return
            may_run = rules.runs > 1 and self._street + 1 >= rules._board_only_from  # noqa: SLF001
            if rules.discards and (count := self._discard_due()):
                betting.open_draw(discarding(count))
            elif may_run and betting.is_over():
                self._run_out_the_board()
            else:
                self._start_street(self._street + 1)

    def _discard_due(self) -> int:
        """How many cards each live seat has yet to give up before the next street."""
        due = sum(street.discard for street in self._rules.streets[: self._street + 2])
        return due - sum(map(len, self._discards[self._betting.live[0]]))

    def _run_out_the_board(self) -> None:
        """Deal the streets that are left, and then as many board cards again for each other run."""
        in_common = len(self._board)
        for index in range(self._street + 1, len(self._rules.streets)):
            self._start_street(index)
        if count := len(self._board) - in_common:
            for run in range(1, self._rules.runs):
                self._board += self._next_cards(BOARD, len(self._board), count)
                self._betting.entries += [("run", None, run), ("board", None, count)]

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
            betting.open_draw(DRAWING)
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

    def _give_up(self, seat: int, cards: Held) -> int:
        """Move these cards from a seat's hand to its discards, and count them."""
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

        self._discards = self._discards[:]
        self._discards[seat] += (tuple(discards),)
        return len(discards)

    def _exchange(self, seat: int, cards: Held) -> None:
        count = self._give_up(seat, cards)
        if count > self._stub_size:
            self._betting.entries.append(("reshuffle", None, count - self._stub_size))
        self._dealt = self._dealt[:]
        self._dealt[seat] += self._next_cards(seat, len(self._dealt[seat]), count)
        self._betting.drew(seat, count)
        if self._betting.actor is None:
            self._open_betting(self._rules.streets[self._street])

    def _open_betting(self, street: Street) -> None:
        rules = self._rules
        first = None if self._street else forced_bets_of(rules, len(self._starting_stacks)).first
        bring_in, pair_bet = 0 if self._street else rules.bring_in, 0
        if first is None and rules.is_stud:
            up_cards = self.up_cards
            ranking = ranking_for(rules, self._dealt, None) if rules.wilds else rules.ranking
            showing = {seat: cards for seat in self.live if (cards := known(up_cards[seat]))}
            if showing and bring_in:
                first = _bring_in_seat(showing, ranking)
            elif showing:  # ties go to the earlier seat
                first = max(showing, key=lambda seat: evaluate(showing[seat], ranking))
            if street.pair_bet and any(_has_a_pair(cards, ranking) for cards in showing.values()):
                pair_bet = street.pair_bet
        self._betting.open_round(first or 0, street.bet, bring_in, pair_bet)

    def _showdown(self) -> None:
        """Settle the hand, unless the cards that would decide it are unknown."""
        betting = self._betting
        shows, mucks = self._at_showdown
        hands: dict[int, Any] = {}
        if None not in self._board and self._source.accounts_for(self._dealt):
            held = self.hands if any(self._discards) else self._dealt
            for seat in betting.live:
                cards = shows.get(seat) or held[seat]
                if None not in cards and seat not in mucks:
                    hands[seat] = cards
        at_stake = self._open_pots()
        if self._rules.rake:
            at_stake = less_rake(at_stake, self._rake_due())
        rankings = None
        if self._rules.wilds:
            on_table = [hands.get(seat, cards) for seat, cards in enumerate(self._dealt)]
            rankings = {seat: ranking_for(self._rules, on_table, seat) for seat in hands}
        pots = settle(self._rules, at_stake, hands, self.boards, mucks, rankings)
        if pots is not None:
            self._shown = hands
            for seat in betting.live:
                betting.entries.append(("show" if seat in hands else "muck", seat, 0))
            self._pay_out(pots)

    def _rake_due(self) -> int:
        """What the house takes, once any uncalled bet has gone back."""
        rules = self._rules
        if not is_raked(rules, self._street):
            return 0
        return rake_of(self._betting.pot, rules.rake, rules.rake_cap)

    def _pay_out(self, pots: list[Pot]) -> None:
        """Award these pots, from which the rake is already missing."""
        self._awarded = tuple(pots)
        if self._rules.rake and (rake := self._rake_due()):
            self._betting.take_rake(rake)
        for pot in reversed(pots):
            for seat, amount in pot.won:
                self._betting.award("win", seat, amount)


def _bring_in_seat(showing: Mapping[int, tuple[Card, ...]], ranking: Ranking) -> int:
    """The worst up card, and among equals the lowest suit, or in a low game the highest."""

    def merit(card: Card) -> tuple[bool, int, int]:
        suit = -(card & 3) if is_low(ranking) else card & 3
        return ranking.is_wild(card), evaluate([card], ranking), suit

    return min(showing, key=lambda seat: min(map(merit, showing[seat])))


def _has_a_pair(cards: tuple[Card, ...], ranking: Ranking) -> bool:
    return shape_of(evaluate(cards, ranking), ranking).category is not Category.HIGH_CARD
