"""Samples with given hands, ranges and board cards."""

import math
import pickle
import random
from collections import Counter
from itertools import chain, combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from tests.games.playing import check_down, facts, play, random_action


def cards(text):
    return tuple(pe.parse_cards(text))


def on_the_flop(seats=3, rules=None):
    hands = ["As Kh", *[None] * (seats - 1)]
    state = (rules or games.holdem()).deal([100] * seats, 1, hands, "Qs Jd Tc")
    return play(state, "c " * seats).view(0)


def deals_of(ranges, gone):
    """Every deal of the ranges with its weight, by plain enumeration."""
    if not ranges:
        return {(): 1}
    deals = {}
    for pair, weight in zip(pe.COMBOS.tolist(), pe.Range(ranges[0]).weights, strict=True):
        if weight and gone.isdisjoint(pair):
            for rest, more in deals_of(ranges[1:], gone | {*pair}).items():
                deals[frozenset(pair), *rest] = weight * more
    return deals


def assert_frequencies(found, weights):
    """A chi-squared test, at four standard deviations."""
    assert found.keys() <= weights.keys()
    scale, freedom = found.total() / sum(weights.values()), len(weights) - 1
    squares = sum((found[each] - w * scale) ** 2 / (w * scale) for each, w in weights.items())
    assert squares < freedom + 4 * math.sqrt(2 * freedom)


@pytest.mark.slow
@pytest.mark.parametrize(
    "ranges",
    [
        ["AA, KK:0.3, AQs:0.6, 99"],
        ["AA, KK:0.4", "AK, QQ:0.2"],
        ["AA, KK:0.5", "AA:0.3, KK, QQ", "AA, QQ:0.5, 99:0.2"],
        # Fewer than one in a hundred independent draws of these fit together.
        ["AA, 22:0.002", "AA, KK:0.003", "AA, KK:0.004, QQ:0.002"],
    ],
)
def test_ranges_are_dealt_by_the_product_of_their_weights(ranges):
    view = on_the_flop(len(ranges) + 2)
    guess = {"hands": {len(ranges) + 1: "9c"}, "ranges": [None, *ranges, None], "board": "9d"}
    samples = (view.sample(seed, **guess) for seed in range(3000))
    found = Counter(tuple(map(frozenset, each.hands[1:-1])) for each in samples)
    assert_frequencies(found, deals_of(ranges, {*cards("As Kh Qs Jd Tc 9c 9d")}))


def test_ten_crowded_ranges_are_dealt_evenly():
    view = games.holdem().deal([100] * 11, hands=["2c 2d", *[None] * 10]).view(0)
    ranges = dict.fromkeys(range(1, 11), "TT+")
    samples = [view.sample(seed, ranges=ranges) for seed in range(600)]
    assert all(len({*chain(*each.hands)}) == 22 for each in samples)
    for seat in (1, 10):
        found = Counter((frozenset(each.hands[seat]),) for each in samples)
        assert_frequencies(found, deals_of(["TT+"], set()))


@pytest.mark.slow
def test_the_other_cards_are_uniform_over_those_left():
    view = on_the_flop(rules=games.holdem(deck=pe.Ranking().deck[32:]))
    guess = {"hands": {1: "Ac"}, "ranges": {2: "KcKd"}, "board": "Th"}
    samples = [check_down(view.sample(seed, **guess)) for seed in range(2000)]
    left = {*view.rules.cards} - {*cards("As Kh Qs Jd Tc Ac Kc Kd Th")}
    found = Counter((each.hands[1][1], each.board[4]) for each in samples)
    assert_frequencies(found, {(a, b): 1 for a in left for b in left - {a}})


def test_a_range_keeps_to_a_chosen_deck():
    view = on_the_flop(2, games.holdem(deck=pe.Ranking().deck[32:]))
    found = {frozenset(view.sample(seed, ranges={1: "22+"}).hands[1]) for seed in range(200)}
    left = {*view.rules.cards} - {*view.cards, *view.board}
    assert found == {frozenset((a, b)) for a, b in combinations(left, 2) if a // 4 == b // 4}


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.sampled_from(
        [
            games.holdem(ranking=pe.Ranking(jokers=2, decks=2)),
            games.omaha(),
            games.razz(),
            games.five_card_draw(),
            games.leduc(),
        ]
    ),
    st.integers(0, 2**32),
)
def test_giving_the_true_cards_gives_the_true_hand(rules, seed):
    state, generator = rules.deal([100] * 3, seed), random.Random(seed)
    while not state.done:
        view, truth = state.view(seed % 3), check_down(state.copy())
        sample = view.sample(seed, hands=state.hands, board=truth.board)
        assert facts(sample.view(view.seat)) == facts(view)
        assert [sorted(map(str, each)) for each in sample.hands] == [
            sorted(map(str, each)) for each in state.hands
        ]
        twin = pickle.loads(pickle.dumps(sample))
        assert facts(check_down(sample)) == facts(check_down(twin))
        assert list(map(str, sample.board)) == list(map(str, truth.board))
        assert rules.is_stud or sample.payoffs == truth.payoffs
        state.apply(random_action(state, generator))


def test_each_way_of_writing_gives_the_same_sample():
    view = on_the_flop()
    forms = [
        {"ranges": {1: "22+", 2: "A2+"}, "board": "2c"},
        {"ranges": {2: pe.Range("A2+"), 1: "22+"}, "board": "Tc Qs Jd 2c"},
        {"ranges": ["AK", "22+", "A2+"], "board": ["2♣"]},
        {"ranges": [None, "22+", "A2+"], "board": "2c", "hands": {0: "Kh"}},
    ]
    first, *others = (facts(check_down(view.sample(5, **form))) for form in forms)
    assert others == [first] * 3
    assert view.sample(5, {}, [None] * 3, "").hands == view.sample(5).hands


@pytest.mark.parametrize(
    ("guess", "message"),
    [
        ({"hands": {1: "As"}}, "do not fit this view: As appears twice"),
        ({"hands": {1: "2c"}, "board": "2c"}, "2c appears twice"),
        ({"hands": {1: "2c 3c 4c"}}, "seat 1 cannot hold 2c 3c 4c: this view hides 2 of its 2"),
        ({"hands": {0: "2c"}}, "seat 0 cannot hold 2c"),
        ({"hands": {3: "2c"}}, "a seat in hands"),
        ({"hands": ["2c"]}, "hands has 1 entries for 3 seats"),
        ({"hands": {1: "2c"}, "ranges": {1: "22"}}, "both cards and a range"),
        ({"ranges": {1: "AsAd"}}, "seat 1 can hold no combo"),
        ({"ranges": {1: "AA", 2: "AA"}}, "cannot all be held at once"),
        ({"ranges": {0: "22"}}, "seat 0 holds As Kh, which is not in"),
        ({"ranges": {2: "AX9"}}, "seat 2: "),
        ({"board": "Qs Jd 2c"}, "must begin with all of Qs Jd Tc"),
        ({"board": "2c 3c 4c"}, "room for 2 more"),
    ],
)
def test_what_cannot_be_so_is_refused(guess, message):
    with pytest.raises(pe.PokerError, match=message):
        on_the_flop().sample(**guess)


@pytest.mark.parametrize("ranges", ["AA", pe.Range("AA"), {1: 5}, 5])
def test_ranges_of_a_wrong_type_are_refused(ranges):
    with pytest.raises(TypeError):
        on_the_flop().sample(ranges=ranges)


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        (games.omaha(), "AA", "a range is of two hidden cards"),
        (games.five_card_stud(), "AA", "holds 2 with 1 hidden"),
        (games.holdem(ranking=pe.Ranking(decks=2)), "AA", "one deck"),
        (games.short_deck(), "15%", "a percentage goes by hold'em's"),
        (games.holdem(), "random", "at most 10 seats"),
    ],
)
def test_ranges_that_a_game_cannot_have_are_refused(rules, text, message):
    seats = min(rules.max_players, 12)
    with pytest.raises(pe.PokerError, match=message):
        rules.deal([100] * seats).view(0).sample(ranges=dict.fromkeys(range(1, seats), text))


def test_nothing_can_be_given_after_a_reshuffle():
    state = play(games.five_card_draw().deal([100] * 9, 1), "c " * 9)
    while state.legal.draw:
        state.apply(games.draw(state.hands[state.actor]))
    with pytest.raises(pe.PokerError, match="after a reshuffle"):
        state.view(0).sample(hands={1: state.hands[1]})
