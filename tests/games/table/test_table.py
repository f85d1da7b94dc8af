import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games, history
from tests.games.playing import check_down, play, random_action

HOLDEM = games.holdem()


def blinds_of_next_hand(table):
    """(button, {chair: blind}), and then everyone folds."""
    state = table.deal()
    posted = {table.seating[e.seat]: e.amount for e in state.history if e.kind == "blind"}
    while not state.done:
        state.apply(games.FOLD)
    return table.button, posted


def test_the_high_card_takes_the_button_and_ties_draw_again():
    redraws = 0
    for seed in range(60):
        table = games.Table(HOLDEM, [100] * 6, seed)
        contenders = set(range(6))
        for cards in table.button_draw:
            assert set(cards) == contenders
            top = max(card.rank for card in cards.values())
            contenders = {chair for chair, card in cards.items() if card.rank == top}
        assert contenders == {table.button}
        redraws += len(table.button_draw) - 1
    assert redraws > 0


@pytest.mark.parametrize(
    ("players", "leaver", "then"),
    [
        (4, None, [(1, {2: 5, 3: 10}), (2, {3: 5, 0: 10})]),
        (4, 1, [(1, {2: 5, 3: 10}), (2, {3: 5, 0: 10})]),  # a dead button
        (4, 2, [(1, {3: 10}), (2, {3: 5, 0: 10})]),  # no small blind, then a dead button
        (4, 3, [(1, {2: 5, 0: 10}), (2, {0: 5, 1: 10})]),
        (3, 0, [(2, {2: 5, 1: 10}), (1, {1: 5, 2: 10})]),  # button A leaves: C has the button
        (3, 2, [(1, {1: 5, 0: 10}), (0, {0: 5, 1: 10})]),
    ],
)
def test_the_button_and_blinds_move(players, leaver, then):
    table = games.Table(HOLDEM, [1000] * players, button=0)
    assert blinds_of_next_hand(table) == (0, {1: 5, 2: 10})
    if leaver is not None:
        table.leave(leaver)
    assert [blinds_of_next_hand(table) for _ in then] == then


@pytest.mark.parametrize("blinds", [(5, 10), (10,)])
@given(st.lists(st.lists(st.integers(0, 5), max_size=3), max_size=15), st.integers(0, 99))
def test_the_big_blind_moves_to_the_next_player_whoever_comes_and_goes(blinds, changes, seed):
    table = games.Table(games.holdem(blinds, ante=3, ante_from="big-blind"), [1000] * 6, seed)
    last = None
    for chairs in changes:
        for chair in chairs:
            if not table.stacks[chair]:
                table.join(1000, chair)
            elif sum(map(bool, table.stacks)) > 2:
                table.leave(chair)
        _, posted = blinds_of_next_hand(table)
        big = max(posted, key=posted.get)
        assert table.seating[table.hand.history[0].seat] == big
        if last is not None:
            assert big == min(table.seating, key=lambda chair: (chair - last - 1) % 6)
            assert len(table.seating) == 2 or set(posted) - {big} <= {last}
        last = big


def test_blinds_rise():
    levels = [(5, 10), (10, 20), (25, 50, 5)]
    table = games.Table(games.holdem(limit="fixed"), [9999] * 3, 1, levels, hands_per_level=2)
    seen = []
    for _ in range(7):
        state = table.deal()
        seen.append((state.pot, state.legal.min_to))
        play(state, "f f")
    assert seen == [(15, 20)] * 2 + [(30, 40)] * 2 + [(90, 100)] * 3


@pytest.mark.parametrize(
    "rules",
    [games.holdem(straddles=[20]), games.seven_card_stud(), games.five_card_draw()],
    ids=str,
)
def test_a_game_is_played_to_its_winner(rules):
    def winner_and_length(table):
        winner = table.play([lambda view: random_action(view, view.rng)] * 5)
        assert table.stacks[winner] == sum(table.stacks) == 500
        return winner, table.hands_dealt

    table = games.Table(rules, [100] * 5, seed=3)
    state = table.deal()
    state.apply(random_action(state, random.Random(1)))
    restored = pickle.loads(pickle.dumps(table))
    assert winner_and_length(table) == winner_and_length(restored)
    with pytest.raises(pe.PokerError, match="needs two players"):
        table.deal()


def test_joining_and_leaving():
    table = games.Table(games.seven_card_stud(), [100, 0, 100])
    state = table.deal()
    for refused in (table.deal, lambda: table.join(50), lambda: table.leave(0)):
        with pytest.raises(pe.PokerError, match="until the current hand is done"):
            refused()
    check_down(state)
    assert [table.join(50) for _ in range(6)] == [1, 3, 4, 5, 6, 7]
    with pytest.raises(pe.PokerError, match="seats 2 to 8"):
        table.join(50)
    assert table.leave(3) == 50
    with pytest.raises(pe.PokerError, match="chair 3 is empty"):
        table.leave(3)
    with pytest.raises(pe.PokerError, match="chair 4 is taken"):
        table.join(50, 4)
    assert sum(table.stacks) == 450


def test_pot_limit_counts_a_dead_small_blind(tmp_path):
    table = games.Table(games.omaha((100, 200)), [9000] * 5, seed=1, button=0)
    blinds_of_next_hand(table)
    table.leave(2)
    state = table.deal()
    assert (state.pot, state.legal.max_to) == (200, 700)
    assert pickle.loads(pickle.dumps(state)).legal.max_to == 700
    assert play(state, "700 f f c").legal.max_to == state.pot == 1400
    history.write(tmp_path / "a.phh", check_down(state))
    assert next(history.read(tmp_path / "a.phh")).replay().stacks == state.stacks


def test_a_lone_button_blind_stays_on_the_button_as_players_go():
    table = games.Table(games.short_deck((0, 0, 0, 0, 0, 10), ante=10), [1000] * 6, button=0)
    for leaver, button in [(None, 0), (None, 1), (2, 3), (0, 4), (5, 1), (4, 3), (None, 1)]:
        if leaver is not None:
            table.leave(leaver)
        assert blinds_of_next_hand(table) == (button, {button: 10})
        assert next(event.seat for event in table.hand.history if event.kind == "fold") == 0
        assert history.record(table.hand).replay().stacks == table.hand.stacks
    with pytest.raises(pe.PokerError, match="last of 6 blinds"):
        games.Table(games.short_deck((0, 0, 10)), [1000] * 6)


def test_a_table_holds_no_more_than_one_player_may():
    def shove(view):
        return games.raise_to(view.legal.max_to) if view.legal.raises else games.CALL

    with pytest.raises(pe.PokerError, match="chips in all"):
        games.Table(HOLDEM, [10**24] * 3)
    table = games.Table(HOLDEM, [10**24 // 4] * 4, seed=1)
    with pytest.raises(pe.PokerError, match="chips in all"):
        table.join(1)
    winner = table.play([shove] * 4)
    assert table.stacks[winner] == 10**24


def test_a_table_keeps_its_rake_runs_and_dead_money_at_every_level():
    rules = games.holdem(rake="5%", rake_cap=20, runs=2, dead_money=3)
    table = games.Table(rules, [300] * 5, 1, [(5, 10), (20, 40)], hands_per_level=2)
    generator, hands = random.Random(1), []
    while table.winner is None:
        hands.append(state := table.deal())
        while not state.done:
            state.apply(random_action(state, generator, raises=0.1))
        assert sum(table.stacks) == 1500 + sum(3 - hand.rake for hand in hands)
    assert len(hands) > 2
    assert {len(hand.boards) for hand in hands} == {1, 2}
    assert max(hand.rake for hand in hands) == 20
