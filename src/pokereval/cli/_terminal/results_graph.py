"""The graph that trackers draw: a player's running results, in four lines."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pokereval._checks.errors import counted
from pokereval.cli._terminal.plots import lettering, new_figure, save_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from pokereval.history._statistics.curve import Totals

# The colours are the ones that players know. Red and green also differ in weight.
_LINES = (
    ("Net", "#15803d", 2.2, "-"),
    ("All-in adjusted", "#f0a202", 1.5, (0, (4, 1.2))),
    ("Showdown", "#2563eb", 1.1, "-"),
    ("Non-showdown", "#dc2626", 1.1, "-"),
)


def plot_results(path: str, panels: Sequence[tuple[str, str, Totals]]) -> None:
    """A panel for each player's title, unit and totals."""
    columns = 1 if len(panels) < 3 else 2
    rows = -(-len(panels) // columns)
    figure = new_figure(10 if columns == 1 else 17, 5.6 if rows == 1 else 4.4 * rows)
    for place, panel in enumerate(panels, 1):
        _draw(figure.add_subplot(rows, columns, place), *panel)
    save_figure(figure, path)


def _draw(axes: Axes, title: str, unit: str, totals: Totals) -> None:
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
    unit, font = lettering(unit)
    axes.set_ylabel(f"Won, in {unit}", fontproperties=font, parse_math=False)
    played = counted(int(hands[-1]), "hand")
    title, font = lettering(title, weight="bold", size="large")
    axes.set_title(f"{title}: {played}", loc="left", fontproperties=font, parse_math=False)
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, labelspacing=1.1)
