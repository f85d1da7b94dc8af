"""Gathers a record's cards for the engine to deal, and checks that they could be so."""

from pokereval._cards.cards import Card
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import lowest_card
from pokereval.games import Rules, State
from pokereval.games._engine.card_source import Held, RecordedCards
from pokereval.games._engine.hand_in_play import ShowsAndMucks
from pokereval.history._notation import Line, write_cards


class Script:
    def __init__(self, rules: Rules, seats: int) -> None:
        self._rules = rules
        self._seats, self._lowest = seats, lowest_card(rules.ranking)
        self._reshuffles = rules.draws > 0
        self._dealt: list[Held] = [()] * (seats + 1)  # the board is last
        self._held: list[Held] = [()] * (seats + 1)
        self._in_play: set[Card] = set()
        self._mucks: list[int] = []
        self._shown: set[int] = set()

    def add(self, line: Line) -> None:
        verb, seat, cards, _ = line
        if seat >= self._seats:
            raise PokerError(f"there are only {self._seats} players")
        if cards is None:
            cards = self._held[seat]
        if verb in ("dh", "db"):
            self._bring_into_play(cards)
            self._dealt[seat] += cards
            self._held[seat] += cards
        elif verb == "sd":
            self._held[seat], _ = self._without(seat, cards)
            self._in_play.difference_update(cards)
        elif verb == "f" and self._reshuffles:
            self._in_play.difference_update(self._held[seat])
        elif verb == "sm" and cards:
            if seat in self._mucks:
                raise PokerError(f"p{seat + 1} has already mucked")
            self._show(seat, cards)
        elif verb == "sm":
            self._mucks.append(seat)

    def start(self, stacks: tuple[int, ...]) -> State:
        """The hand before its first decision, set to deal and show these cards."""
        # Without a draw, what a player showed is what they were dealt.
        cards = RecordedCards(self._dealt if self._reshuffles else self._held)
        shows = {seat: self._held[seat] for seat in self._shown}
        return State(self._rules, stacks, cards, ShowsAndMucks(shows, tuple(self._mucks)))

    def _show(self, seat: int, cards: Held) -> None:
        held, named = self._held[seat], tuple(card for card in cards if card is not None)
        if len(cards) > len(held):
            raise PokerError(f"p{seat + 1} holds only {len(held)} cards")
        _, news = self._without(seat, named)
        self._bring_into_play(news)
        fill = iter(news)
        self._held[seat] = tuple([next(fill, None) if card is None else card for card in held])
        self._shown.add(seat)

    def _without(self, seat: int, cards: Held) -> tuple[Held, Held]:
        """The rest of the seat's cards, and those of `cards` that were among its unknown ones."""
        rest, news = list(self._held[seat]), []
        for card in cards:
            if card in rest:
                rest.remove(card)
            elif None in rest:
                rest.remove(None)
                news.append(card)
            else:
                raise PokerError(f"p{seat + 1} does not hold {write_cards((card,))}")
        return tuple(rest), tuple(news)

    def _bring_into_play(self, cards: Held) -> None:
        for card in cards:
            if card is None:
                continue
            if card in self._in_play:
                raise PokerError(f"{card} appears twice")
            if card < self._lowest:
                raise PokerError(f"{card} is not in the short deck")
            self._in_play.add(card)
