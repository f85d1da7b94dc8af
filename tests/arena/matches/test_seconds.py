"""Matches that time ends. The clock is made up, so that nothing here depends on speed."""

import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from pokereval import arena, games

RULES = games.holdem()


@pytest.fixture
def slow_bot(monkeypatch):
    """It takes a second for each of its hands."""
    now = [0.0]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def bot(view):
        now[0] += 1
        return games.FOLD

    return bot


def raiser(view):
    return games.raise_to(30)


def test_the_orbit_in_play_is_finished(slow_bot):
    told = []
    timed = arena.match(
        RULES, [slow_bot, raiser], seed=1, seconds=50.5, progress=lambda *each: told.append(each)
    )
    counted = arena.match(RULES, [slow_bot, raiser], 52, seed=1)
    assert (timed.hands, timed.net, timed.adjusted) == (52, counted.net, counted.adjusted)
    assert (told[0], told[-1]) == ((2, 50), (52, 52))


def test_hands_are_a_limit_only_if_given(slow_bot):
    assert arena.match(RULES, [slow_bot, raiser], 10, seconds=1000).hands == 10
    result = arena.match(RULES, [slow_bot, raiser], seconds=12_000, adjust=False)
    assert result.hands == 12_000
    points = [hands for hands, _, _ in result.curve]
    assert 50 <= len(points) <= 100
    assert points == sorted(set(points))
    assert max(map(int.__sub__, points, [0, *points])) < 12_000 / 25


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_workers_play_one_orbit_even_with_no_time(pool):
    with pool(2) as executor:
        assert arena.match(RULES, [arena.call_bot] * 3, seconds=0, executor=executor).hands == 3
        assert arena.match(RULES, [arena.call_bot] * 3, seconds=0.2, executor=executor).hands >= 3
