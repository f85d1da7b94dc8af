"""The options that choose a table game and set its stakes."""

from typing import Annotated, Any

import typer

from pokereval import games
from pokereval._checks.errors import PokerError
from pokereval.cli._options.common import RankingOptions
from pokereval.cli._readers.answers import read_chips
from pokereval.games._rules.catalogue import CATALOGUE, game_named

GAME_HELP = f"One of {', '.join(CATALOGUE)}."
Limit = Annotated[str | None, typer.Option(metavar="NAME", help="no, pot or fixed.")]
Blinds = Annotated[str | None, typer.Option(metavar="SMALL/BIG", help="Such as 5/10.")]
Ante = Annotated[int | None, typer.Option(metavar="N", help="What everyone antes.")]
Rake = Annotated[str | None, typer.Option(metavar="RATE", help="The house's part, such as 5%.")]
RakeCap = Annotated[int | None, typer.Option(metavar="N", help="The most rake from a hand.")]
Runs = Annotated[int, typer.Option(metavar="N", help="Boards to deal after an all-in.")]
Stack = Annotated[int, typer.Option(metavar="N", help="Each player's chips.")]


def table_rules(
    game: str, blinds: str | None, ranking: RankingOptions, **options: Any
) -> games.Rules:
    """`options` go to the game's function, but for those that are None."""
    make = game_named(game)
    usual = make()
    options["ranking"] = ranking.applied_to(usual.ranking)
    if blinds is not None:
        if not usual.blinds:
            raise PokerError(f"{usual.name} has no blinds: set its stakes with --ante")
        options["blinds"] = [read_chips(amount.strip()) for amount in blinds.split("/")]
    return make(**{name: value for name, value in options.items() if value is not None})
