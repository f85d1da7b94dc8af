from decimal import Decimal

import pytest

import pokereval as pe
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
