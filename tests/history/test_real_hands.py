import pickle
from decimal import Decimal

import pytest

from pokereval import history
from tests.history.real_hands import real_hands


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("wsop-2023", 59), ("pluribus.phhs", 5070)])
def test_hands_end_on_their_recorded_stacks(name, count):
    records = list(history.read(real_hands(f"phh/{name}")))
    assert len(records) == count
    for record in records:
        # Other stacks, written to the same decimals, must change nothing.
        blind = history.Record(
            {**record.fields, "finishing_stacks": [0 * x for x in record.finishing_stacks]}
        )
        replayed = blind.replay()
        assert (replayed.done, replayed.stacks) == (True, record.finishing_stacks), record


def test_the_single_hands():
    assert [record.replay().stacks for record in history.read(real_hands("phh/single"))] == [
        (196, 220, 200, 184),
        (Decimal("1937923.75"), 0),
        (0, 4190000, 5910000, 12095000),
        (572100, 1997500, 1109500),
        (489000, 226000, 684000, 400000, 0, 198000),
    ]


def test_the_online_hands_are_legal():
    replays = [record.replay() for record in history.read(real_hands("phh/online-2009.phhs"))]
    assert len(replays) == 1000
    assert all(each.done and sum(each.payoffs) == -each.rake for each in replays)
    assert [each.mismatch for each in replays if each.mismatch] == []
    # That site took 5% of a pot, and at most 3 dollars.
    raked = [each for each in replays if each.rake]
    assert len(raked) == 93
    assert all(each.rake <= min(3, each.state.pots[0].amount * each.chip / 20) for each in raked)


@pytest.mark.slow
def test_records_are_written_and_pickled_whole(tmp_path):
    records = [
        *history.read(real_hands("phh/wsop-2023")),
        *history.read(real_hands("phh/online-2009.phhs")),
    ]
    history.write(tmp_path / "all.phhs", records)
    assert list(history.read(tmp_path / "all.phhs")) == records
    for record in records[:200]:
        state = record.replay().state
        assert pickle.loads(pickle.dumps(state)).log == state.log
        assert history.record(state).replay().state.stacks == state.stacks


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail), ("", pytest.skip)])
def test_absent_hands_fail_in_ci_and_skip_elsewhere(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception), match="not in") as caught:
        real_hands("absent")
    assert caught.type is outcome.Exception
