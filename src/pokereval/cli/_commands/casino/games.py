"""What the command needs to know of each casino game, as one subclass of `GameCommand`.

The games are imported for the command's help, so they reach the library as `pe.casino`, which loads
NumPy only when it is used.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import pokereval as pe
from pokereval._cards.cards import Card, format_cards, parse_cards
from pokereval._checks.errors import PokerError, quoted

if TYPE_CHECKING:
    from pokereval._cards.cards import Card
    from pokereval._checks.arguments import Progress
    from pokereval.casino import (
        Advice,
        Analysis,
        CaribbeanStud,
        LetItRide,
        PaiGow,
        Setting,
        VideoPoker,
        View,
    )

_Game = TypeVar("_Game", bound=Any)

_POSITIONS = "12345"


class GameCommand(ABC, Generic[_Game]):
    """A game as the command makes, advises on, analyzes and plays it."""

    takes: ClassVar[set[str]]
    """Its options, beyond those that every game takes."""

    longest_hint: ClassVar[int | None] = None
    """How many decisions a hint lists, where all would push the hand off the screen."""

    def __init__(self, options: dict[str, Any]) -> None:
        """`options` holds those that were given, with the paytable already read."""
        self.options = options
        self.game = self.make()

    def given(self, *names: str) -> dict[str, Any]:
        """Those of these options that were given, so that the library's defaults fill the rest."""
        return {name: self.options[name] for name in names if name in self.options}

    @abstractmethod
    def make(self) -> _Game:
        """The library's game, under the options."""

    def advise(self, cards: list[Card]) -> Advice[Any]:
        """The advice on the cards of the command line."""
        advice: Advice[Any] = self.game.advise(cards, **self.given("seen"))
        return advice

    def name(self, decision: Any) -> str:
        """A decision, as the advice lists it."""
        return str(decision)

    def analyze(self, progress: Progress | None) -> Analysis:
        """The results of the strategy that the options name."""
        analysis: Analysis = self.game.analyze(**self.given("strategy"), progress=progress)
        return analysis

    def footnote(self, analysis: Analysis) -> tuple[str, dict[str, object]]:
        """What the game adds to its analysis: a line for people, and fields for the JSON."""
        return "", {}

    def side_bets(self, seat: int) -> dict[str, Any]:
        """The table's arguments for each deal, where the person has this seat."""
        return {}

    def hint(self, view: View) -> Advice[Any]:
        """The advice on a seat's turn."""
        return self.advise([*view.cards, *view.house])

    def bot(self, view: View) -> Any:
        """The decision of a seat that the person does not play."""
        return self.hint(view).best

    @abstractmethod
    def situation(self, view: View) -> str:
        """What the person is told before deciding."""

    def prompt(self, view: View) -> str:
        return " or ".join(view.options)

    def read(self, answer: str, view: View) -> Any:
        """The legal decision that the person typed, or a PokerError."""
        for option in view.options:
            if answer and option.startswith(answer.replace(" ", "-")):
                return option
        raise PokerError(f"{quoted(answer)} is not a choice here")

    @abstractmethod
    def ending(self, view: View, decision: Any) -> list[str]:
        """The lines that tell how a round ended, after the person's last decision."""


def _you_have(view: View) -> str:
    return f"You have {format_cards(sorted(view.cards, reverse=True))}"


class CaribbeanStudCommand(GameCommand["CaribbeanStud"]):
    takes: ClassVar = {"paytable", "play_multiple", "jackpot", "upcard", "seats"}

    def make(self) -> CaribbeanStud:
        from pokereval.casino._money import exact

        meter = self.options.get("jackpot")
        jackpot = None if meter is None else pe.casino.Jackpot(exact("--jackpot", meter))
        return pe.casino.CaribbeanStud(jackpot=jackpot, **self.given("paytable", "play_multiple"))

    def advise(self, cards: list[Card]) -> Advice[Any]:
        if "upcard" in self.options:
            return self.game.advise(cards, **self.given("upcard", "seen"))
        if len(cards) == 6:
            return self.game.advise(cards[:5], cards[5:], **self.given("seen"))
        raise PokerError("give your five cards, and the dealer's with --upcard")

    def footnote(self, analysis: Analysis) -> tuple[str, dict[str, object]]:
        jackpot = self.game.jackpot or pe.casino.Jackpot()
        meter, returns, break_even = (
            float(figure)
            for figure in (jackpot.start, jackpot.expected_return(), jackpot.break_even)
        )
        line = (
            f"The jackpot bet returns {returns:.2%} at a meter of {meter:,.2f}, "
            f"and breaks even at {break_even:,.2f}"
        )
        fields = {"meter": meter, "return": returns, "break_even": break_even}
        return line, {"jackpot": fields}

    def side_bets(self, seat: int) -> dict[str, Any]:
        return {"jackpot": True} if self.game.jackpot else {}

    def situation(self, view: View) -> str:
        return f"{_you_have(view)} ({pe.best_hand(view.cards)}). The dealer shows {view.house[0]}"

    def ending(self, view: View, decision: Any) -> list[str]:
        return [f"The dealer has {format_cards(view.house)}: {pe.best_hand(view.house)}"]


class LetItRideCommand(GameCommand["LetItRide"]):
    takes: ClassVar = {"paytable", "min_pair", "seats"}

    def make(self) -> LetItRide:
        return pe.casino.LetItRide(**self.given("paytable", "min_pair"))

    def situation(self, view: View) -> str:
        shared = f". The first shared card is {view.house[0]}" if view.house else ""
        return _you_have(view) + shared

    def ending(self, view: View, decision: Any) -> list[str]:
        hand = pe.best_hand(view.cards + view.house)
        return [f"The shared cards are {format_cards(view.house)}: {hand}"]


class PaiGowCommand(GameCommand["PaiGow"]):
    takes: ClassVar = {"wheel", "commission", "samples", "bank", "seats"}

    def make(self) -> PaiGow:
        return pe.casino.PaiGow(**self.given("wheel", "commission"))

    def analyze(self, progress: Progress | None) -> Analysis:
        return self.game.analyze(**self.given("strategy", "samples", "seed"), progress=progress)

    def side_bets(self, seat: int) -> dict[str, Any]:
        return {"banker": seat} if "bank" in self.options else {}

    def bot(self, view: View) -> Setting:
        return self.game.house_way(view.cards)

    def situation(self, view: View) -> str:
        return _you_have(view)

    def prompt(self, view: View) -> str:
        return "two cards for the front, or house"

    def read(self, answer: str, view: View) -> Setting:
        from pokereval.casino._pai_gow.setting import in_order

        if answer == "house":
            return self.game.house_way(view.cards)
        front, held = Counter(in_order(parse_cards(answer))), Counter(in_order(list(view.cards)))
        if missing := front - held:
            raise PokerError(f"you do not hold {format_cards(missing.elements())}")
        return pe.casino.Setting(front.elements(), (held - front).elements())

    def ending(self, view: View, decision: Setting) -> list[str]:
        return [
            f"You set {self._with_hands(decision)}",
            f"The dealer sets {self._with_hands(self.game.house_way(view.house))}",
        ]

    def _with_hands(self, setting: Setting) -> str:
        ranking = pe.Ranking(jokers=1, bug=True, wheel=self.game.wheel)
        front, back = (pe.best_hand(cards, ranking) for cards in (setting.front, setting.back))
        return f"{setting}: {front} / {back}"


class VideoPokerCommand(GameCommand["VideoPoker"]):
    takes: ClassVar = {"machine", "paytable", "coins"}
    longest_hint = 5

    def make(self) -> VideoPoker:
        machine = self.options.get("machine", "jacks-or-better")
        return pe.casino.VideoPoker(machine, **self.given("paytable", "coins"))

    def name(self, decision: Sequence[Card]) -> str:
        return f"hold {format_cards(decision) or 'none'}"

    def footnote(self, analysis: Analysis) -> tuple[str, dict[str, object]]:
        returns = analysis.expected_return
        fields = {"game": self.game.game, "return": float(returns), "exact_return": str(returns)}
        return f"Return {float(returns):.6%} (exactly {returns})", fields

    def situation(self, view: View) -> str:
        return f"You have {format_cards(view.cards)}\n         {'  '.join(_POSITIONS)}"

    def prompt(self, view: View) -> str:
        return "cards or positions to hold, all or none"

    def read(self, answer: str, view: View) -> tuple[Card, ...]:
        return read_hold(answer, view.cards)

    def ending(self, view: View, decision: Sequence[Card]) -> list[str]:
        draw = f"draw {format_cards(view.house)}" if view.house else "stand pat"
        line = (self.game.line(view.cards) or "nothing").replace("_", " ")
        return [
            f"You {self.name(decision)} and {draw}",
            f"You end with {format_cards(view.cards)}: {line}",
        ]


def read_hold(answer: str, hand: Sequence[Card]) -> tuple[Card, ...]:
    """The cards that an answer in lower case holds, in the hand's order."""
    text = re.sub(r"^(hold|keep) ?", "", answer)
    if text in ("all", "pat", "stand", "stand pat"):
        return tuple(hand)
    if text in ("none", "nothing"):
        return ()
    if re.fullmatch(r"[0-9 ,]+", text):
        held = [_card_at(digit, hand) for digit in text if digit.isdigit()]
    else:
        try:
            held = parse_cards(text)
        except PokerError:
            held = []
    # An empty line is more often a slip than a wish to throw the hand away.
    if not held:
        raise PokerError(
            f"{quoted(answer)} is not a hold: type cards such as {format_cards(hand[:2])}, "
            "positions such as 1 2, all or none"
        )
    for card in held:
        if card not in hand:
            raise PokerError(f"{card} is not in your hand")
        if held.count(card) > 1:
            raise PokerError(f"you named {card} twice")
    return tuple(card for card in hand if card in held)


def _card_at(position: str, hand: Sequence[Card]) -> Card:
    if position not in _POSITIONS:
        raise PokerError(f"positions run from 1 to 5, not {position}, and a card needs its suit")
    return hand[_POSITIONS.index(position)]
