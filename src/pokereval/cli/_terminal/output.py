"""Writing to people and to programs. Users' text is never read as markup or control codes."""

import json
import math
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import Progress as ProgressBar
from rich.table import Table
from rich.text import Text

from pokereval._ranking.best_hand import BestHand

# The four-colour deck, with spades in the terminal's own colour.
_SUITS = {"c": ("♣", "green"), "d": ("♦", "blue"), "h": ("♥", "red"), "s": ("♠", "bold")}
_CARD = re.compile(r"\b([2-9TJQKA][cdhs]|Jk)\b")


def console() -> Console:
    # Text sent to a file or a pipe is not folded to the width of a screen.
    width = None if sys.stdout.isatty() else 1000
    return Console(markup=False, emoji=False, highlight=False, width=width)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def write_note(message: str) -> None:
    """Write a note or an error, apart from the results."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def write_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def finite(error: float) -> float | None:
    """JSON has no infinity."""
    return error if math.isfinite(error) else None


def with_suits(text: str) -> Text:
    """The text, with its cards in colour on a terminal."""
    if not sys.stdout.isatty():
        return Text(text)
    symbols = sys.stdout.encoding.lower().startswith("utf")
    styled = Text()
    for index, part in enumerate(_CARD.split(text)):
        if index % 2 == 0:
            styled.append(part)
        else:
            symbol, style = _SUITS.get(part[1], (part[1], "magenta"))
            styled.append(part[0] + symbol if symbols else part, style)
    return styled


def new_table(*headers: str) -> Table:
    """A table whose columns are aligned right where the header starts with ">"."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        justify = header.startswith(">")
        table.add_column(
            header.lstrip(">"), justify="right" if justify else "left", overflow="fold"
        )
    return table


def hand_json(hand: BestHand) -> dict[str, object]:
    return {
        "strength": hand.strength,
        "category": hand.category.name,
        "name": str(hand),
        "cards": [str(card) for card in hand.cards],
        "plays_as": [str(card) for card in hand.plays_as],
    }


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[..., object] | None]:
    """A callback that draws a bar on stderr, or None where that is no terminal.

    It takes what is done, the total, and perhaps a new label.
    """
    if not sys.stderr.isatty():
        yield None
        return
    with ProgressBar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total, text=label: bar.update(
            task, completed=done, total=total, description=text
        )
