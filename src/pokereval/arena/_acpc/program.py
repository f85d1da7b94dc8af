"""An outside program, as a value."""

from dataclasses import dataclass

from pokereval._checks.errors import PokerError
from pokereval.games import Action, View


@dataclass(frozen=True)
class Program:
    """An outside program that speaks the ACPC protocol, to give to `match` among the bots."""

    command: str

    def __call__(self, view: View) -> Action:
        raise PokerError("an outside program can play only in a match")
