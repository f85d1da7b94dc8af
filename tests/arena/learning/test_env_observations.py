import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test
from pettingzoo.test.state_test import test_state as check_state
from pettingzoo.test.state_test import test_state_space as check_state_space

import pokereval as pe
from pokereval import arena, games
from pokereval.games._catalogue import CATALOGUE

HOLDEM = games.holdem()
RULES = [CATALOGUE[game]() for game in CATALOGUE] + [games.five_card_draw(ranking="joker")]
RULES += [games.pineapple(crazy=True, runs=2, rake="5%", dead_money=3)]
KINDS = ["fold", "check", "call", "bring-in", "bet", "raise", "draw"]


def plainly(view, unit):
    """The table in docs/learning.md, worked out afresh from a view."""

    def counts(cards):
        return np.array([sum(min(c, 52) == face for c in cards) for face in range(53)], np.int8)

    streets = [[] for _ in view.rules.streets]
    for kind, seat, amount, _ in view.history:
        kind = "draw" if kind == "discard" else kind
        if kind == "street":
            decisions = streets[amount]
        elif kind in KINDS:
            size = amount / (view.rules.hole_cards if kind == "draw" else unit)
            decisions.append((seat + 1, KINDS.index(kind) + 1, size))
    seats = [
        (stack / unit, view.bets[seat] / unit, seat in view.live, seat == view.seat)
        for seat, stack in enumerate(view.stacks)
    ]
    wild = [card for card in range(52) if "23456789TJQKA"[card // 4] in view.wild]
    return {
        "hole": counts(view.cards),
        "board": counts(view.board),
        "up_cards": np.array([counts(cards) for cards in view.up_cards]),
        "seats": np.array(seats, np.float32),
        "betting": np.array([(s[-32:] + [(0, 0, 0)] * 32)[:32] for s in streets], np.float32),
        **({"wild": counts(wild)} if view.rules.wilds else {}),
    }


def bits(array):
    return array.dtype, array.shape, array.tobytes()


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES, ids=str)
@settings(max_examples=8, deadline=None, derandomize=True)
@given(stacks=st.lists(st.integers(1, 600), min_size=2, max_size=4), seed=st.integers(0, 999))
def test_observations_follow_the_hand(rules, stacks, seed):
    stacks, rng = stacks[: rules.max_players], random.Random(seed)
    encoder = arena.Encoder(rules, len(stacks), max(stacks))
    nested, flat = (arena.env(rules, len(stacks), stacks, flat=each) for each in (False, True))
    nested.reset(seed=seed)
    flat.reset(seed=seed)
    while True:
        # Often nobody looks, so that several steps have to be caught up with.
        for agent in rng.sample(nested.agents, rng.randrange(3)):
            view, seen, vector = nested.view(agent), nested.observe(agent), flat.observe(agent)
            assert flat.observation_space(agent).contains(vector)
            assert bits(vector["observation"]) == bits(encoder.observe(view))
            assert bits(seen["action_mask"]) == bits(encoder.mask(view).astype(np.int8))
            for name, array in plainly(view, max(stacks)).items():
                assert bits(seen["observation"][name]) == bits(array), name
            for array in (seen["action_mask"], *seen["observation"].values(), *vector.values()):
                array.fill(7)  # the arrays are the caller's own
        view = nested.view(nested.agent_selection)
        if view.done:
            break
        number = rng.choice([*np.flatnonzero(encoder.mask(view))] + [1] * 4 * (not view.legal.draw))
        nested.step(number)
        flat.step(number)
        if rng.random() < 0.1:
            nested, flat = pickle.loads(pickle.dumps((nested, flat)))
    assert view.starting_stacks == tuple(stacks)
    assert tuple(flat.rewards.values()) == view.payoffs


def test_a_flat_observation_follows_a_war_of_raises():
    env = arena.env(HOLDEM, 2, 4096, flat=True)
    for raises in range(150):
        seen = env.encoder.split(env.last()[0]["observation"])
        assert (seen["raises"].sum(), seen["wagered"].max() * 4096) == (raises, 10 + 10 * raises)
        env.step(2)


# PettingZoo advises against any dict, though a dict is how it passes a mask.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", [HOLDEM, games.razz(), games.five_card_draw()], ids=str)
def test_pettingzoo_s_own_tests_of_the_flat_form(rules):
    def make():
        return arena.env(rules, 3, [40, 900, 300], flat=True)

    seed_test(make, num_cycles=50)
    api_test(make(), num_cycles=100)


@pytest.mark.parametrize("flat", [False, True])
def test_the_state_has_every_seat_s_cards(flat):
    env = arena.env(HOLDEM, flat=flat)
    env.reset(options={"hands": ["As Ah", "7c 2d"]})
    cards = env.encoder.split(env.state().reshape(2, -1))["cards"]
    assert [set(np.flatnonzero(row)) for row in cards] == [
        set(pe.parse_cards(hand)) for hand in ("As Ah", "7c 2d")
    ]
    assert env.view("player_0").hands[1] == (None, None)
    check_state_space(env)

    # PettingZoo's test ignores the mask, so it is given only an action that is always legal.
    env.action_space = lambda agent: type(env.action_spaces[agent])(1, start=1)
    check_state(env, 20)


def test_given_cards_last_for_one_hand():
    env = arena.env(HOLDEM, stack=[300, 1500])
    env.reset(seed=1, options={"hands": ["As Ah", "Kc Kh"], "board": "Kd 7h 2h 9c 3s"})
    env.step(5)
    env.step(1)
    assert env.rewards == {"player_0": -300, "player_1": 300}
    env.reset()
    assert set(env.view("player_0").cards) != set(pe.parse_cards("As Ah"))
    assert env.view("player_0").starting_stacks == (300, 1500)


@pytest.mark.parametrize(
    "options", [{"hands": ["As Ah"]}, {"hands": ["As Ah", None], "board": "As"}, {"board": "Xx"}]
)
def test_bad_cards_change_nothing(options):
    env = arena.env(HOLDEM)
    before = pickle.dumps(env)
    with pytest.raises(pe.PokerError):
        env.reset(seed=2, options=options)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize("stack", [[100] * 3, [100, 0], "12", 1.5, range(100, 102)])
def test_a_bad_stack_is_refused(stack):
    with pytest.raises((pe.PokerError, TypeError), match="stack"):
        arena.env(HOLDEM, 2, stack)


def test_a_seed_may_be_given_at_once_or_at_a_reset():
    early, late = arena.env(HOLDEM, seed=5), arena.env(HOLDEM)
    before_any_reset = early.state().tolist()
    early.reset()
    late.reset(seed=5)
    assert early.state().tolist() == late.state().tolist() != before_any_reset


def test_both_environments_take_a_numpy_stack():
    for stack in (np.int32(70), np.array(70), np.array([50, 70])):
        for make in (arena.env, arena.vector_env):
            assert make(HOLDEM, stack=stack).encoder.stack == 70


def test_an_unknown_agent_is_refused():
    with pytest.raises(pe.PokerError, match="player_2"):
        arena.env(HOLDEM).view("player_2")
