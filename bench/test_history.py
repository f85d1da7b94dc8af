import warnings

import pokerkit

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
