"""`pokereval casino GAME play`."""

from fractions import Fraction
from itertools import count
from typing import Any

from pokereval import casino
from pokereval._cards.cards import format_cards
from pokereval._checks.arguments import whole_number
from pokereval.casino._money import Amount, Exact, stake
from pokereval.cli._commands.casino.entry import Entry
from pokereval.cli._commands.casino.reports import money, show_advice
from pokereval.cli._readers.answers import PlayerLeftError, ask
from pokereval.cli._terminal.output import console, with_suits

_HERO = 0


class Mistakes:
    """Tells what each decision short of the best gives up on average, and adds that up."""

    def __init__(self, entry: Entry[Any], bet: Exact) -> None:
        self._entry, self._bet = entry, bet
        self._decisions = self._mistakes = 0
        self._cost = Fraction(0)

    def review(self, view: casino.View, decision: Any) -> None:
        advice = self._entry.hint(view)
        self._decisions += 1
        if cost := (advice[advice.best] - advice[decision]) * self._bet:
            self._mistakes += 1
            self._cost += cost
            best = self._entry.name(advice.best)
            console().print(
                with_suits(f"That mistake costs {_cost(cost)} on average. Best: {best}")
            )

    def total(self) -> str:
        tally = f"Mistakes: {self._mistakes:,} of {self._decisions:,} decisions"
        return (
            f"{tally}, costing {_cost(self._cost)} on average." if self._mistakes else f"{tally}."
        )


def _cost(amount: Fraction) -> str:
    """To four places, unless that would show a small cost as nothing."""
    return f"{float(amount):,.4f}" if amount >= Fraction(1, 10**4) else "under 0.0001"


def play(
    entry: Entry[Any], bet: Amount, rounds: int | None, seats: int, seed: int | None, review: bool
) -> None:
    table, amount = entry.game.table(seats, seed), stake("--bet", bet)
    numbers = (
        count(1) if rounds is None else range(1, whole_number("--rounds", rounds, 1, 10**9) + 1)
    )
    mistakes = Mistakes(entry, amount) if review else None
    print(
        f"You bet {money(amount).lstrip('+')} each round. Type hint for advice, or quit to leave."
    )
    try:
        for number in numbers:
            table.deal(amount, **entry.side_bets(_HERO))
            meter = "" if table.meter is None else f", jackpot {float(table.meter):,.2f}"
            console().print(f"\n=== Round {number}{meter} ===", style="bold")
            _play_round(entry, table, mistakes)
    except (PlayerLeftError, KeyboardInterrupt):
        print()
    print(f"Thanks for playing. Your result is {money(table.totals[_HERO])}.")
    if mistakes:
        print(mistakes.total())


def _play_round(entry: Entry[Any], table: casino.Table, mistakes: Mistakes | None) -> None:
    decision = None
    while (seat := table.actor) is not None:
        view = table.view(seat)
        if seat != _HERO:
            table.apply(seat, entry.bot(view))
            continue
        decision = _ask_hero(entry, view)
        table.apply(seat, decision)
        if mistakes:
            mistakes.review(view, decision)

    view = table.view(_HERO)
    lines = entry.ending(view, decision)
    lines += [
        f"Bot {seat} had {format_cards(cards or ())}: {money(table.payoffs[seat])}"
        for seat, cards in enumerate(view.hands)
        if seat != _HERO
    ]
    lines.append(
        f"You net {money(table.payoffs[_HERO])}, for a total of {money(table.totals[_HERO])}"
    )
    console().print(with_suits("\n".join(lines)))


def _ask_hero(entry: Entry[Any], view: casino.View) -> Any:
    console().print(with_suits(entry.situation(view)))

    def read(answer: str) -> Any:
        if answer in ("hint", "?"):
            return show_advice(entry, entry.hint(view), entry.longest_hint)
        return entry.read(answer, view)

    while (decision := ask(entry.prompt(view), read)) is None:
        pass
    return decision
