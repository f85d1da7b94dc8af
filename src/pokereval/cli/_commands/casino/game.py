"""What the command needs to know of a casino game. Each game is one subclass of `GameCommand`.

These are imported for the command's help, so they reach the library as `pe.casino`, which loads
NumPy only when it is used.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pokereval._checks.errors import PokerError, quoted

if TYPE_CHECKING:
    from pokereval._cards.cards import Card
    from pokereval._checks.arguments import Progress
    from pokereval.casino import Advice, Analysis, View

_Game = TypeVar("_Game", bound=Any)


@dataclass(frozen=True)
class Footnote:
    """What a game adds to its analysis: lines for people, and fields for the JSON."""

    lines: tuple[str, ...] = ()
    fields: dict[str, object] = field(default_factory=dict)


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

    def footnote(self, analysis: Analysis) -> Footnote:
        return Footnote()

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
