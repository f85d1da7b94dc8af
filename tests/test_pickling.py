"""Public values pickle and copy, and pickles stored by a release keep opening."""

import base64
import copy
import json
import pickle
from pathlib import Path

import pytest

import pokereval as pe
from pokereval._pickling import restore

# Add to this file for each new value or format, and never rewrite an entry.
STORED = json.loads(Path(__file__).with_name("stored_pickles.json").read_text())


def part_dealt_deck():
    deck = pe.Deck("joker", seed=7, without="As")
    deck.deal(3)
    return deck


def rest_of(deck):
    return deck.deal(len(deck))


# How to make each value, and what to compare.
VALUES = {
    "card": (lambda: pe.Card(53), repr),
    "category": (lambda: pe.Category.FLUSH, repr),
    "ranking": (lambda: pe.Ranking("high", 2, "2 Js", True, 3, "second"), repr),
    "best hand": (lambda: pe.best_hand("Kc Kd 4h 4s Jk 9c", "joker"), repr),
    "showdown": (lambda: pe.showdown(["AhKh", "QsQd"], "2h7h9cJh3s"), repr),
    "deck": (part_dealt_deck, rest_of),
}


@pytest.mark.parametrize("name", VALUES)
def test_copies_and_stored_pickles_agree(name):
    make, facts = VALUES[name]
    stored = pickle.loads(base64.b64decode(STORED[name]))
    for twin in (
        stored,
        pickle.loads(pickle.dumps(make())),
        copy.copy(make()),
        copy.deepcopy(make()),
    ):
        assert type(twin) is type(make())
        assert facts(twin) == facts(make())


def test_a_newer_format_is_refused():
    with pytest.raises(pe.PokerError, match="newer pokereval"):
        restore("Card", 99, {"card": 0})
