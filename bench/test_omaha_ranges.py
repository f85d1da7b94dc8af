from math import comb

import pytest

import pokereval as pe


@pytest.mark.parametrize("cards", [4, 5, 6])
def test_read_and_count(alone, cards):
    text = "AA, KK$ds, (AKQJ-, [T+][T+][T+])$s!RRR"
    count = alone(
        f"Read and count an Omaha range of {cards} cards",
        lambda: len(pe.OmahaRange(text, cards)),
        rounds=11,
    )
    assert len(pe.OmahaRange("AA", cards)) < count < comb(52, cards)
