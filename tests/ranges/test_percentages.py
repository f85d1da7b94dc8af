"""A percentage in text goes by the deck and the ranking of the game that it is used in."""

import pickle

import numpy as np
import pytest

import pokereval as pe
from pokereval._equity import hand_order

SHORT_DECK = {"game": "short-deck"}


def combos_held(text, **game):
    """Those that `equity` deals from this text. Each opponent blocks only a few."""
    results = (pe.equity([text, hand], method="exact", **game) for hand in ("6c", "7d", "8h"))
    return pe.Range.from_weights(np.any([~np.isnan(each.by_combo(0)) for each in results], axis=0))


def test_the_short_deck_has_its_own_best_hands():
    assert pe.equity(["QsQh", "15%"], **SHORT_DECK).equity[0] == pytest.approx(0.534, abs=0.001)
    best = pe.Range("15%")
    for made in (best, best | pe.Range("76s"), pickle.loads(pickle.dumps(best))):
        with pytest.raises(pe.PokerError, match="percentage of hold'em's best hands"):
            pe.equity(["QsQh", made], **SHORT_DECK)
    with pytest.raises(pe.PokerError, match="percentage of hold'em's best hands"):
        pe.solver.Spot(best, "AA", "6c 7d 9h", 10, 10, ranking="short-deck")
    ready_made = pe.equity(["QsQh", str(best)], **SHORT_DECK)
    assert ready_made.equity[0] == pytest.approx(0.5827, abs=0.0001)


@pytest.mark.parametrize(
    ("ranking", "in_deck", "best", "poor"),
    [
        ("short-deck", 630, "As Ah", "7s 7h"),
        ("ace-to-five", 1326, "As 2h", "Ks Kh"),
        ("eight-or-better", 1326, "As 2h", "Ks Kh"),
    ],
)
def test_no_hand_left_out_beats_one_taken(ranking, in_deck, best, poor):
    taken = combos_held("15%", ranking=ranking)
    assert (best in taken, poor in taken) == (True, False)
    assert abs(len(taken) - 0.15 * in_deck) <= 8
    equities = pe.equity(["random", "random"], ranking=ranking, method="exact").by_combo(0)
    assert equities[taken.weights > 0].min() > np.nanmax(equities[taken.weights == 0])


@pytest.mark.slow
def test_a_wild_card_is_among_the_best_hands():
    taken = hand_order.range_under(pe.Ranking(wild="2"), "15%")
    assert all(f"2c {rank}d" in taken for rank in "2TJQKA")
    assert "Ah Kd" not in taken


def test_spans_go_by_the_game():
    wide, narrow = (combos_held(text, **SHORT_DECK) for text in ("15%", "5%"))
    assert combos_held("5%-15%", **SHORT_DECK) == wide - narrow


@pytest.mark.parametrize("label", ["11.1%", "7.1%"])  # 70 of 630, and 94 of 1,326
def test_labels_go_by_either_deck(label):
    assert combos_held(f"{label}, 22+ AK", **SHORT_DECK) == pe.Range("66+,AK")


def test_no_order_is_worked_out_for_text_that_needs_none():
    ranking = pe.Ranking("badugi", wild="Js 3h")
    pe.equity(["100%", "7.1%, 22+ AK"], "2c 3d 9c Jd 4s", ranking=ranking)
    assert ranking not in hand_order._TIERS


def test_an_order_that_cannot_be_had_is_refused_with_its_cause():
    with pytest.raises(pe.PokerError, match="percentage"):
        pe.equity(["QsQh", "15%"], game=pe.games.holdem(deck=pe.Ranking().deck[32:]))


def test_any_two_may_be_dealt_a_joker_as_random_may():
    any_two, random, naturals = (
        pe.equity(["QsQh", text], "2c 3d 9c Jd 4s", ranking="joker").equity
        for text in ("Any two", "random", "100%")
    )
    assert any_two == random != naturals


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [("AKs 50%", "AKs:50%", "AKs, 50%"), ("AA@0.5,KK", "AA:0.5", "AA:0.5%")],
)
def test_a_number_with_two_meanings_is_refused_with_a_spelling_for_each(text, first, second):
    with pytest.raises(pe.PokerError, match=f"write {first} .*or {second}"):
        pe.Range(text)
    assert pe.Range(first) != pe.Range(second)
