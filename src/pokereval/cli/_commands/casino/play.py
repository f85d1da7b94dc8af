"""`pokereval casino GAME play`."""

from collections import Counter
from itertools import count
from typing import Any

from pokereval import casino
from pokereval._cards.cards import format_cards, parse_cards
from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranking.best_hand import best_hand
from pokereval.casino._money import Amount, stake
from pokereval.casino._pai_gow import RANKING_BY_WHEEL
from pokereval.casino._setting import in_order
from pokereval.cli._commands.casino.reports import AnyCasinoGame, money, show_advice
from pokereval.cli._readers.answers import PlayerLeftError, ask
from pokereval.cli._terminal.output import console, with_suits

_HERO = 0


def play(
    game: AnyCasinoGame, bet: Amount, rounds: int | None, seats: int, bank: bool, seed: int | None
) -> None:
    table, amount = game.table(seats, seed), stake("--bet", bet)
    numbers = (
        count(1) if rounds is None else range(1, whole_number("--rounds", rounds, 1, 10**9) + 1)
    )
    extras: dict[str, Any] = {"banker": _HERO} if bank else {}
    if table.meter is not None:
        extras["jackpot"] = True
    print(
        f"You bet {money(amount).lstrip('+')} each round. Type hint for advice, or quit to leave."
    )
    try:
        for number in numbers:
            table.deal(amount, **extras)
            meter = "" if table.meter is None else f", jackpot {float(table.meter):,.2f}"
            console().print(f"\n=== Round {number}{meter} ===", style="bold")
            _play_round(game, table)
    except (PlayerLeftError, KeyboardInterrupt):
        print()
    print(f"Thanks for playing. Your result is {money(table.totals[_HERO])}.")


def _play_round(game: AnyCasinoGame, table: casino.Table) -> None:
    decision = None
    while (seat := table.actor) is not None:
        view = table.view(seat)
        if seat == _HERO:
            decision = _ask_hero(game, view)
            table.apply(seat, decision)
        elif isinstance(game, casino.PaiGow):
            table.apply(seat, game.house_way(view.cards))
        else:
            table.apply(seat, _advice(game, view).best)

    view = table.view(_HERO)
    if isinstance(game, casino.PaiGow):
        lines = [
            f"You set {_named(game, decision)}",
            f"The dealer sets {_named(game, game.house_way(view.house))}",
        ]
    elif isinstance(game, casino.LetItRide):
        lines = [
            f"The shared cards are {format_cards(view.house)}: {best_hand(view.cards + view.house)}"
        ]
    else:
        lines = [f"The dealer has {format_cards(view.house)}: {best_hand(view.house)}"]
    lines += [
        f"Bot {seat} had {format_cards(cards or ())}: {money(table.payoffs[seat])}"
        for seat, cards in enumerate(view.hands)
        if seat != _HERO
    ]
    lines.append(
        f"You net {money(table.payoffs[_HERO])}, for a total of {money(table.totals[_HERO])}"
    )
    console().print(with_suits("\n".join(lines)))


def _named(game: casino.PaiGow, setting: Any) -> str:
    ranking = RANKING_BY_WHEEL[game.wheel]
    front, back = (best_hand(cards, ranking) for cards in (setting.front, setting.back))
    return f"{setting}: {front} / {back}"


def _advice(game: AnyCasinoGame, view: casino.View) -> casino.Advice[Any]:
    if isinstance(game, casino.CaribbeanStud):
        return game.advise(view.cards, view.house)
    return game.advise(view.cards + view.house)


def _ask_hero(game: AnyCasinoGame, view: casino.View) -> Any:
    shown = f"You have {format_cards(sorted(view.cards, reverse=True))}"
    if isinstance(game, casino.CaribbeanStud):
        shown += f" ({best_hand(view.cards)}). The dealer shows {view.house[0]}"
    elif view.house:
        shown += f". The first shared card is {view.house[0]}"
    console().print(with_suits(shown))

    def read(answer: str) -> Any:
        if answer in ("hint", "?"):
            return show_advice(_advice(game, view))
        if isinstance(game, casino.PaiGow):
            return game.house_way(view.cards) if answer == "house" else _read_setting(answer, view)
        for option in view.options:
            if answer and option.startswith(answer.replace(" ", "-")):
                return option
        raise PokerError(f"{quoted(answer)} is not a choice here")

    sets = isinstance(game, casino.PaiGow)
    prompt = "two cards for the front, or house" if sets else " or ".join(view.options)
    while (decision := ask(prompt, read)) is None:
        pass
    return decision


def _read_setting(answer: str, view: casino.View) -> casino.Setting:
    front, held = Counter(in_order(parse_cards(answer))), Counter(in_order(list(view.cards)))
    if missing := front - held:
        raise PokerError(f"you do not hold {format_cards(missing.elements())}")
    return casino.Setting(front.elements(), (held - front).elements())
