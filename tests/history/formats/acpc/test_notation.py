import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import arena, games
from pokereval.history._formats.acpc.game import Game, exact_payoffs, usual_game
from pokereval.history._formats.acpc.notation import (
    as_acpc_allows,
    play_out,
    read_action,
    write_action,
    write_betting,
    write_cards,
)

UNEVEN = Game(games.holdem((5, 10)), (1000, 1000, 45))


@given(
    st.lists(st.integers(11, 300), min_size=2, max_size=6),
    st.sampled_from(["no", "fixed"]),
    st.integers(0, 10**6),
)
def test_each_seat_can_rebuild_its_view_from_the_text(stacks, limit, seed):
    game = Game(games.holdem(limit=limit), tuple(stacks))
    state = game.rules.deal(stacks, seed)
    while True:
        view = state.view(state.actor or 0)
        rebuilt = play_out(game, write_betting(view), write_cards(view)).view(view.seat)
        assert (rebuilt.key, rebuilt.legal, rebuilt.stacks) == (view.key, view.legal, view.stacks)
        if state.done:
            break
        action = as_acpc_allows(arena.random_bot(view), view)
        assert read_action(write_action(action, view), view) == action
        state.apply(action)
    assert sum(exact_payoffs(state)) == 0


def test_a_raise_is_to_a_total_for_the_hand():
    state = play_out(usual_game("no", 2), "r250c/r750", "AsKd|/2c7h9s")
    assert (state.bets, state.pot) == ((500, 0), 1000)


def test_a_short_all_in_reopens_the_betting_and_lowers_the_least_raise():
    assert play_out(UNEVEN, "cr40cr45", "AsKd||").legal.min_to is None
    assert play_out(UNEVEN, "cr40cr45r70", "AsKd||").bets == (70, 40, 45)


def test_a_short_all_in_counts_toward_the_cap():
    game = Game(games.holdem((5, 10), cap=3), (1000, 1000, 45, 1000))
    view = play_out(game, "ccr40cr45", "|||AsKd").view(3)
    assert view.legal.raises
    assert as_acpc_allows(games.raise_to(200), view) == games.CALL


@pytest.mark.parametrize(
    ("betting", "cards", "cause"),
    [
        ("r150", "AsKd|", "'r150' is not legal: position 1 has f, c, r200 to r20000"),
        ("cf", "AsKd|", "'f' is not legal: position 0 has c, r200"),
        ("r", "AsKd|", "'r' is not an action of no-limit"),
        ("fc", "AsKd|", "after the end"),
        ("c/c", "AsKd|/2c7h9s", "would be 'cc/'"),
        ("cx", "AsKd|", "would be 'c'"),
        ("cc/", "AsKd|", "does not fit the betting"),
        ("c", "AsKd|/2c7h9s", "does not fit the betting"),
        ("r20000c///", "AsKd|/2c7h9s/3c/4d", "hides a hand"),
        ("", "AsKd|AsQd", "As appears twice"),
        ("", "AsKd||", "has 3 seats"),
        ("", "As|Kd", "not the cards of a hand of hold'em"),
    ],
)
def test_refusals(betting, cards, cause):
    with pytest.raises(pe.PokerError, match=cause):
        play_out(usual_game("no", 2), betting, cards)
