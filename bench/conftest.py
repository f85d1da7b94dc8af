"""Times our call and a peer's in turn, and prints the table of ratios."""

from statistics import median
from time import perf_counter

import pytest
from rich.console import Console
from rich.table import Table

ROWS = []


@pytest.fixture
def race(benchmark):
    """`race(work, ours, peer_name, peer)` records the median ratio of paired runs.

    `units` is how many things one run of ours does, and `peer_units` the same for the peer.
    """

    def race(work, ours, peer_name, peer, *, reach=None, rounds=21, units=1, peer_units=None):
        peer_times = []

        def time_peer():
            start = perf_counter()
            peer()
            peer_times.append((perf_counter() - start) / (peer_units or units))

        benchmark.pedantic(ours, setup=time_peer, rounds=rounds)
        our_times = [seconds / units for seconds in benchmark.stats.stats.data]
        ratio = median(theirs / own for theirs, own in zip(peer_times, our_times, strict=True))
        benchmark.extra_info.update(peer=peer_name, ratio=ratio, reach=reach)
        target = "" if reach is None else f"{reach}x {'met' if ratio >= reach else 'MISSED'}"
        ours_took, peer_took = duration(median(our_times)), duration(median(peer_times))
        ROWS.append((work, ours_took, peer_name, peer_took, f"{ratio:.2f}x", target))

    return race


@pytest.fixture
def alone(benchmark):
    """`alone(work, ours)` records the median time of work that no peer does, and its result.

    `work` is a name, or a function that makes one from the result.
    """

    def alone(work, ours, *, setup=None, rounds=3):
        result = benchmark.pedantic(ours, setup=setup, rounds=rounds)
        name = work(result) if callable(work) else work
        ROWS.append((name, duration(benchmark.stats.stats.median)))
        return result

    return alone


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def pytest_terminal_summary(terminalreporter):
    table = Table("Work", "pokereval", "Against", "Its time", "Ratio", "Target", box=None)
    for row in ROWS:
        table.add_row(*row)
    console = Console(width=140, markup=False)
    with console.capture() as captured:
        console.print(table)
    terminalreporter.write("\n" + captured.get())
