"""A casino table: seats that bet against the house, round after round, from one deck."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from pokereval._cards.cards import Card
from pokereval._checks.arguments import seed_or_random, short_list, whole_number, wrong_type
from pokereval._checks.errors import PokerError, counted
from pokereval._pickling import Recipe, field_recipe, recipe
from pokereval._ranking.deck import Deck, derived_seed
from pokereval._ranking.ranking import Ranking
from pokereval.casino._money import Amount, Exact, exact, simplest

if TYPE_CHECKING:
    from pokereval.casino import CaribbeanStud, LetItRide, PaiGow, VideoPoker

Hand = tuple[Card, ...]


class Round(ABC):
    """One deal of a game. `turns` lists the seat that makes each decision."""

    ranking: ClassVar[Ranking | str] = "high"
    most_seats: ClassVar[int]
    cards_each: ClassVar[int]
    house_cards: ClassVar[int]

    def __init__(self, game: Any, deck: Deck, bets: Mapping[int, Exact]) -> None:
        self.game, self.bets = game, bets
        cards = deck.deal(self.cards_each * len(bets))
        self.hands = {seat: tuple(cards[place :: len(bets)]) for place, seat in enumerate(bets)}
        self.house = tuple(deck.deal(self.house_cards))
        self.turns = list(bets)
        self.decisions: list[Any] = []

    @staticmethod
    def starting_meter(game: Any) -> Exact | None:
        return None

    def meter_after_bets(self, meter: Exact | None) -> Exact | None:
        return meter

    @abstractmethod
    def options(self, seat: int) -> tuple[Any, ...]: ...

    @abstractmethod
    def read(self, seat: int, decision: Any) -> Any:
        """The decision as one of the options, or an error."""

    def house_showing(self) -> Hand:
        """The house's cards that are face up while decisions remain."""
        return ()

    @abstractmethod
    def settle(self, meter: Exact | None) -> tuple[dict[int, Exact], Exact | None]:
        """Each seat's net result, and the meter afterwards."""


@dataclass(frozen=True)
class View:
    """What one `seat` of a casino table may see. `Table.view` makes it.

    `cards` are its own. `house` holds the dealer's or the shared cards that are face up. `options`
    lists its legal decisions, and is empty unless it is this seat's turn. `hands` has every seat's
    cards, with None for the others until the round is done.
    """

    seat: int
    cards: tuple[Card, ...]
    house: tuple[Card, ...]
    options: tuple[Any, ...]
    hands: tuple[tuple[Card, ...] | None, ...]

    def __reduce__(self) -> Recipe:
        return field_recipe("casino.View", self)


class Table:
    """Seats that play a casino game round after round. A game's `table(seats, seed)` makes it.

    `deal` starts a round. Then each `actor` in turn looks at its `view` and decides by `apply`,
    until the round is `done`. `seed` fixes the cards of every round.

    >>> from pokereval import casino
    >>> table = casino.CaribbeanStud().table(2, seed=7)
    >>> table.deal([10, 25])
    >>> while not table.done:
    ...     table.apply(table.actor, "fold")
    >>> table.payoffs
    (-10, -25)
    """

    def __init__(
        self,
        game: CaribbeanStud | LetItRide | PaiGow | VideoPoker,
        seats: int = 1,
        seed: int | None = None,
    ) -> None:
        if not hasattr(type(game), "_round"):
            raise wrong_type("game", "a casino game, such as casino.PaiGow()", game)
        self._game = game
        self._seats = range(whole_number("seats", seats, 1, game._round.most_seats))
        self._seed = seed_or_random(seed)
        self._rounds = 0
        self._round: Round | None = None
        self._totals: tuple[Exact, ...] = (0,) * len(self._seats)
        self._payoffs: tuple[Exact, ...] = self._totals
        self._meter = game._round.starting_meter(game)
        self._latest_deal: dict[str, Any] = {}

    @property
    def actor(self) -> int | None:
        """The seat to decide, or None between rounds."""
        waiting = self._round.turns[len(self._round.decisions) :] if self._round else ()
        return waiting[0] if waiting else None

    @property
    def done(self) -> bool:
        """Whether no seat has a decision left, so that the next round may be dealt."""
        return self.actor is None

    @property
    def payoffs(self) -> tuple[Exact, ...]:
        """Each seat's net result in the latest round, once it is done."""
        return self._payoffs

    @property
    def totals(self) -> tuple[Exact, ...]:
        """Each seat's net result over all finished rounds."""
        return self._totals

    @property
    def meter(self) -> Exact | None:
        """The jackpot, if the game has one."""
        return self._meter

    def deal(self, bets: Amount | Iterable[Amount], **options: Any) -> None:
        """Start a round, with one bet for all or a bet a seat. A seat that bets 0 sits out.

        Caribbean Stud takes `jackpot=`, the seats that join it. Pai Gow takes `banker=`, a seat.
        """
        if not self.done:
            raise PokerError(f"cannot deal: seat {self.actor} has yet to decide")
        if isinstance(bets, str) or not isinstance(bets, Iterable):
            bets = [bets] * len(self._seats)
        amounts = [exact("a bet", bet) for bet in short_list("bets", bets, 100)]
        if len(amounts) != len(self._seats):
            raise PokerError(
                f"this table takes {counted(len(self._seats), 'bet')}, not {len(amounts)}"
            )
        if not any(amounts):
            raise PokerError("at least one bet must be above 0")
        options = {
            name: tuple(short_list(name, value, 100, ordered=False))
            if isinstance(value, Iterable)
            else value
            for name, value in options.items()
        }
        deck = Deck(self._game._round.ranking, derived_seed(self._seed, f"round {self._rounds}"))
        playing = {seat: amount for seat, amount in enumerate(amounts) if amount}
        self._round = self._game._round(self._game, deck, playing, **options)

        before = {"rounds": self._rounds, "totals": self._totals, "meter": self._meter}
        self._latest_deal = {**before, "bets": amounts, "options": options}
        self._meter = self._round.meter_after_bets(self._meter)
        self._payoffs = (0,) * len(self._seats)
        self._rounds += 1

    def view(self, seat: int) -> View:
        """Return what this seat may see of the latest round."""
        seat = whole_number("seat", seat, 0, self._seats[-1])
        if self._round is None:
            raise PokerError("no round has been dealt")
        hands = [self._round.hands.get(each, ()) for each in self._seats]
        return View(
            seat,
            hands[seat],
            self._round.house if self.done else self._round.house_showing(),
            self._round.options(seat) if seat == self.actor else (),
            tuple(hand if self.done or each == seat else None for each, hand in enumerate(hands)),
        )

    def apply(self, seat: int, decision: Any) -> None:
        """Make this seat's decision, one of its view's `options`. The last settles the round."""
        seat = whole_number("seat", seat, 0, self._seats[-1])
        if self._round is None or seat != self.actor:
            turn = "deal a round first" if self.done else f"it is seat {self.actor}'s turn"
            raise PokerError(f"seat {seat} cannot decide now: {turn}")
        self._round.decisions.append(self._round.read(seat, decision))
        if self.done:
            nets, self._meter = self._round.settle(self._meter)
            self._payoffs = tuple(simplest(nets.get(each, 0)) for each in self._seats)
            self._totals = tuple(
                simplest(self._totals[each] + self._payoffs[each]) for each in self._seats
            )

    def __repr__(self) -> str:
        game, totals = type(self._game).__name__, ", ".join(map(str, self._totals))
        return f"<Table of {game} in round {self._rounds}, with totals of {totals}>"

    def __reduce__(self) -> Recipe:
        return recipe(
            "casino.Table._restore",
            game=self._game,
            seats=len(self._seats),
            seed=self._seed,
            deal=self._latest_deal,
            decisions=tuple(self._round.decisions if self._round else ()),
        )

    @classmethod
    def _restore(
        cls, game: Any, seats: int, seed: int, deal: dict[str, Any], decisions: Iterable[Any]
    ) -> Table:
        table = cls(game, seats, seed)
        if deal:
            table._rounds, table._totals = deal["rounds"], deal["totals"]
            table._meter = deal["meter"]
            table.deal(deal["bets"], **deal["options"])
        for decision in decisions:
            table.apply(table.actor or 0, decision)
        return table
