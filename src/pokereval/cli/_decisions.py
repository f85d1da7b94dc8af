"""Reads the decisions that a person types at a table game."""

import re

from pokereval._checks.errors import PokerError, quoted
from pokereval.cli._prompt import read_chips
from pokereval.games import CALL, FOLD, Action, View, draw, raise_to


def choices(view: View) -> str:
    legal = view.legal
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
    """The action, which is legal unless it discards a card that is not held."""
    legal = view.legal
    if legal.draw:
        if answer in ("pat", "stand", "stand pat", "none"):
            return draw()
        if (action := draw(re.sub("^(draw|discard) ?", "", answer))).cards:
            return action
        raise PokerError("type the cards to discard, or pat")
    if answer in ("f", "fold") and legal.can_fold:
        return FOLD
    if answer in ("c", "call", f"call {legal.call}") or (
        answer in ("k", "check") and not legal.call
    ):
        return CALL
    if answer in ("a", "all-in", "all in", "allin"):
        return CALL if legal.call == view.stacks[view.seat] else _raise(_all_in(view), view)
    if answer in ("p", "pot") and legal.raises and view.rules.limit != "fixed":
        return _raise(min(max(view._raise_by_pot(), legal.raises[0]), legal.raises[-1]), view)
    if asked := re.fullmatch(r"(?:raise|bet|complete|r|b)(?: to)?(?: ?([^a-z ]\S*))?", answer):
        if asked[1]:
            return _raise(read_chips(asked[1]), view)
        if legal.min_to and legal.min_to == legal.max_to:
            return raise_to(legal.min_to)
    raise PokerError(f"{quoted(answer)} is not a choice here: you may {legal}")


def _all_in(view: View) -> int:
    return view.stacks[view.seat] + view.bets[view.seat]


def _raise(amount: int, view: View) -> Action:
    if amount not in view.legal.raises:
        raise PokerError(f"you cannot raise to {amount}: you may {view.legal}")
    return raise_to(amount)
