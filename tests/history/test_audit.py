"""What a record says was won may settle the rake and odd chips, and nothing else."""

import pickle
from datetime import datetime, time
from decimal import Decimal

import pytest

from pokereval import history
from tests.history.samples import DEAL, RUN_OUT, holdem

# The button raises to 10, the big blind calls, and folds to a bet on the flop.
STEAL = f"{DEAL}, p3 cbr 10, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cbr 15, p2 f"
ALL_IN = f"p3 cbr 100, p1 cc, p2 cc, {RUN_OUT}"
SIDE_POT = f"d dh p1 AsAd, d dh p2 KsKd, d dh p3 QsQd, {ALL_IN}"
CHOP = f"d dh p1 AsKd, d dh p2 AhKc, d dh p3 QsJd, {ALL_IN}"


def steal(**fields):
    return holdem(STEAL, stacks=(200, 200, 200), **fields).replay()


@pytest.mark.parametrize(
    "fields",
    [
        {"winnings": [0, 0, 20]},
        {"finishing_stacks": [199, 190, 210]},
        {"winnings": [0, 0, 20], "finishing_stacks": [199, 190, 210]},
    ],
)
def test_the_rake_comes_off_the_winnings(fields):
    replayed = steal(**fields)
    assert (replayed.payoffs, replayed.rake, replayed.mismatch) == ((-1, -10, 10), 1, None)
    assert (replayed.stacks, replayed.net) == ((199, 190, 210), (-1, -10, 10))
    assert pickle.loads(pickle.dumps(replayed)).rake == 1


def test_a_rake_in_cents_leaves_the_chip_alone():
    replayed = steal(winnings=[0, 0, 19.95])
    assert (replayed.payoffs[2], replayed.rake) == (Decimal("9.95"), Decimal("1.05"))
    assert (replayed.chip, replayed.stacks[2]) == (1, Decimal("209.95"))


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"winnings": [0, 20, 0]}, "awards 21 to p3, but the record gives 20 to p2"),
        ({"winnings": [0, 1, 19]}, "gives 1 to p2 and 19 to p3"),
        ({"winnings": [0, 0, 22]}, "comes to 21, but 22 is collected"),
        ({"winnings": [0, 0, 2]}, "comes to 21, but 2 is collected"),
        ({"winnings": [0, 0, 20], "_rake": 0}, "20 is collected and 0 is raked"),
        ({"winnings": [-1, -10, 10]}, "gives -1 to p1"),
        ({"winnings": "the lot"}, "not 3 amounts"),
        ({"winnings": [0, 0, 10**40]}, "too large"),
        ({"finishing_stacks": [199, 191, 209]}, "ends on 199, 190, 211, but records 199, 191, 209"),
        ({"finishing_stacks": [198, 190, 211]}, "but records 198"),
        ({"winnings": [0, 0, 20], "finishing_stacks": [199, 190, 209]}, "disagree"),
    ],
)
def test_chips_in_the_wrong_place_are_a_mismatch(fields, why):
    replayed = steal(**fields)
    assert why in replayed.mismatch
    assert (replayed.payoffs, replayed.rake) == ((-1, -10, 11), 0)


def test_winnings_of_nothing_state_nothing():
    replayed = steal(winnings=[0, 0, 0])
    assert (replayed.payoffs, replayed.rake, replayed.mismatch) == ((-1, -10, 11), 0, None)


@pytest.mark.parametrize(
    ("winnings", "sound"),
    [([146, 97, 0], True), ([150, 93, 0], True), ([153, 90, 0], False), ([140, 90, 10], False)],
)
def test_each_pot_may_bear_any_part_of_the_rake(winnings, sound):
    replayed = holdem(SIDE_POT, stacks=(50, 100, 100), winnings=winnings).replay()
    assert (replayed.mismatch is None) == sound


@pytest.mark.parametrize(
    ("winnings", "sound"),
    [([147, 148, 0], True), ([148, 147, 0], True), ([150, 140, 0], False), ([290, 0, 0], False)],
)
def test_a_split_pot_is_split_evenly(winnings, sound):
    assert (holdem(CHOP, winnings=winnings).replay().mismatch is None) == sound


def test_a_cash_out_counts_in_the_net_and_not_in_the_pot():
    deal = {"_cashed_out": ["A"], "_outside_pot": [120, 0, 0], "_rake": 7}
    fields = {"winnings": [0, 97, 0], "players": ["A", "B", "C"], **deal}
    replayed = holdem(SIDE_POT, stacks=(50, 100, 100), **fields).replay()
    assert (replayed.payoffs, replayed.rake) == ((96, -3, -100), 7)
    assert (replayed.net, replayed.cashed_out) == ((70, -3, -100), (0,))


def test_details_come_from_the_optional_fields():
    when = {"year": 2009, "month": 7, "day": 6, "time": time(11, 57, 5)}
    record = holdem(STEAL, venue="Club", hand=12, table=3, currency_symbol="€", **when)
    assert (record.site, record.hand_id, record.table, record.unit) == ("Club", "12", "3", "EUR")
    assert record.time == datetime(2009, 7, 6, 11, 57, 5)


def test_details_of_another_type_are_left_unread():
    record = history.Record({**holdem(STEAL).fields, "venue": [1], "year": "x", "_saved_by": 4})
    assert (record.site, record.time, record.hero, record.unit) == (None, None, None, "chips")
