"""Options that several commands share."""

from dataclasses import replace
from typing import Annotated

import typer

from pokereval._layouts import LAYOUTS
from pokereval._ranking import RANKING_NAMES, Ranking, as_ranking

Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Board = Annotated[str, typer.Option("--board", "-b", metavar="CARDS", help="The shared cards.")]
Kernel = Annotated[
    str | None, typer.Option(metavar="NAME", help="Force a batch kernel: avx2, neon or portable.")
]
Plot = Annotated[str | None, typer.Option(metavar="FILE", help="Draw a picture, such as a .png.")]
Game = Annotated[
    str, typer.Option("--game", "-g", metavar="NAME", help=f"One of {', '.join(LAYOUTS)}.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Fixes whatever is random.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="Threads to use. [default: all]")]

RankingName = Annotated[
    str | None,
    typer.Option("--ranking", "-r", metavar="NAME", help=f"One of {', '.join(RANKING_NAMES)}."),
]
Jokers = Annotated[int | None, typer.Option(metavar="N", help="Jokers in the deck: 0, 1 or 2.")]
Wild = Annotated[
    str | None, typer.Option(metavar="CARDS", help='Wild ranks or cards, such as 2 or "Js Jh".')
]
Bug = Annotated[
    bool, typer.Option("--bug", help="Play the joker only as an ace, or in a straight or flush.")
]
Decks = Annotated[int | None, typer.Option(metavar="N", help="Decks shuffled together.")]
Wheel = Annotated[
    str | None, typer.Option(metavar="PLACE", help="Where A-2-3-4-5 ranks: lowest or second.")
]


def chosen_ranking(
    name: Ranking | str,
    jokers: int | None,
    wild: str | None,
    bug: bool,
    decks: int | None,
    wheel: str | None,
) -> Ranking:
    """The named ranking, changed by the options that were given. `--bug` brings its joker."""
    base = as_ranking(name)
    return replace(
        base,
        jokers=max(base.jokers, int(bug)) if jokers is None else jokers,
        wild=base.wild if wild is None else wild,
        bug=base.bug or bug,
        decks=base.decks if decks is None else decks,
        wheel=base.wheel if wheel is None else wheel,
    )
