import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.wrappers import vector as wrappers

import pokereval as pe
from pokereval import arena, games
from tests.arena.learning.test_vector_env import HOLDEM, TABLES, random_numbers


def always(number):
    return lambda observations, masks: np.full(len(masks), number)


def by_what_it_sees(observations, masks):
    """Varied, and yet the same for the same observation."""
    rngs = (np.random.default_rng(row.view(np.uint32)) for row in observations)
    return [random_numbers(mask[None], rng)[0] for mask, rng in zip(masks, rngs, strict=True)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["no limit", "heads-up", "late cards", "leduc", "raked"])
def test_each_episode_is_a_hand_against_the_policy_as_a_bot(name):
    rules, players, stack = TABLES[name]
    env = arena.vector_env(rules, 6, players, stack, seed=1, opponents=by_what_it_sees)
    encoder, rng = env.encoder, np.random.default_rng(1)
    bot = arena.policy_bot(encoder, by_what_it_sees)

    def play_up_to(seat, state):
        while state.actor not in (seat, None):
            state.apply(bot(state.view(state.actor)))
        return state

    def dealt_at(table):
        batch = env._tables.batch
        cards = batch._hands[table].tolist(), batch._boards[table].tolist()
        return rules.deal(batch.starting_stacks[table].tolist(), 0, *cards)

    _, info = env.reset()
    seats, ended, episodes = info["seat"].tolist(), [False] * 6, 0
    states = [play_up_to(seat, dealt_at(table)) for table, seat in enumerate(seats)]
    for _ in range(40):
        numbers = random_numbers(info["action_mask"], rng)
        observations, rewards, terminated, truncated, info = env.step(numbers)
        assert observations in env.observation_space
        assert not truncated.any()
        for table, state in enumerate(states):
            if ended[table]:
                seats[table], states[table] = (seats[table] + 1) % players, dealt_at(table)
            elif not state.done:
                state.apply(encoder.action(state.view(seats[table]), numbers[table]))
            view = play_up_to(seats[table], states[table]).view(seats[table])
            ended[table] = view.done and not ended[table]
            episodes += ended[table]
            assert (info["seat"][table], terminated[table]) == (view.seat, ended[table])
            assert rewards[table] == view.payoffs[view.seat] * ended[table]
            assert observations[table].tobytes() == encoder.observe(view).tobytes()
            offered = np.arange(encoder.actions) == 1 if view.done else encoder.mask(view)
            assert info["action_mask"][table].tolist() == offered.tolist()
    assert episodes > 20


def test_gymnasium_s_wrappers_count_a_hand_won_without_a_decision():
    env = arena.vector_env(HOLDEM, tables=2, seed=1, opponents=always(0))
    assert isinstance(env, VectorEnv)
    assert env.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    recorded = wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(env))
    assert [each["seat"] for each in wrappers.DictInfoToList(env).reset()[1]] == [0, 1]
    recorded.reset(seed=1)
    for _ in range(4):
        recorded.step([2, 2])
    recorded.close()
    # The big blind is given a walk, and the small blind raises and takes the big blind.
    assert list(recorded.return_queue) == [5, 10, 10, 5]


def test_a_seed_repeats_play():
    env = arena.vector_env(games.omaha(), tables=4, opponents=always(1))
    first, again, other = (env.reset(seed=seed)[0] for seed in (7, 7, None))
    assert (first == again).all()
    assert (first != other).any()
    with pytest.raises(pe.PokerError, match="no options"):
        env.reset(options={"reset_mask": np.ones(4, bool)})


def test_a_bad_action_names_its_table_and_changes_nothing():
    env, twin = (arena.vector_env(HOLDEM, 4, stack=25, seed=1, opponents=always(0)) for _ in "ab")
    env.reset(), twin.reset()
    with pytest.raises(pe.PokerError, match="table 3: action 4 is masked"):
        env.step([4, 1, 4, 4])  # tables 0 and 2 have no decision
    assert (env.step([1] * 4)[0] == twin.step([1] * 4)[0]).all()


def test_a_bad_action_of_the_opponents_is_named_as_theirs_and_calls_for_a_reset():
    env = arena.vector_env(HOLDEM, tables=1, players=3, opponents=always(99))
    with pytest.raises(pe.PokerError, match="opponents' policy failed at table 0: the action"):
        env.reset()
    with pytest.raises(pe.PokerError, match="call reset"):
        env.step([1])


def test_its_spaces_sample_with_its_own_masks():
    env = arena.vector_env(HOLDEM, 8, seed=1, opponents=always(1))
    _, info = env.reset()
    for _ in range(30):
        masks = info["action_mask"]
        actions = env.action_space.sample(masks)
        assert masks[np.arange(8), actions].all()
        assert masks[0, env.single_action_space.sample(masks[0])]
        *_, info = env.step(actions)
