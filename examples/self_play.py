"""Trains a small network at heads-up hold'em by playing itself, and then matches it with bots.

The method is policy gradient with a learned baseline, in plain NumPy. It takes about a minute.
"""

import argparse

import numpy as np

import pokereval as pe
from pokereval import arena, games

RULES = games.holdem(blinds=(5, 10))
STACK = 200
HIDDEN = 64
STEPS_AN_UPDATE = 24
LEARNING_RATE = 0.01
EXPLORATION = 0.004  # the weight of the policy's entropy, beside rewards in stacks


class Network:
    """One hidden layer. The outputs are a score for each action, and then the expected reward."""

    def __init__(self, encoder, seed):
        self.encoder, self.rng = encoder, np.random.default_rng(seed)
        inputs = 1 + encoder.size - encoder.sections["street"].start
        self.weights = [
            self.rng.normal(0, inputs**-0.5, (inputs, HIDDEN)).astype(np.float32),
            np.zeros((HIDDEN, encoder.actions + 1), np.float32),
        ]
        self.means = [np.zeros_like(each) for each in self.weights]
        self.squares = [np.zeros_like(each) for each in self.weights]

    def __call__(self, observations, masks):
        """The policy: an action's number for each row."""
        return self.choose(self.features(observations), masks)

    def features(self, observations):
        """A minute is too short to learn how hands rank, so equity takes the place of the cards."""
        seen = self.encoder.split(observations)
        hands, boards = card_ids(seen["cards"], 2), card_ids(seen["board"], 5)
        seed = self.rng.integers(2**63)
        equity = pe.equity_many(hands, boards, samples=100, seed=seed, threads=1).equity
        rest = observations[:, self.encoder.sections["street"].start :]
        return np.column_stack([8 * (equity - 0.5), rest]).astype(np.float32)

    def forward(self, features, masks):
        hidden = np.maximum(features @ self.weights[0], 0)
        outputs = hidden @ self.weights[1]
        scores = np.where(masks, outputs[:, :-1], -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def choose(self, features, masks):
        ladder = self.forward(features, masks)[1].cumsum(axis=1)
        return (ladder > self.rng.random((len(ladder), 1)) * ladder[:, -1:]).argmax(axis=1)

    def learn(self, features, masks, actions, rewards, rate):
        """Make the actions that did better than expected more likely, by one step of Adam."""
        hidden, chances, expected = self.forward(features, masks)
        surprise = (rewards - expected).astype(np.float32)[:, None]
        taken = actions[:, None] == np.arange(self.encoder.actions)
        logs = np.log(chances + 1e-9)
        entropy_slope = chances * ((chances * logs).sum(axis=1, keepdims=True) - logs)
        slopes = np.hstack([surprise * (taken - chances) + EXPLORATION * entropy_slope, surprise])
        gradients = features.T @ (slopes @ self.weights[1].T * (hidden > 0)), hidden.T @ slopes
        for layer, gradient in enumerate(gradients):
            self.means[layer] += 0.1 * (gradient - self.means[layer])
            self.squares[layer] += 0.01 * (gradient**2 - self.squares[layer])
            self.weights[layer] += rate * self.means[layer] / (self.squares[layer] ** 0.5 + 1e-8)


def card_ids(section, width):
    """Rows of zeros and ones as rows of card ids, padded with NO_CARD."""
    rows, cards = np.nonzero(section)
    ids = np.full((len(section), width), pe.NO_CARD, np.uint8)
    ids[rows, np.arange(len(rows)) - np.searchsorted(rows, rows)] = cards
    return ids


def play(env, network, step):
    """The last step, and each decision whose hand ended, with what its seat won in stacks."""
    decisions, steps = [], []
    for _ in range(STEPS_AN_UPDATE):
        features = network.features(step.observation)
        actions = network.choose(features, step.action_mask)
        decisions.append((features, step.action_mask, actions, step.seat))
        step = env.step(actions)
        steps.append((step.rewards, step.done))

    lessons, payoffs, ended = [], np.zeros_like(step.rewards), np.zeros_like(step.done)
    for (*decision, seats), (rewards, done) in zip(decisions[::-1], steps[::-1], strict=True):
        payoffs[done], ended[done] = rewards[done], True
        won = payoffs[np.arange(len(seats)), seats] / STACK
        lessons.append([each[ended] for each in (*decision, won)])
    return step, map(np.concatenate, zip(*lessons, strict=True))


def train(updates, tables, seed):
    env = arena.vector_env(RULES, tables=tables, players=2, stack=STACK, seed=seed)
    network, step = Network(env.encoder, seed), env.reset()
    for update in range(updates):
        step, lessons = play(env, network, step)
        network.learn(*lessons, rate=LEARNING_RATE * (1 - update / updates))
    return network


def results(network, hands, seed):
    bot = arena.policy_bot(network.encoder, network)
    for rival in (arena.random_bot, arena.call_bot):
        yield arena.match(RULES, [bot, rival], hands, STACK, seed, duplicate=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=300)
    parser.add_argument("--tables", type=int, default=1024)
    parser.add_argument("--hands", type=int, default=10_000, help="in each match")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    network = train(options.updates, options.tables, options.seed)
    print(f"Trained on {options.updates * options.tables * STEPS_AN_UPDATE:,} decisions")
    for result in results(network, options.hands, options.seed):
        rate, error = result.bb_per_100[0], result.stderr[0]
        print(f"Against {result.names[1]}: {rate:+.0f} bb/100, with standard error {error:.0f}")
