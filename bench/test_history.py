import json
import os
import subprocess
import sys
import warnings

import pokerkit

from bench.site_text import write_hands
from pokereval import history
from tests.history.real_hands import real_hands


def test_reading_and_replaying(race):
    pluribus, ends = real_hands("phh/pluribus.phhs"), {}

    def ours():
        ends["ours"] = [list(record.replay().stacks) for record in history.read(pluribus)]

    def peer():
        with pluribus.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            ends["peer"] = [list(hand)[-1].stacks for hand in pokerkit.HandHistory.load_all(stream)]

    race("Read and replay a Pluribus hand", ours, "pokerkit", peer, reach=5, rounds=3, units=5070)
    # pokerkit does not split a chip, which three of the hands do.
    assert sum(a != b for a, b in zip(ends["ours"], ends["peer"], strict=True)) == 3


def test_reading_and_replaying_pokerstars_text(race):
    # pokerkit reads only no-limit hold'em with no antes, and every hand of this file is that.
    path, ends = real_hands("sites/pokerstars/NLHE-6max-USD-0.05-0.10-200911.txt"), {}

    modules = [module for name, module in sys.modules.items() if "._formats.sites." in name]
    caches = [it for each in modules for it in vars(each).values() if hasattr(it, "cache_clear")]

    def ours():
        # A file is read once, so nothing that was remembered of it may help the next round.
        for cache in caches:
            cache.cache_clear()
        ends["ours"] = [record.replay() for record in history.read(path)]

    def peer():
        with warnings.catch_warnings(action="ignore"):
            hands = pokerkit.HandHistory.from_pokerstars(path.read_text(encoding="utf-8"))
            ends["peer"] = [list(hand)[-1] for hand in hands]

    race("Read and replay a PokerStars hand", ours, "pokerkit", peer, reach=18, units=78)
    assert not any(replay.mismatch for replay in ends["ours"])
    # pokerkit takes no rake, and neither does the engine's own state.
    for replay, state in zip(ends["ours"], ends["peer"], strict=True):
        payoffs = [chips * replay.chip for chips in replay.state.payoffs]
        assert all(abs(a - b) <= replay.chip for a, b in zip(payoffs, state.payoffs, strict=True))


def test_stats_on_every_core(race, tmp_path):
    """RELEASE_PYTHON names a Python that has release 0.1. Without it, the peer is one process."""
    write_hands(tmp_path, 100_000)
    release, nets = os.environ.get("RELEASE_PYTHON"), set()

    def stats(python, *options):
        command = [python, "-m", "pokereval", "stats", tmp_path, "--json", *options]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        nets.add((report["hands"], report["players"][0]["net"]))

    peer = (
        ("release 0.1", lambda: stats(release))
        if release
        else ("--jobs 1", lambda: stats(sys.executable, "--jobs", "1"))
    )
    race(
        "stats on 100,000 hands",
        lambda: stats(sys.executable),
        *peer,
        reach=release and 2.5,
        rounds=2,
    )
    assert [hands for hands, _ in nets] == [100_000]
