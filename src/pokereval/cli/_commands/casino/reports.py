"""`pokereval casino GAME advise` and `analyze`."""

from typing import Any

from pokereval import casino
from pokereval._cards.cards import Card
from pokereval._checks.errors import PokerError
from pokereval.casino._money import Exact
from pokereval.cli._terminal.output import console, new_table, progress_bar, with_suits, write_json

AnyCasinoGame = casino.CaribbeanStud | casino.LetItRide | casino.PaiGow


def money(amount: Exact) -> str:
    """With a sign, and in decimals where those are exact."""
    if (amount * 10**4).denominator != 1:
        return f"{'+' * (amount > 0)}{amount}"
    whole, part = divmod(abs(int(amount * 10**4)), 10**4)
    return f"{'-' if amount < 0 else '+' * (amount > 0)}{whole:,}.{part:04}".rstrip("0").rstrip(".")


def advise(
    game: AnyCasinoGame, cards: list[Card], upcard: str | None, seen: str, as_json: bool
) -> None:
    values: casino.Advice[Any]
    if not isinstance(game, casino.CaribbeanStud):
        values = game.advise(cards, seen)
    elif upcard is not None:
        values = game.advise(cards, upcard, seen)
    elif len(cards) == 6:
        values = game.advise(cards[:5], cards[5:], seen)
    else:
        raise PokerError("give your five cards, and the dealer's with --upcard")
    if as_json:
        options = [
            {"decision": str(decision), "value": float(value), "exact": str(value)}
            for decision, value in values.items()
        ]
        write_json({"best": str(values.best), "options": options})
    else:
        show_advice(values)


def show_advice(values: casino.Advice[Any]) -> None:
    table = new_table("Decision", ">Expected value", "")
    for decision, value in values.items():
        best = "best" * (value == values[values.best])
        table.add_row(with_suits(str(decision)), f"{float(value):+.6f}", best)
    console().print(table)


def analyze(
    game: AnyCasinoGame, strategy: str | None, samples: int | None, seed: int | None, as_json: bool
) -> None:
    with progress_bar("Counting") as progress:
        if isinstance(game, casino.PaiGow):
            found = game.analyze(
                strategy or "house-way", samples=samples, seed=seed, progress=progress
            )
        else:
            found = game.analyze(strategy or "best", progress=progress)
    jackpot = game.jackpot or casino.Jackpot() if isinstance(game, casino.CaribbeanStud) else None
    if as_json:
        write_json(_report(found, jackpot))
        return

    table = new_table("Outcome", ">Net", ">Deals", ">Chance")
    for name, net, deals in found.outcomes:
        table.add_row(name, money(net), f"{deals:,}", f"{deals / found.deals:.6%}")
    edge = f"exactly {found.house_edge}" if found.exact else f"standard error {found.stderr:.4%}"
    console().print(table, f"\nHouse edge {float(found.house_edge):.4%} ({edge})")
    print(f"Standard deviation {found.stdev:.4f}, over {found.deals:,} deals")
    if jackpot:
        print(
            f"The jackpot bet returns {float(jackpot.expected_return()):.2%} at a meter of "
            f"{float(jackpot.start):,.2f}, and breaks even at {float(jackpot.break_even):,.2f}"
        )


def _report(found: casino.Analysis, jackpot: casino.Jackpot | None) -> dict[str, object]:
    report: dict[str, object] = {
        "house_edge": float(found.house_edge),
        "exact": str(found.house_edge) if found.exact else None,
        "stderr": found.stderr,
        "stdev": found.stdev,
        "deals": found.deals,
        "outcomes": [{**each._asdict(), "net": float(each.net)} for each in found.outcomes],
    }
    if jackpot:
        report["jackpot"] = {
            "meter": float(jackpot.start),
            "return": float(jackpot.expected_return()),
            "break_even": float(jackpot.break_even),
        }
    return report
