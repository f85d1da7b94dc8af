"""Redraws docs/pictures/ from the figures of docs/performance.md, and from the viewer."""

from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib.figure import Figure
from PIL import Image

from tests.solver.postflop.references import BB, BTN
from tests.viewer import LAPTOP, browsing, serving, visit

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"

# Rows of docs/performance.md, each with its label in the chart and its peer.
HEADLINES = {
    "A million rows": ("Rank a million seven-card hands", "OMPEval"),
    "Eight cards": ("Rank a million eight-card hands (the peer's have seven)", "OMPEval"),
    "A list of seven cards": ("Rank one seven-card hand from Python", "pkrbot"),
    "AhKh v QsQd, preflop": ("Exact equity of AhKh v QsQd before the flop", "OMPEval"),
    "WIDE v TIGHT, flop, by combo": ("Exact equity of two ranges on 2c 7d Jh", "xiapl"),
    "A deal of Omaha": ("Sample Omaha, AhKhQdJd v 9s9c8s7c", "poker-equity"),
    "A hand of random play": ("Play six-seat hold'em at random", "pokerkit"),
    "4,096 of six": ("Step 4,096 six-seat tables, with observations", "OpenSpiel"),
}
SPOT = """
oop = "{oop}"
ip = "{ip}"
board = "Qs Jh 5h"
pot = 550
stack = 9750
bets = "33%,75%"
max_raises = 1
all_in_threshold = 0.67
leads = false
sample_rivers = 8
"""
SHOWN = {"path": "check, bet 182", "hand": "T9s"}
FASTER, SLOWER = "#2f7d5b", "#b5483a"


def stated_ratio(row):
    page = (ROOT / "docs" / "performance.md").read_text("utf-8")
    [line] = [line for line in page.splitlines() if line.startswith(f"| {row} |")]
    return float(line.split()[-2].removesuffix("x"))


def draw_speed(path):
    labels, peers = zip(*HEADLINES.values(), strict=True)
    ratios = list(map(stated_ratio, HEADLINES))
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    axes = figure.add_subplot(xscale="log", xlim=(min(*ratios, 1) / 1.5, max(ratios) * 6))
    colours = [FASTER if ratio >= 1 else SLOWER for ratio in ratios]
    axes.barh(labels, [ratio - 1 for ratio in ratios], left=1, height=0.6, color=colours)
    for place, (peer, ratio) in enumerate(zip(peers, ratios, strict=True)):
        figures = f"{ratio:.0f}" if ratio >= 10 else f"{ratio:.2g}"
        axes.text(max(ratio, 1) * 1.08, place, f"{figures}x {peer}", va="center")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.set_xlabel("Log scale", fontsize=8)
    figure.suptitle("pokereval's speed as a multiple of a peer's, on one thread")
    figure.savefig(path, dpi=110)


def draw_viewer(path):
    with TemporaryDirectory() as folder:
        spot = Path(folder) / "bb-v-button.toml"
        spot.write_text(SPOT.format(oop=BB, ip=BTN))
        with serving(spot) as address, browsing() as browser:
            page = browser.new_page(viewport=LAPTOP)
            visit(page, address, **SHOWN)
            page.screenshot(path=path)


def shrink(path):
    """The charts have few colours, so a palette makes their files much smaller."""
    with Image.open(path) as picture:
        picture.convert("RGB").quantize(256).save(path, optimize=True)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for name, draw in ("viewer.png", draw_viewer), ("speed.png", draw_speed):
        draw(PICTURES / name)
        shrink(PICTURES / name)
