import numpy as np
import pytest

import pokereval as pe

FLOP, TURN, RIVER = "2c 7d 9h", "2c 7d 9h 3s", "2c 7d 9h 3s 4d"
CROWDED = ["JJ+", "JJ+", "QQ+,AKs:0.2", "JJ+,AKs", "TT+", "TT+:0.5,AA", "JJ+"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["QQ+,AKs", "JJ+:0.5,AQs+", "random"], RIVER),
        (CROWDED, "Tc 7d 9h 3s 2c"),
        (["AsAh", "KdKc"], "AdAc2h"),
        (["AsAh,JsJh:1e-6", "AsAd,QsQh:1e-6"], RIVER),
        ([f"AA,{pair}:0.01" for pair in ("KK", "QQ", "JJ", "TT")], RIVER),
    ],
    ids=["ordinary", "crowded", "nearly certain", "rare combos", "rare pairs"],
)
def test_the_standard_error_is_honest(players, board):
    truth = np.array(pe.equity(players, board, method="exact").equity)
    runs = [
        pe.equity(players, board, method="sample", samples=2000, seed=seed) for seed in range(400)
    ]
    scores = np.array([(run.equity - truth) / run.stderr for run in runs])
    assert (abs(scores) < 1.96).mean(axis=0).min() > 0.91
    misses = np.array([run.equity - truth for run in runs])
    assert (abs(misses.mean(axis=0)) <= 3.5 * misses.std(axis=0) / 20).all()
    assert max(truth) == 1 or 0.85 < scores.std(axis=0).max() < 1.15


@pytest.mark.parametrize("players", [["AhKh", "22+:0.3,AK", "random"], ["TT+"] * 10], ids=len)
def test_a_seed_gives_the_same_result_on_any_thread_count(players):
    one, many = (
        pe.equity(players, method="sample", stderr=0.001, seed=7, threads=threads)
        for threads in (1, 3)
    )
    assert one == many
    assert np.array_equal(one.by_combo(1), many.by_combo(1), equal_nan=True)
    assert 0.0005 < max(one.stderr) <= 0.001


@pytest.mark.slow
@pytest.mark.sanitized
@pytest.mark.parametrize(
    ("players", "board", "dead", "options"),
    [
        (["AsAh", "random"], "", "", {}),
        (["2c", "As"], "Kd Qd 3h", "2d 2h Ah", {}),
        (["22+,AKs:0.3", "random", "KQs,76s"], TURN, "", {}),
        (["A2s+", "random"], FLOP, "joker", {"ranking": pe.Ranking(jokers=2)}),
        (["AK,66", "random"], "6c 7c Ts", "As", {"game": "short-deck"}),
        (["Ah2hKs", "As3s4d9c"], "5c 8h", "", {"game": "omaha-hi-lo"}),
        (["Ah2h3h4cKs", "2c3c4d8d9dTd"], "", "As Ad", {"game": "stud-hi-lo"}),
    ],
    ids=str,
)
def test_deals_from_a_full_deck_are_fair(players, board, dead, options):
    """The known cards leave gaps at the ends and in the middle of the deck."""
    exact = pe.equity(players, board, dead, method="exact", **options)
    found = pe.equity(players, board, dead, method="sample", samples=4 * 10**6, seed=1, **options)
    assert found.equity == pytest.approx(exact.equity, abs=4 * max(found.stderr))
    assert found.win + found.tie == pytest.approx(exact.win + exact.tie, abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["random", "AK,QQ:0.4", "AK,87s"], TURN),
        (["Ks", "K9s+", "K8s+"], TURN),
        (CROWDED, "Tc 7d 9h 3s 2c"),
    ],
    ids=["ordinary", "part of a hand", "crowded"],
)
def test_sampled_results_by_combo_agree_with_exact_ones(players, board):
    exact = pe.equity(players, board, method="exact")
    found = pe.equity(players, board, method="sample", samples=2 * 10**6, seed=1)
    for seat in range(len(players)):
        assert np.allclose(found.by_combo(seat), exact.by_combo(seat), atol=0.06, equal_nan=True)
        assert np.nanmean(found.by_combo(seat) - exact.by_combo(seat)) == pytest.approx(0, abs=3e-3)


@pytest.mark.parametrize("samples", [1, 31, 33, 511, 513, 65_535, 65_537])
@pytest.mark.parametrize("players", [["AhKh", "random"], ["22+", "AK,JJ+"], CROWDED], ids=str)
def test_as_many_deals_are_counted_as_were_asked_for(players, samples):
    found = pe.equity(players, method="sample", samples=samples, seed=1)
    wins = np.array(found.win) * samples
    assert found.samples == samples
    assert wins == pytest.approx(wins.round(), abs=1e-6)
    assert sum(found.equity) == pytest.approx(1)


@pytest.mark.parametrize(
    ("players", "game", "wins"),
    [
        (["AhKh", "22+:0.3,AK", "random"], "holdem", 29_754),
        (CROWDED, "holdem", 9829),
        (["Ah2hKs", "random"], "omaha-hi-lo", 43_064),
        (["Ah2h3h", "random", "random"], "razz", 61_772),
    ],
    ids=str,
)
def test_a_seed_gives_the_same_result_on_any_kernel_and_platform(kernel, players, game, wins):
    found = pe.equity(players, game=game, method="sample", samples=100_000, seed=7)
    assert round(found.win[0] * 100_000) == wins
