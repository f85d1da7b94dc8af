"""Steps with observations. The deals and the policy are timed too, on both sides."""

import random

import numpy as np
import pyspiel
import pytest

from pokereval import arena, games

RULES = games.holdem(blinds=(100, 200))
STACK = 20_000
FOLDS, RAISES = 0.3, 0.15  # how often to fold when facing a bet, and to raise the pot
FOLD, CALL, POT_RAISE = 0, 1, 4
PEER_POT_RAISE = 2
PEER_STEPS = 5_000


def peer_game(players):
    return pyspiel.load_game(
        "universal_poker",
        {
            "betting": "nolimit",
            "bettingAbstraction": "fcpa",
            "numPlayers": players,
            "numRounds": 4,
            "blind": "200 100" if players == 2 else "100 200" + " 0" * (players - 2),
            "firstPlayer": "2 1 1 1" if players == 2 else "3 1 1 1",
            "numSuits": 4,
            "numRanks": 13,
            "numHoleCards": 2,
            "numBoardCards": "0 3 1 1",
            "stack": " ".join([str(STACK)] * players),
        },
    )


def play_peer(game, rng, steps):
    """Returns how many hands were finished."""
    state, hands = game.new_initial_state(), 0
    while steps:
        if state.is_terminal():
            state.returns()
            state, hands = game.new_initial_state(), hands + 1
        elif state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        else:
            state.observation_tensor()
            legal, dice = state.legal_actions(), rng.random()
            if dice < FOLDS and FOLD in legal:
                state.apply_action(FOLD)
            elif dice > 1 - RAISES and PEER_POT_RAISE in legal:
                state.apply_action(PEER_POT_RAISE)
            else:
                state.apply_action(CALL)
            steps -= 1
    return hands


class Ours:
    def __init__(self, tables, players):
        self.env = arena.vector_env(RULES, tables=tables, players=players, stack=STACK, seed=1)
        self.step, self.rng = self.env.reset(), np.random.default_rng(1)
        self.call = self.env.encoder.sections["call"].start

    def play(self, steps):
        """Takes this many steps at every table, and returns how many hands were finished."""
        hands = 0
        for _ in range(steps):
            dice = self.rng.random(len(self.step.seat))
            folds = (dice < FOLDS) & (self.step.observation[:, self.call] > 0)
            raises = (dice > 1 - RAISES) & self.step.action_mask[:, POT_RAISE]
            self.step = self.env.step(np.where(folds, FOLD, np.where(raises, POT_RAISE, CALL)))
            hands += np.count_nonzero(self.step.done)
        return hands


@pytest.mark.parametrize("players", [6, 2])
def test_both_play_hands_of_the_same_length(players):
    ours = Ours(256, players)
    ours.play(100)  # until the tables are out of step with each other
    our_hands = ours.play(400) / (256 * 400)
    peer_hands = play_peer(peer_game(players), random.Random(1), 100_000) / 100_000
    assert our_hands == pytest.approx(peer_hands, rel=0.03)


@pytest.mark.parametrize("tables", [4096, 256, 65_536])
@pytest.mark.parametrize("players", [6, 2])
def test_steps_with_observations(race, players, tables):
    ours, game, rng = Ours(tables, players), peer_game(players), random.Random(1)
    ours.play(40)
    steps = max(4, 2**17 // tables)
    race(
        f"{'Six-seat' if players == 6 else 'Heads-up'} steps with observations, {tables:,} tables",
        lambda: ours.play(steps),
        "OpenSpiel",
        lambda: play_peer(game, rng, PEER_STEPS),
        reach=8 if (players, tables) == (6, 4096) else None,
        rounds=11,
        units=steps * tables,
        peer_units=PEER_STEPS,
    )
