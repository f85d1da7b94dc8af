"""`pokereval casino GAME advise`, `analyze` and `play`."""

from fractions import Fraction
from itertools import count, islice
from typing import Any

from pokereval import casino
from pokereval._cards.cards import Card, format_cards
from pokereval._checks.arguments import whole_number
from pokereval.casino._money import Amount, Exact, stake
from pokereval.cli._commands.casino.games import GameCommand
from pokereval.cli._readers.answers import PlayerLeftError, ask
from pokereval.cli._terminal.output import console, new_table, progress_bar, with_suits, write_json

_HERO = 0


def _money(amount: Exact) -> str:
    """With a sign, and in decimals where those are exact."""
    if (amount * 10**4).denominator != 1:
        return f"{'+' * (amount > 0)}{amount}"
    whole, part = divmod(abs(int(amount * 10**4)), 10**4)
    return f"{'-' if amount < 0 else '+' * (amount > 0)}{whole:,}.{part:04}".rstrip("0").rstrip(".")


def advise(command: GameCommand[Any], cards: list[Card], as_json: bool) -> None:
    values = command.advise(cards)
    if as_json:
        options = [
            {"decision": command.name(decision), "value": float(value), "exact": str(value)}
            for decision, value in values.items()
        ]
        write_json({"best": command.name(values.best), "options": options})
    else:
        _show_advice(command, values)


def _show_advice(
    command: GameCommand[Any], values: casino.Advice[Any], most: int | None = None
) -> None:
    table = new_table("Decision", ">Expected value", "")
    for decision, value in islice(values.items(), most):
        best = "best" * (value == values[values.best])
        table.add_row(with_suits(command.name(decision)), f"{float(value):+.6f}", best)
    console().print(table)


def analyze(command: GameCommand[Any], as_json: bool) -> None:
    with progress_bar("Counting") as progress:
        found = command.analyze(progress)
    footnote, fields = command.footnote(found)
    if as_json:
        write_json(_report(found) | fields)
        return

    table = new_table("Outcome", ">Net", ">Deals", ">Chance")
    for name, net, deals in found.outcomes:
        table.add_row(name, _money(net), f"{deals:,}", f"{deals / found.deals:.6%}")
    edge = f"exactly {found.house_edge}" if found.exact else f"standard error {found.stderr:.4%}"
    console().print(table, f"\nHouse edge {float(found.house_edge):.4%} ({edge})")
    print(f"Standard deviation {found.stdev:.4f}, over {found.deals:,} deals")
    if footnote:
        print(footnote)


def _report(found: casino.Analysis) -> dict[str, object]:
    return {
        "house_edge": float(found.house_edge),
        "exact": str(found.house_edge) if found.exact else None,
        "stderr": found.stderr,
        "stdev": found.stdev,
        "deals": found.deals,
        "outcomes": [{**each._asdict(), "net": float(each.net)} for each in found.outcomes],
    }


class Mistakes:
    """Tells what each decision short of the best gives up on average, and adds that up."""

    def __init__(self, command: GameCommand[Any], bet: Exact) -> None:
        self._entry, self._bet = command, bet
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
    command: GameCommand[Any],
    bet: Amount,
    rounds: int | None,
    seats: int,
    seed: int | None,
    review: bool,
) -> None:
    table, amount = command.game.table(seats, seed), stake("--bet", bet)
    numbers = (
        count(1) if rounds is None else range(1, whole_number("--rounds", rounds, 1, 10**9) + 1)
    )
    mistakes = Mistakes(command, amount) if review else None
    print(
        f"You bet {_money(amount).lstrip('+')} each round. Type hint for advice, or quit to leave."
    )
    try:
        for number in numbers:
            table.deal(amount, **command.side_bets(_HERO))
            meter = "" if table.meter is None else f", jackpot {float(table.meter):,.2f}"
            console().print(f"\n=== Round {number}{meter} ===", style="bold")
            _play_round(command, table, mistakes)
    except (PlayerLeftError, KeyboardInterrupt):
        print()
    print(f"Thanks for playing. Your result is {_money(table.totals[_HERO])}.")
    if mistakes:
        print(mistakes.total())


def _play_round(command: GameCommand[Any], table: casino.Table, mistakes: Mistakes | None) -> None:
    decision = None
    while (seat := table.actor) is not None:
        view = table.view(seat)
        if seat != _HERO:
            table.apply(seat, command.bot(view))
            continue
        decision = _ask_hero(command, view)
        table.apply(seat, decision)
        if mistakes:
            mistakes.review(view, decision)

    view = table.view(_HERO)
    lines = command.ending(view, decision)
    lines += [
        f"Bot {seat} had {format_cards(cards or ())}: {_money(table.payoffs[seat])}"
        for seat, cards in enumerate(view.hands)
        if seat != _HERO
    ]
    lines.append(
        f"You net {_money(table.payoffs[_HERO])}, for a total of {_money(table.totals[_HERO])}"
    )
    console().print(with_suits("\n".join(lines)))


def _ask_hero(command: GameCommand[Any], view: casino.View) -> Any:
    console().print(with_suits(command.situation(view)))

    def read(answer: str) -> Any:
        if answer in ("hint", "?"):
            return _show_advice(command, command.hint(view), command.longest_hint)
        return command.read(answer, view)

    while (decision := ask(command.prompt(view), read)) is None:
        pass
    return decision
