import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import Range
from pokereval._ranges.combos import MEMBERS


@pytest.mark.parametrize(
    ("text", "plain", "combos"),
    [
        ("Kx+", "K2+,A2+", 368),
        ("Qxs+", "Q2s+,K2s+,A2s+", 132),
        ("Ax+", "A2+", 192),
        ("Any two", "random", 1326),
        ("ANY  TWO cards:0.5, AA", "random:0.5,AA", 1326),
        ("{ QQ+, AKs }", "QQ+,AKs", 22),
        ("{QQ+:0.5},{AKs}", "QQ+:0.5,AKs", 22),
        ("AK-87s,A2s+", "AKs-87s,A2s+", 72),
        ("A5o-A2", "A5o-A2o", 48),
        ("100:QQ+,AKs,50:JJ,TT", "QQ+,AKs,JJ-TT:0.5", 34),
        ("AA, 12.5: 22+, 0:KK", "22+:0.125,KK:0", 72),
        ("75:55,100:22,50:33,0.5:AA", "55:0.75,22,33:0.5,AA:0.005", 24),
        ("75:22-44,25:76s", "22-44:0.75,76s:0.25", 22),
        ("22,55:0.5,33:1,44:22%,66:22e-2", "22,33,55@50,44@22,66@22", 30),
        ("40% (ATs+)", "ATs+:0.4", 16),
        ("AA, 0.4 (ATs+), 40 % (KK)", "AA,ATs+:0.4,KK:0.4", 28),
        ("TT+, #UTG#", "TT+", 30),
        ("#AA#,0.5(KK, #My_Tag#)", "KK:0.5", 6),
        ("8s8h+", "8s8h,9s9h,TsTh,JsJh,QsQh,KsKh,AsAh", 7),
        ("AhAs-QhQs", "AhAs,KhKs,QhQs", 3),
        ("QsQh-AhAs", "AhAs,KhKs,QhQs", 3),
        ("9d8d-6d5d", "9d8d,8d7d,7d6d,6d5d", 4),
        ("Ah4c-2cAh", "Ah4c,Ah3c,Ah2c", 3),
        ("A♥10♥+", "AhTh,AhJh,AhQh,AhKh", 4),
        ("AhKh+", "AhKh", 1),
    ],
)
def test_dialects(text, plain, combos):
    assert Range(text) == Range(plain)
    assert len(Range(text)) == combos
    as_player = pe.equity([text, "7c7s"], "2c 3d 9c Jd 4s")
    assert as_player.equity == pytest.approx(
        pe.equity([Range(plain), "7c7s"], "2c 3d 9c Jd 4s").equity
    )


@given(st.integers(0, 100), st.integers(0, 100))
def test_a_span_of_percentages(one, other):
    low, high = sorted((one, other))
    assert Range(f"{one}%-{other}%") == Range.top(high / 100) - Range.top(low / 100)


def test_a_span_of_percentages_leaves_better_hands_alone():
    assert Range("AA, 5% - 15%") == Range("AA") | (Range("15%") - Range("5%"))


@pytest.mark.parametrize(
    "text",
    [
        "7.1%, 22+ AKs AKo",
        "7.09% 22+ AKs AKo",
        "\ufeff 7.1%\r\n22+,AK",
        "7.1% { 22+, AK }",
        "#SB#, 7.1%, 22+, AK",
    ],
)
def test_a_label_adds_nothing(text):
    assert Range(text) == Range("22+,AK")
    assert len(Range(text)) == 94


@given(
    st.dictionaries(st.sampled_from(list(MEMBERS)), st.sampled_from([1, 0.5]), min_size=1),
    st.integers(1, 3),
    st.booleans(),
)
def test_any_chart_may_begin_with_its_size(hands, digits, weighed):
    chart = " ".join(f"{name}:{weight}" for name, weight in hands.items())
    size = sum(len(MEMBERS[name]) * (weight if weighed else 1) for name, weight in hands.items())
    assert Range(f"{size / 1326:.{digits}%}, {chart}") == Range(chart)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("5%", "TT-22, AKo"),
        ("7%", "22+ AK"),
        ("7.0%", "22+ AK"),
        ("7.10%", "22+ AK"),
        ("7.1%:0.5", "22+ AK"),
        ("22+ AK", "7.1%"),
        ("7.1%", ""),
    ],
)
def test_any_other_percentage_adds_its_hands(one, other):
    assert Range(f"{one}, {other}") == Range(one) | Range(other)


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("9d8d+", "9d8d or 9d8d-AdKd"),
        ("AA,75:55", "75:55% or 55:75%"),
        ("0.5:AA", "0.5(...) or 0.5%(...)"),
        ("7.1% (22+, AK)", "7.1%(...) with no space, or 7.1%, ... with no brackets"),
        ("100:AA,37,5:KK", "with a point, or a space after the comma"),
    ],
)
def test_text_with_two_readings_is_offered_both(text, spellings):
    with pytest.raises(pe.PokerError, match=re.escape(spellings)):
        Range(text)


def test_each_reading_can_be_had():
    assert Range("9d8d+", "fixed") == Range("9d8d")
    assert Range("9d8d+", "climb") == Range("9d8d-AdKd")
    assert Range("7.1%(22+, AK)") == Range("22+@7.1,AK@7.1")


@pytest.mark.parametrize(
    "text",
    [
        *["{AA", "AA}", "{{AA}}", "{AA}:0.5", "#UTG", "# a comment\nAA", "two", "any twos"],
        *["5%-", "5-15%", "5%-150%", "AA-15%", "5%-10%-15%", "15%+"],
        *["150:AA", "50:", "50:AA:0.5", "50:AA,0.5(KK)", "0.5(50:AA)", "50:AA)", "55:50"],
        *["AhAs-QhQd", "9d8d-65s", "9d8d-65", "AhKd-QdJh", "AhAs-AhKs", "AKs-AA", "Kx-Qx"],
    ],
)
def test_near_misses_are_refused(text):
    with pytest.raises(pe.PokerError, match="at character"):
        Range(text)
