"""Options that several commands share, with those that choose a ranking or set the stakes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Annotated, Any

import typer

from pokereval import games
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import RANKING_NAMES, Ranking, as_ranking
from pokereval.cli._readers.answers import read_chips
from pokereval.games._catalogue import CATALOGUE, game_named

GAME_HELP = f"One of {', '.join(CATALOGUE)}."

Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Board = Annotated[str, typer.Option("--board", "-b", metavar="CARDS", help="The shared cards.")]
Kernel = Annotated[
    str | None, typer.Option(metavar="NAME", help="Force a batch kernel: avx2, neon or portable.")
]
Plot = Annotated[str | None, typer.Option(metavar="FILE", help="Draw a picture, such as a .png.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that are already there.")]
Game = Annotated[str, typer.Option("--game", "-g", metavar="NAME", help=GAME_HELP)]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Fixes whatever is random.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="Threads to use. [default: all]")]
Connectors = Annotated[
    str | None, typer.Option(metavar="HOW", help="How T9s+ is read: climb or fixed.")
]
Wheel = Annotated[
    str | None, typer.Option(metavar="PLACE", help="Where A-2-3-4-5 ranks: lowest or second.")
]

Limit = Annotated[str | None, typer.Option(metavar="NAME", help="no, pot or fixed.")]
Blinds = Annotated[str | None, typer.Option(metavar="SMALL/BIG", help="Such as 5/10.")]
Ante = Annotated[int | None, typer.Option(metavar="N", help="What everyone antes.")]
Rake = Annotated[str | None, typer.Option(metavar="RATE", help="The house's part, such as 5%.")]
RakeCap = Annotated[int | None, typer.Option(metavar="N", help="The most rake from a hand.")]
Runs = Annotated[int, typer.Option(metavar="N", help="Boards to deal after an all-in.")]
Stack = Annotated[int, typer.Option(metavar="N", help="Each player's chips.")]
Seconds = Annotated[float | None, typer.Option(metavar="N", help="Begin no orbit after this time.")]
History = Annotated[str | None, typer.Option(metavar="FILE", help="A .phhs to write.")]


def option(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text)


def switch(name: str, text: str) -> Any:
    """It is None unless it is given, so that it can leave a file's setting alone."""
    return typer.Option(f"--{name}/--no-{name}", help=text, show_default=False)


@dataclass(frozen=True)
class RankingOptions:
    ranking: Annotated[
        str | None,
        typer.Option("--ranking", "-r", metavar="NAME", help=f"One of {', '.join(RANKING_NAMES)}."),
    ] = None
    jokers: Annotated[
        int | None, typer.Option(metavar="N", help="Jokers in the deck: 0, 1 or 2.")
    ] = None
    wild: Annotated[
        str | None, typer.Option(metavar="CARDS", help='Wild ranks or cards, such as 2 or "Js Jh".')
    ] = None
    bug: Annotated[
        bool,
        typer.Option("--bug", help="Play the joker only as an ace, or in a straight or flush."),
    ] = False
    decks: Annotated[int | None, typer.Option(metavar="N", help="Decks shuffled together.")] = None
    wheel: Wheel = None

    def applied_to(self, usual: Ranking | str) -> Ranking:
        """The named ranking or else the usual one, with the changes. `--bug` brings its joker."""
        base = as_ranking(self.ranking or usual)
        return replace(
            base,
            jokers=max(base.jokers, int(self.bug)) if self.jokers is None else self.jokers,
            wild=base.wild if self.wild is None else self.wild,
            bug=base.bug or self.bug,
            decks=base.decks if self.decks is None else self.decks,
            wheel=base.wheel if self.wheel is None else self.wheel,
        )


def with_ranking_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of `RankingOptions` in place of the command's `ranking` parameter."""
    fields = inspect.signature(RankingOptions).parameters

    @wraps(command)
    def gather(**given: Any) -> None:
        ranking = RankingOptions(**{name: given.pop(name) for name in fields})
        command(ranking=ranking, **given)

    parameters = [
        each.replace(kind=each.KEYWORD_ONLY)
        for name, own in inspect.signature(command).parameters.items()
        for each in (fields.values() if name == "ranking" else [own])
    ]
    gather.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(gather)["__signature__"] = inspect.Signature(parameters)
    return gather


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
