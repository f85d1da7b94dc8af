import pickle

from hypothesis import given, settings
from hypothesis import strategies as st

from pokereval import games


def shove(view):
    return games.raise_to(view.legal.max_to) if view.legal.raises else games.CALL


def after_one_hand(stacks, left):
    """A table at which everyone went all in, and these chairs still have chips."""
    for seed in range(1000):
        table = games.Table(games.holdem(), stacks, seed)
        table.play([shove] * len(stacks), hands=1)
        if [chair for chair, stack in enumerate(table.stacks) if stack] == left:
            return table
    raise AssertionError("no seed deals that")


def test_those_who_bust_in_one_hand_go_by_their_stacks_and_equal_stacks_tie():
    table = after_one_hand([50, 80, 0, 200, 50, 20], left=[3])
    for each in (table, pickle.loads(pickle.dumps(table))):
        assert each.finishing_order == ((3,), (1,), (0, 4), (5,))
        assert each.places == (3, 2, None, 1, 3, 5)
    table.leave(3)
    assert table.finishing_order == ((3,), (1,), (0, 4), (5,))
    assert table.places == (3, 2, None, 1, 3, 5)


def test_players_who_come_and_go():
    table = after_one_hand([20, 30, 100, 200], left=[2, 3])
    assert (table.finishing_order, table.places) == (((1,), (0,)), (4, 3, None, None))
    table.join(40, chair=1)
    assert (table.finishing_order, table.places) == (((1,), (0,)), (5, None, None, None))
    table.leave(1)
    assert pickle.loads(pickle.dumps(table)).places == (4, None, None, None)
    table.join(40, chair=1)
    table.play([shove] * 4)
    assert table.finishing_order[-2:] == ((1,), (0,))
    assert (table.places[0], sorted(table.places[1:])) == (5, [1, 2, 3])


@settings(max_examples=40)
@given(st.lists(st.sampled_from([10, 20, 50, 300]), min_size=2, max_size=8), st.integers(0, 999))
def test_a_place_counts_those_who_outlasted_the_player(stacks, seed):
    table, lasted = games.Table(games.holdem(), stacks, seed), {}
    assert (table.finishing_order, set(table.places)) == ((), {None})
    while True:
        lasted |= {
            chair: (table.hands_dealt, stack) for chair, stack in enumerate(table.stacks) if stack
        }
        if table.winner is not None:
            break
        table.play([shove] * len(stacks), hands=1)
    assert table.places == tuple(
        1 + sum(other > own for other in lasted.values()) for own in lasted.values()
    )
