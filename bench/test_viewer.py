"""From a click in Chromium until the next decision is painted."""

from statistics import median

import pytest

from bench.conftest import ROWS, duration
from pokereval import solver
from tests.solver.postflop.references import BB, BTN
from tests.viewer import LAPTOP, browsing, serving, visit

TARGET = 0.1
BETS = {"flop": "33%,75%", "turn": "75%", "river": "75%"}
CARDS = ["9s 2h", "Ah 4d", "3c Kd", "8h 8d", "Ts 6c", "2d Qc"]

TIMED_CLICK = """key => new Promise(done => {
    const start = performance.now();
    const painted = () => setTimeout(() => done((performance.now() - start) / 1000));
    new MutationObserver((_, observer) => {
        if (document.body.getAttribute("aria-busy") === "true") return;
        observer.disconnect();
        requestAnimationFrame(painted);
    }).observe(document.body, { attributeFilter: ["aria-busy"] });
    document.querySelector(`[data-key^="${key}"]`).click();
})"""


@pytest.mark.benchmark
def test_a_stored_node_appears(tmp_path):
    """In a flop of 1.7 GB, each node is read for the first time."""
    spot = solver.Spot(
        BB, BTN, "Qs Jh 5h", 550, 9750, BETS, max_raises=1, all_in_threshold=0.67, leads=False
    )
    solver.solve(spot, "1.5%").save(tmp_path / "flop")
    times = []
    with serving(tmp_path / "flop") as address, browsing() as browser:
        page = browser.new_page(viewport=LAPTOP)
        for turn, river in map(str.split, CARDS):
            visit(page, address)
            flop = ["take check", "take bet", "take call", f"pick {turn}"]
            later = ["take check", "take check", f"pick {river}", "take bet", "show value"]
            times += [page.evaluate(TIMED_CLICK, key) for key in flop + later]
    for name, took in ("median", median(times)), ("slowest", max(times)):
        verdict = f"{TARGET} s {'met' if took <= TARGET else 'MISSED'}"
        ROWS.append((f"A stored node, {name} of {len(times)}", duration(took), "", "", "", verdict))
