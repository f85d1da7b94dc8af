"""Omaha ranges are sampled fairly, or refused if they fit together too seldom."""

import numpy as np
import pytest

import pokereval as pe

RIVER = "2c 7d 9h 5s 3s"
NINE_PAIRS = ["AA", "AA", "KK", "KK", "QQ", "QQ", "JJ", "JJ", "TT"]
SUITED_PAIRS = [f"{pair}:xxyy" for pair in NINE_PAIRS]
# Each wants the ace of spades, and only one can have it.
CONTESTED = [
    pe.OmahaRange.from_hands(
        [f"As {rank}s {rank}h {side}", f"{rank}c {rank}s {rank}h {side}"], [1, weight]
    )
    for rank, side, weight in [
        ("K", "4c", 1e-3),
        ("Q", "4d", 2e-3),
        ("J", "6s", 1e-4),
        ("T", "8h", 3e-4),
    ]
]


def sampled(players, board="", game="omaha", **options):
    options = {"samples": 2000, "seed": 1, **options}
    return pe.equity(players, board, game=game, method="sample", **options)


def nearly_always(text, other, weight):
    hands = [*pe.OmahaRange(text), other]
    return pe.OmahaRange.from_hands(hands, [1] * (len(hands) - 1) + [weight])


def by_redrawing(texts, board, tries):
    """Equity and its error, from draws that happen to fit. Only the ranking is the library's."""
    generator, shown = np.random.default_rng(1), pe.parse_cards(board)
    used = np.full(tries, sum(1 << card for card in shown))
    dealt = []
    for text in texts:
        hands = np.array([hand for hand in pe.OmahaRange(text) if not {*hand} & {*shown}])
        picks = generator.integers(len(hands), size=len(used))
        masks = (1 << hands).sum(axis=1)[picks]
        fits = used & masks == 0
        strengths = pe.evaluate_many(hands, board=shown, use=2)[picks]
        used, dealt = (used | masks)[fits], [each[fits] for each in (*dealt, strengths)]
    winners = np.array(dealt) == np.max(dealt, axis=0)
    shares = winners / winners.sum(axis=0)
    return shares.mean(axis=1), shares.std(axis=1) / np.sqrt(len(used))


def assert_honest(runs, truth):
    misses = np.array([run.equity for run in runs]) - truth
    scores = misses / [run.stderr for run in runs]
    assert (abs(scores) < 1.96).mean() > 0.9
    assert 0.75 < scores.std(axis=0).max() < 1.45
    assert (abs(misses.mean(axis=0)) <= 4 * misses.std(axis=0) / np.sqrt(len(runs)) + 1e-4).all()


@pytest.mark.slow
@pytest.mark.sanitized
@pytest.mark.parametrize(
    "players", [["AA:xxyy", "AK,KK:xxyy"], ["AKQ", "8864", "KK:xxyy"], CONTESTED], ids=len
)
def test_the_error_covers_the_exact_answer(players):
    truth = pe.equity(players, RIVER, game="omaha", method="exact").equity
    assert_honest([sampled(players, RIVER, seed=seed) for seed in range(100)], truth)


@pytest.mark.slow
@pytest.mark.sanitized
@pytest.mark.parametrize(
    "texts", [["AA", "AA", "KK", "KK"], ["AA,KK", "AK", "AK,QQ", "ss", "KK:xx"], ["xxyy"] * 4]
)
def test_overlapping_ranges_agree_with_plain_redrawing(texts):
    truth, error = by_redrawing(texts, RIVER, 1_000_000)
    found = sampled(texts, RIVER, samples=100_000)
    assert (abs(found.equity - truth) < 4 * np.hypot(error, found.stderr)).all()


@pytest.mark.slow
def test_the_error_is_honest_where_few_deals_fit():
    """Ranges are dealt in turn and in different ways, so any fault would favour some seats."""
    runs = [sampled(["RROO"] * 7, RIVER, samples=500, seed=seed) for seed in range(30)]
    assert_honest(runs, 1 / 7)
    assert sum(runs[0].categories(0).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("players", "samples"), [(NINE_PAIRS, 20_000), (SUITED_PAIRS[:6], 3000)], ids=["nine", "suited"]
)
def test_many_narrow_ranges(players, samples):
    found, again = (sampled(players, samples=samples, threads=threads) for threads in (1, 3))
    assert found == again
    assert found.samples == samples
    for seat in range(0, len(players) - 1, 2):
        assert abs(found.equity[seat] - found.equity[seat + 1]) < 6 * found.stderr[seat]


@pytest.mark.parametrize(
    ("players", "game"),
    [(["5%"] * 9, "omaha"), (["10%"] * 9, "omaha-hi-lo"), (SUITED_PAIRS, "omaha")],
    ids=["5%", "10% hi-lo", "suited pairs"],
)
@pytest.mark.parametrize("options", [{}, {"samples": 10**9, "seed": 5}, {"stderr": 0.1}], ids=str)
def test_ranges_that_barely_fit_are_refused_before_any_sample(players, game, options):
    def progress(done, total):
        assert done == 0

    with pytest.raises(pe.PokerError, match=r"too seldom.*widen them.*random hand.*fewer players"):
        pe.equity(players, game=game, progress=progress, **options)


@pytest.mark.parametrize(
    "players",
    [["5%"] * 4, ["5%"] * 4 + ["random"] * 5, ["90%"] * 9],
    ids=["fewer", "random", "wider"],
)
def test_each_change_that_the_refusal_asks_for_serves(players):
    found = sampled(players)
    assert abs(found.equity[0] - found.equity[3]) < 6 * found.stderr[0]


def test_a_wide_six_card_range_is_worth_what_known_cards_are():
    as_range = sampled(["*!2c", "KsKh"], game="omaha6", dead="2c", samples=100_000)
    as_cards = sampled(["random", "KsKh"], game="omaha6", dead="2c", samples=100_000)
    assert as_range.equity[0] == pytest.approx(as_cards.equity[0], abs=6 * as_range.stderr[0])


@pytest.mark.slow
@pytest.mark.sanitized
@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize(
    "players",
    [["AA"] * 3, ["A"] * 5, ["AA,KK"] * 5, ["ssss"] * 4, ["AAAK", "AKKK", "AQQQ"]],
    ids=str,
)
def test_impossible_ranges_have_no_deal(players, method):
    with pytest.raises(pe.PokerError, match="there is no deal"):
        pe.equity(players, game="omaha", method=method)


def test_a_deal_that_is_not_found_is_not_denied():
    """Only one of the first range's hands fits, and it is hardly ever drawn."""
    with pytest.raises(pe.PokerError, match="too seldom"):
        sampled([nearly_always("As,Ah", "2c2d3c3d", 1e-9), "AsAh*"])


@pytest.mark.slow
def test_ranges_that_fit_only_by_their_lightest_hands_are_refused():
    """One of the two must do without an ace, and the first to be dealt hardly ever would."""
    hands = [*pe.OmahaRange("As"), *pe.OmahaRange("KQJ!A")]
    both = pe.OmahaRange.from_hands(hands, [1 if 51 in hand else 1e-4 for hand in hands])
    with pytest.raises(pe.PokerError, match="too seldom"):
        sampled([both, both, "22", "22", "33", "33"])


@pytest.mark.parametrize("options", [{"method": "exact"}, {"method": "sample", "samples": 10**10}])
def test_progress_can_stop_the_work(options):
    def stop(done, total):
        if 0 < done < total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pe.equity(["AA", "KK:xxyy"], "2c 7d 9h", game="omaha", progress=stop, **options)
