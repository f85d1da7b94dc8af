from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import Draw, Made
from tests.classes import oracle
from tests.hands import lively_hands


def columns(found):
    return np.column_stack([found.made, found.draws, found.outs]).tolist()


def by_the_oracle(hand, board):
    draws, outs = oracle.draws_and_outs(hand, board)
    flags = Draw(sum(Draw[name] for name in draws))
    return pe.HandClass(Made[oracle.made(hand, board)], flags, tuple(outs))


@cache
def mixed_rows():
    """Lively and random rows, with streets mixed and the padding anywhere, and their classes."""
    cards = np.vstack([lively_hands(9000, 7, pe.Ranking()), pe.random_hands(3000, 7, seed=1)])
    hands, boards, generator = cards[:, :2], cards[:, 2:], np.random.default_rng(1)
    boards[np.arange(5) >= generator.integers(3, 6, (len(cards), 1))] = pe.NO_CARD
    boards = generator.permuted(boards, axis=1)
    expected = [
        by_the_oracle(hand.tolist(), board[board != pe.NO_CARD].tolist())
        for hand, board in zip(hands, boards, strict=True)
    ]
    return hands, boards, expected


@pytest.mark.slow
def test_arrays_and_single_calls_agree_with_the_oracle(kernel):
    hands, boards, expected = mixed_rows()
    assert {each.made for each in expected} == set(Made)
    assert {draw for each in expected for draw in each.draws} == set(Draw)
    assert list(map(pe.classify, hands, boards)) == expected
    counted = [[each.made, each.draws, len(each.outs)] for each in expected]
    assert columns(pe.classify_many(hands, boards)) == counted


@given(st.lists(st.integers(0, 51), min_size=5, max_size=7, unique=True))
def test_any_hand_agrees_with_the_oracle(cards):
    assert pe.classify(cards[:2], cards[2:]) == by_the_oracle(cards[:2], cards[2:])


@pytest.mark.slow
def test_every_straight_draw_on_the_turn():
    rows = [
        [4 * rank + place % 4 for place, rank in enumerate([*hole, *(set(six) - set(hole))])]
        for six in combinations(range(13), 6)
        for hole in (six[:2], six[4:], six[::5], six[2:4])
    ]
    found = pe.classify_many(np.array(rows)[:, :2], np.array(rows)[:, 2:])
    assert found.outs.tolist() == [len(oracle.draws_and_outs(row[:2], row[2:])[1]) for row in rows]


@pytest.mark.parametrize(
    ("hand", "board", "words"),
    [
        ("Ah Kh", "Kd 7h 2h", "Top pair, nut flush draw (9 outs)"),
        ("Kh 3h", "Ah 7h 9c", "Nothing, nut flush draw (9 outs)"),
        ("9h 8h", "7h 6h 2c", "Nothing, flush draw, open-ended straight draw (15 outs)"),
        ("9c 7d", "Jh 8s 5c", "Nothing, open-ended straight draw (8 outs)"),
        ("Ah 2h", "3h 4c Kd", "Ace high, backdoor flush draw, gutshot (4 outs)"),
        ("Ac Kd", "Qh Js 2c", "Ace high, gutshot (4 outs)"),
        ("Tc 2d", "5h 6s 7c 8d", "Nothing, gutshot (4 outs)"),
        ("2c 2d", "5h 6s 7c 8d", "Underpair"),
        ("Ac Kd", "2h 7h 9h Jh", "Ace high"),
        ("9h 8h", "7h 6h 5c", "Straight, flush draw (9 outs)"),
        ("9h 8h", "7h 6h 2h", "Flush"),
        ("Ac 7d", "Kh Ks 7c 2d", "Second pair"),
        ("Ac Qd", "7h 7s 7c", "Ace high"),
        ("Ac Ad", "7h 7s 7c 7d", "Plays the board"),
        ("2c 2d", "7h 7s 7c 9d 9h", "Plays the board"),
        ("9c 2d", "7h 7s 7c 9d 9h", "Full house"),
        ("2h Ad", "3h 7h 9h Jh Kh", "Plays the board"),
        ("2h Ad", "3h 4h 5h 6h Kh", "Straight flush"),
        ("Ah 4h", "5h 6h 7h 8h 9h", "Plays the board"),
        ("6c Kd", "Ah 2s 3c 4d 5h", "Straight"),
    ],
)
def test_known_hands(hand, board, words):
    assert str(pe.classify(hand, board)) == words


def test_the_textbook_odds_of_a_flop():
    def flops(hand):
        rest = np.array(list(combinations(set(range(52)) - set(pe.parse_cards(hand)), 3)))
        return pe.classify_many(np.tile(pe.parse_cards(hand), (len(rest), 1)), rest)

    # Of 19,600 flops: two of the 11 hearts and one of the 39 others; a seven and two unpaired.
    assert np.count_nonzero(flops("Ah Kh").draws & Draw.FLUSH) == 55 * 39
    assert np.count_nonzero(flops("7c 7d").made == Made.SET) == 2 * 66 * 16


@pytest.mark.parametrize(
    ("hand", "board"),
    [
        ("A♥, K♥", "kd-7h-2h"),
        (["Ah", "Kh"], ["Kd 7h", "2h", pe.NO_CARD]),
        ({50, 46}, (45, 22, 2, pe.NO_CARD, pe.NO_CARD)),
        (np.array(["Ah", "Kh"]), np.array([45, 22, 2], ">i4")),
        (list(np.array([50, 46])), np.array([45, 22, 2, 255, 255], np.uint8)),
    ],
)
def test_any_spelling(hand, board):
    assert pe.classify(hand, board) == pe.classify("Ah Kh", "Kd 7h 2h")


def test_any_layout_threads_and_progress():
    hands, boards, _ = mixed_rows()
    expected, calls = pe.classify_many(hands, boards), []
    found = pe.classify_many(
        np.asfortranarray(np.tile(hands, (20, 1)), np.int64),
        np.tile(boards, (20, 1)).astype(np.int16),
        threads=3,
        progress=lambda done, total: calls.append(done / total),
    )
    for name in ("made", "draws", "outs"):
        assert np.array_equal(getattr(found, name), np.tile(getattr(expected, name), 20))
    assert calls[-1] == 1
    assert pe.classify_many(["AhKh", "7c7d"], "Kd 7h 2h").made.tolist() == [Made.TOP_PAIR, Made.SET]
    assert columns(pe.classify_many([], [])) == []


@pytest.mark.parametrize(
    ("hand", "board", "message"),
    [
        ([0, 0], [4, 8, 12, 255, 255], "2c"),
        ([51, 1], [51, 51, 12, 16, 20], "As"),
        ([0, 52], [4, 8, 12, 255, 255], "no joker"),
        ([0, 1], [4, 8, 12, 54, 255], "54 is not a card"),
        ([0, 1], [4, 8, 12, -1, 255], "-1 is not a card"),
        ([0, 1], [4, 8, 256 + 12, 255, 255], "268 is not a card"),
        ([0, 255], [4, 8, 12, 16, 255], "2 cards, not 1"),
        ([0, 1], [4, 8, 255, 255, 255], "3, 4 or 5 cards, not 2"),
        ([0, 1], [255] * 5, "3, 4 or 5 cards, not 0"),
    ],
)
def test_an_error_names_the_first_bad_row(hand, board, message):
    cards = pe.random_hands(150_000, 7, seed=1).astype(np.int64)
    cards[[70_001, 149_999]] = hand + board
    with pytest.raises(pe.PokerError, match=f"^row 70001: .*{message}"):
        pe.classify_many(cards[:, :2], cards[:, 2:], threads=2)
    with pytest.raises(pe.PokerError, match=message):
        pe.classify(hand, board)


def test_wrong_shapes_and_types():
    cards = pe.random_hands(3, 8, seed=1)
    for call, message in [
        (lambda: pe.classify_many(cards[:, :4], cards[:, 4:]), "hands has rows of 4"),
        (lambda: pe.classify_many(cards[:, :2], cards[:, 2:]), "boards has rows of 6"),
        (lambda: pe.classify_many(cards[:, :2], cards[:2, 2:7]), "boards has 2 rows"),
        (lambda: pe.classify("Ah Kh Qh", "2c 3c 4c"), "2 cards, not 3"),
        (lambda: pe.classify("Ah Kh", "2c 3c 4c 5c 6c 7c"), "cards, not 6"),
    ]:
        with pytest.raises(pe.PokerError, match=message):
            call()
    for board in (None, [4.0, 8.0, 12.0], np.array([4.0, 8.0, 12.0]), [True, 8, 12]):
        with pytest.raises(TypeError, match=" must "):
            pe.classify("Ah Kh", board)


def test_results_read_well():
    found = pe.classify("Ah 2h", "3h 4c Kd")
    assert eval(repr(found), {name: getattr(pe, name) for name in pe.__all__}) == found
    assert f"{Made.TOP_PAIR:>9}|{Made.TOP_PAIR:d}|{Draw(0)}" == " Top pair|6|No draw"
    many = pe.classify_many(["Ah 2h"], "3h 4c Kd")
    assert (Made(many.made[0]), Draw(many.draws[0])) == (found.made, found.draws)
    assert str(many) == "<HandClasses of 1 hand: [ACE_HIGH]>"
