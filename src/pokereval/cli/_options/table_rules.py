"""The table games by their command-line names, and the options that set their stakes."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

from pokereval import games
from pokereval._checks.arguments import one_of
from pokereval._checks.errors import PokerError
from pokereval.cli._options.common import RankingOptions
from pokereval.cli._readers.answers import read_chips

GAMES: dict[str, Callable[..., games.Rules]] = {
    "holdem": games.holdem,
    "stud": partial(games.seven_card_stud, bring_in=2),
    "five-card-stud": games.five_card_stud,
    "draw": games.five_card_draw,
    "omaha": games.omaha,
    "omaha-hi-lo": partial(games.omaha, hi_lo=True),
    "short-deck": games.short_deck,
    "razz": games.razz,
    "stud-hi-lo": partial(games.seven_card_stud, bring_in=2, hi_lo=True),
    "single-draw": games.deuce_to_seven,
    "triple-draw": partial(games.deuce_to_seven, draws=3),
    "badugi": games.badugi,
}

GAME_HELP = f"One of {', '.join(GAMES)}."
Limit = Annotated[str | None, typer.Option(metavar="NAME", help="no, pot or fixed.")]
Blinds = Annotated[str | None, typer.Option(metavar="SMALL/BIG", help="Such as 5/10.")]
Ante = Annotated[int | None, typer.Option(metavar="N", help="What everyone antes.")]
Stack = Annotated[int, typer.Option(metavar="N", help="Each player's chips.")]


def table_rules(
    game: str, limit: str | None, blinds: str | None, ante: int | None, ranking: RankingOptions
) -> games.Rules:
    make = GAMES[one_of("game", game, GAMES)]
    usual = make()
    options: dict[str, Any] = {"limit": limit, "ante": ante}
    options["ranking"] = ranking.applied_to(usual.ranking)
    if blinds is not None:
        if not usual.blinds:
            raise PokerError(f"{usual.name} has no blinds: set its stakes with --ante")
        options["blinds"] = [read_chips(amount.strip()) for amount in blinds.split("/")]
    return make(**{name: value for name, value in options.items() if value is not None})
