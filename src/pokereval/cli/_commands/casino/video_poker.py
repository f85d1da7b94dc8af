"""Video poker at the command line, and holds as people type them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

import pokereval as pe
from pokereval._cards.cards import Card, format_cards, parse_cards
from pokereval._checks.errors import PokerError, quoted
from pokereval.cli._commands.casino.games import GameCommand

if TYPE_CHECKING:
    from pokereval.casino import Analysis, VideoPoker, View

_POSITIONS = "12345"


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
