"""The folder that `solve_many` fills, with a file for each spot."""

import re
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pokereval._cards.cards import format_cards, parse_cards
from pokereval._checks.arguments import one_of
from pokereval._files import free_name
from pokereval.solver._solution.header import Contents, State, read_heading
from pokereval.solver._solution.iterating import STOPS
from pokereval.solver._solution.postflop.files import summary_of
from pokereval.solver._solution.solution import load, strategies_of
from pokereval.solver._solution.work import TooLargeError
from pokereval.solver._solving.solve import Options
from pokereval.solver._spots.spot import Spot

ACTION = re.compile(r"check|fold|call|(bet|raise) [0-9]{1,30}")


class Figures(NamedTuple):
    """What the table tells of one solution."""

    state: State
    board: str
    seconds: float
    stopped: str
    exploitability: float
    ev: tuple[float, float]
    frequencies: dict[str, float]  # at the first decision

    def is_enough(self, spot: Spot, options: Options, contents: Contents) -> bool:
        return self.state.contents.has_all_of(contents) and (
            self.state.exploitability <= options.target_in(spot)
            or self.state.iterations >= options.iterations
            or self.seconds >= options.seconds
            # It would stall again, unless it now has more bits.
            or (self.stopped == "stalled" and self.state.method.bits >= options.method.bits)
        )


def file_name(spot: Spot, game: str) -> str:
    return f"{format_cards(spot.board).replace(' ', '')}-{game}.zip"


def figures_in(file: Path | BinaryIO) -> Figures | None:
    """From its header alone, or None if that cannot be read."""
    if (heading := read_heading(file)) is None:
        return None
    state, header = heading
    try:
        if header["version"] == 1:  # which has the figures only in its numbers
            assert isinstance(file, Path)
            header |= summary_of(strategies_of(load(file)))
        first, second = map(float, header["ev"])
        shares = {name: float(share) for name, share in header["frequencies"].items()}
        stopped = one_of("stopped", header["stopped"], STOPS)
        board = format_cards(parse_cards(header["spot"]["board"]))
        reached = float(header["exploitability"])
    except TooLargeError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    if not all(map(ACTION.fullmatch, shares)):
        return None
    return Figures(state, board, header["seconds"], stopped, reached, (first, second), shares)


def read_figures(path: Path, spot: Spot) -> Figures | None:
    """Those of an earlier run. A file that is damaged, or not what its name says, is set aside."""
    try:
        path.open("rb").close()  # one that may not be read is not damaged
    except FileNotFoundError:
        return None
    figures = figures_in(path)
    if figures and file_name(spot, figures.state.game) == path.name:
        return figures
    path.rename(free_name(path))
    return None
