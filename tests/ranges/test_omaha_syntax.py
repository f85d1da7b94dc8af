import pickle
import random
import re
from itertools import islice
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval._ranges.omaha.range import members, reading_of
from tests.history.real_hands import real_hands
from tests.ranges import omaha_oracle as oracle


@pytest.mark.slow
def test_published_counts():
    lines = real_hands("omaha/counts.tsv").read_text().splitlines()[1:]
    counts = [line.split("\t") for line in lines]
    assert len(counts) == 1605
    assert [[text, str(len(pe.OmahaRange(text)))] for text, _ in counts] == counts


@pytest.mark.slow
@pytest.mark.parametrize(("cards", "examples"), [(4, 60), (5, 25), (6, 10)])
def test_agrees_with_the_oracle(cards, examples):
    @settings(max_examples=examples, derandomize=True, deadline=None)
    @given(oracle.ranges(cards), st.integers(0, 999))
    def check(case, seed):
        found, rng = pe.OmahaRange(case.text, cards), random.Random(seed)
        bits = members(found)
        assert int.from_bytes(bits.tobytes()).bit_count() == len(found)
        # A narrow range misses random hands, so take its own too, and their neighbours.
        inside = list(islice(found, 0, 2000, 400))
        near = [[*hand[1:], rng.choice([c for c in range(52) if c not in hand])] for hand in inside]
        for hand in inside + near + [rng.sample(range(52), cards) for _ in range(10)]:
            index = sum(comb(card, place + 1) for place, card in enumerate(sorted(hand)))
            assert case.holds(hand) == (hand in found) == bits[index // 8] >> index % 8 & 1

    check()


@pytest.mark.parametrize("cards", [4, 5, 6])
def test_counts_by_combinatorics(cards):
    every = comb(52, cards)
    for text, count in {
        "*": every,
        "AA": sum(comb(4, aces) * comb(48, cards - aces) for aces in (2, 3, 4)),
        "$np": comb(13, cards) * 4**cards,
        "x" * cards: 4 * comb(13, cards),
        "Q+": every - comb(40, cards),
        "AsKs!h": comb(37, cards - 2),
    }.items():
        assert len(pe.OmahaRange(text, cards)) == count, text


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (" a A : X x\tyY ,\r\n kk ", "AA:xxyy,KK"),
        ("\ufeffA♠\ufe0f10♥", "AsTh"),
        ("\uff21\uff21, 99\u201377", "AA,77-99"),
        ("random", "*"),
        ("any", "*"),
        ("All", "*"),
        ("any two", "*"),
        ("Any four cards", "*"),
        ("(any hand)!AA", "*!AA"),
        ("any$ds", "xxyy"),
        ("ANyK", "ARyK"),
        ("TwO", "TxR"),
        ("100%", "*"),
        ("", "0%"),
        ("[A+]R", "AR"),
        ("AA,KK:ss!hh", "AA,((KK:ss)!hh)"),
        ("AA!ss:hh", "(AA!ss):hh"),
        ("AsKsQsJs,JsQsKsAs,2c2d2h2s", "2222,(As:Ks:Qs:Js)"),
        ("AA$ds", "AA:xxyy"),
        ("AA:$DS", "AA:xxyy"),
        ("AA!$ds", "AA!xxyy"),
        ("$ss", "xxyz"),
        ("A$s$o", "A:xx:xy"),
        ("A$np,K$nt", "A!RR,K!RRR"),
        ("A$op,K$tp", "A:RRON,K:RROO"),
        ("$B$M$Z", "[A,K,Q,J][T,9,8,7][6,5,4,3,2]"),
        ("$L$W", "[A,8,7,6,5,4,3,2][A,5,4,3,2]"),
        ("T$N$F$R", "[K,Q,J,T,9]T[K,Q,J][T+]"),
    ],
)
def test_other_ways_to_write_a_range(text, same):
    assert pe.OmahaRange(text) == pe.OmahaRange(same)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AAAAA", "'AAAAA' at character 1: this is 5 cards"),
        ("KK, TT-76", "'TT-76' at character 5: the ranks"),
        ("TTc-77", "'TTc-77' at character 1: the ends"),
        ("T8-52", "'T8-52' at character 1: the ranks"),
        ("[A-J][2-5]333", "at character 1: this is 5 cards"),
        ("[2s,Jc,TJ]", "'TJ' at character 8: an item"),
        ("[Ax,K]", "'Ax' at character 2: an item"),
        ("[]", "']' at character 2"),
        ("Q+Q", "'Q+Q' at character 1: a span beside"),
        ("[2,3]Q+", "'+' at character 7: a span beside"),
        ("RR+", "'RR+' at character 1: each card of a span"),
        ("155%", "'155%' at character 1: a percentage is from"),
        ("5%-10", "at character 1: write both ends"),
        ("AA25%", "'%' at character 5: a percentage stands alone"),
        ("15%6h", "'15%6h' at character 1: ProPokerTools' orders, such as 6h"),
        ("{AK}", "'{' at character 1: ProPokerTools' braces"),
        ("()", "')' at character 2: a pattern should come before"),
        ("Kc,,Jc", "',' at character 4: a pattern should come before"),
        ("!Kc", "'!' at character 1: a pattern should come before"),
        ("Kc:", "':' at character 3: a pattern should follow"),
        ("(AA", "'(AA' at character 1: this bracket is never closed"),
        ("(AA]", "']' at character 4: a ) should come here"),
        ("AA)", "')' at character 3: this closes no bracket"),
        ("AA$ds,$q", "'$' at character 7: this starts no macro"),
        ("$B$B$B$B$B", "'$B$B$B$B$B' at character 1: this is 5 cards"),
        ("AA@50", "'@' at character 3: the text of an Omaha range has no weights"),
        ("AA:0.5", "'0.5' at character 4: the text of an Omaha range has no weights"),
        ("aces", "'aces' at character 1: this is a word"),
        ("AA, Kings$ds", "'Kings' at character 5: this is a word"),
        ("(any pair)!AA", "'any pair' at character 2: this is a word"),
        ("any 4", "'any 4' at character 1: this is a word"),
        ("none", "this is a word"),
        ("AA\nKK", "is a comma missing?"),
        ("(" * 51 + "A" + ")" * 51, "at character 51: brackets may be at most 50 deep"),
        ("A" * 100_001, "at most 100,000 characters"),
        ("$L" * 20_000, "at most 200,000 characters"),
        (
            "A," * 5000 + "K",
            "'K' at character 10001: a range of 4-card hands may have at most 5,000",
        ),
        ("A:" * 5000 + "K", "at most 5,000 patterns"),
        (",".join(["[2c,3d,4h,5s]" * 4] * 20), "at most 5,000 patterns"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_give_the_place(text, message):
    with pytest.raises(pe.PokerError, match=re.escape(message)):
        pe.OmahaRange(text)


def test_text_at_the_limits_is_read():
    assert len(pe.OmahaRange("(A:" * 50 + "AA" + ")" * 50)) == 6961
    hands = pe.random_hands(1000, 6, seed=1)
    text = ",".join(map(pe.format_cards, hands))
    assert pe.OmahaRange(text, 6) == pe.OmahaRange.from_hands(hands)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AA**", "an ace and an ace"),
        ("KsA", "the king of spades and an ace"),
        ("*", "any hand"),
        ("", "no hand"),
        ("T8+", "one of T8 up to AQ"),
        ("Rxh[2s,J]", "a card of rank R in suit x, a heart and one of 2s/J"),
        ("8:K!Q,AsKsQsJs", "((an eight) and (a king) but not (a queen)) or (As Ks Qs Js)"),
        ("5%-10%", "the best 10% less the best 5%, by high equity against a random hand"),
    ],
)
def test_the_reading_in_words(text, words):
    assert reading_of(pe.OmahaRange(text)) == words


@pytest.mark.parametrize(
    ("text", "advice"),
    [("AAKKds", "$ds"), ("QQ,JT98 ss,KK", "$ss"), ("AKQJr", ":wxyz"), ("AsKsQsJsss", "hand has 4")],
)
def test_a_suffix_for_the_suits_is_refused_with_its_spelling(text, advice):
    with pytest.raises(pe.PokerError, match=re.escape(advice) + "$"):
        pe.OmahaRange(text)


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("AAxx", "AA**", "AAyy"),
        ("AAds", "AA$ds", "AAd*s"),
        ("AAss", "AA$ss", "AAs*s"),
        ("AAr", "AA:wxyz", "AAN"),
        ("AKs", "AxKx", "A[Ks]"),
        ("AKo", "AxKy", "AKN"),
        ("AA KK", "AA,KK", "AAKK"),
        ("AT+", "A[T-K]", "AT"),
        ("[A-5]", "[A,2,3,4,5]", "[5+]"),
    ],
)
def test_text_with_two_meanings_is_refused_with_a_spelling_for_each(text, first, second):
    for written in (text, text.lower(), f"QQJJ,({text})"):
        with pytest.raises(pe.PokerError) as refusal:
            pe.OmahaRange(written)
        assert f"write {first} for" in str(refusal.value)
        assert f"or {second} for" in str(refusal.value)
    stored = pe.OmahaRange._restore(text, 4, False)
    assert (
        pe.OmahaRange(first)
        != pe.OmahaRange(second)
        == stored
        == pickle.loads(pickle.dumps(stored))
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("AA:50%", r"write :\(50%\)"), ("$FI25", "named ranges"), ("$FI20", "named ranges")],
)
def test_weights_and_named_ranges_are_refused(text, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.OmahaRange(text)


@pytest.mark.parametrize(("text", "meant", "hands"), [("ds", "$ds", 864), ("r", "wxyz", 913)])
def test_shorthand_for_suits_is_refused_after_a_colon_too(text, meant, hands):
    with pytest.raises(pe.PokerError, match="two ways") as refusal:
        pe.OmahaRange(f"AA:{text}")
    assert meant in str(refusal.value)
    assert len(pe.OmahaRange(f"AA:{meant}")) == hands


def test_the_spelling_offered_for_a_macro_in_a_name_is_read():
    with pytest.raises(pe.PokerError, match=r"write \[k-j\] for \$F"):
        pe.OmahaRange("$FI25")
    assert len(pe.OmahaRange("[k-j]I25")) == 7200
