import copy
import random

import pokerkit
import pytest

from pokereval import games

RULES = games.holdem(blinds=(100, 200))
STACKS = [20_000] * 6
PEER_RULES = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, (100, 200), 200)

# How often to fold when facing a bet, and to make the minimum raise. Otherwise a player calls.
POLICIES = {"random": (0.3, 0.15), "folded out": (1, 0), "called down": (0, 0)}


def play_ours(hands, folds, raises):
    roll, actions = random.Random(1).random, 0
    for seed in range(hands):
        state = RULES.deal(STACKS, seed)
        while not state.done:
            legal, dice = state.legal, roll()
            if dice < folds and legal.call:
                state.apply(games.FOLD)
            elif dice > 1 - raises and legal.min_to:
                state.apply(games.raise_to(legal.min_to))
            else:
                state.apply(games.CALL)
            actions += 1
    return actions


def play_pokerkit(hands, folds, raises):
    roll, actions = random.Random(1).random, 0
    for _ in range(hands):
        state = PEER_RULES(STACKS, 6)
        while state.status:
            dice = roll()
            if dice < folds and state.checking_or_calling_amount:
                state.fold()
            elif dice > 1 - raises and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()
            actions += 1
    return actions


@pytest.mark.parametrize("policy", POLICIES)
def test_six_seat_hands(race, policy):
    hands, chances = 100, POLICIES[policy]
    assert play_ours(hands, *chances) == play_pokerkit(hands, *chances)
    race(
        f"A six-seat hand, {policy}",
        lambda: play_ours(hands, *chances),
        "pokerkit",
        lambda: play_pokerkit(hands, *chances),
        reach=50 if policy == "random" else None,
        rounds=9,
        units=hands,
    )


def test_copy(race):
    ours, theirs = RULES.deal(STACKS, 1), PEER_RULES(STACKS, 6)
    for _ in range(6):
        ours.apply(games.CALL)
        theirs.check_or_call()
    assert list(ours.stacks) == theirs.stacks
    race(
        "Copy a state on the flop",
        lambda: [ours.copy().actor for _ in range(1000)],
        "pokerkit, deepcopy",
        lambda: [copy.deepcopy(theirs).actor_index for _ in range(20)],
        units=1000,
        peer_units=20,
    )
