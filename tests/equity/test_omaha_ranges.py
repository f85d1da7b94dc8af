"""Omaha ranges in `equity`: exact answers, what text means, and refusals."""

import pickle
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games

RIVER = "2c 7d 9h Ts 3s"
GAMES = {
    "omaha": (4, False),
    "omaha-hi-lo": (4, True),
    "omaha5": (5, False),
    "omaha6-hi-lo": (6, True),
}
LOW = pe.Ranking("eight-or-better")


def best(ranking, hand, board):
    return max(
        pe.evaluate([*two, *three], ranking=ranking)
        for two in combinations(hand, 2)
        for three in combinations(board, 3)
    )


def by_listing(holdings, board, deck, hi_lo, ranking):
    """Equity and the first player's categories, from each {hand: weight} and the deck's cards."""
    deals = [((), frozenset(board), 1.0)]
    for weights in holdings:
        deals = [
            ((*hands, hand), used | set(hand), chance * weight)
            for hands, used, chance in deals
            for hand, weight in weights.items()
            if used.isdisjoint(hand) and deck.issuperset(hand)
        ]
    shares, categories = np.zeros(len(holdings)), Counter()
    for hands, used, chance in deals:
        for more in combinations(deck - used, 5 - len(board)):
            halves = [np.array([best(ranking, hand, [*board, *more]) for hand in hands])]
            categories[pe.category(int(halves[0][0]), ranking=ranking)] += chance
            lows = np.array([best(LOW, hand, [*board, *more]) if hi_lo else 0 for hand in hands])
            halves += [lows] if lows.any() else []
            for half in halves:
                winners = half == half.max()
                shares += chance * winners / winners.sum() / len(halves)
    total = shares.sum()
    return shares / total, {name: chance / total for name, chance in categories.items()}


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(GAMES)), st.integers(3, 5), st.booleans(), st.integers(0, 9999))
def test_small_spots_agree_with_listing_every_deal(game, shown, wild, seed):
    generator = random.Random(seed)
    hole, hi_lo = GAMES[game]
    ranking = pe.Ranking(wild="5") if wild and not hi_lo else pe.Ranking()
    cards = generator.sample(range(52), 3 * hole + 6)
    board, known = cards[:shown], cards[shown : shown + hole - 1]
    free, dead = cards[shown + hole - 1 :], sorted({*range(52)} - {*cards})
    holdings = []
    for seat in range(2):
        hands = [free[seat * hole : (seat + 1) * hole]]
        hands += [generator.sample([*free, dead[0], known[0]], hole) for _ in range(5)]
        weights = (1, 0.5, 0.01) if seat or seed % 2 else (1,)
        holdings.append({tuple(sorted(hand)): generator.choice(weights) for hand in hands})
    players = [pe.OmahaRange.from_hands(list(each), list(each.values())) for each in holdings]
    players.insert(1, known)
    holdings.insert(1, {(*known, card): 1 for card in free})

    truth, categories = by_listing(holdings, board, set(cards), hi_lo, ranking)
    exact = pe.equity(players, board, dead, game, ranking)
    assert exact.exact
    assert exact.equity == pytest.approx(truth, abs=1e-12)
    sampled = pe.equity(players, board, dead, game, ranking, method="sample", samples=5000, seed=1)
    assert (abs(sampled.equity - truth) < 4.5 * np.array(sampled.stderr)).all()
    for result, within in ((exact, 1e-12), (sampled, 0.035)):
        for name, chance in result.categories(0).items():
            assert chance == pytest.approx(categories.get(name, 0), abs=within)


@pytest.mark.parametrize("texts", [("AAKK:xxyy", "QQJJ"), ("AsAKK", "KQJT:xxxx")])
def test_hands_that_differ_only_by_suits_are_counted_once_each(texts):
    dead = list(range(28))
    first, second = map(pe.OmahaRange, texts)
    each = [
        pe.equity([one, other], dead=dead, game="omaha").equity[0]
        for one in first
        for other in second
        if not {*one} & {*other}
    ]
    assert pe.equity(texts, dead=dead, game="omaha").equity[0] == pytest.approx(np.mean(each))


@pytest.mark.parametrize(
    ("game", "board", "part"),
    [("omaha", "2c 7d 9h", "AsKs"), ("omaha5", RIVER, "As"), ("omaha6-hi-lo", RIVER, "As4s")],
)
def test_a_range_of_known_cards_is_worth_what_they_are(game, board, part):
    other = ["Qh", "Qd", "Jh", "8d", "5c", "4c"][: GAMES[game][0]]
    as_part = pe.equity([part, other], board, game=game, method="exact")
    as_range = pe.equity([f"{part}*", other], board, game=game, method="exact")
    assert as_range.equity + as_range.low == pytest.approx(as_part.equity + as_part.low)


def test_a_range_holds_no_joker_and_the_board_may():
    ranking, dead = pe.Ranking(jokers=1), range(8, 36)
    hands = list(pe.OmahaRange("AAKK"))
    each = [pe.equity([hand, "QsQhJsJh"], "2c2d3h", dead, "omaha", ranking) for hand in hands]
    found = pe.equity(["AAKK", "QsQhJsJh"], "2c2d3h", dead, "omaha", ranking)
    assert found.equity[0] == pytest.approx(np.mean([result.equity[0] for result in each]))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("AsKs,QhQd", ["As", "Ks", "Qh", "Qd"]),
        ("AsKs**,QhQd**", pe.OmahaRange("AsKs,QhQd")),
        ("AsKs,AsQs", pe.OmahaRange("AsKs,AsQs")),
        ("AsKsQdJd, AhKhQcJc", pe.OmahaRange.from_hands(["AsKsQdJd", "AhKhQcJc"])),
    ],
)
def test_cards_that_could_be_one_hand_are_one(text, meaning):
    assert pe.equity([text, "8s8h6c6d"], RIVER, game="omaha") == pe.equity(
        [meaning, "8s8h6c6d"], RIVER, game="omaha"
    )


def test_a_percentage_goes_by_the_games_order():
    def share(player):
        return pe.equity([player, "8s8h6c6d"], RIVER, game="omaha-hi-lo").equity

    assert share("5%") == share(pe.OmahaRange("5%", hi_lo=True))
    with pytest.raises(pe.PokerError, match="make it with hi_lo=True"):
        share(pe.OmahaRange("5%"))


@pytest.mark.parametrize(
    ("player", "options", "message"),
    [
        ("AhKhQd1d", {}, "'1d' in 'AhKhQd1d' is not a card"),
        ("AAAAA", {}, "this is 5 cards"),
        ("Ah Kh Qd Jd Td", {}, "has 4 cards, not 5"),
        ("Ah,Kh,Qd,Jd,Td", {}, "has 4 cards, not 5"),
        ("JK", {}, "write KJ for king-jack"),
        ("AsJK", {}, "write KJ for king-jack"),
        ("any two", {}, "write random"),
        ("AAA", {"board": "As Ah 2c"}, "player 0's range has no hand"),
        ("10%", {"ranking": pe.Ranking(wild="2")}, "no order of Omaha hands"),
        ("AA", {"ranking": pe.Ranking(decks=2)}, "one deck"),
        (pe.OmahaRange("AA", 5), {}, "5-card hands"),
        (pe.OmahaRange("AA"), {"game": "stud"}, "is for Omaha"),
        (pe.Range("AA"), {}, "use an OmahaRange"),
        ("AA", {"method": "exact"}, r"needs about .* deals .* narrower ranges"),
    ],
)
def test_refusals(player, options, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.equity([player, "random"], **{"game": "omaha", **options})


@pytest.mark.parametrize("aces", ["AA", pe.OmahaRange("AA")], ids=type)
def test_rows_and_samples_refuse_a_range_by_name(aces):
    with pytest.raises(pe.PokerError, match="Omaha range"):
        pe.equity_many(pe.random_hands(2, 4, seed=1), versus=aces, game="omaha", samples=10)
    view = games.omaha().deal([100, 100], seed=1).view(0)
    with pytest.raises(pe.PokerError, match="Omaha range"):
        view.sample(seed=1, ranges={1: aces})


def test_a_stored_result_keeps_its_ranges():
    listed = pe.OmahaRange.from_hands(["KsKhQsQh", "KsKd2s3d"], [1, 0.25])
    result = pe.equity(["AA", listed], game="omaha", method="sample", samples=500, seed=1)
    opened = pickle.loads(pickle.dumps(result))
    assert opened == result
    assert opened.categories(1) == result.categories(1)
