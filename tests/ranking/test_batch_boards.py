"""`evaluate_many` with a board for each row."""

import itertools
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from tests import oracle
from tests.hands import RANKINGS, lively_hands

FIVE_CARD_RANKINGS = [ranking for ranking in RANKINGS if ranking.kind != "badugi"]


def on_mixed_streets(cards, held):
    hands, boards = cards[:, :held], cards[:, held:].copy()
    sizes = np.random.default_rng(1).choice([0, 1, 2, 3, 3, 4, 4, 5, 5, 5], (len(cards), 1))
    boards[np.arange(boards.shape[1]) >= sizes] = pe.NO_CARD
    return hands, boards


def dealt(board):
    return [card for card in board.tolist() if card != pe.NO_CARD]


def one_by_one(hands, boards, ranking="high", use=None):
    rows = zip(hands.tolist(), map(dealt, boards), strict=True)
    return [pe.evaluate(hand, ranking, board=board, use=use) for hand, board in rows]


def best_of_every_choice(hands, board, ranking, use):
    """Ranks five cards at a time, which shares no table with Omaha."""
    mine = itertools.combinations(range(hands.shape[1]), use)
    theirs = itertools.combinations(range(board.shape[1]), min(5 - use, board.shape[1]))
    fives = (np.hstack([hands[:, a], board[:, b]]) for a, b in itertools.product(mine, theirs))
    return np.max([pe.evaluate_many(five, ranking) for five in fives], axis=0)


HANDS, BOARDS = on_mixed_streets(pe.random_hands(3000, 9, seed=1), 4)
OMAHA = one_by_one(HANDS, BOARDS, use=2)
HOLDEM = one_by_one(HANDS[:, :2], BOARDS)
either_game = pytest.mark.parametrize(
    ("held", "use", "expected"), [(2, None, HOLDEM), (4, 2, OMAHA)], ids=["holdem", "omaha"]
)


@pytest.mark.slow
@pytest.mark.parametrize("ranking", FIVE_CARD_RANKINGS, ids=repr)
def test_omaha_is_the_best_of_every_choice(kernel, ranking):
    cards = np.vstack([lively_hands(700, 11, ranking), pe.random_hands(700, 11, ranking, seed=1)])
    for held, shared in itertools.product((4, 5, 6), (3, 4, 5)):
        hands, boards = cards[:, :held], cards[:, held : held + shared]
        expected = best_of_every_choice(hands, boards, ranking, 2).tolist()
        assert pe.evaluate_many(hands, ranking, boards=boards, use=2).tolist() == expected
        assert one_by_one(hands, boards, ranking, 2) == expected


@pytest.mark.slow
@pytest.mark.parametrize("ranking", RANKINGS, ids=repr)
def test_mixed_streets_agree_with_one_call_and_the_oracle(kernel, ranking):
    shapes = [(2, None), (5, None), (4, 2), (6, 2), (2, 2), (7, 2), (4, 3)]
    for held, use in shapes[:2] if ranking.kind == "badugi" else shapes:
        hands, boards = on_mixed_streets(lively_hands(300, held + 5, ranking), held)
        strengths = pe.evaluate_many(hands, ranking, boards=boards, use=use)
        assert strengths.tolist() == one_by_one(hands, boards, ranking, use)
        if held in (2, 4):
            rows = zip(hands[::6], map(dealt, boards[::6]), strict=True)
            values = [oracle.value(hand, ranking, board, use) for hand, board in rows]
            if len(set(values)) > 1:
                oracle.assert_same_order(strengths[::6], values)


class Tensor:
    """Offers the array interface, and nothing else."""

    def __init__(self, array):
        self.array, self.__array_interface__ = array, array.__array_interface__


def as_texts(rows):
    return [pe.format_cards(dealt(row)) for row in rows]


def one_list_refilled(rows):
    row = []
    for row[:] in rows.tolist():
        yield row


FORMS = {
    "int16": lambda rows: rows.astype("i2"),
    "int64": lambda rows: rows.astype("i8"),
    "big-endian": lambda rows: rows.astype(">u4"),
    "by columns": np.asfortranarray,
    "rows reversed": lambda rows: rows[::-1].copy()[::-1],
    "a slice of int64": lambda rows: np.hstack([rows, rows]).astype("i8")[:, : rows.shape[1]],
    "pandas": pd.DataFrame,
    "nullable pandas": lambda rows: pd.DataFrame(rows, dtype="Int64"),
    "polars": lambda rows: pl.DataFrame(rows, orient="row"),
    "tensor": Tensor,
    "memoryview": memoryview,
    "padded lists": np.ndarray.tolist,
    "short lists": lambda rows: list(map(dealt, rows)),
    "list of arrays": list,
    "generator": one_list_refilled,
    "texts": as_texts,
    "array of texts": lambda rows: np.array(as_texts(rows)),
    "pandas texts": lambda rows: pd.Series(as_texts(rows)),
    "polars texts": lambda rows: pl.Series(as_texts(rows)),
}


@either_game
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("count", [40, 3000])
def test_every_form_of_rows(form, held, use, expected, count):
    streets = np.flatnonzero(np.isin((BOARDS != pe.NO_CARD).sum(axis=1), (0, 3, 4, 5)))[:count]
    hands, boards, expected = HANDS[streets, :held], BOARDS[streets], np.take(expected, streets)
    for given_hands, given_boards in ((form(hands), form(boards)), (hands, form(boards))):
        assert (pe.evaluate_many(given_hands, boards=given_boards, use=use) == expected).all()


@either_game
def test_padding_may_stand_anywhere(kernel, held, use, expected):
    boards = np.random.default_rng(1).permuted(BOARDS, axis=1)
    assert pe.evaluate_many(HANDS[:, :held], boards=boards, use=use).tolist() == expected
    wider = np.hstack([np.full((len(boards), 7), pe.NO_CARD), boards])
    assert pe.evaluate_many(HANDS[:, :held], boards=wider, use=use).tolist() == expected


@pytest.mark.parametrize(
    "board",
    [
        "2c 7d 9h",
        ["2c", "7d", "9h"],
        {0, 21, 30},
        bytes([0, 21, 30]),
        np.array([0, 21, 30]),
        np.array([0, 21, 30, pe.NO_CARD]),
        np.array(["2c", "7d", "9h"]),
        pd.Series([0, 21, 30]),
        memoryview(bytes([0, 21, 30])),
        Tensor(np.array([0, 21, 30])),
    ],
    ids=lambda board: type(board).__name__,
)
@pytest.mark.parametrize("count", [0, 1, 2, 3, 4])
def test_a_flat_board_is_shared_however_many_hands_there_are(board, count):
    hands = np.array([[51, 50], [1, 2], [31, 47], [20, 8]])[:count]
    expected = [pe.evaluate(hand, board="2c 7d 9h") for hand in hands]
    for form in (hands, hands.tolist(), iter(hands)):
        assert pe.evaluate_many(form, board=board).tolist() == expected
    assert pe.evaluate_many(hands, boards=board).tolist() == expected


def test_board_and_boards_are_not_both_taken():
    with pytest.raises(pe.PokerError, match="not both"):
        pe.evaluate_many(["AsAh"], board="2c 7d 9h", boards=["Ks Kd 3c"])


@pytest.mark.parametrize(
    ("hands", "boards", "use"),
    [
        (["AhKh", "9s9d"], ["", "2h 7h 9h"], None),
        (["AsAh", "QsJs"], ["2c 7d 9h", "Ks Kd 3c"], None),
        (["AsAh4c4d", "QsJsTh9d"], ["2c 7d 9h", "Ks Kd 3c"], 2),
    ],
)
def test_a_list_of_boards_has_one_for_each_hand(hands, boards, use):
    apart = [pe.evaluate(h, board=b, use=use) for h, b in zip(hands, boards, strict=True)]
    assert pe.evaluate_many(hands, boards=boards, use=use).tolist() == apart
    with pytest.raises(pe.PokerError, match="boards has 2 rows, and hands has 4"):
        pe.evaluate_many(hands * 2, boards=boards, use=use)


def test_a_null_in_an_encoded_column_takes_no_other_rows_board():
    boards = pa.chunked_array([pa.array(["2c 7d 9h", None, "Qs Js Td"]).dictionary_encode()])
    for call in pe.equity_many, pe.evaluate_many:
        with pytest.raises((pe.PokerError, TypeError), match="row 1"):
            call(["AhKh"] * 3, boards=boards)


@pytest.mark.slow
def test_an_endless_iterator_of_hands_is_refused():
    with pytest.raises(pe.PokerError, match="at most 10,000,000 hands"):
        pe.evaluate_many(itertools.repeat("AhKh"))


@pytest.mark.slow
@given(
    st.sampled_from(FIVE_CARD_RANKINGS),
    st.sampled_from([(2, None), (4, None), (4, 2), (5, 2), (6, 2), (3, 1)]),
    st.integers(0, 99),
    st.data(),
)
def test_a_batch_refuses_exactly_what_one_call_refuses(ranking, shape, seed, data):
    held, use = shape
    cards = np.hstack(on_mixed_streets(lively_hands(70, held + 5, ranking, seed), held))
    for _ in range(2):
        row = data.draw(st.integers(0, 69))
        ids = st.sampled_from([3, 15, 52, 53, 255, *cards[row].tolist()]) | st.integers(0, 255)
        cards[row, data.draw(st.integers(0, held + 4))] = data.draw(ids)
    hands, boards = cards[:, :held], cards[:, held:]

    expected = []
    for row in range(70):
        try:
            expected += one_by_one(hands[row, None], boards[row, None], ranking, use)
        except pe.PokerError:
            expected = f"row {row}"
            break
    for name, form in itertools.product(reversed(pe.kernels()), (hands, hands.tolist())):
        pe.set_kernel(name)
        try:
            outcome = pe.evaluate_many(form, ranking, boards=boards, use=use).tolist()
        except pe.PokerError as error:
            outcome = str(error).split(":")[0]
        assert outcome == expected


@pytest.mark.parametrize(("held", "use"), [(2, None), (4, 2), (5, 2), (6, 2)])
def test_a_repeat_is_found_in_any_two_places(kernel, held, use):
    sound = pe.random_hands(300, held + 5, seed=3)
    for row, (first, second) in enumerate(itertools.combinations(range(held + 5), 2), 230):
        cards = sound.copy()
        cards[row, first] = cards[row, second]
        with pytest.raises(pe.PokerError, match=f"row {row}: .. appears twice"):
            pe.evaluate_many(cards[:, :held], boards=cards[:, held:], use=use)


@pytest.mark.parametrize(("card", "dtype"), [(-1, "i1"), (-1, "i8"), (511, "i2"), (254, "u1")])
@pytest.mark.parametrize(("held", "use"), [(2, None), (4, 2)])
def test_only_255_is_padding(held, use, card, dtype):
    cards = pe.random_hands(50, 9, seed=1).astype(dtype)
    cards[40, 8] = card
    with pytest.raises(pe.PokerError, match=f"row 40: {card} is not a card"):
        pe.evaluate_many(cards[:, :held], boards=cards[:, 4:].copy(), use=use)


@pytest.mark.parametrize(
    ("board", "error", "message"),
    [
        (BOARDS[:-1], pe.PokerError, "boards has 2,999 rows, and hands has 3,000"),
        (["2c 7d 9h"] * 5, pe.PokerError, "boards has 5 rows"),
        (BOARDS[None], pe.PokerError, "shape"),
        (BOARDS.astype(float), TypeError, "float64"),
        (np.ma.masked_equal(BOARDS, pe.NO_CARD), pe.PokerError, "masked"),
        ([""] * 2999 + ["2c 7d 9x"], pe.PokerError, "row 2999 of boards: '9x'"),
        (itertools.repeat("2c 7d 9h"), pe.PokerError, "at most 3,000"),
        (itertools.repeat(0), pe.PokerError, "at most 3,000"),
        (["As", "As"], pe.PokerError, "As appears twice"),
        (None, TypeError, "NoneType"),
    ],
)
def test_bad_boards(board, error, message):
    with pytest.raises(error, match=message):
        pe.evaluate_many(HANDS, boards=board, use=2)


@either_game
def test_threads_agree_and_report_the_first_bad_row(held, use, expected):
    hands, boards = np.tile(HANDS[:, :held], (200, 1)), np.tile(BOARDS, (200, 1))
    assert pe.evaluate_many(hands, boards=boards, use=use, threads=3).tolist() == expected * 200
    boards[[425_983, 425_984, 590_000], 0] = 99
    with pytest.raises(pe.PokerError, match="row 425983: 99"):
        pe.evaluate_many(hands, boards=boards, use=use, threads=3)


def test_progress_is_told_and_may_stop_the_call():
    def interrupt(done, total):
        assert done < total
        raise KeyboardInterrupt

    told = []
    pe.evaluate_many(["As"] * 70_000, progress=lambda *counts: told.append(counts))
    assert told == [(32_768, 70_000), (65_536, 70_000), (70_000, 70_000)]
    hands = np.broadcast_to(HANDS[0], (10**9, 4))
    with pytest.raises(KeyboardInterrupt):
        pe.evaluate_many(hands, board=BOARDS[0], use=2, threads=1, progress=interrupt)


def test_arrays_are_not_copied():
    cards = np.asfortranarray(pe.random_hands(200_000, 9, seed=1), np.int64)
    tracemalloc.start()
    strengths = pe.evaluate_many(cards[:, :4], boards=cards[:, 4:], use=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < strengths.nbytes + 50_000


@pytest.mark.parametrize(("count", "said"), [(1, "1"), (3, "more")])
def test_an_iterator_of_hands_must_match_its_boards(count, said):
    with pytest.raises(pe.PokerError, match=f"boards has 2 rows, and hands has {said}"):
        pe.evaluate_many(iter(["AhKh"] * count), boards=[["2c 7d 9h"]] * 2)


def test_a_set_of_boards_has_no_order_to_go_with_the_hands():
    hands, boards = ["AsAh", "QsJs"], {"2c 7d 9h", "Ks Kd 3c"}
    for call in pe.evaluate_many, pe.equity_many, pe.classify_many:
        with pytest.raises(TypeError, match="boards must be a list, in order"):
            call(hands, boards=boards)
