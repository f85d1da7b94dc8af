from collections import Counter

import numpy as np
import pytest

import pokereval as pe
from pokereval import games

HOLDEM = games.holdem()


def all_cards(rules, tables, seats=2, **given):
    """A row for each table. Heads-up, stacks of one chip are all-in, so the board is dealt."""
    batch = rules.deal_many(np.ones((tables, seats), int), **given)
    return np.hstack([batch.hands.reshape(tables, -1), batch.boards])


def assert_even(outcomes, kinds):
    """A chi-squared test, at five standard deviations."""
    counts = np.array(list(Counter(outcomes).values()))
    assert len(counts) == kinds
    assert counts.var() * kinds / counts.mean() < kinds + 5 * (2 * kinds) ** 0.5


def test_every_deal_of_leduc_is_as_likely():
    assert_even(map(bytes, all_cards(games.leduc(), 24_000, seed=1)), 6 * 5 * 4)


def test_the_cards_not_given_are_even_and_distinct():
    hands = np.full((10_000, 2, 2), pe.NO_CARD)
    hands[:, 0, 1], hands[::2, 1, 0] = 51, 0
    cards = all_cards(HOLDEM, 10_000, seed=1, hands=hands)
    assert (cards[:, 1] == 51).all()
    assert (cards[::2, 2] == 0).all()
    assert (np.diff(np.sort(cards)) > 0).all()
    for place in (0, 3, 8):
        assert_even(cards[::2, place].tolist(), 50)
        assert_even(cards[1::2, place].tolist(), 51)


@pytest.mark.parametrize("rules", [HOLDEM, games.leduc()])
def test_a_seed_fixes_every_later_deal_and_no_two_are_alike(rules):
    def deals(seed, later=None):
        batch = rules.deal_many(np.full((30, 2), 50), seed)
        hands = [batch.hands.tobytes()]
        for each in (later, None, None):
            batch.deal_again(range(30), 50, each)
            hands.append(batch.hands.tobytes())
        return hands

    assert deals(1) == deals(1)
    assert len({*deals(1), *deals(2), *deals(None), *deals(None)}) == 16
    assert deals(1, later=9)[1:] == deals(2, later=9)[1:]


def test_lists_may_hold_text_and_leave_cards_out():
    hands, boards = [["As Kd", None], None, [[0], "2h"]], ["7c 8c 9c", None, [5, pe.NO_CARD, 6]]
    cards = all_cards(HOLDEM, 3, seed=1, hands=hands, boards=boards)
    assert cards[0, [0, 1, 4, 5, 6]].tolist() == pe.parse_cards("As Kd 7c 8c 9c")
    assert cards[2, [0, 2, 4, 6]].tolist() == [0, pe.Card("2h"), 5, 6]


def test_copies_and_jokers_are_dealt_no_more_often_than_the_deck_has_them():
    rules = games.holdem(ranking=pe.Ranking(decks=2, jokers=2))
    hands = [["Jk Jk", "As As", *[None] * 8]] * 300
    cards = all_cards(rules, 300, 10, seed=1, hands=hands)[:, :20]
    assert (cards[:, 4:] < 51).all()
    assert max(np.bincount(row).max() for row in cards) == 2


@pytest.mark.parametrize(
    ("rules", "given", "message"),
    [
        (
            HOLDEM,
            {"hands": [None, ["As", "Kd"]], "boards": ["", "As"]},
            "table 1: As appears twice",
        ),
        (HOLDEM, {"boards": ["Jk", ""]}, "table 0: .* is a joker"),
        (games.short_deck(), {"boards": ["", "2c"]}, "table 1: 2c is not in the short deck"),
        (games.kuhn(), {"hands": [None, ["As", None]]}, "table 1: As is not in the deck"),
        (HOLDEM, {"boards": np.array([[0], [256]])}, "table 1: 256 in boards is not a card"),
        (HOLDEM, {"hands": np.full((2, 2, 2), -1, np.int8)}, "table 0: -1 in hands"),
        (HOLDEM, {"hands": np.zeros((2, 4), int)}, r"shape \[2, 2, 2\]"),
        (HOLDEM, {"hands": [["As Ks Qs", None], None]}, r"shape \[2, 2, 2\]"),
        (HOLDEM, {"hands": [None, ["As"]]}, r"hands\[1\] has 1 entries for 2 seats"),
        (HOLDEM, {"hands": [None, ["As", "Zz"]]}, r"hands\[1\]\[1\]"),
        (HOLDEM, {"boards": ["As"]}, r"shape \[2, 5\]"),
        (games.kuhn(), {"boards": ["Js", "Js"]}, r"shape \[2, 0\]"),
    ],
)
def test_cards_that_cannot_be_dealt_are_refused(rules, given, message):
    with pytest.raises(pe.PokerError, match=message):
        all_cards(rules, 2, **given)
