"""Redraws docs/pictures/ from the figures of docs/performance.md, and from a real solve."""

import subprocess
import sys
from pathlib import Path

from matplotlib.figure import Figure
from PIL import Image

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
SPOT = {
    "oop": "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,86s+,75s+,64s+,54s,A8o+,KTo+,QTo+,JTo",
    "ip": "22+,A2s+,K8s+,Q9s+,J9s+,T8s+,98s,87s,76s,65s,ATo+,KJo+,QJo",
    "board": "Ks 8d 3h 5c",
    "pot": 200,
    "stack": 900,
    "bets": "50%",
    "node": "check, bet 100",
}
FASTER, SLOWER = "#2f7d5b", "#b5483a"


def run(module, *arguments):
    subprocess.run([sys.executable, "-m", module, *arguments], cwd=ROOT, check=True)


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


def draw_solution(path):
    options = [f"--{name}={value}" for name, value in SPOT.items()]
    run("pokereval", "solve", *options, f"--plot={path}")


def shrink(path):
    """The charts have few colours, so a palette makes their files much smaller."""
    with Image.open(path) as picture:
        picture.convert("RGB").quantize(128).save(path, optimize=True)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for name, draw in ("solver.png", draw_solution), ("speed.png", draw_speed):
        draw(PICTURES / name)
        shrink(PICTURES / name)
