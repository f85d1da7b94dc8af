import math
import pickle
import random
from collections import defaultdict
from itertools import combinations

import numpy as np
import poker_equity
import pokerfast.equity
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval._equity.calculate import _question
from pokereval._equity.layouts import layout_of, native_game
from pokereval._equity.players import read_players
from tests.equity.named_games import GAMES_WITH_EQUITY
from tests.hands import deck_of, lively_hands

LAYOUTS = {name: layout_of(name) for name in GAMES_WITH_EQUITY if name not in ("kuhn", "leduc")}
FLOP, RIVER = "2c 7d 9h", "2c 7d 9h 3s 4d"


@pytest.mark.parametrize(
    ("players", "wins", "losses", "ties"),
    [
        (["AcAd", "KhKs"], 1_388_072, 317_694, 6538),
        (["AcAd", "Td9d"], 1_338_249, 367_143, 6912),
        (["AA", "KK"], 50_371_344, 10_986_372, 285_228),
        (["AsAh", "random"], 1_781_508_418, 304_661_670, 11_402_312),
    ],
)
def test_published_match_ups(players, wins, losses, ties):
    found, deals = pe.equity(players, method="exact"), wins + losses + ties
    assert [round(deals * part, 3) for part in (*found.win, *found.tie)] == [
        wins,
        losses,
        ties,
        ties,
    ]
    assert (found.exact, found.stderr) == (True, (0, 0))


@pytest.mark.parametrize(
    ("players", "board", "dead", "equities"),
    [
        (["QQ+,AKs", "JJ+,AQs+"], FLOP, "", [0.611559414368403]),
        (["QQ+,AKs", "JJ+,AQs+", "88+"], FLOP, "As", [0.4259054918720407, 0.2732723046736297]),
        (["QQ+,AKs", "JJ+:0.5,AQs+"], FLOP, "", [0.6477620239088131]),
        (["AhKh", "random"], FLOP, "", [0.548799745839524]),
        (["AsKs", "AhKd", "AcKc"], "2c 7d 9h 3s Jd", "", [1 / 3] * 3),
        (["QhQs", "JJ+"], RIVER, "", [13 / 38]),
        (["QhQs", "AA:0.25,JJ"], RIVER, "", [4 / 5]),
        (["AsAh,JsJh", "AsKd,QcQd"], RIVER, "", [2 / 3]),
        (["AhKh", "QsQd"], "2h 7h 9c 3s", "", [15 / 44]),
        (["AhKh", "QsQd"], "2h 7h 9c 3s", "4h 5h", [13 / 42]),
        (["AsAh", "AsKs,KcKd:1e-30"], RIVER, "", [1]),
    ],
)
def test_known_equities_exactly_and_by_sampling(players, board, dead, equities):
    assert pe.equity(players, board, dead).equity[: len(equities)] == pytest.approx(
        equities, abs=1e-12
    )
    sampled = pe.equity(players, board, dead, method="sample", samples=200_000, seed=1)
    assert sampled.equity[0] == pytest.approx(equities[0], abs=4 * sampled.stderr[0])


def by_every_exact_method(players, board, dead, layout, ranking, by_combo=True, watched=-1):
    board, dead = pe.parse_cards(board), pe.parse_cards(dead)
    held = read_players(players, board + dead, layout, ranking)
    asked = _question(held, board, dead, layout, ranking, 0)
    held = [each.weights if isinstance(each, pe.Range) else each for each in asked.players]
    options = (0, 0, 0, 0, by_combo, watched)
    game = native_game(layout, ranking)
    return game.by_every_exact_method(held, asked.board, asked.dead, options)


def plain_enumeration(players, board, dead, layout, ranking):
    """(equity, win, tie) by player, {(player, combo): equity}, and player 0's categories."""
    known = [*board, *dead, *(c for each in players if isinstance(each, list) for c in each)]

    def deals(index, left):
        if index == len(players):
            for more in combinations(left, layout.board - len(board)):
                yield 1, [[*board, *more]]
            return
        if isinstance(player := players[index], list):
            options = [([*player, *c], 1) for c in combinations(left, layout.hole - len(player))]
        else:
            weighted = zip(pe.COMBOS.tolist(), player.weights, strict=True)
            options = [(cards, w) for cards, w in weighted if w and set(cards) <= set(left)]
        for cards, weight in options:
            for rest_weight, rest in deals(index + 1, [c for c in left if c not in cards]):
                yield weight * rest_weight, [cards, *rest]

    low = pe.Ranking("eight-or-better", ranking.jokers, ranking.wild)
    weights, shares, by_combo, categories = [], [], defaultdict(list), np.zeros(16)
    for weight, (*hands, shared) in deals(0, sorted(set(deck_of(ranking)) - set(known))):
        halves = [
            [pe.evaluate(hand, rules, board=shared, use=layout.use) for hand in hands]
            for rules in [ranking, low][: 1 + layout.hi_lo]
        ]
        categories[pe.category(halves[0][0], ranking)] += weight
        halves = halves[:1] + [half for half in halves[1:] if max(half)]
        parts = [[(each == max(half)) / half.count(max(half)) for each in half] for half in halves]
        weights.append(weight)
        shares.append([sum(each) / len(halves) for each in zip(*parts, strict=True)])
        for seat, hand in enumerate(hands):
            by_combo[seat, tuple(sorted(hand))].append((shares[-1][seat], weight))
    if not weights:
        return None, None, None
    shares = np.array(shares)
    means = [np.average(x, 0, weights) for x in (shares, shares == 1, (shares > 0) & (shares < 1))]
    by_combo = {key: np.prod(v, axis=1).sum() / np.sum(v, axis=0)[1] for key, v in by_combo.items()}
    return means, by_combo, categories / sum(weights)


def small_spot(layout, options, generator):
    """Most of the deck is dead, and what is left is rich in flushes, straights and wilds."""
    kind = layout.ranking
    if layout.name in ("holdem", "five-card-stud") and not options.get("bug"):
        kind = generator.choice(["high"] * 4 + ["ace-to-five", "deuce-to-seven", "badugi"])
    ranking = pe.Ranking(
        kind, **({} if kind not in ("high", "short-deck") and "bug" in options else options)
    )
    seats = generator.choice([2, 2, 3])
    size = seats * layout.hole + layout.board + layout.burns // 3 + generator.randint(2, 4)
    alive = lively_hands(1, size, ranking, generator.getrandbits(32))[0].tolist()
    dead = sorted(set(deck_of(ranking)) - set(alive))
    board = [
        alive.pop() for _ in range(generator.choice([0, 2, 3, 3, 4, 5]) if layout.board else 0)
    ]
    players = []
    for _ in range(seats):
        if layout.hole == 2 and generator.random() < 0.5:
            players.append(None)
        else:
            missing = generator.choice([0, 0, 1] if seats == 3 or not board else [0, 1, 2])
            players.append([alive.pop() for _ in range(layout.hole - missing)])
    possible = np.flatnonzero(np.isin(pe.COMBOS, alive).all(axis=1)).tolist()
    for seat in range(seats):
        if players[seat] is None:
            weights = np.zeros(1326)
            weights[generator.choices(possible, k=5)] = generator.choices([1, 1, 0.3, 0.01], k=5)
            players[seat] = pe.Range.from_weights(weights)
    return players, board, dead, ranking


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"jokers": 2, "wild": "Ks"}, {"jokers": 1, "bug": True}], ids=str
)
@pytest.mark.parametrize("game", LAYOUTS)
@settings(max_examples=20)
@given(seed=st.integers(0, 2**32))
def test_every_method_agrees_with_plain_enumeration(game, options, seed):
    layout = LAYOUTS[game]
    players, board, dead, ranking = small_spot(layout, options, random.Random(f"{game} {seed}"))
    expected, by_combo, categories = plain_enumeration(players, board, dead, layout, ranking)
    if expected is None:
        with pytest.raises(pe.PokerError, match="no deal"):
            pe.equity(players, board, dead, game, ranking)
        return

    for *seats, _, combos, _ in by_every_exact_method(
        players, board, dead, layout, ranking
    ).values():
        assert np.allclose(seats[:3], expected, rtol=0, atol=1e-12)
        if combos is not None and not ranking.jokers:
            wanted = [
                [by_combo.get((seat, tuple(c)), np.nan) for c in pe.COMBOS.tolist()]
                for seat in range(len(players))
            ]
            assert np.allclose(combos, wanted, rtol=0, atol=1e-9, equal_nan=True)
    for watched in (-1, 0):
        results = by_every_exact_method(players, board, dead, layout, ranking, False, watched)
        for name, (*seats, _, _, by_category) in results.items():
            assert np.allclose(seats[:3], expected, rtol=0, atol=1e-12), name
            assert watched < 0 or np.allclose(by_category, categories, rtol=0, atol=1e-12), name
    sampled = pe.equity(
        players, board, dead, game, ranking, method="sample", samples=20_000, seed=seed
    )
    assert (abs(sampled.equity - expected[0]) < 5 * np.array(sampled.stderr)).all()
    for category, chance in sampled.categories(0).items():
        assert chance == pytest.approx(categories[category], abs=0.02)


@pytest.mark.parametrize(
    ("players", "board", "dead", "ranking"),
    [
        (["KK+,76s", "AQs+,55:0.5"], "", "", "high"),
        (["KK+,76s", "AQs+,55:0.5"], "Jh", "", "high"),
        (["KK+,AhKh", "As"], "2h 7h Th", "", "high"),
        (["KK+,76s", "AQs+,55:0.5"], "8c 8d 3h", "4h", "high"),
        (["KK+,76s", "AQs+,65s"], "", "", pe.Ranking(wheel="second")),
        (["AhKh", "QQ+,AQs,54s"], "", "2h 2d", "high"),
        (["KK+,76s", "AQs+"], "8c 8d 8h", "", pe.Ranking(wild="Jh", jokers=1)),
    ],
)
def test_the_use_of_suit_symmetry(players, board, dead, ranking):
    assert_methods_agree("sweep", players, board, dead, ranking)


@pytest.mark.parametrize("kind", ["high", "short-deck", "ace-to-five", "eight-or-better"])
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32))
def test_two_uneven_ranges_from_a_full_deck(kind, seed):
    generator = random.Random(f"{kind} {seed}")
    deck = deck_of(pe.Ranking(kind))
    suited = [card for card in deck if card % 4 == 0 or generator.random() < 0.4]
    known = generator.sample(suited, generator.choice([0, 1, 2, 3, 3, 3, 4, 5, 6]))
    board, dead = known[: generator.randint(3, 5)], known[5:]
    alive = np.isin(pe.COMBOS, sorted(set(deck) - set(known))).all(axis=1)
    players = []
    for _ in range(2):
        weights = np.zeros(1326)
        size = generator.randint(5, 70 if len(board) >= 3 else 9)
        chosen = generator.sample(np.flatnonzero(alive).tolist(), size)
        weights[chosen] = generator.choices([1, 0.3, 1e-9 if len(board) < 3 else 0.01], k=size)
        players.append(pe.Range.from_weights(weights))
    assert_methods_agree("matchups", players, board, dead, kind)


def assert_methods_agree(wanted, players, board, dead, ranking):
    ranking = pe.best_hand("As", ranking).ranking
    results = by_every_exact_method(players, board, dead, LAYOUTS["holdem"], ranking)
    assert wanted in results
    *expected, _, _, expected_by_combo, _ = results.pop("enumeration")
    for *seats, _, _, by_combo, _ in results.values():
        assert np.allclose(seats, expected, rtol=0, atol=1e-12)
        assert np.allclose(by_combo, expected_by_combo, rtol=0, atol=1e-9, equal_nan=True)


def test_random_hands_before_the_flop():
    found = pe.equity(["random", "random"], method="exact")
    aces = pe.COMBOS.tolist().index(pe.parse_cards("AhAs"))
    assert found.equity == pytest.approx((0.5, 0.5), abs=1e-12)
    assert found.by_combo(1)[aces] == pytest.approx(
        (1_781_508_418 + 11_402_312 / 2) / 2_097_572_400, abs=1e-12
    )


def test_an_exact_result_is_the_same_on_any_kernel_and_threads(kernel):
    players = ["22+:0.3,A2s+:0.7,KTo+", "55+:0.1,KTs+,AhJd"]
    found = pe.equity(players, method="exact", threads=1)
    pe.set_kernel("portable")
    assert pe.equity(players, method="exact", threads=3) == found


@pytest.mark.parametrize(
    ("game", "name", "players", "board"),
    [
        ("holdem", "holdem", ["AhKh", "QsQd", "7c6c"], ""),
        ("short-deck", "short_deck", ["AhKh", "QsQd"], ""),
        ("omaha", "omaha", ["AhKhQdJd", "9s9c8s7c"], "2h"),
        ("omaha5", "omaha_five", ["AhKhQdJd2h", "9s9c8s7c3c"], "5h6c"),
        ("omaha6", "omaha_six", ["AhKhQdJd2h2d", "9s9c8s7c3c4s"], "5h6c"),
        ("omaha-hi-lo", "omaha_hi_lo", ["Ah2hQdJd", "As2c8s7c", "3c4cKsKd"], "5h6c"),
        ("stud", "stud", ["AhKhQh2c2dTs", "9s9c8s7c6d4s"], ""),
        ("stud-hi-lo", "stud_hi_lo", ["Ah3h4h2c2dTs", "9s9c8s7c6d4s"], ""),
        ("razz", "razz", ["Ah3h4h2c2dTs", "9s9c8s7c6d4s"], ""),
        ("five-card-stud", "five_card_draw", ["AhKhQh", "9s9c8s7c"], ""),
    ],
)
def test_agreement_with_poker_equity(game, name, players, board):
    ours = pe.equity(players, board, game=game, method="exact")
    if peer := poker_equity.exact_from_text(name, players, board, ""):
        assert ours.equity == pytest.approx([seat["equity"] for seat in peer["players"]], abs=1e-9)
    else:
        first = poker_equity.chunk_from_text(name, players, board, "", 200_000, 1)["players"][0]
        assert ours.equity[0] == pytest.approx(first["equity"], abs=4 * first["std_error"])


@pytest.mark.parametrize(
    ("players", "board"),
    [(["TT+,AQs+", "77+,KQo"], ""), (["JJ+", "AK", "98s,55", "AhQh"], "2h7hJc")],
)
def test_agreement_with_pokerfast(players, board):
    expected = pokerfast.equity.equity(players, board)
    assert pe.equity(players, board, method="exact").equity == pytest.approx(expected, abs=1e-9)


def test_auto_says_which_method_it_used():
    assert pe.equity(["AhKh", "QsQd"]).method == "exact"
    assert pe.equity(["AhKh", "QsQd", "random", "random"], samples=1000).samples == 1000


def test_progress_only_rises_and_can_stop_the_work():
    calls = []
    pe.equity(["random"] * 3, stderr=3e-4, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert [done == total for done, total in calls].index(True) == len(calls) - 1
    for method, players in (
        ("sample", ["random"] * 3),
        ("exact", ["random"] * 2),
        ("exact", ["22+"] * 3),
    ):
        with pytest.raises(ZeroDivisionError):
            pe.equity(players, method=method, progress=lambda done, total: 1 / 0)


def test_by_combo_needs_two_natural_cards():
    found = pe.equity(["AA", "random", "joker Ks"], RIVER, ranking=pe.Ranking(jokers=2))
    assert np.count_nonzero(~np.isnan(found.by_combo(0))) == 6
    for player in (1, 2):
        with pytest.raises(pe.PokerError, match="two natural cards"):
            found.by_combo(player)


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AA"] * 3, {}, "no deal"),
        (["JJ+"] * 9, {"method": "sample"}, "no deal"),
        (["QQ+,AKs,AQs,KQs"] * 5 + ["AhKh,AsKs"] * 3, {}, "no deal"),
        (["random"] * 4, {"method": "exact"}, r"about 2.1e\+18 deals.*'sample'"),
        (["AhKh", "AhQd"], {}, "player 1: Ah appears twice"),
        (["AhKh", "AhAs,KhKs"], {}, "player 1 can hold no combo"),
        (["AhKh", "55"], {"game": "short-deck"}, "player 1 can hold no combo"),
        (["AhKh", "AA,banana"], {}, "player 1: 'banana'"),
        (["AhKh", "Jk"], {"ranking": "joker"}, "write joker, or KJ"),
        (["AhKh", ","], {}, "write random"),
        (["AhKh", ""], {}, "write random"),
        (["AhKh"], {}, "at least two"),
        (["random"] * 11, {}, "at most 10"),
        (["random"] * 8, {"game": "stud"}, "need 56 cards"),
        (["AhKh", pe.Range("AA")], {"game": "omaha"}, "two-card hands"),
        (["AhKh", "QQ"], {"board": range(6)}, "5 board cards"),
        (["AhKh", "QQ"], {"stderr": float("nan")}, "stderr"),
        (["AhKh", "QQ"], {"method": "exact", "samples": 5}, "do not apply"),
    ],
)
def test_refusals(players, options, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.equity(players, **options)


def test_a_hand_of_the_wrong_size_names_its_game():
    with pytest.raises(pe.PokerError, match="a hand of omaha has 4 cards, not 5"):
        pe.equity(["AsKsQsJsTs", "random"], game="omaha")


def test_three_ranges_before_the_flop_give_the_published_figures():
    found = pe.equity(["TT+,AQs+,AQo+", "QQ+,AKs,AKo", "TT"])
    assert found.exact
    assert found.equity == pytest.approx([0.308450, 0.430761, 0.260789], abs=5e-7)


@pytest.mark.parametrize("board", ["2h 7h Jc 7d", "2h 7h Jh Th 3s", "As Ad Ac Ah Kd"])
@pytest.mark.parametrize("ranking", ["high", "deuces-wild"])
def test_three_ranges_swept_agree_with_each_deal_listed(board, ranking):
    players = ["88+,A2s+:0.3,KQo", "22+:0.5,QTs+,AhJd", "JJ-77,T9s-54s,AK:0.02"]
    assert_methods_agree("three-way sweep", players, board, "", ranking)


def test_a_random_hand_ends_in_each_category_as_often_as_counting_says():
    chances = pe.equity(["random", "random"], "As Ah", method="exact").categories(0)
    # The last two aces, or all four of another rank, among five more cards.
    quads = math.comb(48, 3) + 12 * 46
    assert chances[pe.Category.FOUR_OF_A_KIND] == pytest.approx(quads / math.comb(50, 5), abs=1e-12)
    assert chances[pe.Category.HIGH_CARD] == 0
    assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "players", [["AhKh", "QsQd"], ["AhKh", "random"], ["22+", "AhKh"]], ids=str
)
def test_what_is_worked_out_later_survives_a_pickle(players):
    found = pe.equity(players, FLOP)
    stored = pickle.loads(pickle.dumps(pe.equity(players, FLOP)))
    assert stored == found
    assert stored.categories(1) == found.categories(1)
    for seat in (0, 1):
        assert np.array_equal(stored.by_combo(seat), found.by_combo(seat), equal_nan=True)
        assert np.nanmean(found.by_combo(seat)) == pytest.approx(found.equity[seat])


def test_a_small_question_keeps_its_cards_when_the_caller_reuses_the_lists():
    hand, board = [46, 50], [0, 21, 30]
    found = pe.equity([hand, "random"], board)
    hand[0], board[0] = 1, 2
    assert found.categories(0) == pe.equity(["AhKh", "random"], FLOP).categories(0)
