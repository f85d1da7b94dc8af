"""One table, stepped as a learner steps it.

Only decisions are counted. The time also has the policy, the resets, and the observation that each
of our agents takes when a hand is over.
"""

import random

import pytest
import rlcard

from pokereval import arena, games

DECISIONS = 2000
FOLDS, RAISES = 0.3, 0.15
FOLD, CALL, RAISE = range(3)  # ours raises the least, and rlcard half the pot


def play_ours(env, facing_a_bet, roll):
    decisions = 0
    while True:
        env.reset()
        for _ in env.agent_iter():
            seen, _, done, _, _ = env.last()
            if done:
                env.step(None)
                continue
            dice = roll()
            if dice < FOLDS and facing_a_bet(seen["observation"]):
                env.step(FOLD)
            elif dice > 1 - RAISES and seen["action_mask"][RAISE]:
                env.step(RAISE)
            else:
                env.step(CALL)
            decisions += 1
            if decisions == DECISIONS:
                return


def play_rlcard(env, roll):
    decisions = 0
    while True:
        seen, _ = env.reset()
        while not env.is_over():
            dice, table = roll(), seen["raw_obs"]
            if dice < FOLDS and table["my_chips"] < max(table["all_chips"]):
                seen, _ = env.step(FOLD)
            elif dice > 1 - RAISES and RAISE in seen["legal_actions"]:
                seen, _ = env.step(RAISE)
            else:
                seen, _ = env.step(CALL)
            decisions += 1
            if decisions == DECISIONS:
                return
        env.get_payoffs()


@pytest.mark.parametrize("flat", [False, True])
def test_six_seat_steps(race, flat):
    ours = arena.env(games.holdem(blinds=(100, 200)), players=6, stack=20_000, flat=flat)
    ours.reset(seed=1)
    # rlcard's blinds are always 1 and 2, so these stacks are as deep as ours.
    config = {"game_num_players": 6, "chips_for_each": 200, "seed": 1}
    theirs = rlcard.make("no-limit-holdem", config=config)
    call = ours.encoder.sections["call"].start

    def facing_a_bet(seen):
        if flat:
            return seen[call] > 0
        _, bets, _, observer = seen["seats"].T.tolist()
        return bets[observer.index(1)] < max(bets)

    roll = random.Random(1).random
    race(
        f"A six-seat step of arena.env{', flat' if flat else ''}",
        lambda: play_ours(ours, facing_a_bet, roll),
        "rlcard",
        lambda: play_rlcard(theirs, roll),
        reach=2,
        rounds=9,
        units=DECISIONS,
    )
