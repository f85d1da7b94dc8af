import pickle
from decimal import Decimal

import pytest

from pokereval import history
from tests.history.real_hands import DATA, needs_real_hands

pytestmark = needs_real_hands


@pytest.mark.parametrize(("name", "count"), [("wsop-2023", 59), ("pluribus.phhs", 5070)])
def test_hands_end_on_their_recorded_stacks(name, count):
    records = list(history.read(DATA / name))
    assert len(records) == count
    for record in records:
        # Other stacks, written to the same decimals, must change nothing.
        blind = history.Record(
            {**record.fields, "finishing_stacks": [0 * x for x in record.finishing_stacks]}
        )
        replayed = blind.replay()
        assert (replayed.done, replayed.stacks) == (True, record.finishing_stacks), record


def test_the_single_hands():
    assert [record.replay().stacks for record in history.read(DATA / "single")] == [
        (196, 220, 200, 184),
        (Decimal("1937923.75"), 0),
        (0, 4190000, 5910000, 12095000),
        (572100, 1997500, 1109500),
        (489000, 226000, 684000, 400000, 0, 198000),
    ]


def test_the_online_hands_are_legal():
    replays = [record.replay() for record in history.read(DATA / "online-2009.phhs")]
    assert len(replays) == 1000
    assert all(replayed.done and sum(replayed.payoffs) == 0 for replayed in replays)


def test_records_are_written_and_pickled_whole(tmp_path):
    records = [*history.read(DATA / "wsop-2023"), *history.read(DATA / "online-2009.phhs")]
    history.write(tmp_path / "all.phhs", records)
    assert list(history.read(tmp_path / "all.phhs")) == records
    for record in records[:200]:
        state = record.replay().state
        assert pickle.loads(pickle.dumps(state)).log == state.log
        assert history.record(state).replay().state.stacks == state.stacks
