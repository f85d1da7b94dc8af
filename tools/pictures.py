"""Redraws docs/pictures/ from a run of the headline benchmarks and from a real solve.

Run it on an idle machine, since other work skews the ratios.
"""

import json
import subprocess
import sys
from pathlib import Path

from matplotlib.figure import Figure
from PIL import Image

import pokereval as pe

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"
RESULTS = ROOT / "build" / "headlines.json"

# Each benchmark in bench/, and its label in the chart.
HEADLINES = {
    f"test_evaluator.py::test_batch[1000000-high-{pe.kernel()}-uint8-4]": (
        "Rank a million seven-card hands"
    ),
    "test_batch_boards.py::test_other_rows[Rows of eight-8-high-None]": (
        "Rank a million eight-card hands (the peer's have seven)"
    ),
    "test_evaluator.py::test_one_call[pkrbot]": "Rank one seven-card hand from Python",
    "test_equity.py::test_exact_before_the_flop[AhKh v QsQd-players0-101]": (
        "Exact equity of AhKh v QsQd before the flop"
    ),
    "test_equity.py::test_exact_on_the_flop[WIDE v TIGHT-players0-7-21]": (
        "Exact equity of two ranges on 2c 7d Jh"
    ),
    "test_equity.py::test_sampled_deals[omaha-players0]": "Sample Omaha, AhKhQdJd v 9s9c8s7c",
    "test_games.py::test_six_seat_hands[random]": "Play six-seat hold'em at random",
    "test_vector_env.py::test_steps_with_observations[6-4096]": (
        "Step 4,096 six-seat tables, with observations"
    ),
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


def measure():
    """The label, the peer and the ratio of each headline, as the benchmarks report them."""
    tests = [f"bench/{test}" for test in HEADLINES]
    run("pytest", "-q", "--benchmark-quiet", f"--benchmark-json={RESULTS}", *tests)
    results = json.loads(RESULTS.read_bytes())
    races = {each["fullname"]: each["extra_info"] for each in results["benchmarks"]}
    rows = [
        (label, races[test]["peer"].partition(",")[0], races[test]["ratio"])
        for test, label in zip(tests, HEADLINES.values(), strict=True)
    ]
    return rows, results["machine_info"]["cpu"]["brand_raw"]


def draw_speed(path):
    rows, processor = measure()
    labels, peers, ratios = zip(*rows, strict=True)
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
    axes.set_xlabel(f"Log scale. {processor}, {pe.kernel()} kernel", fontsize=8)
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
    RESULTS.parent.mkdir(exist_ok=True)
    for name, draw in ("solver.png", draw_solution), ("speed.png", draw_speed):
        draw(PICTURES / name)
        shrink(PICTURES / name)
