import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import casino
from pokereval.casino import VideoPoker

JACKS = VideoPoker()
WILD = {"deuces-wild": {0, 1, 2, 3}, "joker-poker": {52}}
RUNS = [[0, 1, 2, 3, 12], *(list(range(low, low + 5)) for low in range(9))]


def deck_of(name):
    return range(52 + (name == "joker-poker"))


@cache
def plain_lines(naturals, suited, lowest_pair):
    """Every line that a hand makes, by trying each rank for each wild card."""
    wilds, made = 5 - len(naturals), set()
    for extra in combinations_with_replacement(range(13), wilds):
        ranks = sorted(naturals + extra)
        (top, most), (other, second) = [*Counter(ranks).most_common(), (None, 0)][:2]
        royal, kicker = suited and ranks == RUNS[-1], other in (0, 1, 2, 12)
        tests = {
            "royal_flush": royal and not wilds,
            "wild_royal": royal and wilds,
            "four_deuces": wilds == 4,
            "five_of_a_kind": most == 5,
            "straight_flush": suited and ranks in RUNS,
            "four_aces_with_kicker": most == 4 and top == 12 and kicker,
            "four_low_with_kicker": most == 4 and top < 3 and kicker,
            "four_aces": most == 4 and top == 12,
            "four_low": most == 4 and top < 3,
            "four_of_a_kind": most >= 4,
            "full_house": (most, second) == (3, 2),
            "flush": suited,
            "straight": ranks in RUNS,
            "three_of_a_kind": most >= 3,
            "two_pair": second == 2,
            "pair": any(ranks.count(rank) >= 2 for rank in range(lowest_pair, 13)),
        }
        made |= {line for line, passed in tests.items() if passed}
    return made


def plain_net(game, cards):
    naturals = [card for card in cards if card not in WILD.get(game.game, ())]
    made = plain_lines(
        tuple(sorted(card // 4 for card in naturals)),
        len({card % 4 for card in naturals}) == 1,
        11 if game.game == "joker-poker" else 9,
    )
    return max((game.paytable.get(line, 0) for line in made), default=0) - 1


def plain_value(game, held, stock):
    nets = [plain_net(game, held + drawn) for drawn in combinations(stock, 5 - len(held))]
    return Fraction(sum(nets), len(nets))


def with_odds_shuffled(name, generator):
    lines = VideoPoker(name).paytable
    return VideoPoker(name, {line: Fraction(generator.randrange(60), 4) for line in lines})


@pytest.mark.parametrize(
    ("name", "returned", "deals"),
    [
        ("jacks-or-better", 19842315923796, 19933230517200),
        ("deuces-wild", 20085114000432, 19933230517200),
        ("joker-poker", 24727653272220, 24568865521200),
        ("double-bonus", 19967619795936, 19933230517200),
        ("double-double-bonus", 19730067740184, 19933230517200),
    ],
)
def test_best_play_gives_the_known_return(name, returned, deals):
    found = VideoPoker(name).analyze()
    assert (found.expected_return, found.deals) == (Fraction(returned, deals), deals)
    assert found.house_edge == 1 - found.expected_return


@pytest.mark.parametrize(
    ("name", "cards", "line", "net"),
    [
        ("jacks-or-better", "Tc Td 2h 5s 9c", None, -5),
        ("jacks-or-better", "Jc Jd 2h 5s 9c", "pair", 0),
        ("deuces-wild", "As Ks Qs Js Ts", "royal_flush", 3995),
        ("deuces-wild", "As Ks Qs Js 2d", "wild_royal", 120),
        ("deuces-wild", "As 2c 2d 2h 2s", "four_deuces", 995),
        ("joker-poker", "Jk Qd 2h 5s 9c", None, -5),
        ("joker-poker", [53, "Kd 2h 5s 9c"], "pair", 0),
        ("double-double-bonus", "Ac Ad Ah As 4c", "four_aces_with_kicker", 1995),
        ("double-double-bonus", "3c 3d 3h 3s 5c", "four_low", 395),
    ],
)
def test_settle(name, cards, line, net):
    assert (VideoPoker(name).line(cards), VideoPoker(name).settle(cards, bet=5)) == (line, net)


def test_a_hand_is_paid_as_the_best_line_that_it_can_make():
    game = VideoPoker("deuces-wild", {**VideoPoker("Deuces Wild").paytable, "full_house": 6})
    assert game.line("2c 2d Kh Ks 9c") == "full_house"
    assert game.line("Kc Kd Kh Ks 9c") == "four_of_a_kind"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(VideoPoker.GAMES), st.integers(0, 2**32))
def test_any_paytable_settles_as_the_plain_rules_say(name, seed):
    generator = random.Random(seed)
    game = with_odds_shuffled(name, generator)
    # Small decks, so that the rare hands come up.
    for ranks, suits in [
        ((0, 1, 12), 4),
        ((0, 2, 11), 4),
        ((0, 8, 9, 10, 11, 12), 1),
        (RUNS[0], 2),
    ]:
        deck = [4 * rank + suit for rank in ranks for suit in range(suits)] + [*deck_of(name)[52:]]
        for _ in range(20):
            cards = generator.sample(deck, 5)
            assert game.settle(cards) == plain_net(game, cards)


@pytest.mark.slow
@pytest.mark.parametrize("name", VideoPoker.GAMES)
def test_holds_agree_with_a_plain_count_of_draws(name):
    generator = random.Random(name)
    game = with_odds_shuffled(name, generator)
    hand = [*generator.sample(range(1, 51), 4), 52 if name == "joker-poker" else 0]
    stock = [card for card in deck_of(name) if card not in hand]
    for held, value in game.advise(hand).items():
        if len(held) >= 3:
            assert value == plain_value(game, held, stock)

    generator.shuffle(stock)
    advice = game.advise(hand, seen=stock[14:])
    assert dict(advice) == {held: plain_value(game, held, stock[:14]) for held in advice}
    assert len(advice) == 32
    assert list(advice.values()) == sorted(advice.values(), reverse=True)


def test_advice_is_looked_up_in_any_form():
    advice = JACKS.advise("As Ks Qs Js 9s")
    assert advice.best == tuple(pe.parse_cards("As Ks Qs Js"))
    for copy in (advice, pickle.loads(pickle.dumps(advice))):
        assert isinstance(copy, casino.Advice)
        for held in ("js qs,K♠ As", ["Ks", "As", "Js Qs"], {51, 47, 43, 39}, np.array(advice.best)):
            assert copy[held] == Fraction(800 + 7 * 6 + 3 * 4 + 12, 47) - 1
        assert copy[""] == copy[()]
    assert "2c" not in advice
    assert advice.get("As As") is None
    with pytest.raises(KeyError, match="cannot hold 2c: it is not in the hand As Ks"):
        advice["2c"]


@pytest.mark.slow
@pytest.mark.parametrize("held", [0, 5])
def test_standing_pat_or_drawing_five_gives_the_census(held):
    found = JACKS.analyze(lambda hand: hand[:held], suits_alike=True)
    shares = {outcome.name: Fraction(outcome.deals, found.deals) for outcome in found.outcomes}
    for category, hands in pe.census(5).items():
        if hands and category > pe.Category.PAIR:
            assert shares[str(category)] == Fraction(hands, comb(52, 5))


@pytest.mark.slow
def test_a_strategy_may_tell_suits_apart():
    royal = tuple(pe.parse_cards("Ts Js Qs Ks As"))
    found = JACKS.analyze(lambda hand: () if hand == royal else hand)
    pat = JACKS.analyze(lambda hand: hand, suits_alike=True)
    advice = JACKS.advise(royal)
    assert found.house_edge - pat.house_edge == (advice[royal] - advice[()]) / comb(52, 5)


def test_odds_too_fine_for_the_core_are_still_exact(monkeypatch):
    hands, copies = pe._core.suit_classes(5)
    few = hands[::500].copy(), copies[::500].copy()
    monkeypatch.setattr(pe._core, "suit_classes", lambda size: few)
    fine = {"flush": 6 + Fraction(1, 999_983), "straight": 4 + Fraction(1, 999_979)}
    for game in (JACKS, VideoPoker(paytable={**JACKS.paytable, **fine})):
        total = sum(max(game.advise(h).values()) * int(n) for h, n in zip(*few, strict=True))
        assert game.analyze().house_edge == -total / int(few[1].sum())
        assert game.analyze() == game.analyze(lambda h, g=game: g.advise(h).best, suits_alike=True)


def test_progress_can_stop_an_analysis():
    def stop(done, total):
        raise KeyboardInterrupt

    for strategy in ("best", lambda hand: hand):
        with pytest.raises(KeyboardInterrupt):
            JACKS.analyze(strategy, progress=stop)


@pytest.mark.parametrize("name", ["jacks-or-better", "joker-poker"])
def test_a_table_draws_from_the_same_deck(name):
    game = VideoPoker(name)
    table, total, met = game.table(seed=3), 0, set()
    for number in range(128):
        table.deal(2)
        before = table.view(0)
        held = before.options[number % 32]
        assert before.house == ()
        table.apply(0, pe.format_cards(held[::-1]))
        table = pickle.loads(pickle.dumps(table))
        after = table.view(0)
        assert sorted(after.cards) == sorted(held + after.house)
        assert not set(after.house) & set(before.cards)
        total += 2 * plain_net(game, after.cards)
        met.update(after.cards)
    assert (table.totals, met) == ((total,), set(deck_of(name)))


def test_a_bad_hold_moves_no_money():
    table = JACKS.table(seed=1)
    table.deal(5)
    view = table.view(0)
    for held in (list(set(range(52)) - set(view.cards))[:1], view.cards[:1] * 2, "Jk"):
        with pytest.raises(pe.PokerError, match="cannot hold"):
            table.apply(0, held)
    assert (table.view(0), table.totals, table.done) == (view, (0,), False)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: VideoPoker("keno"), "unknown game"),
        (lambda: VideoPoker(paytable={pe.Category.FLUSH: 5}), "lacks odds for royal_flush"),
        (lambda: VideoPoker(paytable={**JACKS.paytable, "wild_royal": 5}), "unknown hand"),
        (lambda: VideoPoker(paytable={**JACKS.paytable, "Full House": 8}), "twice"),
        (lambda: VideoPoker(paytable={**JACKS.paytable, "flush": -1}), "from 0"),
        (lambda: VideoPoker(paytable={"royal": 800}), "choose from royal_flush, straight_flush"),
        (lambda: VideoPoker(paytable={"flush": "6 for 0"}), "flush must be a number"),
        (lambda: JACKS.table(2), "seats must be 1, not 2"),
        (lambda: JACKS.table().view(1), "seat must be 0, not 1"),
        (lambda: JACKS.table().deal([1, 1]), "takes 1 bet, not 2"),
        (lambda: JACKS.settle("As Ks Qs Js"), "5 cards"),
        (lambda: JACKS.settle("As Ks Qs Js Jk"), "has no joker"),
        (lambda: VideoPoker("joker-poker").advise("As Ks Qs Jk Jk"), "twice"),
        (lambda: JACKS.advise("As Ks Qs Js Ts", seen="As"), "twice"),
        (lambda: JACKS.advise(range(5), seen=range(5, 48)), "cannot finish"),
        (lambda: JACKS.analyze(lambda hand: "As"), "cannot hold As"),
        (lambda: JACKS.table(2), "seats"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(pe.PokerError, match=message) as refusal:
        call()
    assert refusal.type is pe.PokerError


@pytest.mark.parametrize("odds", ["6 to 1", "6-TO-1", "6:1"])
def test_odds_to_one_are_not_taken_as_for_one(odds):
    with pytest.raises(pe.PokerError, match="pays for one"):
        VideoPoker(paytable={**JACKS.paytable, "flush": odds})


@pytest.mark.parametrize(
    ("line", "odds"),
    [
        ("flush", "6 for 1"),
        ("flush", " 6-FOR-1"),
        ("royal_flush", "4,000 for 5"),
        ("pair", "1for1"),
    ],
)
def test_odds_may_say_for_one(line, odds):
    assert VideoPoker(paytable={**JACKS.paytable, line: odds}) == JACKS


def test_a_paytable_may_use_the_words_on_the_machine():
    printed = {"pair": "Jacks or Better", "three_of_a_kind": "3 of a Kind", "two_pair": "2 Pair"}
    paytable = {printed.get(line, line): odds for line, odds in JACKS.paytable.items()}
    assert VideoPoker(paytable=paytable) == JACKS
    with pytest.raises(pe.PokerError, match="names pair twice"):
        VideoPoker(paytable={**paytable, "pair": 1})
    with pytest.raises(pe.PokerError, match="unknown hand in the paytable 'Jacks or Better'"):
        VideoPoker("joker-poker", paytable)  # which pays for kings or better


def test_a_column_for_five_coins_needs_its_coins():
    usual = VideoPoker("jacks-or-better")
    column = {line: 5 * odds for line, odds in usual.paytable.items()}
    with pytest.raises(pe.PokerError, match=r"column for 5 coins: give coins=5 .* or coins=1"):
        VideoPoker("jacks-or-better", column)
    with pytest.raises(pe.PokerError, match="column for 5 coins"):
        VideoPoker("jacks-or-better", column | {"royal_flush": 4699})
    with pytest.raises(pe.PokerError, match='"4000 for 5" or "4000 for 1"'):
        VideoPoker("jacks-or-better", {**usual.paytable, "royal_flush": 4000})
    assert VideoPoker("jacks-or-better", column, coins=5) == usual
    generous = VideoPoker("jacks-or-better", column, coins=1)
    assert dict(pickle.loads(pickle.dumps(generous)).paytable) == column
