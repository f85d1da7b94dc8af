"""Showdowns with a ranking for each seat, and the games whose cards alone do not tell who wins."""

import pickle
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from pokereval.games._catalogue import CATALOGUE
from tests import oracle
from tests.equity.named_games import GAMES_WITHOUT_EQUITY

HANDS = ["3c Kd Kh", "9s Ah 2d"]


def wilds(*texts, **options):
    return [pe.Ranking(wild=text, **options) for text in texts]


def best_seats(hands, rankings):
    values = [oracle.value(*each) for each in zip(hands, rankings, strict=True)]
    best = max(values)
    return [seat for seat, value in enumerate(values) if value == best and "NO_LOW" not in best]


@settings(max_examples=40)
@given(st.integers(0, 2**32), st.lists(st.sampled_from("A23489K"), min_size=2, max_size=5))
def test_hi_lo_by_seat_agrees_with_the_oracle(seed, ranks):
    deck = pe.Deck(seed=seed)
    hands = [deck.deal(7) for _ in ranks]
    result = pe.showdown(hands, game="stud-hi-lo", ranking=iter(wilds(*ranks)))
    halves = [best_seats(hands, wilds(*ranks, kind=kind)) for kind in ("high", "eight-or-better")]
    halves = [half for half in halves if half]
    assert result.shares == tuple(
        sum(Fraction(seat in half, len(half) * len(halves)) for half in halves)
        for seat in range(len(hands))
    )
    again = pickle.loads(pickle.dumps(result))
    assert (again, str(again)) == (result, str(result))


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        (["3c Kd 7h", "9s Kh 7d"], "Seat 0 and seat 1 split with pair of kings."),
        (["3c Kd 7h", "9s Kh 8d"], "Kh 9s=Ks 8d): the kicker decides, eight against seven."),
        (["9c Kd 7h", "9s 5h 3d"], "(5h 9s=5s 3d): it beats high card, king."),
    ],
)
def test_the_verdict_crosses_rankings(hands, words):
    assert str(pe.showdown(hands, game="stud", ranking=wilds("3", "9"))).endswith(words)


@pytest.mark.parametrize(
    ("game", "ranking", "message"),
    [
        ("stud", ["high", "ace-to-five"], "seat 1: high hands and ace-to-five hands do not comp"),
        ("stud", ["high", pe.Ranking(wheel="second")], "seat 1: wheel=.* do not compare"),
        ("stud", ["high", "joker"], "seat 1: all seats are dealt from the same cards"),
        ("stud", ["high", pe.Ranking(decks=2)], "differ in jokers or decks"),
        ("stud", ["high"], "2 hands and 1 ranking"),
        ("stud", ["high"] * 3, "2 hands and 3 rankings"),
        ("stud", [], "ranking is empty"),
        ("stud", ["3", "9"], "seat 0: unknown ranking '3'"),
        ("razz", wilds("3", "9"), "seat 0: razz is ranked ace-to-five"),
        (games.seven_card_stud(ranking="deuces-wild"), wilds("2 3", "9"), "seat 1: .*only add"),
        (games.follow_the_queen(ranking="joker"), pe.Ranking(wild="Q"), "only add wild cards"),
        ("follow-the-queen", None, "follow-the-queen depend on the order of the cards"),
        ("follow-the-queen", "joker", "Q included"),
        ("follow-the-queen", pe.Ranking(wild="7 Qs"), "Q included"),
        ("follow-the-queen", wilds("Q 3", "Q 9"), "same cards are wild for every seat"),
        (games.follow_the_queen(), None, "name them all"),
        ("low-hole-wild", None, "low-hole-wild .* give a ranking for each seat"),
        ("low-hole-wild", "deuces-wild", "give a ranking for each seat"),
        ("low-hole-wild", wilds("9", "3"), "seat 0: .* a hole card is always wild"),
        (games.low_hole_wild(), None, "give a ranking for each seat"),
        ("pineapple", None, "has 2 cards, not 3: give only the cards kept"),
    ],
)
def test_rankings_that_cannot_settle_the_hands(game, ranking, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.showdown(HANDS, game=game, ranking=ranking)


@pytest.mark.parametrize("ranking", [3, {"high", "joker"}, {0: "high"}, ["high", None]])
def test_rankings_of_the_wrong_type(ranking):
    with pytest.raises(TypeError, match="ranking must be"):
        pe.showdown(HANDS, game="stud", ranking=ranking)


@pytest.mark.parametrize("name", GAMES_WITHOUT_EQUITY)
def test_a_showdown_settles_as_the_table_does(name):
    rules = CATALOGUE[name]()
    for seed in range(10):
        state = rules.deal([1000] * 3, seed)
        while not state.done:
            count = state.legal.discard
            state.apply(games.draw(state.hands[state.actor][:count]) if count else games.CALL)
        rankings = [state.ranking_of(seat) for seat in range(3)] if rules.wilds else None
        for game in (name, rules):
            shown = pe.showdown(state.hands, state.board, game, rankings)
            assert set(shown.winners) == set(dict(state.pots[0].won))
            assert pickle.loads(pickle.dumps(shown)) == shown


@pytest.mark.parametrize("name", GAMES_WITHOUT_EQUITY)
@pytest.mark.parametrize("ask", [pe.equity, pe.equity_many])
def test_equity_refuses_by_name_and_says_why(ask, name):
    rules = CATALOGUE[name]()
    reason = "choose to discard" if "pineapple" in name else "the order in which they are dealt"
    for game, called in ((name, name), (rules, rules.name), (replace(rules, name="ours"), "ours")):
        with pytest.raises(pe.PokerError, match=f"for {called}: .*{reason}"):
            ask(["As Ks", "Qd Qh"], game=game)
