import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import Range
from pokereval._ranges.combos import BEST_FIRST, MEMBERS


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        *[("55", 6), ("22+", 78), ("88-55", 24), ("55-88", 24), ("88 \u2013 55", 24)],
        *[("KTo+", 36), ("ATs+", 16), ("AK", 16), ("KA", 16), ("aks", 4), ("A10s+", 16)],
        *[("A5s-A2s", 16), ("T9s-65s", 20), ("Axs", 48), ("AKs+", 4), ("T8s+", 8), ("1010", 6)],
        *[("QQ+,AKs,AQs+", 26), ("AA,AA", 6), ("AhKh, K♠A♠", 2), ("JK", 16)],
        *[
            ("AA KK", 12),
            ("AA;KK", 12),
            ("AA\r\nKK\r\n", 12),
            ("AA,KK,", 12),
            ('\ufeff"AA, KK"', 12),
        ],
        *[("random", 1326), ("any", 1326), ("100%", 1326), ("0%", 0), ("", 0), ("22+,AA:0", 72)],
    ],
)
def test_combos(text, combos):
    assert len(Range(text)) == combos


@pytest.mark.parametrize(
    "text",
    ["AA:0.5", "AA:50%", "[50]AA[/50]", "[50.0]AA[/50.0]", "0.5(AA)", "50%(AA)", "AA@50", "AA: .5"],
)
def test_weights(text):
    assert Range(text).weights[MEMBERS["AA"]].tolist() == [0.5] * 6
    assert Range(f"22+, {text}, KK") == Range("KK-22,AA:0.5")


def test_connectors():
    with pytest.raises(pe.PokerError, match="write T9s or T9s-AKs"):
        Range("T9s+")
    assert Range("T9s+", connectors="fixed") == Range("T9s")
    assert Range("T9s+", connectors="climb") == Range("T9s-AKs")


@pytest.mark.parametrize(
    "token",
    [
        *[
            "AsAs",
            "AAs",
            "banana",
            "AA:-1",
            "AA:nan",
            "AA:50",
            "AA:",
            "AA:0,55",
            "AA@150",
            "A",
            "-",
        ],
        *[
            "AKs-QJo",
            "AKs-72s",
            "AA-AK",
            "AhKhQh",
            "AhKh-QdJd",
            "150%",
            "[50]",
            "[/50]",
            ")",
            "0.5(",
        ],
    ],
)
def test_errors_point_at_the_token(token):
    with pytest.raises(pe.PokerError) as refusal:
        Range(f"QQ,{token},KK")
    assert str(refusal.value).startswith(f"{token!r} at character 4: ")


@pytest.mark.parametrize(
    "text", ["22,5%", "[50]AA[/40]", "[50]AA:0.5[/50]", "0.5(0.5(AA))", "any," * 9999]
)
def test_other_refusals(text):
    with pytest.raises(pe.PokerError):
        Range(text)


SOLVERS_ITEM = r"([2-9TJQKA]{2}[so]?|([2-9TJQKA][cdhs]){2})(:0\.[0-9]+)?"
WEIGHTS = st.sampled_from([1, 0.5, 0]) | st.floats(0, 1)


@given(
    st.dictionaries(st.sampled_from(list(MEMBERS)), WEIGHTS, max_size=99),
    st.dictionaries(st.integers(0, 1325), WEIGHTS),
    WEIGHTS,
)
def test_what_it_prints_reads_back(hands, combos, rest):
    weights = np.full(1326, float(rest))
    for name, weight in hands.items():
        weights[MEMBERS[name]] = weight
    weights[list(combos)] = list(combos.values())
    assert Range(str(Range.from_weights(weights))).weights.tolist() == weights.tolist()
    for digits in 0, 2, 9:
        text = Range.from_weights(weights).text(digits)
        assert re.fullmatch(f"(({SOLVERS_ITEM},)*{SOLVERS_ITEM})?", text)
        assert Range(text).weights.tolist() == [round(each, digits) for each in weights.tolist()]


@pytest.mark.parametrize(
    ("text", "digits", "written"),
    [
        ("KK+, T4, T3s, T3o:0.5, 43, 32", 2, "AA,KK,T4,T3s,T3o:0.5,43,32"),
        ("AsKs:0.501, AhKh:0.499, AdKd:0.5, AcKc:0.5, AKo:0.5", 2, "AK:0.5"),
        ("AA:0.996, KK:0.004, 55:0.126, 44", 2, "AA,55:0.13,44"),
        ("AA:1e-7, KsKh:0.1234567", None, "AA:0.0000001,KsKh:0.1234567"),
        ("random:0.001", 2, ""),
    ],
)
def test_text_for_solvers(text, digits, written):
    assert Range(text).text(digits) == written


def test_text_with_no_rounding_reads_back_the_same():
    hands = Range.from_weights(np.random.default_rng(1).random(1326) ** 30)
    assert Range(hands.text(None)) == hands
    with pytest.raises(pe.PokerError, match="digits must be from 0"):
        hands.text(-1)


def test_set_operations():
    one, other = Range("QQ+"), Range("KK:0.25,AKs")
    assert (one | other, one & other) == (Range("QQ+,AKs"), Range("KK:0.25"))
    assert one - other == Range("AA,KK:0.75,QQ")
    assert not Range("AKs:0.8") - Range("AKs:0.1") - Range("AKs:0.7")
    assert ("Ks Kd" in other, "As Kd" in other) == (True, False)
    assert [pe.format_cards(combo) for combo in Range("AhKh")] == ["Ah Kh"]
    assert pe.COMBOS[Range("AhKh").weights.argmax()].tolist() == [46, 50]


def test_the_order_of_starting_hands_is_their_exact_equity():
    equities = pe.equity(["random", "random"], method="exact").by_combo(0)
    assert sorted(MEMBERS, key=lambda name: -equities[MEMBERS[name][0]]) == BEST_FIRST
    assert Range("15%") == Range.top(0.15)
    assert abs(len(Range.top(0.15)) - 0.15 * 1326) <= 6
    assert Range.top(12 / 1326) == Range("KK+")


@pytest.mark.parametrize("weight", [np.inf, -0.1, 2])
def test_bad_weights(weight):
    with pytest.raises(pe.PokerError, match=r"weight 1325 \(Ah As\)"):
        Range.from_weights([0] * 1325 + [weight])


def test_a_weight_of_nan_is_0():
    assert Range.from_weights([np.nan] * 1325 + [1]) == Range("AsAh")


def test_grids():
    hands = Range("AA,AKs,AKo:0.5")
    assert [row.split()[:3] for row in hands.grid().splitlines()[:2]] == [
        ["AA", "AKs", "."],
        ["AKo*", ".", "."],
    ]
    assert hands._repr_html_().count("<td") == 169
