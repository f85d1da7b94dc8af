"""Pictures, drawn with the optional matplotlib."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from pokereval._checks.errors import PokerError, counted
from pokereval._files import check_writable, writing
from pokereval.cli._terminal.output import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from pokereval.arena import MatchResult
    from pokereval.history._statistics.tracker import Totals
    from pokereval.solver._reports.drawing import Drawing

_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|\s*(<[?!][^>]*>\s*)*<svg\b")

Grid = Sequence[Sequence[tuple[str, float]]]

# The colours are the ones that players know. Red and green also differ in weight.
_LINES = (
    ("Net", "#15803d", 2.2, "-"),
    ("All-in adjusted", "#f0a202", 1.5, (0, (4, 1.2))),
    ("Showdown", "#2563eb", 1.1, "-"),
    ("Non-showdown", "#dc2626", 1.1, "-"),
)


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
    figure = _new_figure(6.4 * columns + 1, 6.6 * rows)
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
    _save_figure(figure, path)


def plot_winnings(path: str, result: MatchResult) -> None:
    import numpy as np

    figure = _new_figure(9, 5)
    axes = figure.add_subplot()
    start = (0, (0.0,) * len(result.names), (0.0,) * len(result.names))
    hands, winnings, errors = map(np.array, zip(start, *result.curve, strict=True))
    for name, won, error in zip(result.names, winnings.T, errors.T, strict=True):
        (line,) = axes.plot(hands, won)
        axes.fill_between(
            hands, won - 1.96 * error, won + 1.96 * error, color=line.get_color(), alpha=0.2, lw=0
        )
        axes.annotate(
            f" {_label(name)}",
            (hands[-1], won[-1]),
            color=line.get_color(),
            va="center",
            parse_math=False,
        )
    axes.axhline(0, color="#999", linewidth=0.8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set(xlabel="Hands", ylabel="Big blinds won", title="Winnings, with 95% confidence bands")
    axes.margins(x=0)
    _save_figure(figure, path)


def plot_drawing(path: str, drawing: Drawing) -> None:
    """Each of the drawing's pixels becomes a point, which is the unit of fonts."""
    from matplotlib.patches import Rectangle

    figure = _new_figure(drawing.width / 72, drawing.height / 72)
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
    axes.set_axis_off()
    figure.set_facecolor(drawing.boxes[0].colour)
    for x, y, width, height, colour, _ in drawing.boxes:
        axes.add_artist(Rectangle((x, y), width, height, facecolor=colour, linewidth=0))
    for x, y, text, size, colour, bold in drawing.labels:
        axes.text(x, y, text, size=size, color=colour, weight="bold" if bold else "normal")
    _save_figure(figure, path)


def _label(name: str, weight: str = "normal") -> str:
    """A user's name, unlike any other. A letter that the font lacks is written as its code."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    has = get_font(findfont(FontProperties(weight=weight))).get_char_index
    text = "".join(each if has(ord(each)) else ascii(each)[1:-1] for each in printable(name))
    # A long name would squeeze out the curves. Cut, or spelt like a code, it needs a checksum.
    short = text if len(text) <= 50 else f"{text[:20]}...{text[-20:]}"
    is_whole = short == text and "\\" not in name
    return text if is_whole else f"{short} #{crc32(ascii(name).encode()):x}"


def _new_figure(width: float, height: float) -> Figure:
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained")


def _save_figure(figure: Figure, path: str) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=Path(path).suffix[1:].lower(), dpi=110)
    with writing(Path(path), True) as stream:  # `check_can_plot` has looked at it
        stream.write(picture.getvalue())


def plot_results(path: str, panels: Sequence[tuple[str, str, Totals]]) -> None:
    """The graph that trackers draw, with a panel for each player's title, unit and totals."""
    columns = 1 if len(panels) < 3 else 2
    rows = -(-len(panels) // columns)
    figure = _new_figure(10 if columns == 1 else 17, 5.6 if rows == 1 else 4.4 * rows)
    for place, panel in enumerate(panels, 1):
        _draw_results(figure.add_subplot(rows, columns, place), *panel)
    _save_figure(figure, path)


def _draw_results(axes: Axes, title: str, unit: str, totals: Totals) -> None:
    from matplotlib.ticker import MaxNLocator

    hands, *sums = totals
    largest = max(abs(each).max() for each in sums)
    decimals = 0 if largest >= 10_000 else 2
    for (name, colour, width, style), values, layer in zip(_LINES, sums, (4, 5, 3, 3), strict=True):
        label = f"{name}\n{values[-1]:+z,.{decimals}f}"
        axes.plot(hands, values, color=colour, lw=width, ls=style, label=label, zorder=layer)
    axes.axhline(0, color="#777", linewidth=0.8)
    axes.grid(color="#e8e8e8")
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(x=0)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(lambda value, _: f"{round(value, 9):z,.12g}")
    axes.set_xlabel("Hands")
    axes.set_ylabel(f"Won, in {_label(unit)}", parse_math=False)
    title = f"{_label(title, 'bold')}: {counted(int(hands[-1]), 'hand')}"
    axes.set_title(title, loc="left", weight="bold", parse_math=False)
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, labelspacing=1.1)
