import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import arena, games

HOLDEM = games.holdem(blinds=(5, 10))
GAMES = [
    HOLDEM,
    games.holdem(blinds=(5, 10), ante=1, limit="fixed"),
    games.holdem(blinds=(5, 10), ranking="joker"),
    games.omaha(blinds=(5, 10)),
    games.Rules(
        "stud",
        (games.Street("third", 10, down=2, up=1), games.Street("fourth", 10, up=2, pair_bet=20)),
        limit="fixed",
        ante=1,
        bring_in=3,
    ),
    games.Rules(
        "draw",
        (games.Street("first", 10, down=5), games.Street("second", 10, draw=True)),
        blinds=(5, 10),
    ),
]


def first_legal(observations, masks):
    return masks[:, 1:].argmax(axis=1) + 1


def test_a_hand_worked_by_hand():
    encoder = arena.Encoder(HOLDEM, players=3, stack=100)
    state = HOLDEM.deal([100, 200, 400], hands=["2c As", None, None], board="2d 3c Kh")
    for action in (games.raise_to(25), games.CALL, games.FOLD, games.CALL, games.raise_to(50)):
        state.apply(action)
    view = state.view(0)
    vector = encoder.observe(view)
    nothing = [0] * 6
    expected = [
        *np.isin(range(52), pe.parse_cards("2c As")),
        *np.isin(range(52), pe.parse_cards("2d 3c Kh")),
        *(0, 1, 0, 0),  # street
        *(1, 0, 0),  # seat
        *(0.75, 0.5, 1.1),  # stack, call and pot
        *(0.75, 1.9, 3.25),  # stacks
        *(0, 0, 0.5),  # bets
        *(0, 1, 0),  # folded
        *(0.25, 0.1, 0.25, 0, 0, 0.5, *nothing),  # wagered
        *(1, 0, 0, 1, 0, 0, *nothing),  # calls
        *(0, 0, 1, 0, 0, 1, *nothing),  # raises
    ]
    assert vector.dtype == np.float32
    assert vector.tolist() == np.float32(expected).tolist()
    assert encoder.mask(view).tolist() == [True, True, True, False, False, False]
    assert encoder.action(view, 2) == games.raise_to(75)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.sampled_from(GAMES),
    st.lists(st.integers(1, 300), min_size=2, max_size=5),
    st.integers(0, 999),
)
def test_every_view_agrees_with_its_history_and_every_open_action_is_legal(rules, stacks, seed):
    encoder = arena.Encoder(rules, len(stacks), 64, bet_sizes=(0.5, 0.51, 1, 3))
    state, rng = rules.deal(stacks, seed), random.Random(seed)
    while not state.done:
        view = state.view(state.actor)
        vector = encoder.observe(view)
        seen = encoder.split(vector)
        assert np.flatnonzero(seen["cards"]).tolist() == sorted({min(c, 52) for c in view.cards})
        assert (seen["wagered"][view.street] * 64).tolist() == list(view.bets)
        assert np.flatnonzero(seen["folded"] == 0).tolist() == list(view.live)
        kinds = [event.kind for event in view.history]
        assert seen["raises"].sum() == kinds.count("bet") + kinds.count("raise")
        if rules.is_stud:
            assert seen["up_cards"].sum(axis=1).tolist() == list(map(len, view.up_cards))
        if rules.draws:
            assert seen["drawn"].sum() == sum(e.amount for e in view.history if e.kind == "draw")
        assert (encoder.observe(view.sample(seed).view(view.seat)) == vector).all()

        mask = encoder.mask(view)
        actions = [encoder.action(view, number) for number in np.flatnonzero(mask)]
        assert len(set(actions)) == len(actions)
        for action in actions:
            state.copy().apply(action)
        for number in np.flatnonzero(~mask):
            with pytest.raises(pe.PokerError, match=f"action {number} is masked"):
                encoder.action(view, number)
        state.apply(rng.choice(actions))
    assert not encoder.mask(state.view(0)).any()


def test_a_view_of_another_game_or_table_size_is_refused_but_other_stakes_are_not():
    encoder = arena.Encoder(HOLDEM)
    with pytest.raises(pe.PokerError, match="not this encoder's"):
        encoder.observe(games.omaha().deal([100, 100]).view(0))
    with pytest.raises(pe.PokerError, match="has 3 players"):
        encoder.mask(HOLDEM.deal([100] * 3).view(0))
    with pytest.raises(TypeError, match="View"):
        encoder.observe(HOLDEM.deal([100, 100]))
    with pytest.raises(pe.PokerError, match="not shape"):
        encoder.split(np.zeros(5))
    dearer = games.holdem(blinds=(125, 250)).deal([1000, 1000]).view(0)
    assert encoder.split(encoder.observe(dearer))["pot"] == [0.375]


def test_a_policy_bot_pickles_and_plays_as_its_policy_does():
    encoder = arena.Encoder(HOLDEM, bet_sizes=[2])
    assert {pickle.loads(pickle.dumps(encoder))} == {encoder} != {arena.Encoder(HOLDEM)}
    bot = pickle.loads(pickle.dumps(arena.policy_bot(encoder, first_legal)))
    ours, calling = (
        arena.match(HOLDEM, [each, arena.random_bot], hands=40, seed=1)
        for each in (bot, arena.call_bot)
    )
    assert (ours.names[0], ours.net) == ("first_legal", calling.net)


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        ([1.0], TypeError, "integers"),
        ([1, 1], pe.PokerError, "shape"),
        ([9], pe.PokerError, "from 0 to 5"),
        ([4], pe.PokerError, "masked"),
    ],
)
def test_a_bad_answer_from_a_policy_is_refused(answer, error, message):
    bot = arena.policy_bot(arena.Encoder(HOLDEM), lambda observations, masks: answer)
    with pytest.raises(error, match=message):
        bot(HOLDEM.deal([20, 20]).view(1))
