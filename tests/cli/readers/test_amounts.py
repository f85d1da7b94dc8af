from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval.cli._readers.amounts import read_amounts


@pytest.mark.parametrize(
    ("text", "numbers", "unit"),
    [
        ("50,30,20", [50, 30, 20], ""),
        ("500,300,200", [500, 300, 200], ""),
        ("4000,50,300", [4000, 50, 300], ""),
        ("100,000", [100_000], ""),
        ("1,500", [1500], ""),
        ("125,500 300,200", [125_500, 300_200], ""),
        ("[12,500, 8K, 1.1m, 0]", [12_500, 8000, 1_100_000, 0], ""),
        ("$1,250.50 / €700; 300€", [1250.5, 700, 300], ""),
        ("$500,$300", [500, 300], ""),
        ("1.5k,2k,.5,1e3", [1500, 2000, 0.5, 1000], ""),
        ("50 %, 33.333%,\r\n0\n", [50, 33.333, 0], "%"),
        ("12.5BB\t8 bb", [12.5, 8], "bb"),
        ("12\u00a0500\n1\u202f250\u202f000\n950", [12_500, 1_250_000, 950], ""),
        ('"12,500"\r\n950\r\n"8,000"', [12_500, 950, 8000], ""),
        ('"12,500",950,800', [12_500, 950, 800], ""),
        ("12500,8000,950\n,,\n", [12_500, 8000, 950], ""),
        ("[10 20 30\n 40 50]", [10, 20, 30, 40, 50], ""),
        ("12.525 8.5", [12.525, 8.5], ""),
        ("12.5250 8", [12.525, 8], ""),
    ],
)
def test_amounts_as_people_type_them(text, numbers, unit):
    assert read_amounts("stacks", text) == (numbers, unit)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,500,2,500", "'1,500' may be one amount or two"),
        ("10,000,5,000", "may be one amount or two"),
        ("12.500 800", "write 12500 or 12.5"),
        ("12.525 8.475 950", "write 12525 or 12.5250"),
        ("100,50€", "put a point before cents"),
        ("950\n12 500\n8 250", "'12 500' may be one amount or two"),
        ("1\t12500\n2\t8000", "one amount on each line"),
        ("1. 12500\n2. 8000", "one amount on each line"),
        pytest.param('"' + "1" * 200_000, "field limit", id="long cell"),
        ("12,5 7,5", "'12,5' is not an amount"),
        ("10 000", "'000' is not an amount"),
        ("50,,20", "'' is not an amount"),
        ("nan 5", "'nan' is not an amount"),
        ("50% 30", "put % after every amount"),
        (" ", "there are no stacks"),
        pytest.param("1 " * 1_000_001, "at most 2,000,000 characters", id="long"),
    ],
)
def test_doubtful_amounts_are_refused(text, message):
    with pytest.raises(pe.PokerError, match=message):
        read_amounts("stacks", text)


@given(st.text('0159,. /$%kKmbe-"\n\u00a0\u212a\u0663', max_size=12))
def test_any_text_is_read_or_refused(text):
    with suppress(pe.PokerError):
        assert min(read_amounts("stacks", text)[0]) >= 0
