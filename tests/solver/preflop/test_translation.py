"""A tree's moves, matched with those of a hand that has other stakes, stacks and sizes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games, solver
from pokereval.games import CALL, FOLD, raise_to
from tests.games.playing import play

RULES = games.holdem(blinds=(50, 100))
SPOT = solver.Spot("AA", "KK", "3c 4d 8h 9s Jd", 1000, 5000, "50%, 150%, all-in", "pot")
ROOT = solver.solve(SPOT, iterations=0).node()


def on_the_river(stack, moves=""):
    """The pot is 200."""
    return play(RULES.deal([stack + 100] * 2, 1), f"c c c c c c {moves}")


def test_raises_go_by_the_real_pot_and_are_legal():
    assert ROOT.moves_in(on_the_river(1500)) == (CALL, *map(raise_to, (100, 300, 1500)))
    assert ROOT.moves_in(on_the_river(9000)) == (CALL, *map(raise_to, (100, 300, 1000)))
    assert ROOT.moves_in(on_the_river(250)) == (CALL, *map(raise_to, (100, 250, 250)))
    facing = ROOT.child("bet 500")
    assert (ROOT.call, facing.call) == (0, 500)
    assert facing.moves_in(on_the_river(9000, "200").view(1)) == (FOLD, CALL, raise_to(800))
    assert facing.moves_in(on_the_river(200, "200")) == (FOLD, CALL, CALL)
    assert facing.moves_in(on_the_river(9000))[0] == CALL


@given(st.integers(100, 300))
def test_a_bet_goes_to_the_size_that_the_pseudo_harmonic_mapping_favours(amount):
    small, large, bet = 0.5, 1.5, amount / 200
    chance = (large - bet) * (1 + small) / ((large - small) * (1 + bet))
    found = ROOT.nearest(raise_to(amount), on_the_river(9000))
    assert found == raise_to(500 if chance > 0.5 else 1500) or chance == pytest.approx(0.5)


def test_moves_that_the_tree_lacks():
    node = solver.solve(solver.Preflop.push_fold(RULES, [1000] * 2), iterations=0).node()
    state = RULES.deal([5000] * 2)
    assert [node.nearest(move, state) for move in (FOLD, CALL)] == [FOLD, raise_to(1000)]
    assert node.child("all-in").nearest(raise_to(900), play(state, "300")) is None
    assert ROOT.nearest(FOLD, on_the_river(500)) is None


def test_bad_input_is_refused():
    with pytest.raises(TypeError, match="view"):
        ROOT.moves_in("bet")
    with pytest.raises(TypeError, match="move"):
        ROOT.nearest("bet", on_the_river(500))
    with pytest.raises(pe.PokerError, match="nobody has a bet"):
        ROOT.moves_in(on_the_river(500, "c c"))
    with pytest.raises(pe.PokerError, match="nobody has a decision"):
        ROOT.child("check, check").moves_in(on_the_river(500))
