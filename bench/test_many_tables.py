"""The engine for many tables alone. New deals and the policy are timed, and no observations."""

import numpy as np
import pytest

from pokereval import games

STACK = 20_000
GAMES = {"hold'em": games.holdem((100, 200)), "Omaha": games.omaha((100, 200))}
CASES = [("hold'em", seats, tables) for seats in (2, 6) for tables in (256, 4096, 65_536)]


def play(batch, steps, generator):
    """Fold 30% of the time when facing a bet, make the least raise 15% of the time, or call."""
    decisions = 0
    for _ in range(steps):
        legal, roll = batch.legal, generator.random(len(batch))
        decisions += np.count_nonzero(legal.can_fold)
        batch.apply(legal.min_to * (roll > 0.85) - ((roll < 0.3) & (legal.call > 0)))
        batch.deal_again(batch.done, STACK)
    return decisions


@pytest.mark.parametrize(("game", "seats", "tables"), [*CASES, ("Omaha", 6, 4096)])
def test_steps(alone, game, seats, tables):
    generator = np.random.default_rng(1)
    batch = GAMES[game].deal_many(np.full((tables, seats), STACK), seed=1)
    play(batch, 60, generator)  # until the tables are no longer on the same street
    steps = 2**18 // tables
    decisions = alone(
        f"{steps * tables:,} decisions of {game}, {tables:,} tables of {seats}",
        lambda: play(batch, steps, generator),
        rounds=9,
    )
    assert decisions == steps * tables
