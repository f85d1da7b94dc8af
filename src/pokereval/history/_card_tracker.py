"""Works out from a hand's actions who held which cards, and refuses what cannot be so."""

from pokereval._cards.cards import Card
from pokereval._checks.errors import PokerError, counted
from pokereval._ranking.ranking import lowest_card
from pokereval.games import Rules
from pokereval.games._engine.card_source import Held
from pokereval.history._hand import RecordedAction


class CardTracker:
    """Takes all of a hand's actions before it is played, since a show may name earlier cards."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self._seats, self._lowest = seats, lowest_card(rules.ranking)
        self._has_draws = rules.draws > 0
        self._dealt: list[Held] = [()] * (seats + 1)  # the board is last
        self._held: list[Held] = [()] * (seats + 1)
        self._in_play: set[Card] = set()
        self._mucks: list[int] = []
        self._shown: set[int] = set()

    @property
    def dealt(self) -> list[Held]:
        """The cards in the order that they came, by seat and last for the board."""
        # Without a draw, what a player showed is what they were dealt.
        return self._dealt if self._has_draws else self._held

    @property
    def shows(self) -> dict[int, Held]:
        """The hand of each seat that showed."""
        return {seat: self._held[seat] for seat in self._shown}

    @property
    def mucks(self) -> tuple[int, ...]:
        """The seats that mucked, in turn."""
        return tuple(self._mucks)

    def add(self, action: RecordedAction) -> None:
        """Take account of the next action."""
        kind, seat, cards, _, _ = action
        if seat >= self._seats:
            raise PokerError(f"there are only {self._seats} players")
        if kind in ("call", "raise"):
            return
        if cards is None:
            cards = self._held[seat]
        if kind in ("deal", "board"):
            self._bring_into_play(cards)
            self._dealt[seat] += cards
            self._held[seat] += cards
        elif kind == "draw":
            self._held[seat], _ = self._without(seat, cards)
            self._in_play.difference_update(cards)
        elif kind == "fold" and self._has_draws:  # a reshuffle may deal these cards again
            self._in_play.difference_update(self._held[seat])
        elif kind == "show" and cards:
            self._show(seat, cards)
        elif kind in ("show", "muck"):
            self._mucks.append(seat)

    def _show(self, seat: int, cards: Held) -> None:
        if seat in self._mucks:
            raise PokerError(f"p{seat + 1} has already mucked")
        held, named = self._held[seat], tuple(card for card in cards if card is not None)
        if len(cards) > len(held):
            raise PokerError(f"p{seat + 1} holds only {counted(len(held), 'card')}")
        _, revealed = self._without(seat, named)
        self._bring_into_play(revealed)
        fill = iter(revealed)
        self._held[seat] = tuple([next(fill, None) if card is None else card for card in held])
        self._shown.add(seat)

    def _without(self, seat: int, cards: Held) -> tuple[Held, Held]:
        """The rest of the seat's cards, and those of `cards` that were among its unknown ones."""
        rest, revealed = list(self._held[seat]), []
        for card in cards:
            if card in rest:
                rest.remove(card)
            elif None in rest:
                rest.remove(None)
                revealed.append(card)
            else:
                raise PokerError(f"p{seat + 1} does not hold {'??' if card is None else card}")
        return tuple(rest), tuple(revealed)

    def _bring_into_play(self, cards: Held) -> None:
        for card in cards:
            if card is None:
                continue
            if card in self._in_play:
                raise PokerError(f"{card} appears twice")
            if card < self._lowest:
                raise PokerError(f"{card} is not in the short deck")
            self._in_play.add(card)
