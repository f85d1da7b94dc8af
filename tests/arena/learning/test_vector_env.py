import copy
import dataclasses
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import arena, games

HOLDEM = games.holdem(blinds=(5, 10))
LATE_CARDS = games.Rules(
    "a board at once and a hole card later",
    (games.Street("first", 4, down=2, board=2), games.Street("second", 4, down=1, board=2)),
    ante=1,
)
TABLES = {
    "no limit": (HOLDEM, 6, range(11, 300)),
    "heads-up": (HOLDEM, 2, [150, 90]),
    "fixed limit": (games.holdem(blinds=(5, 10), limit="fixed"), 3, range(11, 120)),
    "straddle": (games.holdem(blinds=(5, 10), ante=2, straddles=(20,)), 10, range(25, 400, 5)),
    "dead blind": (
        dataclasses.replace(games.omaha(blinds=(0, 10), hi_lo=True), dead_blind=5),
        4,
        range(11, 900),
    ),
    "jokers": (games.holdem(blinds=(5, 10), ranking=pe.Ranking(jokers=2)), 3, 100),
    "two decks": (games.holdem(blinds=(5, 10), ranking=pe.Ranking(decks=2)), 3, 100),
    "late cards": (LATE_CARDS, 3, range(2, 60)),
    "raked": (games.omaha(rake="5%", rake_cap=20, dead_money=15), 3, range(11, 300)),
    "kuhn": (games.kuhn(), 2, 10),
    "leduc": (games.leduc(), 2, range(2, 15)),
}


def random_numbers(masks, rng):
    """Mostly calls, so that hands reach the later streets."""
    merit = rng.random(masks.shape) + 0.4 * (np.arange(masks.shape[1]) == 1)
    return np.where(masks, merit, -1).argmax(axis=1)


def same(step, other):
    return all(np.array_equal(*arrays) for arrays in zip(step, other, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
@settings(max_examples=3, deadline=None, derandomize=True)
@given(seed=st.integers(0, 2**64 - 1))
def test_every_step_is_what_the_encoder_and_the_one_hand_engine_give(name, seed):
    rules, players, stack = TABLES[name]
    env = arena.vector_env(rules, 8, players, stack, bet_sizes=(0.5, 0.51, 1, 2.5), seed=seed)
    encoder, rng, step, hands = env.encoder, np.random.default_rng(seed), env.reset(), 0
    states = [env._tables.batch.state(table) for table in range(8)]
    for _ in range(50):
        numbers = random_numbers(step.action_mask, rng)
        for table, state in enumerate(states):
            assert step.seat[table] == state.actor
            view = state.view(state.actor)
            assert step.observation[table].tobytes() == encoder.observe(view).tobytes()
            assert step.action_mask[table].tolist() == encoder.mask(view).tolist()
            state.apply(encoder.action(view, numbers[table]))
        step = env.step(numbers)
        for table, state in enumerate(states):
            assert step.done[table] == state.done
            assert tuple(step.rewards[table]) == (state.payoffs if state.done else (0,) * players)
            if state.done:
                states[table], hands = env._tables.batch.state(table), hands + 1
    assert hands >= 8
    assert (encoder.observe(env.view(3)) == step.observation[3]).all()


@pytest.mark.parametrize("seat", range(3))
def test_hidden_cards_never_change_a_seat_s_observation(seat):
    """Two deals differ in every other seat's cards and in the river, and are played alike."""
    cards = pe.random_hands(64, 16, seed=seat)
    hands, boards = cards[:, :6].reshape(64, 3, 2), cards[:, 6:11]
    other_hands, other_boards = hands.copy(), boards.copy()
    other_hands[:, np.arange(3) != seat] = cards[:, 11:15].reshape(64, 2, 2)
    other_boards[:, 4] = cards[:, 15]
    envs = [arena.vector_env(HOLDEM, 64, 3, seed=1) for _ in range(2)]
    for env, held, shared in zip(envs, (hands, other_hands), (boards, other_boards), strict=True):
        step = env.reset()
        env._tables.batch.deal_again(np.arange(64), 1000, hands=held, boards=shared)

    rng, comparable, compared = np.random.default_rng(seat), np.ones(64, bool), 0
    while comparable.any():
        numbers = random_numbers(step.action_mask, rng)
        step, other = (env.step(numbers) for env in envs)
        comparable &= ~step.done & (envs[0].encoder.split(step.observation)["street"][:, 3] == 0)
        equal = (step.observation == other.observation).all(axis=1)
        assert (equal == (step.seat == seat))[comparable].all()
        compared += (equal & comparable).sum()
    assert compared > 30


def test_a_step_s_arrays_are_the_caller_s_own():
    env, twin = (arena.vector_env(HOLDEM, 16, 3, range(50, 500), seed=2) for _ in range(2))
    rng, steps, copies = np.random.default_rng(2), [env.reset()], []
    spoiled = twin.reset()
    for _ in range(30):
        assert same(spoiled, steps[-1])
        copies.append(copy.deepcopy(steps[-1]))
        for array in spoiled:
            array[...] = 0
        numbers = random_numbers(steps[-1].action_mask, rng)
        steps.append(env.step(numbers))
        spoiled = twin.step(numbers.tolist())
    assert all(map(same, steps, copies))


@pytest.mark.parametrize(
    ("numbers", "error", "message"),
    [
        ([1, 1, 4], pe.PokerError, r"table 2: action 4 is masked: the legal ones are \[0, 1, 2, 5"),
        ([1, 6, 1], pe.PokerError, "table 1: the action must be from 0 to 5, not 6"),
        ([-1, 1, 1], pe.PokerError, "table 0: the action must be from 0 to 5, not -1"),
        (np.uint64([1, 2**63, 1]), pe.PokerError, "table 1: the action must be from 0 to 5"),
        ([1, 1], pe.PokerError, r"shape \(3,\)"),
        (1, pe.PokerError, r"shape \(3,\)"),
        ([1.0, 1.0, 1.0], TypeError, "integers"),
        ([True, True, True], TypeError, "integers"),
    ],
)
def test_a_bad_action_names_its_table_and_changes_nothing(numbers, error, message):
    env, twin = (arena.vector_env(HOLDEM, 3, stack=25, seed=3) for _ in range(2))
    env.reset(), twin.reset()
    with pytest.raises(error, match=message):
        env.step(numbers)
    assert same(env.step(np.uint8([0, 1, 5])), twin.step([0, 1, 5]))


def test_a_seed_repeats_play_and_a_plain_reset_does_not():
    env = arena.vector_env(HOLDEM, 50, stack=range(100, 200), seed=4)
    with pytest.raises(pe.PokerError, match="call reset"):
        env.step([1] * 50)
    first, folded = env.reset(), env.step([0] * 50)
    assert not np.array_equal(first.observation, folded.observation)
    assert not same(env.reset(), first)
    assert same(env.reset(seed=4), first)
    assert same(copy.deepcopy(env).step([0] * 50), folded)
    assert same(env.step([0] * 50), folded)


@pytest.mark.parametrize("opponents", [None, lambda _, masks: np.ones(len(masks), int)])
def test_an_environment_copies_deeply_and_refuses_to_pickle(opponents):
    if opponents:
        pytest.importorskip("gymnasium")
    env = arena.vector_env(HOLDEM, 5, stack=range(100, 200), seed=4, opponents=opponents)
    env.reset()
    for refused in (pickle.dumps, copy.copy):
        with pytest.raises(TypeError, match="vector_env cannot be pickled"):
            refused(env)
    twin = copy.deepcopy(env)
    ahead = [twin.step([1] * 5) for _ in range(20)]
    np.testing.assert_equal([env.step([1] * 5) for _ in range(20)], ahead)


def test_each_seat_of_each_hand_draws_its_own_stack():
    env = arena.vector_env(HOLDEM, 900, stack=range(400, 99, -150), seed=5)
    env.reset()
    seen = env.encoder.split(env.step([0] * 900).observation)
    stacks = np.rint((seen["stacks"] + seen["bets"]) * 400)
    pairs, counts = np.unique(stacks, axis=0, return_counts=True)
    assert pairs.tolist() == [[a, b] for a in (100, 250, 400) for b in (100, 250, 400)]
    assert 60 < counts.min() <= counts.max() < 140


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"stack": 10}, pe.PokerError, "too short: seat 0 posts 10"),
        ({"stack": range(1, 100)}, pe.PokerError, "too short"),
        ({"stack": range(100, 100)}, pe.PokerError, "empty"),
        ({"stack": range(100, 10**20)}, pe.PokerError, "stack"),
        ({"stack": [100, 100, 100]}, pe.PokerError, "2 stacks, not 3"),
        ({"stack": 100.0}, TypeError, "stack"),
        ({"tables": 0}, pe.PokerError, "tables"),
        ({"players": 11}, pe.PokerError, "2 to 10"),
        ({"rules": games.seven_card_stud()}, pe.PokerError, "stud"),
        ({"rules": "holdem"}, TypeError, "rules"),
        ({"opponents": "random"}, TypeError, "opponents"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, error, message):
    with pytest.raises(error, match=message):
        arena.vector_env(**{"rules": HOLDEM, **arguments})


@pytest.mark.slow
def test_memory_does_not_grow_with_steps():
    env, rng = arena.vector_env(HOLDEM, 512, 6, seed=6), np.random.default_rng(6)
    step, used = env.reset(), []
    tracemalloc.start()
    try:
        for steps in (40, 120):
            for _ in range(steps):
                step = env.step(random_numbers(step.action_mask, rng))
            used.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert used[1] - used[0] < 512 * 120  # less than a byte a table for each step


def test_only_opponents_need_an_extra(python):
    program = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
from pokereval import arena, games
print(arena.vector_env(games.holdem(), tables=2).reset().observation.shape)
try:
    arena.vector_env(games.holdem(), opponents=print)
except ModuleNotFoundError as error:
    print(error)
"""
    assert python(program).startswith("(2, 143)\nopponents= needs Gymnasium")


def test_several_runs_are_refused_at_once():
    with pytest.raises(pe.PokerError, match="cannot play runs=2"):
        arena.vector_env(games.holdem(runs=2))


def test_the_environments_are_exported_and_take_the_same_arguments():
    made = arena.vector_env(HOLDEM, 8, 3, seed=1), arena.SelfPlayEnv(HOLDEM, 8, 3, seed=1)
    assert {type(env) for env in made} == {arena.SelfPlayEnv}
    assert np.array_equal(*(env.reset().observation for env in made))

    def callers(observations, masks):
        return np.ones(len(masks), int)

    made = [
        make(HOLDEM, 8, seed=1, opponents=callers) for make in (arena.vector_env, arena.LearnerEnv)
    ]
    assert {type(env) for env in made} == {arena.LearnerEnv}
    assert np.array_equal(*(env.reset()[0] for env in made))
    assert type(arena.env(HOLDEM)) is type(arena.PokerEnv(HOLDEM)) is arena.PokerEnv


def test_the_package_loads_no_extra_until_its_environment_is_named(python):
    program = """
import inspect, sys
from pokereval import arena
from pokereval.arena import *
inspect.getmembers(arena)
print({"gymnasium", "pettingzoo"} & set(sys.modules))
sys.modules["pettingzoo"] = None
try:
    arena.PokerEnv
except ModuleNotFoundError as error:
    print(error)
"""
    assert python(program).startswith("set()\narena.env needs PettingZoo")
