import copy
import pickle
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import pokereval as pe
from pokereval import games
from tests.games.batch.playing import (
    as_action,
    facts_by_table,
    facts_of_state,
    random_actions,
    uneven_stacks,
)
from tests.games.playing import check_down

HOLDEM = games.holdem()
ARRAYS = "actor done street pot starting_stacks stacks bets paid payoffs folded hands boards"


def arrays(batch):
    return [*(getattr(batch, name) for name in ARRAYS.split()), *batch.legal]


def everything(batch):
    """Read from a copy too, since the batch itself may answer from its snapshots."""
    return [array.tolist() for each in (batch, copy.copy(batch)) for array in arrays(each)]


def under_way(tables=20, turns=4):
    generator = np.random.default_rng(3)
    batch = HOLDEM.deal_many(uneven_stacks(HOLDEM, tables, 4, generator), seed=3)
    for _ in range(turns):
        batch.apply(random_actions(batch, generator))
    return batch, generator


def test_a_short_stack_wins_the_main_pot_and_an_uncalled_bet_goes_back():
    hands, board = ["AsAh", "KsKh", "QsQh"], "2c 7d 9h Jc 3d"
    batch = HOLDEM.deal_many([[1000, 2000, 2500]], hands=[hands], boards=[board])
    for action in (2500, 0, 0):
        batch.apply([action])
    assert batch.stacks.tolist() == [[3000, 2000, 500]]
    assert batch.paid.tolist() == [[1000, 2000, 2000]]
    assert batch.payoffs.tolist() == [[2000, 0, -2000]]


def test_a_hand_can_be_over_as_it_is_dealt_and_then_ignores_any_action():
    batch = HOLDEM.deal_many([[4, 3], [50, 50]], seed=1)
    assert batch.actor.tolist() == [-1, 1]
    assert [array[0] for array in batch.legal] == [0, 0, 0, 0]
    payoffs = batch.payoffs[0].tolist()
    for ignored in (-7, 2**70):
        batch.apply([ignored, 0])
    assert batch.payoffs[0].tolist() == payoffs == list(batch.state(0).payoffs)


def test_the_largest_stacks_are_exact():
    batch = HOLDEM.deal_many(np.full((5, 10), 10**14), seed=1)
    batch.apply(batch.legal.max_to)
    while not batch.done.all():
        batch.apply([0] * 5)
    assert batch.payoffs.tolist() == [list(batch.state(table).payoffs) for table in range(5)]


@pytest.mark.parametrize("action", [-2, 1, 19, 101, 2**63, 2**64 - 1, 10**30, -(10**30)])
def test_an_illegal_action_names_its_table_and_changes_none(action):
    batch = HOLDEM.deal_many([[100, 100]] * 3, seed=1)
    before = everything(batch)
    message = f"table 1: the action {action} is not legal: seat 1 may fold, call 5 or raise to"
    with pytest.raises(pe.PokerError, match=message):
        batch.apply([20, action, -1])
    assert everything(batch) == before


def test_the_largest_unsigned_action_is_no_fold():
    with pytest.raises(pe.PokerError, match="table 0"):
        HOLDEM.deal_many([[100, 100]]).apply(np.array([2**64 - 1], np.uint64))


@pytest.mark.parametrize(
    ("rules", "stacks", "message"),
    [
        (games.razz(), [[9, 9]], "razz is a stud game"),
        (games.badugi(), [[9, 9]], "badugi is a draw game"),
        (HOLDEM, [[9] * 11], "2 to 10 players, not 11"),
        (HOLDEM, [[9]], "2 to 10 players, not 1"),
        (games.kuhn(), [[9] * 4], "Kuhn poker seats 2 to 3"),
        (HOLDEM, [9, 9], r"shape \[tables, seats\]"),
        (HOLDEM, [[9, 9], [9]], "differ in length"),
        (HOLDEM, [[9, 9], [9, 0]], "table 1: the stack of seat 1 must be from 1"),
        (HOLDEM, [[10**14 + 1, 9]], "table 0: the stack of seat 0"),
        (HOLDEM, [[9, 2**63]], "table 0: the stack of seat 1"),
        (HOLDEM, [[9, 10**24]], "table 0: the stack of seat 1"),
        (games.holdem((1, 10**20)), [[9, 9]], "stakes of at most"),
        (replace(HOLDEM, ante=10**20), [[9, 9]], "stakes of at most"),
    ],
)
def test_what_a_batch_cannot_play_is_refused(rules, stacks, message):
    with pytest.raises(pe.PokerError, match=message):
        rules.deal_many(stacks)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda b: b.apply([0]), pe.PokerError, r"shape \[20\]"),
        (lambda b: b.apply(np.zeros(20)), TypeError, "integers"),
        (lambda b: b.apply([True] * 20), TypeError, "integers"),
        (lambda b: b.apply([games.FOLD] * 20), (TypeError, pe.PokerError), "actions"),
        (lambda b: b.state(20), pe.PokerError, "from 0 to 19"),
        (lambda b: b.deal_again([-1], 50), pe.PokerError, "from 0 to 19"),
        (lambda b: b.deal_again([3, 1, 3], 50), pe.PokerError, "table 3 is listed more than once"),
        (lambda b: b.deal_again([True], 50), pe.PokerError, "a mask"),
        (lambda b: b.deal_again([1], [50, 50]), pe.PokerError, r"\[4\] or \[1, 4\]"),
        (lambda b: b.deal_again([1], 50.0), TypeError, "integers"),
        (lambda b: b.deal_again([7], 0), pe.PokerError, "table 7: the stack"),
        (lambda b: b.deal_again([7], 50, -1), pe.PokerError, "seed"),
        (lambda b: b.deal_again([7], 50, boards=["AsAs"]), pe.PokerError, "table 7: As appears"),
    ],
)
def test_a_bad_call_changes_nothing(call, error, message):
    batch, twin = under_way()[0], under_way()[0]
    with pytest.raises(error, match=message):
        call(batch)
    for each in (batch, twin):
        each.deal_again([0], 50)
    assert everything(batch) == everything(twin)


def test_arrays_are_snapshots_that_cannot_reach_the_batch():
    (batch, generator), (twin, _) = under_way(), under_way()
    actions, handed = random_actions(batch, generator), arrays(batch)
    for array in handed:
        assert not array.flags.writeable
        owner = array if array.base is None else array.base
        owner.setflags(write=True)
        owner[...] = 1
    for each in (batch, twin):
        each.apply(actions)
        each.deal_again(each.done, 70)
    assert everything(batch) == everything(twin)
    assert all((array == 1).all() for array in handed)


@pytest.mark.parametrize("tables", [[5, 2], np.isin(np.arange(20), [2, 5])])
def test_dealing_again_leaves_other_tables_alone(tables):
    batch, _ = under_way()
    before, stacks = facts_by_table(batch), [[50, 60, 70, 80], [90, 91, 92, 93]]
    batch.deal_again(tables, stacks)
    assert batch.starting_stacks[tables].tolist() == stacks
    assert batch.pot[tables].tolist() == [15, 15]
    assert (np.delete(facts_by_table(batch) == before, [2, 5], axis=0)).all()


def test_no_tables_at_all():
    batch, _ = under_way()
    before = everything(batch)
    batch.deal_again([], [])
    assert everything(batch) == before
    empty = HOLDEM.deal_many(np.empty((0, 3), int))
    empty.apply([])
    assert (empty.hands.shape, empty.payoffs.shape) == ((0, 3, 2), (0, 3))


def test_a_state_is_the_same_hand_with_the_same_cards_to_come():
    batch, generator = under_way(turns=2)
    batch.deal_again(batch.done, 90)
    states = [batch.state(table) for table in range(20)]
    while not batch.done.all():
        actions = random_actions(batch, generator)
        batch.apply(actions)
        for table, state in enumerate(states):
            if not state.done:
                state.apply(as_action(actions[table]))
            assert batch.state(table).log == state.log
            assert facts_of_state(state) == facts_by_table(batch)[table].tolist()
            assert list(state.board) == batch.boards[table, : len(state.board)].tolist()
            assert list(map(list, state.hands)) == batch.hands[table].tolist()


def test_a_long_hand_keeps_its_whole_log_until_it_is_dealt_again():
    batch = HOLDEM.deal_many([[5000, 5000]] * 2, seed=1)
    for _ in range(100):
        batch.apply(batch.legal.min_to)
    batch.deal_again([0], 5000)
    for each in (batch, copy.copy(batch)):
        assert [each.state(table).log.count("raises") for table in (0, 1)] == [0, 100]
        assert each.pot.tolist() == [15, 2010]


@pytest.mark.parametrize("fractions", [[], [0.5, 1]])
def test_an_array_where_one_number_belongs_is_named(fractions):
    batch, _ = under_way()
    with pytest.raises(TypeError, match="fraction must be a number, not"):
        batch.pot_raise(np.array(fractions))


def test_a_pickle_plays_and_deals_on_in_the_same_way():
    batch, generator = under_way()
    batch.deal_again([1, 2], 80)
    twin = pickle.loads(pickle.dumps(batch))
    assert twin.state(1).view(0).rng.random() == batch.state(1).view(0).rng.random()
    for _ in range(12):
        actions = random_actions(batch, generator)
        for each in (batch, twin):
            each.apply(actions)
            each.deal_again(each.done, 60)
    assert everything(twin) == everything(batch)
    assert pickle.loads(pickle.dumps(batch.legal)).call.tolist() == batch.legal.call.tolist()
    assert check_down(twin.state(0)).log == check_down(batch.state(0)).log


@pytest.mark.slow
def test_memory_does_not_grow_with_the_steps():
    batch, generator = under_way(tables=200)

    def memory_after(steps):
        for _ in range(steps):
            batch.apply(random_actions(batch, generator))
            batch.deal_again(batch.done, 200)
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = memory_after(50), memory_after(250)
    finally:
        tracemalloc.stop()
    assert late - early < 25_000  # half a byte for each decision


def test_repr():
    text = "<Batch of no-limit Texas hold'em, 2 tables of 2 seats, 1 done>"
    assert repr(HOLDEM.deal_many([[1, 1], [50, 50]])) == text


@pytest.mark.parametrize("actions", [[games.CALL], games.FOLD])
def test_a_batch_says_that_it_takes_numbers_and_not_actions(actions):
    batch = games.holdem().deal_many([[100, 100]])
    with pytest.raises(TypeError, match="-1 folds"):
        batch.apply(actions)
    assert "1 table of 2 seats, 0 done" in repr(batch)


@pytest.mark.parametrize("fraction", [0, 0.1, 0.25, 1 / 3, 0.5, 0.75, 1, 2.5])
def test_both_engines_round_a_pot_raise_alike(fraction):
    batch = games.holdem(blinds=(1, 2), dead_money=1).deal_many([[10**6] * 2] * 200, seed=1)
    batch.apply(np.arange(4, 204))  # so the pots after a call are 9, 11, 13 and so on
    one_by_one = [batch.state(table).pot_raise(fraction) for table in range(200)]
    assert batch.pot_raise(fraction).tolist() == one_by_one
