"""Pictures, drawn with the optional matplotlib."""

from __future__ import annotations

import io
import re
import string
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pokereval._checks.errors import PokerError
from pokereval._files import check_writable, writing
from pokereval.cli._terminal.output import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontProperties

    from pokereval.arena import MatchResult
    from pokereval.solver._postflop.drawing import Drawing

_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|\s*(<[?!][^>]*>\s*)*<svg\b")
_LONGEST_NAME = 50

Grid = Sequence[Sequence[tuple[str, float]]]


def check_can_plot(path: str | None, force: bool) -> None:
    """Refuse before the work is done, and not after."""
    if path is None:
        return
    if Path(path).suffix.lower() not in _FORMATS:
        raise PokerError(f"a plot's name must end in one of {', '.join(_FORMATS)}: {path}")
    if not Path(path).parent.is_dir():
        raise PokerError(f"there is no folder for {path}")
    check_writable(Path(path), force or _is_picture)
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise PokerError("--plot needs matplotlib: pip install matplotlib") from None


def _is_picture(path: Path) -> bool:
    """A PDF is a document, unless Matplotlib made it."""
    with path.open("rb") as stream:
        head = stream.read(1 << 22)
    return bool(_PICTURE.match(head)) or (head[:4] == b"%PDF" and b"(Matplotlib pdf" in head)


def plot_grids(path: str, grids: Mapping[str, Grid], label: str, colours: str) -> None:
    """A heat map for each title. NaN is an empty cell."""
    import matplotlib
    from matplotlib.ticker import PercentFormatter

    columns = min(len(grids), 3)
    rows = -(-len(grids) // columns)
    figure = new_figure(6.4 * columns + 1, 6.6 * rows)
    palette = matplotlib.colormaps[colours].with_extremes(bad="#f2f2f2")
    for place, (title, grid) in enumerate(grids.items(), 1):
        axes = figure.add_subplot(rows, columns, place)
        image = axes.imshow([[value for _, value in row] for row in grid], palette, vmin=0, vmax=1)
        axes.set_title("\n".join(map(printable, title.split("\n"))), parse_math=False)
        axes.set_axis_off()
        for y, row in enumerate(grid):
            for x, (name, value) in enumerate(row):
                filled, dark = value == value, sum(palette(value)[:3]) < 1.3
                text = f"{name}\n{value:.0%}" if filled else name
                colour = "#999" if not filled else "white" if dark else "black"
                axes.text(x, y, text, ha="center", va="center", fontsize=8, color=colour)
    figure.colorbar(image, ax=figure.axes, label=label, format=PercentFormatter(1), shrink=0.8)
    save_figure(figure, path)


def plot_winnings(path: str, result: MatchResult) -> None:
    import numpy as np

    figure = new_figure(9, 5)
    axes = figure.add_subplot()
    start = (0, (0.0,) * len(result.names), (0.0,) * len(result.names))
    hands, winnings, errors = map(np.array, zip(start, *result.curve, strict=True))
    for name, won, error in zip(result.names, winnings.T, errors.T, strict=True):
        (line,) = axes.plot(hands, won)
        axes.fill_between(
            hands, won - 1.96 * error, won + 1.96 * error, color=line.get_color(), alpha=0.2, lw=0
        )
        label, font = lettering(name)
        axes.annotate(
            f" {label}",
            (hands[-1], won[-1]),
            color=line.get_color(),
            va="center",
            fontproperties=font,
            parse_math=False,
        )
    axes.axhline(0, color="#999", linewidth=0.8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set(xlabel="Hands", ylabel="Big blinds won", title="Winnings, with 95% confidence bands")
    axes.margins(x=0)
    save_figure(figure, path)


def plot_drawing(path: str, drawing: Drawing) -> None:
    """Each of the drawing's pixels becomes a point, which is the unit of fonts."""
    from matplotlib.patches import Rectangle

    figure = new_figure(drawing.width / 72, drawing.height / 72)
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
    axes.set_axis_off()
    figure.set_facecolor(drawing.boxes[0].colour)
    for x, y, width, height, colour, _ in drawing.boxes:
        axes.add_artist(Rectangle((x, y), width, height, facecolor=colour, linewidth=0))
    for x, y, text, size, colour, bold in drawing.labels:
        axes.text(x, y, text, size=size, color=colour, weight="bold" if bold else "normal")
    save_figure(figure, path)


def lettering(name: str, **style: Any) -> tuple[str, FontProperties]:
    """A user's name as a label, and a font of this style that can draw it.

    A letter that no installed font has is written as its code, since all such draw the same box.
    """
    from matplotlib.font_manager import FontProperties, findfont

    text, font = printable(name), FontProperties(**style)  # SVG cannot hold control characters
    lacking = _lacking(findfont(font), text)
    for file in _font_files() if lacking else ():
        # The rest of the label, and the codes, are in ASCII.
        if len(fewer := _lacking(file, text + string.ascii_letters + string.digits)) < len(lacking):
            lacking = fewer
            font.set_file(file)
        if not lacking:
            break
    text = "".join(ascii(each)[1:-1] if each in lacking else each for each in text)
    half = _LONGEST_NAME // 2  # a long name would squeeze out the curves
    return text if len(text) <= _LONGEST_NAME else f"{text[:half]}...{text[-half:]}", font


def _font_files() -> list[str]:
    """The installed fonts, upright ones first. Last Resort has a box for every letter."""
    from matplotlib.font_manager import fontManager

    fonts = [each for each in fontManager.ttflist if not each.name.startswith("Last Resort")]
    fonts.sort(key=lambda each: (each.style != "normal", each.weight != 400, each.fname))
    return [each.fname for each in fonts if Path(each.fname).is_file()]


def _lacking(font_file: str, text: str) -> set[str]:
    from matplotlib.font_manager import get_font

    has = get_font(font_file).get_char_index
    return {letter for letter in text if not has(ord(letter))}


def new_figure(width: float, height: float) -> Figure:
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained")


def save_figure(figure: Figure, path: str) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=Path(path).suffix[1:].lower(), dpi=110)
    with writing(Path(path), True) as stream:  # `check_can_plot` has looked at it
        stream.write(picture.getvalue())
