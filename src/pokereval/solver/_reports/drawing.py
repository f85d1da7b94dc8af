"""A chart laid out as boxes and labels, which SVG and matplotlib then draw alike."""

from collections.abc import Iterator, Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from pokereval.solver._reports.chart import Cell, Chart

_MARGIN, _GRID_SIDE, _GAP = 16, 676, 2
_LEGEND_COLUMNS, _LINE = 4, 22
_LETTERS_IN_A_LINE = 80
_PAPER, _EMPTY = "#17181b", "#2c2e33"
_INK, _FAINT_INK, _ABSENT_INK, _BLOCKED_INK = "#fff", "#b4b8c0", "#767b85", "#585c64"


class Box(NamedTuple):
    """In pixels, from the top left."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    tip: str = ""


class Label(NamedTuple):
    """`x` and `y` are where the baseline starts."""

    x: float
    y: float
    text: str
    size: int
    colour: str = _INK
    bold: bool = False


class Drawing(NamedTuple):
    width: float
    height: float
    boxes: list[Box]
    labels: list[Label]  # over the boxes

    def svg(self) -> str:
        boxes = (
            f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" '
            f'fill="{colour}">{tip and f"<title>{escape(tip)}</title>"}</rect>'
            for x, y, width, height, colour, tip in self.boxes
        )
        labels = (
            f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size}" fill="{colour}" '
            f'font-weight="{"bold" if bold else "normal"}">{escape(text)}</text>'
            for x, y, text, size, colour, bold in self.labels
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'width="{self.width}" style="max-width: 100%" shape-rendering="crispEdges" '
            f'font-family="sans-serif">{"".join(boxes)}'
            f'<g pointer-events="none">{"".join(labels)}</g></svg>'
        )


def draw(chart: Chart) -> Drawing:
    shapes: list[Box | Label] = [Label(_MARGIN, _MARGIN + 16, chart.title, 18, bold=True)]
    top = _MARGIN + 16
    is_zoomed = chart.shows == "strategy" and chart.zoom > 1
    caption = chart.caption + f" A full cell is {chart.fullest:.2%} of a hand." * is_zoomed
    for line in wrap(caption, _LETTERS_IN_A_LINE):
        top += _LINE
        shapes.append(Label(_MARGIN, top, line, 14, _FAINT_INK))
    top += 14

    step = _GRID_SIDE / len(chart.rows)
    for down, row in enumerate(chart.rows):
        for across, cell in enumerate(row):
            shapes += _cell(chart, cell, _MARGIN + across * step, top + down * step, step - _GAP)
    top += _GRID_SIDE + 12

    shapes += (_legend if chart.shows == "strategy" else _key)(chart, top)
    width = _GRID_SIDE - _GAP + 2 * _MARGIN
    height = max(top + 14, *(shape.y for shape in shapes)) + _MARGIN + 2
    boxes = [shape for shape in shapes if isinstance(shape, Box)]
    labels = [shape for shape in shapes if isinstance(shape, Label)]
    return Drawing(width, height, [Box(0, 0, width, height, _PAPER), *boxes], labels)


def _cell(chart: Chart, cell: Cell, x: float, y: float, side: float) -> Iterator[Box | Label]:
    if not cell.combos:
        yield Label(x + 4, y + 16, cell.hand, 13, _BLOCKED_INK)
        yield Label(x + 4, y + side - 6, "blocked", 10, _BLOCKED_INK)
        return
    height, bands, figure, tip = chart.paint(cell)
    yield Box(x, y, side, side, _EMPTY, tip)
    filled = side * height
    for start, end, colour in bands:
        yield Box(x + side * start, y + side - filled, side * (end - start), filled, colour, tip)
    yield Label(x + 4, y + 16, cell.hand, 13, _INK if filled >= 0.5 else _ABSENT_INK)
    if figure:
        yield Label(x + 4, y + side - 6, figure, 13 if len(figure) < 6 else 10, bold=True)


def _key(chart: Chart, top: float) -> Iterator[Box | Label]:
    width, (low, bands, high) = _GRID_SIDE - _GAP, chart.key()
    for start, end, colour in bands:
        yield Box(_MARGIN + width * start, top, width * (end - start), 14, colour)
    yield Label(_MARGIN, top + 34, low, 14)
    yield Label(_MARGIN + width - 10 * len(high), top + 34, high, 14)


def _legend(chart: Chart, top: float) -> Iterator[Box | Label]:
    """The whole range as one bar, and under it the actions in the same order."""
    width = _GRID_SIDE - _GAP
    for start, end, colour in chart.bands([action.frequency for action in chart.actions]):
        yield Box(_MARGIN + width * start, top, width * (end - start), 14, colour)
    # Amounts of many digits need wider columns.
    longest = max((len(action.name) for action in chart.actions), default=0)
    columns = min(_LEGEND_COLUMNS, width // (9 * longest + 80))
    for place, action in enumerate(reversed(chart.actions)):
        down, across = divmod(place, columns)
        x, y = _MARGIN + across * width / columns, top + 40 + down * _LINE
        yield Box(x, y - 12, 14, 14, action.colour)
        yield Label(x + 20, y, f"{action.name}: {action.frequency:.1%}", 14)


def side_by_side(drawings: Sequence[Drawing]) -> Drawing:
    """In rows of up to three."""
    columns = 2 if len(drawings) == 4 else min(len(drawings), 3)
    width, height = max(each.width for each in drawings), max(each.height for each in drawings)
    whole = columns * width, -(-len(drawings) // columns) * height
    boxes, labels = [Box(0, 0, *whole, _PAPER)], []
    for place, drawing in enumerate(drawings):
        x, y = place % columns * width, place // columns * height
        boxes += [box._replace(x=box.x + x, y=box.y + y) for box in drawing.boxes]
        labels += [label._replace(x=label.x + x, y=label.y + y) for label in drawing.labels]
    return Drawing(*whole, boxes, labels)
