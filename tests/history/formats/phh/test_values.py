from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import history
from tests.history.samples import HAND

CIRCLE = []
CIRCLE.append(CIRCLE)

values = st.recursive(
    st.text()
    | st.integers()
    | st.booleans()
    | st.decimals(allow_nan=False)
    | st.datetimes(timezones=st.sampled_from([None, UTC]))
    | st.sampled_from([*HAND.board, pe.Category.FLUSH, np.int64(7), np.float64(0.5)]),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.phh", "a.phhs"])
@given(value=values)
def test_whatever_is_written_reads_back(tmp_path_factory, name, value):
    path = tmp_path_factory.getbasetemp() / name
    written = history.record(HAND, _hero=HAND.view(0).cards, _value=value)
    history.write(path, written, overwrite=True)
    assert list(history.read(path)) == [written]


def test_the_longest_hand_that_is_written_reads_back(tmp_path):
    path = tmp_path / "a.phhs"
    history.write(path, history.record(HAND, _note=""))
    longest = history.record(HAND, _note="x" * (999_999 - len(path.read_text())))
    history.write(path, [longest, longest], overwrite=True)
    assert list(history.read(path)) == [longest, longest]


@pytest.mark.parametrize(
    ("value", "error", "cause"),
    [
        ("x" * 10**6, pe.PokerError, "1,000,000 characters"),
        (10**5000, pe.PokerError, "digits"),
        ("\ud800", pe.PokerError, "surrogates"),
        (CIRCLE, pe.PokerError, "100 deep"),
        (datetime(2020, 1, 1, tzinfo=timezone(timedelta(seconds=5))), pe.PokerError, "TOML"),
        ({("a",): 1}, TypeError, "name must be a str"),
        (None, TypeError, "NoneType"),
    ],
    ids=["long", "digits", "surrogate", "circle", "zone", "key", "none"],
)
def test_a_field_that_would_not_read_back_leaves_the_old_file(tmp_path, value, error, cause):
    (tmp_path / "a.phh").write_text("precious")
    with pytest.raises(error, match=cause):
        history.write(tmp_path / "a.phh", history.record(HAND, _value=value), overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
