from decimal import Decimal

import numpy as np
import pytest

import pokereval as pe
from pokereval import history
from tests.history.samples import DEAL, holdem


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"variant": "XX"}, "unknown variant"),
        ({"variant": "FT"}, "small_bet is missing"),
        ({"antes": [0]}, "list of 3"),
        ({"min_bet": "2"}, "numbers"),
        ({"players": ["a", 1, "c"]}, "strings"),
        ({"starting_stacks": [1, 0, float("nan")]}, "numbers"),
        ({"min_bet": Decimal("1e-99")}, "decimals"),
    ],
)
def test_malformed_fields(fields, message):
    with pytest.raises(pe.PokerError, match=message):
        holdem(DEAL, **fields)


@pytest.mark.parametrize("make", [np.array, lambda amounts: list(np.array(amounts, np.float32))])
def test_numpy_fields_mean_what_pythons_do(make):
    record = holdem(
        f"{DEAL}, p3 f, p1 f",
        stacks=make([100, 100, 100]),
        min_bet=np.int64(2),
        players=np.array(["Al", "Bo", "Cy"]),
        winnings=make([0, 1.9, 0]),
        _rake=np.float32(0.1),
        _outside_pot=make([0.3, 0, 0]),
        hand=np.int64(7),
        year=np.int16(2024),
        month=3,
        day=9,
    )
    replay = record.replay()
    assert (replay.mismatch, replay.rake) == (None, Decimal("0.1"))
    assert replay.net == (Decimal("-0.7"), Decimal("0.9"), 0)
    assert (record.players[1], record.hand_id, record.time.year) == ("Bo", "7", 2024)


def test_a_users_own_array_is_kept_and_written_as_a_list(tmp_path):
    record = holdem(DEAL, _policy=np.array([[0.1, 0.9]], np.float32), _greedy=np.True_)
    assert record.fields["_policy"].shape == (1, 2)
    history.write(tmp_path / "a.phh", record)
    (back,) = history.read(tmp_path / "a.phh")
    assert back.fields["_policy"] == [[Decimal("0.1"), Decimal("0.9")]]
    assert back.fields["_greedy"] is True
