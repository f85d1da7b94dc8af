import datetime

import pandas as pd
import polars as pl
import pytest

from pokereval import history
from tests.history.statistics.session import SESSION, steal

DETAILS = {"venue": "A", "hand": 7, "table": "Io", "currency": "USD"}
DATED = steal(**DETAILS, year=2024, month=3, day=9, time=datetime.time(21, 5))


def test_a_row():
    *_, row = history.rows(DATED)
    assert {name: value for name, value in row.items() if value is not False} == {
        "hand": 0,
        "source": "the record",
        "site": "A",
        "hand_id": "7",
        "time": "2024-03-09 21:05:00",
        "table": "Io",
        "tournament": "",
        "game": str(DATED.rules),
        "unit": "USD",
        "big_blind": 2,
        "players": 3,
        "board": "",
        "total_rake": 0,
        "rake": 0,
        "starting_hand": "",
        "could_steal": True,
        "steal": True,
        **dict.fromkeys(
            ["could_check_raise", "check_raise", "could_be_aggressive", "aggressive"], 0
        ),
        "player": "Cy",
        "seat": 2,
        "position": "BTN",
        "stack": 100,
        "cards": "?? ??",
        "net": 3,
        "net_bb": 1.5,
        "all_in_adjusted_net": 3,
        "decided": True,
        "vpip": True,
        "pfr": True,
    }


def test_frames_take_rows_whose_details_come_late():
    records = [*SESSION * 10, DATED]
    rows = list(history.rows(records))
    assert all(len({type(row[column]) for row in rows}) == 1 for column in rows[0])
    polars, pandas = pl.DataFrame(history.rows(records)), pd.DataFrame(history.rows(records))
    assert set(polars.dtypes) == {pl.String, pl.Int64, pl.Float64, pl.Boolean}
    assert (pandas.net.dtype, pandas.vpip.dtype, pandas.seat.dtype) == (float, bool, "int64")
    assert polars["time"].str.to_datetime("%F %T", strict=False)[-1] == DATED.time
    assert pd.to_datetime(pandas.time).iloc[-1] == DATED.time
    sums = pandas[pandas.unit == "chips"].groupby("player").sum(numeric_only=True)
    for name, player in history.stats(SESSION * 10).items():
        assert sums.all_in_adjusted_net[name] == pytest.approx(player.all_in_adjusted_net)
        assert sums.vpip[name] / sums.decided[name] == player.vpip
        assert sums.three_bet[name] == player.three_bet.count
        assert sums.could_c_bet[name] == player.c_bet.chances


def test_the_rake_is_shared_by_what_each_left_in_the_pot():
    # Of Cy's bet of 30, none is called. So the pot is 20, 2 and 20.
    raked = history.Record({**SESSION[2].fields, "winnings": [0, 0, 39.9]})
    rows = list(history.rows(raked))
    assert [row["rake"] for row in rows] == pytest.approx([1, 0.1, 1])
    assert {row["total_rake"] for row in rows} == {2.1}
