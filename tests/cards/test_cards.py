import itertools
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe


@pytest.mark.parametrize(
    "written",
    [
        "AsTh",
        "as th",
        "AS, TH",
        "As10h",
        "A♠ 10♥",
        "A♠\ufe0fT♥\ufe0f",
        "A♤T♡",
        "[As Th]",
        "['As', 'Th']",
        " As\u00a0Th\n",
        "As-Th",
        "As;Th;",
        "\uff21\uff53 Th",
        "\ufeffAs\u200bTh",
        [51, 34],
        ("As", 34),
        ["AsTh"],
        [pe.Card("As"), np.int8(34)],
        np.array([51, 34], np.uint64),
        np.array(["As", "Th"]),
        bytes([51, 34]),
    ],
    ids=ascii,
)
def test_every_spelling_reads_alike(written):
    assert pe.parse_cards(written) == [51, 34]
    assert pe.format_cards(written) == "As Th"
    assert pe.evaluate(written) == pe.evaluate([51, 34])


def test_a_generator_is_read_once():
    assert pe.evaluate(card for card in (51, "Ad")) == pe.evaluate("As Ad")


def test_jokers():
    assert pe.parse_cards("JOKER jk") == [52, 53]
    assert pe.format_cards([53, 52]) == "Jk Jk"
    assert (pe.Card("Jk").rank, pe.Card(53).suit) == (None, None)


def test_a_card_is_an_int_that_prints_as_a_card():
    card = pe.Card("Kd")
    assert (card, card.rank, card.suit) == (45, 11, 1)
    assert f"{card} {card:>3} {card:d} {card!r}" == "Kd  Kd 45 Card('Kd')"
    assert json.dumps([card]) == "[45]"


@pytest.mark.parametrize(
    ("written", "culprit"),
    [
        ("As Kx", "'Kx'"),
        ("AsKdQ", "'q' in 'AsKdQ'"),
        ("1h", "'1h'"),
        ("51", "'51'"),
        ("A s", "'A'"),
        ("As\0", "x00"),
        ([-1], "-1"),
        ([54], "54"),
        ([307], "307"),
        ([2**30 + 51], "1073741875"),
        ([99999999], "99999999"),
        ([10**5000], "bits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("call", [pe.parse_cards, pe.evaluate])
def test_errors_name_the_culprit(call, written, culprit):
    with pytest.raises(pe.PokerError, match=culprit):
        call(written)


@pytest.mark.parametrize("written", [None, 51, [1.0], [True], [None], [[1, 2]], {1: 2}, [b"As"]])
@pytest.mark.parametrize("call", [pe.parse_cards, pe.evaluate])
def test_wrong_types(call, written):
    with pytest.raises(TypeError):
        call(written)


@pytest.mark.parametrize("written", [itertools.repeat(3), "As" * 10**6, " " * 10**6], ids=type)
def test_endless_input_is_refused(written):
    with pytest.raises(pe.PokerError, match="at most"):
        pe.parse_cards(written)


@pytest.mark.parametrize("written", ["", "AsKd"])
def test_a_card_is_exactly_one(written):
    with pytest.raises(pe.PokerError, match="not one card"):
        pe.Card(written)


@given(st.lists(st.integers(0, 51)))
def test_text_reads_back(cards):
    assert pe.parse_cards(pe.format_cards(cards)) == cards


@given(st.lists(st.sampled_from(["As", "kD", "2c", "TH", "10s", "Jk", " ", ",", "A", "x", "\0"])))
def test_the_native_reader_agrees_with_the_parser(pieces):
    def outcome(read):
        try:
            return pe.evaluate(read("".join(pieces)), "joker")
        except pe.PokerError as error:
            return str(error)

    assert outcome(str) == outcome(pe.parse_cards)
