import copy
import pickle
import pickletools
import tracemalloc

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import pokereval as pe
from pokereval import arena, games


# PettingZoo advises plain arrays, but the parts of an observation are kept apart on purpose.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "rules", [games.holdem(), games.razz(), games.five_card_draw(ranking="joker")], ids=str
)
def test_pettingzoo_s_own_tests(rules):
    seed_test(lambda: arena.env(rules, players=3), num_cycles=100)
    pytest.importorskip("pettingzoo", "1.28", "older API tests cannot read nested observations")
    api_test(arena.env(rules, players=3), num_cycles=300)


def test_actions_observations_and_rewards():
    env = arena.env(games.holdem(), bet_sizes=(0.1, 1), render_mode="ansi")
    env.reset(seed=1)
    assert env.last()[0]["action_mask"].tolist() == [1, 1, 1, 0, 1, 1]
    with pytest.raises(pe.PokerError, match="masked"):
        env.step(3)
    env.step(4)
    env.step(1)
    seen = env.observe("player_0")["observation"]
    assert (seen["hole"].sum(), seen["board"].sum(), seen["up_cards"].sum()) == (2, 3, 0)
    assert np.allclose(seen["betting"][0, :3], [(2, 6, 0.03), (1, 3, 0.02), (0, 0, 0)])
    env.step(0)
    assert env.rewards == {"player_0": -30, "player_1": 30}
    assert "Seat 1 raises to 30" in env.render()


def call_down(env):
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], done, _, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        env.step(None if done else 1)
    return rewards


@pytest.mark.parametrize("stacks", [[300, 1500], np.array([40_000, 25_000])])
def test_stacks_apply_to_one_hand(stacks):
    env = arena.env(games.holdem())
    env.reset(seed=1, options={"stacks": stacks, "unknown": 1})
    seats = env.observe("player_0")["observation"]["seats"]
    assert np.allclose(seats[:, :2].sum(axis=1) * 1000, stacks)
    env.step(5)
    assert sorted(call_down(env).values()) == [-min(stacks), min(stacks)]
    env.reset()
    assert np.allclose(env.observe("player_0")["observation"]["seats"][:, :2].sum(axis=1), 1)


@pytest.mark.parametrize("stacks", [[100], [100] * 3, [100, 0], [100, 1.5], "12", 100])
def test_bad_stacks_change_nothing(stacks):
    env = arena.env(games.holdem())
    before = pickle.dumps(env)
    with pytest.raises((pe.PokerError, TypeError), match="stacks"):
        env.reset(seed=2, options={"stacks": stacks})
    assert pickle.dumps(env) == before


def test_human_mode_prints_each_line_of_the_log_once(capsys):
    human, ansi = (arena.env(games.holdem(), render_mode=mode) for mode in ("human", "ansi"))
    for env in (human, ansi):
        env.reset(seed=1)
        call_down(env)
    assert capsys.readouterr().out == ansi.render() + "\n"
    assert human.render() is None
    assert capsys.readouterr().out == ansi.render() + "\n"
    render_test(lambda **options: arena.env(games.holdem(), **options))


def raising_war(raises, render_mode=None):
    env = arena.env(games.holdem(), stack=100_000, render_mode=render_mode)
    env.reset(seed=1)
    for _ in range(raises):
        env.step(2)
    return env


@pytest.mark.parametrize("render_mode", [None, "human"])
def test_a_step_costs_no_more_late_in_a_war(render_mode):
    def bytes_taken(env):
        env.last()
        tracemalloc.start()
        env.step(2)
        env.last()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    late, early = (bytes_taken(raising_war(raises, render_mode)) for raises in (1500, 40))
    assert late < early + 5000


def test_the_last_decisions_of_each_street_are_observed():
    env, decisions = raising_war(0), []
    for number in range(300):
        env.step(2)
        decisions.append((2 - number % 2, 6, (20 + 10 * number) / 100_000))
        if number % 7 < 3:
            seen = env.last()[0]["observation"]["betting"]
            assert np.allclose(seen[0, : len(decisions)], decisions[-32:])
    env.step(1)
    env.step(1)
    for each in (env, pickle.loads(pickle.dumps(env))):
        seen = each.last()[0]["observation"]["betting"]
        assert np.allclose(seen[0], [*decisions[-31:], (2, 3, 10 / 100_000)])
        assert seen[1, :2].tolist() == [[1, 2, 0], [0, 0, 0]]


@pytest.mark.parametrize("everyone", [True, False])
def test_truncated_agents_take_dead_steps(everyone):
    env = arena.env(games.holdem(), players=3)
    env.reset(seed=1)
    env.truncations.update(dict.fromkeys(env.agents if everyone else [env.agent_selection], True))
    with pytest.raises(pe.PokerError, match="only valid action is None"):
        env.step(1)
    for _ in range(3):
        assert env.last()[1:4] == (0, False, True)
        env.step(None)
    with pytest.raises(pe.PokerError, match="reset"):
        env.step(None)
    env.reset()
    assert len(call_down(env)) == 3


@pytest.mark.parametrize("steps", [[], [4, 1], [0, 0, None]])
def test_a_pickle_names_nothing_private_and_plays_on(steps):
    env = arena.env(games.holdem(), players=3, bet_sizes=(0.3, 2), render_mode="ansi")
    env.reset(seed=1, options={"stacks": [500, 9000, 700]})
    env.action_space("player_0").seed(1)
    env.note = "mine"
    for action in steps:
        env.step(action)
    stored = pickle.dumps(env)
    words = {word for _, word, _ in pickletools.genops(stored) if isinstance(word, str)}
    assert {word for word in words if word.startswith("pokereval")} == {"pokereval._pickling"}
    assert not words & {name for name in vars(env) if name.startswith("_")}

    def future(each):
        rest = call_down(each), each.render()
        each.reset()
        draws = [each.action_space("player_0").sample() for _ in range(9)]
        return rest, call_down(each), each.render(), draws, each.note

    twins = pickle.loads(stored), copy.deepcopy(env)
    assert list(map(future, twins)) == [future(env)] * 2


@pytest.mark.parametrize("flat", [False, True])
def test_rake_runs_and_dead_money_reach_the_rewards_and_stay_in_bounds(flat):
    rules = games.holdem(rake="10%", runs=2, dead_money=1000)
    env = arena.env(rules, players=2, stack=100, flat=flat)
    env.reset(options={"hands": ["As Ad", "Ks Kd"], "board": "2c 7d 9h 3s 4d 2d 7h 9s 3c 4h"})
    env.step(env.encoder.actions - 1)
    env.step(1)
    assert env.rewards == {"player_0": 980, "player_1": -100}
    seen = env.observe("player_0")
    assert seen in env.observation_space("player_0")
    parts = env.encoder.split(seen["observation"]) if flat else seen["observation"]
    assert set(np.flatnonzero(parts["board"])) == set(pe.parse_cards("2c 7d 9h 3s 4d"))
