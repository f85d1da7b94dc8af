"""Asks a person at the terminal, and reads the chips and decisions that they type."""

import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from pokereval._cards.cards import format_cards
from pokereval._checks.errors import PokerError, counted, quoted
from pokereval.cli._terminal.output import printable
from pokereval.games import CALL, FOLD, Action, View, draw, raise_to
from pokereval.games._rules.actions import clamped_raise

_T = TypeVar("_T")
_LONGEST_ANSWER = 1000


class PlayerLeftError(Exception):
    """The person typed `quit`, pressed Ctrl-C, or ended the input."""


def ask(prompt: str, use: Callable[[str], _T]) -> _T:
    """`use` gets each answer in lower case, and refuses it by raising PokerError."""
    while True:
        try:
            print(f"{prompt}> ", end="", flush=True)
            line = sys.stdin.readline(_LONGEST_ANSWER + 1)
        except KeyboardInterrupt:
            raise PlayerLeftError from None
        except UnicodeDecodeError:
            line = "?"
        if len(line) > _LONGEST_ANSWER:
            raise PokerError(f"an answer may have at most {_LONGEST_ANSWER:,} characters")
        answer = " ".join(line.lower().split())
        if not sys.stdin.isatty():
            print(printable(answer))
        if not line or answer in ("q", "quit", "exit"):
            raise PlayerLeftError
        try:
            return use(answer)
        except PokerError as error:
            print(printable(f"Sorry: {error}."))


def read_chips(text: str) -> int:
    if not re.fullmatch(r"\$?([0-9]{1,24}|[0-9]{1,3}(,[0-9]{3}){1,7})", text):
        raise PokerError(f"{quoted(text)} is not a whole number of chips")
    return int(re.sub("[$,]", "", text))


def choices(view: View) -> str:
    legal = view.legal
    if legal.discard:
        return f"{counted(legal.discard, 'card')} to discard"
    if legal.draw:
        return "cards to discard, or pat"
    words = ["fold"] * legal.can_fold + [f"call {legal.call}" if legal.call else "check"]
    if amounts := legal.raises:
        span = f"{amounts[0]}{'-' if amounts.step == 1 else ' or '}{amounts[-1]}"
        words.append(f"raise {amounts[0] if amounts[0] == amounts[-1] else span}")
        words += ["pot"] * (view.rules.limit != "fixed")
        words += ["all-in"] * (amounts[-1] == _all_in(view))
    return ", ".join(words)


def read_decision(answer: str, view: View) -> Action:
    """A legal action. Any other answer is refused in words that speak to the player."""
    legal = view.legal
    if legal.draw:
        return _read_draw(answer, view)
    if answer in ("f", "fold") and legal.can_fold:
        return FOLD
    if answer in ("c", "call", f"call {legal.call}") or (
        answer in ("k", "check") and not legal.call
    ):
        return CALL
    if answer in ("a", "all-in", "all in", "allin"):
        return CALL if legal.call == view.stacks[view.seat] else _raise(_all_in(view), view)
    if answer in ("p", "pot") and legal.raises and view.rules.limit != "fixed":
        return _raise(clamped_raise(legal, view.pot_raise()), view)
    if asked := re.fullmatch(r"(?:raise|bet|complete|r|b)(?: to)?(?: ?([^a-z ]\S*))?", answer):
        if asked[1]:
            return _raise(read_chips(asked[1]), view)
        if legal.min_to and legal.min_to == legal.max_to:
            return raise_to(legal.min_to)
    raise PokerError(f"{quoted(answer)} is not a choice here: you may {legal}")


def _read_draw(answer: str, view: View) -> Action:
    stands_pat = answer in ("pat", "stand", "stand pat", "none")
    action = draw() if stands_pat else draw(re.sub("^(draw|discard) ?", "", answer))
    count, due = len(action.cards), view.legal.discard
    if not (count == due if due else count or stands_pat):
        raise PokerError(f"type the {choices(view)}")
    # As text, either joker stands for the other.
    if Counter(map(str, action.cards)) - Counter(map(str, view.cards)):
        raise PokerError(
            f"you cannot discard {format_cards(action.cards)}: you hold {format_cards(view.cards)}"
        )
    return action


def _all_in(view: View) -> int:
    return view.stacks[view.seat] + view.bets[view.seat]


def _raise(amount: int, view: View) -> Action:
    if amount not in view.legal.raises:
        raise PokerError(f"you cannot raise to {amount}: you may {view.legal}")
    return raise_to(amount)
