import ctypes
import itertools
import mmap
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from tests.hands import RANKINGS, lively_hands

HANDS = pe.random_hands(3000, 7, seed=1)
STRENGTHS = [pe.evaluate(hand) for hand in HANDS.tolist()]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", "O"])
def test_every_integer_dtype(kernel, dtype):
    assert pe.evaluate_many(HANDS.astype(dtype)).tolist() == STRENGTHS


@pytest.mark.parametrize("dtype", ["u1", "i8"])
def test_any_strides(kernel, dtype):
    hands = HANDS.astype(dtype)
    assert pe.evaluate_many(np.asfortranarray(hands)).tolist() == STRENGTHS
    assert pe.evaluate_many(hands[::-3, ::-1]).tolist() == STRENGTHS[::-3]
    assert pe.evaluate_many(np.hstack([hands, hands])[:, 7:]).tolist() == STRENGTHS
    assert pe.evaluate_many(np.broadcast_to(hands[0], (99, 7))).tolist() == STRENGTHS[:1] * 99
    unaligned = np.frombuffer(b"x" + hands.tobytes(), dtype, offset=1).reshape(-1, 7)
    assert pe.evaluate_many(unaligned).tolist() == STRENGTHS


def test_read_only_memory_maps(kernel, tmp_path):
    np.save(tmp_path / "hands.npy", HANDS)
    out = np.memmap(tmp_path / "out", np.uint16, "w+", shape=len(HANDS))
    assert pe.evaluate_many(np.load(tmp_path / "hands.npy", mmap_mode="r"), out=out) is out
    assert out.tolist() == STRENGTHS


@pytest.mark.parametrize("hands", [[], np.empty((0, 7), np.uint8), np.empty(0, int)], ids=repr)
def test_no_hands(hands):
    strengths = pe.evaluate_many(hands)
    assert (strengths.shape, strengths.dtype) == ((0,), np.uint16)


def test_lists_of_hands_may_differ_in_size():
    hands = ["As Ad", [0, 5, 9], ("Kh", "Qh")]
    assert pe.evaluate_many(iter(hands)).tolist() == [pe.evaluate(hand) for hand in hands]
    with pytest.raises(pe.PokerError, match="row 1: 'Kx'"):
        pe.evaluate_many(["As", "Kx"])


@pytest.mark.parametrize(("held", "use"), [(2, None), (4, 2), (6, 2)])
def test_a_shared_board(kernel, held, use):
    board = [0, 17, 21, 33, 49]
    hands = pe.random_hands(5000, held, seed=2)
    clashes = np.isin(hands, board).any(axis=1)
    expected = [pe.evaluate(hand, board=board, use=use) for hand in hands[~clashes].tolist()]
    assert pe.evaluate_many(hands[~clashes], board=board, use=use).tolist() == expected
    with pytest.raises(pe.PokerError, match=f"row {clashes.argmax()}: .. appears twice"):
        pe.evaluate_many(hands, board=board, use=use)


@pytest.mark.skipif(sys.platform == "win32", reason="needs mprotect")
@pytest.mark.parametrize("width", range(1, 11))
def test_nothing_outside_the_array_is_read(kernel, width):
    page = max(mmap.PAGESIZE, 1 << 14)
    memory = np.frombuffer(mmap.mmap(-1, 3 * page), np.uint8)
    for guard in (0, 2 * page):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + guard), page, 0) == 0
    cards = pe.random_hands(600, width, seed=1)
    expected = list(map(pe.evaluate, cards.tolist()))
    # Rows of a whole block are read in place if enough others follow.
    counts = (1, 31, 32, 33, 64, 95, 512, 513, 527, 528, 529)
    for rows, stride in itertools.product(counts, range(width, 18)):
        for start in (page, 2 * page - (rows - 1) * stride - width):
            hands = np.ndarray((rows, width), np.uint8, memory, start, (stride, 1))
            hands[:] = cards[:rows]
            assert pe.evaluate_many(hands).tolist() == expected[:rows]


@pytest.mark.parametrize("ranking", ["high", "joker", "deuces-wild", "pai-gow"])
@pytest.mark.parametrize("width", range(2, 8))
def test_a_repeat_is_found_in_any_two_places(kernel, ranking, width):
    sound = pe.random_hands(70, width, ranking, seed=3)
    for row, (first, second) in enumerate(np.transpose(np.triu_indices(width, 1))):
        hands = sound.copy()
        hands[3 * row, first] = hands[3 * row, second]
        card = pe.Card(hands[3 * row, first])
        with pytest.raises(pe.PokerError, match=f"row {3 * row}: {card} appears twice"):
            pe.evaluate_many(hands, ranking)


@pytest.mark.parametrize("ranking", ["high", "joker", "deuces-wild"])
def test_every_bad_byte_is_found(kernel, ranking):
    for card in range(54 if ranking == "joker" else 52, 256):
        hands = HANDS[:256].copy()
        hands[card, card % 7] = card
        with pytest.raises(pe.PokerError, match=f"row {card}: .*{card}"):
            pe.evaluate_many(hands, ranking)


@pytest.mark.parametrize("card", [-1, -205, 54, 307, 65536 + 51, 99999999, 2**32 + 51, -(2**63)])
@pytest.mark.parametrize("order", "CF")
def test_large_ids_do_not_wrap(kernel, card, order):
    hands = np.tile(np.arange(7), (50, 1)).copy(order)
    hands[40, 2] = card
    with pytest.raises(pe.PokerError, match=f"row 40: {card} is not a card"):
        pe.evaluate_many(hands)


@given(st.sampled_from(RANKINGS), st.integers(1, 10), st.integers(0, 99), st.data())
def test_a_batch_refuses_exactly_what_one_call_refuses(ranking, width, seed, data):
    hands = lively_hands(70, width, ranking, seed)
    for _ in range(2):
        row = data.draw(st.integers(0, 69))
        cards = st.sampled_from([3, 15, 52, 53, *hands[row].tolist()]) | st.integers(0, 255)
        hands[row, data.draw(st.integers(0, width - 1))] = data.draw(cards)

    def outcome(hands):
        try:
            return pe.evaluate_many(hands, ranking).tolist()
        except pe.PokerError as error:
            return str(error)

    for name in reversed(pe.kernels()):
        pe.set_kernel(name)
        assert outcome(hands) == outcome(hands.tolist())


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_threads_agree_and_report_the_first_bad_row(kernel, threads):
    hands = np.tile(HANDS, (400, 1))
    assert (pe.evaluate_many(hands, threads=threads) == np.tile(STRENGTHS, 400)).all()
    hands[[425_983, 425_984, 1_100_000], 0] = 99
    with pytest.raises(pe.PokerError, match="row 425983:"):
        pe.evaluate_many(hands, threads=threads)


def test_out_may_be_strided_and_is_untouched_by_a_refusal():
    out = np.zeros(2 * len(HANDS), np.uint16)
    hands = HANDS.copy()
    hands[-1] = 0
    with pytest.raises(pe.PokerError):
        pe.evaluate_many(hands, out=out[::2])
    assert not out.any()
    pe.evaluate_many(HANDS, out=out[::2])
    assert out[::2].tolist() == STRENGTHS


@pytest.mark.parametrize(
    ("hands", "options", "error", "message"),
    [
        (HANDS[0], {}, pe.PokerError, "shape"),
        (HANDS[None], {}, pe.PokerError, "shape"),
        (HANDS[:, :0], {}, pe.PokerError, "not 0"),
        (np.zeros((2, 11), int), {}, pe.PokerError, "not 11"),
        (HANDS, {"board": "As Ks Qs Js"}, pe.PokerError, "not 11"),
        (HANDS.astype(float), {}, TypeError, "float64"),
        (HANDS.astype(bool), {}, TypeError, "bool"),
        (np.ma.masked_equal(HANDS, 0), {}, pe.PokerError, "masked"),
        (np.broadcast_to(HANDS[0], (2**50, 7)), {}, pe.PokerError, "memory"),
        ("As Kd", {}, TypeError, "list of hands"),
        ([51, 50], {}, TypeError, "row 0"),
        (HANDS, {"out": np.zeros(5, np.uint16)}, pe.PokerError, r"shape \[3000\]"),
        (HANDS, {"out": np.zeros(3000, np.int16)}, TypeError, "uint16"),
        (HANDS, {"out": np.frombuffer(bytes(6000), np.uint16)}, pe.PokerError, "read-only"),
        (HANDS, {"out": [0] * 3000}, TypeError, "NumPy array"),
        (HANDS, {"threads": 0}, pe.PokerError, "threads"),
    ],
)
def test_bad_arguments(hands, options, error, message):
    with pytest.raises(error, match=message):
        pe.evaluate_many(hands, **options)


def test_forcing_a_kernel(kernel):
    assert pe.kernel() == kernel
    with pytest.raises(pe.PokerError, match="this processor cannot run"):
        pe.set_kernel("avx2" if "neon" in pe.kernels() else "neon")
    with pytest.raises(pe.PokerError, match="'avx9'"):
        pe.set_kernel("avx9")
    assert pe.kernel() == kernel


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("dtype", ["int16", "int32", "int64"])
def test_a_wide_id_is_refused_at_every_place_in_a_run(dtype):
    hands = pe.random_hands(20, 7, seed=1).astype(dtype)
    for place in range(hands.size):
        spoilt = hands.copy()
        spoilt.flat[place] += 1 << 8 * (1 + place % (hands.itemsize - 1))
        with pytest.raises(pe.PokerError, match=f"row {place // 7}:"):
            pe.evaluate_many(spoilt)
