import gc
import multiprocessing
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from pokereval import arena, games, history
from pokereval.arena import call_bot, equity_bot, random_bot
from pokereval.games._catalogue import CATALOGUE

HOLDEM, FIXED = games.holdem(), games.holdem(limit="fixed")
SPAWN = multiprocessing.get_context("spawn")


def test_duplicate_deals_cancel_the_luck():
    assert arena.match(HOLDEM, [call_bot] * 3, 100, seed=1, duplicate=True).net == (0, 0, 0)
    plain = arena.match(HOLDEM, [call_bot] * 3, 100, seed=1)
    assert (plain.hands, sum(plain.net), any(plain.net)) == (102, 0, True)
    assert plain.bb_per_100[0] == pytest.approx(plain.net[0] / 10 / 1.02)


@pytest.mark.slow
@pytest.mark.parametrize("rival", [call_bot, random_bot])
def test_the_equity_bot_wins_clearly(rival):
    result = arena.match(HOLDEM, [equity_bot, rival], 2000, seed=1)
    assert result.bb_per_100[0] > 4 * result.stderr[0]


@pytest.mark.slow
@pytest.mark.parametrize("game", CATALOGUE)
def test_the_bots_play_every_game(game):
    assert (
        sum(arena.match(CATALOGUE[game](), [equity_bot, random_bot, call_bot], 12, seed=1).net) == 0
    )


@pytest.mark.slow
@pytest.mark.parametrize("duplicate", [True, False])
def test_the_standard_error_is_honest(duplicate):
    def plain(view):
        return games.CALL if view.rng.random() < 0.7 else games.FOLD

    def skipping(view):
        view.rng.random()
        return plain(view)

    # The two play alike, so the true result is 0.
    runs = [
        arena.match(FIXED, [plain, skipping], 100, seed=seed, duplicate=duplicate)
        for seed in range(200)
    ]
    scores = np.array([run.bb_per_100[0] / run.stderr[0] for run in runs])
    assert 0.9 < (abs(scores) < 1.96).mean() < 0.99


def test_histories_hold_every_hand(tmp_path):
    result = arena.match(HOLDEM, [random_bot, call_bot], 50, seed=1, history=tmp_path / "a.phhs")
    records = list(history.read(tmp_path / "a.phhs"))
    assert [record.fields["hand"] for record in records] == list(range(50))
    assert sum(r.replay().payoffs[r.players.index("random_bot")] for r in records) == result.net[0]


def folds_aces_badly(view):
    return games.raise_to(1) if view.cards[0].rank == 12 else games.CALL


@pytest.mark.parametrize("pool", [False, True])
def test_a_failing_bot_is_reported_with_its_hand(pool):
    with ProcessPoolExecutor(1, SPAWN) as executor, pytest.raises(arena.BotError) as failure:
        arena.match(
            HOLDEM, [call_bot, folds_aces_badly], 500, seed=1, executor=executor if pool else None
        )
    error = failure.value
    assert (error.bot, "is not legal" in str(error)) == (1, True)
    assert HOLDEM.deal([1000] * 2, error.seed).hands[1 - error.hand % 2][0].rank == 12


@pytest.mark.slow
def test_memory_does_not_grow_with_the_hands(monkeypatch):
    # A task's hands are held at once, and tasks reach their usual limit only at 50,000 hands.
    monkeypatch.setattr("pokereval.arena._matches.match._LONGEST_TASK", 10)

    def peak(hands):
        tracemalloc.start()
        arena.match(HOLDEM, [lambda view: games.FOLD] * 2, hands, seed=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    gc.disable()  # a collection would empty Python's free lists, which the first match fills
    try:
        arena.match(HOLDEM, [lambda view: games.FOLD] * 2, 40_000)
        assert peak(10_000) < peak(1000) + 50_000
    finally:
        gc.enable()


def test_the_bots_pay_the_rake_and_win_the_dead_money():
    """Each pot is 20 and 20 dead, less 4. With duplicate cards each bot wins half of them."""
    result = arena.match(
        games.holdem(rake="10%", dead_money=20), [call_bot] * 2, 100, seed=1, duplicate=True
    )
    assert (result.net, result.bb_per_100) == ((800, 800), (80, 80))


def test_running_it_twice_lessens_the_error():
    once, twice = (
        arena.match(games.holdem(runs=runs), [call_bot] * 2, 1000, 10, 1, duplicate=False)
        for runs in (1, 2)
    )
    assert sum(twice.net) == 0
    assert twice.stderr[0] < 0.9 * once.stderr[0]
