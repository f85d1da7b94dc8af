"""The rates that follow a hand past its first raise, on paper and against a plain oracle."""

import random
import re
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokereval import games, history
from tests.history.real_hands import real_hands
from tests.history.statistics.session import hand

RATES = (
    *("fold_to_three_bet", "four_bet", "steal", "fold_to_steal", "fold_to_c_bet"),
    *("turn_c_bet", "river_c_bet", "check_raise", "aggression"),
)
FLOP, TURN, RIVER = "d db 2c7d9h", "d db Js", "d db 3s"


def rates_of(player):
    found = {name: getattr(player, name) for name in RATES}
    return {name: (rate.count, rate.chances) for name, rate in found.items() if rate.chances}


@pytest.mark.parametrize(
    ("actions", "name", "rates"),
    [
        ("p3 cbr 6, p1 f, p2 f", "Cy", {"steal": (1, 1)}),
        ("p3 cbr 6, p1 f, p2 f", "Bob", {"fold_to_steal": (1, 1)}),
        ("p3 f, p1 f", "Ann", {"steal": (0, 1)}),
        # Behind a limp there is no steal, and behind a re-raise there is none to fold to.
        ("p3 cc, p1 cbr 8, p2 f, p3 f", "Ann", {}),
        ("p3 cbr 6, p1 cbr 20, p2 f, p3 f", "Bob", {}),
        (
            "p3 cbr 6, p1 cbr 20, p2 f, p3 f",
            "Cy",
            {"steal": (1, 1), "fold_to_three_bet": (1, 1), "four_bet": (0, 1)},
        ),
        (
            "p3 cbr 6, p1 cbr 20, p2 f, p3 cbr 50, p1 f",
            "Cy",
            {"steal": (1, 1), "fold_to_three_bet": (0, 1), "four_bet": (1, 1)},
        ),
        ("p3 cbr 6, p1 cbr 20, p2 cbr 50, p3 f, p1 f", "Cy", {"steal": (1, 1)}),
        # Ann's raise comes between the c-bet and Bob's fold.
        (
            f"p3 cbr 6, p1 cc, p2 cc, {FLOP}, p1 cc, p2 cc, p3 cbr 8, p1 cbr 30, p2 f, p3 f",
            "Bob",
            {"check_raise": (0, 1), "aggression": (0, 1)},
        ),
        (
            f"p3 cbr 6, p1 cc, p2 cc, {FLOP}, p1 cc, p2 cc, p3 cbr 8, p1 cbr 30, p2 f, p3 f",
            "Ann",
            {
                "fold_to_steal": (0, 1),
                "fold_to_c_bet": (0, 1),
                "check_raise": (1, 1),
                "aggression": (1, 1),
            },
        ),
        (
            f"p3 f, p1 cbr 6, p2 cc, {FLOP}, p1 cbr 4, p2 cc, {TURN}, p1 cbr 9, p2 cc, {RIVER}, "
            "p1 cc, p2 cbr 20, p1 f",
            "Ann",
            {
                "steal": (1, 1),
                "turn_c_bet": (1, 1),
                "river_c_bet": (0, 1),
                "check_raise": (0, 1),
                "aggression": (2, 3),
            },
        ),
        # A c-bet that was raised gives no chance of a second.
        (
            f"p3 f, p1 cbr 6, p2 cc, {FLOP}, p1 cbr 4, p2 cbr 12, p1 cc, {TURN}, p1 cbr 9, p2 f",
            "Ann",
            {"steal": (1, 1), "aggression": (2, 3)},
        ),
    ],
)
def test_on_paper(actions, name, rates):
    assert rates_of(history.stats(hand(actions))[name]) == rates


def oracle(record):
    """By patterns over each street's letters so far: fold, x for check, call and raise."""
    rows, streets, found = list(history.rows(record)), [[], [], [], []], Counter()

    def letters(street):
        return "".join(letter for letter, _ in streets[street])

    def raisers(street):
        return [seat for letter, seat in streets[street] if letter == "r"]

    def c_bettor(street):
        if street == 0:
            return raisers(0)[-1:]
        before = c_bettor(street - 1)
        return before if raisers(street) == before else []

    for step in record.steps():
        street, seat, position = step.state.street, step.seat, rows[step.seat]["position"]
        did = (
            "x" if step.action == games.CALL and not step.state.legal.call else step.action.kind[0]
        )
        so_far, own = letters(street), [letter for letter, who in streets[street] if who == seat]
        chances = {}
        if street == 0:
            if len(raisers(0)) == 2 and raisers(0)[0] == seat:
                chances |= {"fold_to_three_bet": "f", "four_bet": "r"}
            if re.fullmatch("f*", so_far) and position in ("CO", "BTN", "SB"):
                chances["steal"] = "r"
            opener = re.fullmatch("f*rf*", so_far) and rows[raisers(0)[0]]["position"]
            if opener in ("CO", "BTN", "SB") and position in ("SB", "BB"):
                chances["fold_to_steal"] = "f"
        else:
            if street == 1 and raisers(1) and c_bettor(1):
                chances["fold_to_c_bet"] = "f"
            if street > 1 and not raisers(street) and c_bettor(street - 1) == [seat]:
                chances[("turn_c_bet", "river_c_bet")[street - 2]] = "r"
            if own == ["x"]:
                chances["check_raise"] = "r"
            if did != "x":
                chances["aggression"] = "r"
        for rate, letter in chances.items():
            found[record.players[seat], rate, 0] += did == letter
            found[record.players[seat], rate, 1] += 1
        streets[street].append((did, seat))
    return found


def check_against_the_oracle(records):
    expected = sum(map(oracle, records), Counter())
    found = Counter(
        {
            (name, rate, place): pair[place]
            for name, player in history.stats(records).items()
            for rate, pair in rates_of(player).items()
            for place in (0, 1)
        }
    )
    assert +found == expected
    return {rate for _, rate, _ in expected}


@settings(max_examples=150, derandomize=True)
@given(st.lists(st.integers(1, 400), min_size=2, max_size=7), st.integers(0, 10**6))
def test_random_hands(stacks, seed):
    state, rng = games.holdem(blinds=(1, 2)).deal(stacks, seed), random.Random(seed)
    while not state.done:
        moves = [games.CALL] * 3 + [games.FOLD] * bool(state.legal.call)
        state.apply(rng.choice(moves + [games.raise_to(each) for each in state.legal.raises[:2]]))
    check_against_the_oracle([history.record(state)])


def test_real_hands():
    records = list(islice(history.read(real_hands("phh/pluribus.phhs")), 600))
    assert check_against_the_oracle(records) == set(RATES)
