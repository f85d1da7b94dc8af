"""Options that several commands share."""

from typing import Annotated

import typer

from pokereval._equity.layouts import LAYOUTS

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
Connectors = Annotated[
    str | None, typer.Option(metavar="HOW", help="How T9s+ is read: climb or fixed.")
]
Wheel = Annotated[
    str | None, typer.Option(metavar="PLACE", help="Where A-2-3-4-5 ranks: lowest or second.")
]
