"""A view's key, against the history that the view shows."""

import pickle
import random

import pytest

import pokereval as pe
from pokereval import games
from tests.games.playing import play, random_action

Street = games.Street
SMALL = {"limit": "fixed", "cap": 1, "ante": 1, "deck": "2c 2d 3c 3d 4c 4d 5c", "burns": False}
TINY_GAMES = [
    games.leduc(),
    games.Rules("board", [Street("a", 1, down=2), Street("b", 1, board=2)], **SMALL),
    games.Rules("stud", [Street("a", 1, down=1, up=1), Street("b", 1, down=1)], **SMALL),
    games.Rules("draw", [Street("a", 1, down=2), Street("b", 1, draw=True)], **SMALL),
]


def knowledge(view):
    events = [(*event[:3], *sorted(map(str, event.cards))) for event in view.history]
    return view.seat, view.up_cards, tuple(events)


@pytest.mark.slow
@pytest.mark.parametrize("rules", TINY_GAMES, ids=lambda rules: rules.name)
def test_keys_are_equal_just_when_the_seat_has_seen_the_same(rules):
    generator, views = random.Random(1), []
    for seed in range(400):
        state = rules.deal([20, 20], seed)
        while not state.done:
            state.apply(random_action(state, generator))
            views += state.view(0), state.view(1)
    keys, known = [view.key for view in views], list(map(knowledge, views))
    assert len(set(keys)) == len(set(known)) == len(set(zip(keys, known, strict=True))) < len(views)


def key(rules, mine, board=None, moves="", stacks=(99, 99)):
    return play(rules.deal(stacks, hands=[mine, None], board=board), moves).view(0).key


def test_the_street_that_a_card_came_on_counts_and_its_place_there_does_not():
    def on_the_turn(board):
        return key(games.holdem(), "As Ks", board, "c c c c")

    assert on_the_turn("2c 3c 4c 5c") == on_the_turn("4c 2c 3c 5c") != on_the_turn("2c 3c 5c 4c")


def test_the_game_and_the_stacks_count():
    usual = key(games.holdem(), "As Ks")
    assert usual == pickle.loads(pickle.dumps(usual))
    assert usual != key(games.holdem(limit="pot"), "As Ks")
    assert usual != key(games.holdem(), "As Ks", stacks=(99, 98))


def test_the_jokers_are_alike():
    rules = games.holdem(ranking=pe.Ranking(jokers=2))
    assert key(rules, [52, 0]) == key(rules, [53, 0])


def test_a_key_keeps_its_form():
    """Users store strategies by key, so a change here would orphan their tables."""
    state = games.leduc().deal([20, 20], hands=["Ks", "Qs"], board="Js")
    for action in (games.raise_to(2), games.CALL):
        state.apply(action)
    rules, *rest = state.view(0).key
    assert rules == games.leduc()
    assert rest == [
        (20, 20),
        0,
        0,
        (
            ("ante", 1, 1),
            ("ante", 0, 1),
            ("street", None, 0),
            ("deal", None, 1),
            ("bet", 0, 2),
            ("call", 1, 2),
            ("street", None, 1),
            ("board", None, 1),
        ),
        (b"/", b"'", b""),
    ]
