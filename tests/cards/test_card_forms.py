"""The forms that the core reads in place give what the full parser gives, or its error."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe

DTYPES = list(np.typecodes["AllInteger"])
HANDS = pe.random_hands(40, 9, seed=1)


def layouts(ids, dtype):
    row = np.array(ids, dtype)
    yield row
    yield np.repeat(row, 3)[::3]
    yield row[::-1].copy()[::-1]
    yield np.frombuffer(b"\0" + row.tobytes(), dtype, offset=1)
    yield row.astype(row.dtype.newbyteorder())
    yield np.ma.array(row)
    yield list(row)
    yield tuple(row)


@pytest.mark.parametrize("dtype", DTYPES)
def test_numpy_rows_and_ints_are_the_same_cards(dtype):
    for ids in HANDS.tolist():
        for size in (1, 5, 7):
            for form in layouts(ids[:size], dtype):
                assert pe.parse_cards(form) == ids[:size]
                assert pe.evaluate(form) == pe.evaluate(ids[:size])
                assert pe.evaluate(form, "badugi") == pe.evaluate(ids[:size], "badugi")
        omaha = pe.evaluate(ids[:4], board=ids[4:], use=2)
        for hand, board in zip(layouts(ids[:4], dtype), layouts(ids[4:], dtype), strict=True):
            assert pe.evaluate(hand, use=np.dtype(dtype).type(2), board=board) == omaha


@pytest.mark.parametrize("dtype", DTYPES)
def test_no_bad_id_passes_for_its_low_bits(dtype):
    limits = np.iinfo(dtype)
    for bad in (54, -1, limits.min + 9, limits.max, 2**8 + 9, 2**16 + 9, 2**32 + 9):
        if bad != 9 and limits.min <= bad <= limits.max:
            for form in layouts([0, 1, 2, 3, 4, 5, bad], dtype):
                with pytest.raises(pe.PokerError, match="is not a card"):
                    pe.evaluate(form)


def test_swapped_bytes_are_not_read_as_they_lie():
    with pytest.raises(pe.PokerError, match="256 is not a card"):
        pe.evaluate(np.arange(7, dtype="i2").view(np.dtype("i2").newbyteorder()))


@pytest.mark.parametrize(
    "cards",
    [
        np.array([True, False]),
        [np.True_, np.False_],
        np.zeros(1),
        np.arange(7).astype("m8[s]"),
        [np.timedelta64(1, "s")],
        np.ma.array(range(7), mask=[0, 0, 0, 0, 0, 0, 1]),
        np.arange(49).reshape(7, 7),
        np.array(5),
        np.int64(5),
        [type("numpy.int64", (), {})()],
    ],
    ids=lambda cards: type(cards).__name__,
)
def test_other_arrays_are_refused(cards):
    for call in (pe.evaluate, pe.parse_cards, lambda board: pe.evaluate("As", board=board)):
        with pytest.raises(TypeError):
            call(cards)


def test_a_long_row_is_read_whole():
    assert pe.parse_cards(np.arange(540) % 54) == [*range(54)] * 10
    for too_long in (np.zeros(1001, int), bytes(1001), (0 for _ in iter(int, 1))):
        with pytest.raises(pe.PokerError, match="at most 1,000"):
            pe.parse_cards(too_long)


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except pe.PokerError as error:
        return str(error)


class Text(str):
    """Only the full parser reads a subclass."""


PIECES = ["As", "td", "10h", "1", "0", "10", "Jk", "jK", "J", "k", "oker", "c", " ", ",", "\0"]
PIECES += [*"♠♡♢♣♤♥♦♧♨♟é\ufe0f\u0173", "A♠", "10♦"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), max_size=3))
def test_text_reads_as_the_full_parser_reads_it(texts):
    assert outcome(pe.parse_cards, texts) == outcome(pe.parse_cards, [*map(Text, texts)])


@pytest.mark.parametrize("symbol", "♠♡♢♣♤♥♦♧")
def test_each_suit_symbol(symbol):
    assert pe.parse_cards(f"A{symbol}") == pe.parse_cards(Text(f"A{symbol}"))


def test_small_equity_questions_tell_jokers_apart():
    players, board, ranking = ["Jk As", "Jk Kd"], "2c 7d 9h Ts", pe.Ranking(jokers=2)
    in_full = pe.equity([*map(Text, players)], board, ranking=ranking)
    assert pe.equity(players, board, ranking=ranking) == in_full
    with pytest.raises(pe.PokerError, match="appears twice"):
        pe.equity(players, board, ranking="joker")


def test_small_equity_questions_take_rows():
    row = HANDS[0].astype(np.int64)
    ids = row.tolist()
    assert pe.equity([row[:2], row[2:4]], row[4:]) == pe.equity([ids[:2], ids[2:4]], ids[4:])
    with pytest.raises(pe.PokerError, match="ambiguous"):
        pe.equity(["JK", "AsAd"], "2c 3d 7h 9s Td", ranking="joker")


def test_rankings_may_alternate():
    rankings = ["high", "Ace to five", pe.Ranking("badugi"), pe.Ranking(wild="2"), "deuces-wild"]
    expected = [pe.evaluate_many(HANDS[:, :7], ranking).tolist() for ranking in rankings]
    found = [[pe.evaluate(row, ranking) for ranking in rankings] for row in HANDS[:, :7]]
    assert np.transpose(found).tolist() == expected


def test_numpy_stays_unloaded():
    program = (
        "import sys, pokereval as pe; pe.category(pe.evaluate({0, 1})); "
        "assert 'numpy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
