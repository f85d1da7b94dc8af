"""`pokereval casino GAME advise` and `analyze`."""

from itertools import islice
from typing import Any

from pokereval import casino
from pokereval._cards.cards import Card
from pokereval.casino._money import Exact
from pokereval.cli._commands.casino.entry import Entry
from pokereval.cli._terminal.output import console, new_table, progress_bar, with_suits, write_json


def money(amount: Exact) -> str:
    """With a sign, and in decimals where those are exact."""
    if (amount * 10**4).denominator != 1:
        return f"{'+' * (amount > 0)}{amount}"
    whole, part = divmod(abs(int(amount * 10**4)), 10**4)
    return f"{'-' if amount < 0 else '+' * (amount > 0)}{whole:,}.{part:04}".rstrip("0").rstrip(".")


def advise(entry: Entry[Any], cards: list[Card], as_json: bool) -> None:
    values = entry.advise(cards)
    if as_json:
        options = [
            {"decision": entry.name(decision), "value": float(value), "exact": str(value)}
            for decision, value in values.items()
        ]
        write_json({"best": entry.name(values.best), "options": options})
    else:
        show_advice(entry, values)


def show_advice(entry: Entry[Any], values: casino.Advice[Any], most: int | None = None) -> None:
    table = new_table("Decision", ">Expected value", "")
    for decision, value in islice(values.items(), most):
        best = "best" * (value == values[values.best])
        table.add_row(with_suits(entry.name(decision)), f"{float(value):+.6f}", best)
    console().print(table)


def analyze(entry: Entry[Any], as_json: bool) -> None:
    with progress_bar("Counting") as progress:
        found = entry.analyze(progress)
    footnote = entry.footnote(found)
    if as_json:
        write_json(_report(found) | footnote.fields)
        return

    table = new_table("Outcome", ">Net", ">Deals", ">Chance")
    for name, net, deals in found.outcomes:
        table.add_row(name, money(net), f"{deals:,}", f"{deals / found.deals:.6%}")
    edge = f"exactly {found.house_edge}" if found.exact else f"standard error {found.stderr:.4%}"
    console().print(table, f"\nHouse edge {float(found.house_edge):.4%} ({edge})")
    print(f"Standard deviation {found.stdev:.4f}, over {found.deals:,} deals")
    for line in footnote.lines:
        print(line)


def _report(found: casino.Analysis) -> dict[str, object]:
    return {
        "house_edge": float(found.house_edge),
        "exact": str(found.house_edge) if found.exact else None,
        "stderr": found.stderr,
        "stdev": found.stdev,
        "deals": found.deals,
        "outcomes": [{**each._asdict(), "net": float(each.net)} for each in found.outcomes],
    }
