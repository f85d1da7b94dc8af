"""Six to ten ranges that want the same cards, so that few deals fit."""

import random
from itertools import combinations

import numpy as np
import pytest

import pokereval as pe

HIGH_CARDS = range(32, 52)  # tens to aces
LOW_HANDS = [pair for pair in combinations(range(28), 2) if 0 not in pair]
# The highest hole card wins here, so hands of eights and below never do.
QUAD_NINES = "9c 9d 9h 9s 2c"


def as_range(weights):
    text = ",".join(f"{pe.Card(a)}{pe.Card(b)}:{weight}" for (a, b), weight in weights.items())
    return pe.Range(text)


def contesting(generator, players, cards, most_combos):
    """Ranges that put most of their weight on one card, and still have a deal."""
    prize, *others = generator.sample(cards, len(cards))
    ranges = []
    for seat in range(players):
        weights = {tuple(sorted(others[2 * seat : 2 * seat + 2])): 10 ** -generator.uniform(0, 4)}
        for _ in range(generator.randint(2, most_combos)):
            one, other = generator.sample(others, 2)
            wants_it = generator.random() < 0.6
            weight = generator.choice([1, 0.5] if wants_it else [1, 0.2, 0.01, 1e-4])
            weights[tuple(sorted((prize if wants_it else one, other)))] = weight
        ranges.append(weights)
    return ranges


def shares_by_highest_card(ranges):
    """Lists every deal, with nothing from the library."""
    deals = [((), frozenset(), 1.0)]
    for weights in ranges:
        deals = [
            ((*tops, max(pair) // 4), used | set(pair), chance * weight)
            for tops, used, chance in deals
            for pair, weight in weights.items()
            if used.isdisjoint(pair)
        ]
    tops, chances = np.array([deal[0] for deal in deals]), np.array([deal[2] for deal in deals])
    wins = tops == tops.max(axis=1, keepdims=True)
    return chances @ (wins / wins.sum(axis=1, keepdims=True)) / chances.sum()


def assert_honest(scores):
    """Misses, in standard errors, look like draws of a standard normal."""
    scores = np.concatenate(scores)
    assert abs(scores).max() < 4.2
    assert 0.6 < np.sqrt(np.mean(scores**2)) < 1.25


def sampled(players, board="", seed=1, samples=4000):
    found = pe.equity(players, board, method="sample", samples=samples, seed=seed)
    return np.array(found.equity), np.array(found.stderr)


def test_a_sweep_agrees_with_exact_answers():
    """Wide ranges that cannot win make too many deals to count, and leave the answer as it was."""
    generator, wide, scores = random.Random(1), as_range(dict.fromkeys(LOW_HANDS, 1)), []
    for seed in range(15):
        narrow = contesting(generator, 6 + seed % 2, HIGH_CARDS, 7)
        truth = shares_by_highest_card(narrow)
        players = [*map(as_range, narrow)]
        assert pe.equity(players, QUAD_NINES, method="exact").equity == pytest.approx(truth)
        extra = (0, 3, 3, 3, 2)[seed % 5]
        equity, stderr = sampled([*players, *[wide] * extra], QUAD_NINES, seed)
        scores.append((equity[: len(truth)] - truth) / stderr[: len(truth)])
        assert not equity[len(truth) :].any()
    assert_honest(scores)


@pytest.mark.slow
def test_a_sweep_gives_identical_ranges_equal_shares():
    generator, scores = random.Random(2), []
    for seed in range(25):
        count = 6 + seed % 5
        merged = {}
        for weights in contesting(generator, count, range(20, 52), 12):
            merged |= weights
        equity, stderr = sampled([as_range(merged)] * count, seed=seed)
        scores.append((equity - 1 / count) / stderr)
    assert_honest(scores)


def test_a_sweep_treats_the_full_range_as_a_random_hand():
    generator, scores = random.Random(3), []
    for seed in range(6):
        narrow = [*map(as_range, contesting(generator, 6 + seed % 3, range(24, 52), 7))]
        full, full_error = sampled([*narrow, "100%", "100%"], "2c 3d 7h", seed)
        dealt, dealt_error = sampled([*narrow, "random", "random"], "2c 3d 7h", seed + 100)
        scores.append((full - dealt) / np.hypot(full_error, dealt_error))
    assert_honest(scores)


def test_late_seats_are_not_starved_of_a_contested_card():
    with_the_ace = ",".join(f"As{pe.Card(card)}" for card in range(51))
    spares = ("4c4d", "4h6h", "6c6d", "7c7d", "7h8h", "8c8d")
    players = [f"{with_the_ace},{spare}" for spare in spares] + ["100%"] * 2
    equity, stderr = sampled(players, "Ks 9s 5s 2s 3d", seed=0, samples=200_000)
    assert equity[:6] == pytest.approx([0.166] * 6, abs=0.004)
    assert max(stderr) < 0.001


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "count", "error"),
    [("Ax,KK,QQ", 8, 0.001), ("10%", 10, 0.004), ("random:1e-4,AA", 9, 0.002)],
)
def test_ordinary_crowded_spots_get_a_useful_answer_by_default(text, count, error):
    found = pe.equity([text] * count, seed=2)
    assert max(found.stderr) < error
    assert found.equity == pytest.approx([1 / count] * count, abs=4 * max(found.stderr))


def test_results_by_combo_agree_between_like_players():
    found = pe.equity(["99+,A9+,K9+,Q9+,J9+,T9"] * 10, samples=200_000, seed=1)
    aces = pe.Range("AA").weights > 0
    by_seat = [found.by_combo(seat)[aces].mean() for seat in range(10)]
    assert 0.15 < min(by_seat) < max(by_seat) < min(by_seat) + 0.06


def test_a_seed_gives_the_same_result_on_any_thread_count():
    one, many = (pe.equity(["20%"] * 10, stderr=0.004, seed=7, threads=count) for count in (1, 3))
    assert one == many
    assert 0.002 < max(one.stderr) <= 0.004


def test_a_deal_that_is_hard_to_find_is_found():
    found = pe.equity(["QQ+"] + ["22-88"] * 5 + ["AQ,KQ,QJ"] * 3, samples=20_000, seed=1)
    assert found.equity[1:6] == pytest.approx([np.mean(found.equity[1:6])] * 5, abs=0.01)
    # The three last seats take three queens.
    assert np.isnan(found.by_combo(0)[pe.Range("QQ").weights > 0]).all()


def test_the_lack_of_a_deal_is_proved_before_it_is_reported():
    with pytest.raises(pe.PokerError, match="there is no deal"):
        pe.equity(["QQ"] + ["22-88"] * 5 + ["AQ,KQ,QJ"] * 3)


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_weights_whose_product_underflows_are_refused(method):
    players = [f"AsAh,{pair}:1e-160" for pair in ("KK", "QQ", "JJ")]
    with pytest.raises(pe.PokerError, match="too small to multiply"):
        pe.equity(players, "2c 7d 9h 3s 4d", method=method)
