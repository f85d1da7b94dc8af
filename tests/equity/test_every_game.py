"""Equity and showdowns for any rules: draws, chosen decks, several decks and unusual deals."""

import pickle
import random
from collections import Counter, defaultdict
from dataclasses import fields, replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from pokereval.games._catalogue import CATALOGUE
from tests import oracle
from tests.equity.named_games import GAMES_WITH_EQUITY
from tests.hands import lively_hands

TWO_DECKS = pe.Ranking(decks=2)
ROYAL = games.holdem(deck=[rank + suit for rank in "TJQKA" for suit in "cdhs"])
COMBO_INDEX = {tuple(cards): index for index, cards in enumerate(pe.COMBOS.tolist())}


def dealt(hole, board=0, **options):
    streets = [games.Street("deal", 1, down=hole), games.Street("board", 1, board=board)]
    return games.Rules(f"{hole} and {board}", streets, ante=1, **options)


def weight_in(hands, cards):
    low, high = sorted(cards)
    if high >= 52:
        return 0
    pairs = combinations(range(low & ~3, (low | 3) + 1), 2) if low == high else [(low, high)]
    return min(hands.weights[COMBO_INDEX[pair]] for pair in pairs)


def every_deal(sizes, players, stub):
    """The weight and the new cards of each deal, taking each physical card as its own."""
    if not sizes:
        yield 1, []
        return
    for places in combinations(range(len(stub)), sizes[0]):
        cards = [stub[place] for place in places]
        if weight := weight_in(players[0], cards) if isinstance(players[0], pe.Range) else 1:
            rest = [card for place, card in enumerate(stub) if place not in places]
            for more, others in every_deal(sizes[1:], players[1:], rest):
                yield weight * more, [cards, *others]


def plain_enumeration(players, board, stub, rules):
    """Equity, win, tie and low by player, and the first one's equity by combo and categories."""
    known = [[] if isinstance(each, pe.Range) else each for each in players]
    sizes = [*(rules.hole_cards - len(each) for each in known), rules.board_cards - len(board)]
    ranking = rules.ranking
    low = pe.Ranking("eight-or-better", ranking.jokers, ranking.wild, decks=ranking.decks)
    value = cache(lambda hand, shared, ranking: oracle.value(hand, ranking, shared, rules.use))

    def parts(values):
        return np.array([(each == max(values)) / values.count(max(values)) for each in values])

    total, sums, combos, categories = 0, 0, defaultdict(lambda: np.zeros(2)), Counter()
    for weight, drawn in every_deal(sizes, [*players, board], stub):
        *hands, shared = (tuple(a + b) for a, b in zip([*known, board], drawn, strict=True))
        highs = [value(hand, shared, ranking) for hand in hands]
        shares, by_low = parts(highs), np.zeros(len(hands))
        lows = [value(hand, shared, low) for hand in hands if rules.hi_lo]
        if lows and oracle.category(max(lows)) != "NO_LOW":
            by_low = parts(lows) / 2
            shares = shares / 2 + by_low
        total += weight
        sums += weight * np.array([shares, shares == 1, (shares > 0) & (shares < 1), by_low])
        combos[tuple(sorted(hands[0]))] += (weight * shares[0], weight)
        categories[oracle.category(highs[0])] += weight
    if not total:
        return None, None, None
    by_combo = [combos[c][0] / combos[c][1] if c in combos else np.nan for c in COMBO_INDEX]
    return sums / total, by_combo, {name: weight / total for name, weight in categories.items()}


def small_spot(rules, generator):
    """Few cards are left unseen. The others are dead, or are not in the game's chosen deck."""
    seats, hole = generator.choice([2, 2, 3]), rules.hole_cards
    spare = generator.randint(1, 2) + (rules.draws == 3) * 2
    size = seats * hole + rules.board_cards + spare
    if rules.deck is None:
        stub = lively_hands(1, size, rules.ranking, generator.getrandbits(32))[0].tolist()
    else:
        seats, stub = 2, generator.sample([*map(int, rules.deck)], min(size, len(rules.deck)))
    dead = list((Counter(map(int, rules.cards)) - Counter(stub)).elements())
    board = [stub.pop() for _ in range(rules.board_cards - generator.randint(0, 2))]
    missing = [generator.choice([0, 1, 2][: 5 - seats]) for _ in range(seats)]
    ranged = [hole == 2 and seat < 2 and generator.random() < 0.6 for seat in range(seats)]
    players = [
        [] if is_range else [stub.pop() for _ in range(hole - count)]
        for count, is_range in zip(missing, ranged, strict=True)
    ]
    for seat in np.flatnonzero(ranged):
        weights = [generator.choice([0, 1, 1, 0.3, 0.01]) for _ in COMBO_INDEX]
        players[seat] = pe.Range.from_weights(weights)
    return players, board, dead, stub


RULES = {
    **{name: CATALOGUE[name]() for name in ("draw", "triple-draw", "badugi", "kuhn", "leduc")},
    "omaha5 hi-lo": games.omaha(cards=5, hi_lo=True),
    "royal": ROYAL,
    "chosen jokers": games.holdem(
        deck="Jk Jk As Ks Qs Js Ts 9s Ah Kh Qh 2h 2d 2c 5c", ranking=pe.Ranking(jokers=2)
    ),
    "chosen copies": games.leduc(deck="Js Js Js Qs Qs Ks Kh", ranking=pe.Ranking(decks=3)),
    "two decks": games.holdem(ranking=TWO_DECKS),
    "six wild decks": games.holdem(ranking=pe.Ranking(decks=6, jokers=2, wild="2")),
    "two short decks": games.short_deck(ranking=pe.Ranking("short-deck", decks=2)),
    "two-deck omaha hi-lo": games.omaha(hi_lo=True, ranking=TWO_DECKS),
    "two-deck stud hi-lo": games.seven_card_stud(hi_lo=True, ranking=TWO_DECKS),
    "three-deck lowball": games.deuce_to_seven(ranking=pe.Ranking("deuce-to-seven", decks=3)),
    "two-deck badugi": games.badugi(ranking=pe.Ranking("badugi", decks=2, jokers=1)),
    "hold'em hi-lo": games.holdem(hi_lo=True),
    "both cards play": dealt(2, 5, use=2),
    "two of three play": dealt(3, 5, use=2),
    "three of four play": dealt(4, 4, use=3, hi_lo=True),
    "eight cards": dealt(3, 5, ranking="pai-gow"),
    "four cards": dealt(4, hi_lo=True),
    "two cards": dealt(2, ranking="ace-to-five"),
}


@pytest.mark.slow
@pytest.mark.sanitized
@pytest.mark.parametrize("name", RULES)
@settings(max_examples=6)
@given(seed=st.integers(0, 2**32))
def test_any_game_agrees_with_plain_enumeration(name, seed):
    rules = RULES[name]
    players, board, dead, stub = small_spot(rules, random.Random(f"{name} {seed}"))
    expected, by_combo, categories = plain_enumeration(players, board, stub, rules)
    if expected is None:
        with pytest.raises(pe.PokerError, match=r"no deal|no combo"):
            pe.equity(players, board, dead, rules)
        return
    found = pe.equity(players, board, dead, rules)
    assert found.exact
    assert np.allclose([found.equity, found.win, found.tie, found.low], expected, 0, 1e-12)
    for category, chance in found.categories(0).items():
        assert chance == pytest.approx(categories.get(category.name, 0), abs=1e-12)
    if isinstance(players[0], pe.Range):
        assert np.allclose(found.by_combo(0), by_combo, 0, 1e-12, equal_nan=True)
    sampled = pe.equity(players, board, dead, rules, method="sample", samples=5000, seed=seed)
    assert (abs(sampled.equity - expected[0]) < 5 * np.array(sampled.stderr)).all()


@pytest.mark.parametrize(
    ("players", "board", "dead", "game", "equity"),
    [
        (["Qs", "random"], "", "", "kuhn", 1 / 2),
        (["Kh", "Qh"], "", "", "leduc", 3 / 4),
        # Four threes, sixes, eights and nines, less the one of each that the other hand holds.
        (["7c5d4h2s", "9s8d6c4d3h"], "", "Kh", "single-draw", 12 / 42),
        # Of the spades, the four to the queen make a better badugi.
        (["Ac2d3h", "Kc4d5h6s"], "", "Kd", "badugi", 9 / 44),
        (["AhKh7h2h", "QsQdQc8c3d"], "", "9s 3h", "draw", 8 / 41),
        (["AhKh", "QsQd"], "Qh Th Ts Ad", "", ROYAL, 3 / 12),
    ],
)
def test_outs_that_can_be_counted(players, board, dead, game, equity):
    assert pe.equity(players, board, dead, game).equity[0] == pytest.approx(equity)


def test_a_range_in_several_decks_goes_by_the_ways_left_to_deal_it():
    river = "2c 7d 9h 3s Ah"
    # Seven aces make 21 pairs, copies included. Six queens make 15, and eight jacks 28.
    found = pe.equity(["QsQs", "AA,QQ,JJ:0.5"], river, ranking=TWO_DECKS)
    assert (found.win[0], found.tie[0]) == pytest.approx((14 / 50, 15 / 50))
    assert pe.equity(["QsQs", "AhAs,JhJs"], river, ranking=TWO_DECKS).win[0] == pytest.approx(4 / 6)
    anything, unknown = (
        pe.equity(["QsQs", other], river, ranking=TWO_DECKS) for other in ("100%", "random")
    )
    assert anything.equity == pytest.approx(unknown.equity)
    best, listed = (
        pe.equity(["QsQs", other], river, ranking=TWO_DECKS) for other in ("5%", pe.Range("5%"))
    )
    assert best == listed
    with pytest.raises(pe.PokerError, match="two natural cards that differ"):
        found.by_combo(0)


def test_work_that_is_cut_into_tasks_counts_each_deal_once():
    players, board = ["AhKh", "QQ+,AKs:0.5"], "2h"
    # Where every second copy is dead, two decks play as one.
    ask = {"dead": range(52), "ranking": TWO_DECKS, "method": "exact"}
    one, three = (pe.equity(players, board, threads=threads, **ask) for threads in (1, 3))
    assert one == three
    assert one.equity == pytest.approx(pe.equity(players, board).equity, abs=1e-12)


def test_a_seed_gives_the_same_on_any_thread_count():
    ask = {"ranking": TWO_DECKS, "stderr": 0.002, "seed": 3}
    one, three = (pe.equity(["AA", "TT+,AK", "random"], threads=n, **ask) for n in (1, 3))
    assert one == three
    assert 0 < max(one.stderr) <= 0.002
    assert sum(one.categories(2).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("players", "board", "game"),
    [
        (["AA,KK:0.2", "AA,AKs", "AhAs,QQ:0.1"], "Ad Kd 2d 7c", "two decks"),
        (["As2s3d", "AsKsKhQd"], "4s 5h Kd 9s", "two-deck omaha hi-lo"),
        (["Ac2d3h", "4c5d"], "", "badugi"),
    ],
)
def test_sampled_errors_cover_the_exact_answer(players, board, game):
    exact = pe.equity(players, board, game=RULES[game], method="exact").equity[0]
    ask = {"game": RULES[game], "method": "sample", "samples": 1000, "threads": 1}
    runs = [pe.equity(players, board, seed=seed, **ask) for seed in range(300)]
    scores = np.array([(run.equity[0] - exact) / run.stderr[0] for run in runs])
    assert 0.91 < np.mean(abs(scores) < 1.96) < 0.99
    assert abs(scores.mean()) < 0.2


@pytest.mark.parametrize("name", GAMES_WITH_EQUITY)
def test_every_name_settles_as_the_table_does(name):
    rules = CATALOGUE[name]()
    for seed in range(5):
        state = rules.deal([1000, 1000], seed)
        while not state.done:
            state.apply(games.draw() if state.legal.draw else games.CALL)
        won = dict(state.pots[0].won)
        shares = [won.get(seat, 0) / state.pots[0].amount for seat in (0, 1)]
        for game in (name, rules):
            shown = pe.showdown(state.hands, state.board, game)
            assert pe.equity(state.hands, state.board, game=game).equity == shown.shares
            assert shown.shares == pytest.approx(shares, abs=0.1)  # but for an odd chip
            assert pickle.loads(pickle.dumps(shown)) == shown


@pytest.mark.parametrize("rules", [ROYAL, RULES["two decks"], RULES["hold'em hi-lo"]], ids=str)
def test_a_stored_result_remembers_its_game(rules):
    found = pe.equity(["AhKh", "QQ"], "Qh Th Ts", game=rules)
    again = pickle.loads(pickle.dumps(found))
    assert (again, again.categories(0)) == (found, found.categories(0))


def test_a_draw_is_refused_just_when_the_stub_runs_out():
    hands = ["AhKhQhJh", "2c2d2s3c3d"]
    others = [card for card in range(52) if card not in pe.parse_cards("".join(hands) + "Th9c")]
    assert pe.equity(hands, dead=others, game="draw").equity[0] == 1 / 2
    dead = [*others, "9c"]
    with pytest.raises(pe.PokerError, match=r"stub runs out.*1 burnt need 53 of 52"):
        pe.equity(hands, dead=dead, game="draw")
    assert pe.equity(hands, dead=dead, game=games.five_card_draw(burns=False)).equity[0] == 1
    assert pe.equity(["AhKhQhJhTh", hands[1]], dead=dead, game="draw").equity[0] == 1


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["Kh", "Qs"], {"game": "kuhn"}, "player 0: Kh is not in the deck of kuhn: Js Qs Ks"),
        (["Ks", "Qs"], {"game": "kuhn", "ranking": "joker"}, "chosen deck has fewer"),
        (["random"] * 4, {"game": "kuhn"}, "need 4 cards, and the deck has 3"),
        (["AhKh", "9s9d"], {"game": ROYAL}, "9s is not in the deck"),
        (["AhKh", "99"], {"game": ROYAL}, "player 1 can hold no combo"),
        (["AhKh", "15%"], {"game": ROYAL}, "a percentage needs"),
        (["AhKh", "QQ"], {"game": ROYAL, "ranking": "joker"}, "give it to the rules"),
        (["AhAh", "AhKd"], {"ranking": TWO_DECKS}, "Ah appears 3 times"),
        (["AhAh", "AhKh,AhQh"], {"ranking": TWO_DECKS}, "player 1 can hold no combo"),
        (["AA"] * 5, {"ranking": TWO_DECKS}, "if they fit at all"),
        (["AhAs,AhAd"] * 3, {"ranking": TWO_DECKS, "board": range(5)}, "no deal"),
        (["random"] * 3, {"ranking": TWO_DECKS, "method": "exact"}, "use the method 'sample'"),
    ],
)
def test_refusals(players, options, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.equity(players, **options)


def test_a_showdown_keeps_to_the_rules():
    wild = games.holdem(ranking="deuces-wild")
    assert pe.showdown(["2c2d", "AsAh"], "Ks Kd 7h 8c 3s", wild).winners == (0,)
    with pytest.raises(pe.PokerError, match="seat 1: 9s is not in the deck"):
        pe.showdown(["AhKh", "9s9d"], game=ROYAL)
    with pytest.raises(pe.PokerError, match="at most 0 board cards"):
        pe.showdown(["AhKh", "9s9d"], "2c", dealt(7))
    with pytest.raises(TypeError, match=r"games\.Rules or the name"):
        pe.showdown(["AhKh", "9s9d"], game=games.holdem)


@pytest.mark.parametrize(
    ("hands", "boards", "versus", "game"),
    [
        (["AhKh", "QsQd", "TcJc", "AsAd"], ["", "Qh Th Ts", "Ah Kh Qh Jh", ""], "random", ROYAL),
        (["AhKh", "QsQd"], ["", "Qh Th Ts Ac Jc"], "KK,AQ:0.5", ROYAL),
        (["AhKh", "QsQd"], ["", "Qh Th Ts"], "JcJd", ROYAL),
        (["Ac2d3h", "As2c"], ["", ""], "Kc4d5h6s", "badugi"),
        (["7c5d4h2s", "7c5d2s"], ["", ""], "9s8d6c4d3h", "triple-draw"),
    ],
)
def test_arrays_take_draws_and_chosen_decks(hands, boards, versus, game):
    rows = zip(hands, boards, strict=True)
    expected = [pe.equity([hand, versus], board, game=game).equity[0] for hand, board in rows]
    assert pe.equity_many(hands, boards, versus, game=game).equity == pytest.approx(expected)


def test_arrays_refuse_what_they_cannot_do():
    with pytest.raises(pe.PokerError, match="row 1: 9s is not in the deck"):
        pe.equity_many(["AhKh", "9s9d"], game=ROYAL)
    with pytest.raises(pe.PokerError, match="leduc are not: call equity"):
        pe.equity_many(["Ks"], game="leduc")
    with pytest.raises(pe.PokerError, match="one deck"):
        pe.equity_many(["AhKh"], game=replace(games.holdem(), ranking=TWO_DECKS))
    with pytest.raises(pe.PokerError, match="one deck"):
        pe.potential_many(["AhKh"], "2c7d9h", ranking=TWO_DECKS)


def test_no_rule_is_passed_over():
    """A new field must be followed or refused in `layouts.py`, unless it only moves chips."""
    followed = "name streets ranking use hi_lo deck burns down up board draw shared_if_short"
    refused = "wilds discard"
    chips = "limit blinds straddles posts ante ante_from bring_in cap dead_blind bet pair_bet"
    pots = "rake rake_cap runs dead_money"
    names = {field.name for field in (*fields(games.Rules), *fields(games.Street))}
    assert names == set(f"{followed} {refused} {chips} {pots}".split())


@pytest.mark.parametrize("ask", [pe.equity, pe.showdown])
def test_one_card_is_singular(ask):
    with pytest.raises(pe.PokerError, match="kuhn has 1 card, not 2"):
        ask(["Ks Qs", "Js"], game="kuhn")
    with pytest.raises(pe.PokerError, match="1 board card, not 2"):
        ask(["Ks", "Js"], board="Qs Qh", game="leduc")


@pytest.mark.parametrize("ask", [pe.equity, pe.showdown])
def test_decks_without_the_kind_of_ranking_are_shown_with_it(ask):
    with pytest.raises(pe.PokerError, match=r"Ranking\('badugi', decks=2\)"):
        ask(["As2h3d4c", "As2h3d5c"], game="badugi", ranking=TWO_DECKS)
