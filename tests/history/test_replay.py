from decimal import Decimal

import pytest

import pokereval as pe
from pokereval import games
from tests.history.samples import DEAL, RUN_OUT, holdem


@pytest.mark.parametrize(
    ("actions", "stacks", "done"),
    [
        ("p3 f, p1 f # too tight, , # a remark, p2 sm -", (99, 101, 100), True),
        ("p3 cbr 6", (99, 98, 94), False),
        ("p3 f, p1 cbr 100, p2 cc, p1 sm -, p2 sm KdKs", (0, 0, 100), False),
        (f"p3 f, p1 cbr 100, p2 cc, {RUN_OUT}, p1 sm, p2 sm -", (0, 200, 100), True),
        (f"p3 cbr 100, p1 f, p2 cc, p3 sm ????, {RUN_OUT}, p2 sm -", (99, 201, 0), True),
        (f"p3 f, p1 cbr 100, p2 cc, {RUN_OUT}, p1 sm ????, p2 sm -", (200, 0, 100), True),
        (f"p3 cbr 100, p1 f, p2 cc, {RUN_OUT}, p2 sm, p3 sm ????", (99, 0, 201), True),
        (f"p3 cbr 100, p1 f, p2 cc, p3 sm ??9s, {RUN_OUT}, p3 sm 9d9s", (99, 0, 201), True),
    ],
)
def test_mucks_shows_commentary_and_partial_hands(actions, stacks, done):
    replayed = holdem(f"{DEAL}, {actions}").replay()
    assert (replayed.stacks, replayed.done) == (stacks, done)


def test_the_chip_is_the_finest_unit_shown():
    actions = "d dh p1 ????, d dh p2 2c2d, d dh p3 3c3d, p3 cc, p1 f, p2 cc, d db AsKsQs"
    actions += ", p2 cc, p3 cc, d db Js, p2 cc, p3 cc, d db Ts, p2 cc, p3 cc"
    assert holdem(actions).replay().stacks == (99, 101, 100)
    replayed = holdem(actions, (100, Decimal("100.10"), Decimal("inf"))).replay()
    assert replayed.stacks == (99, Decimal("100.60"), Decimal("inf"))
    assert (replayed.payoffs[2], replayed.chip) == (Decimal("0.50"), Decimal("0.01"))


@pytest.mark.parametrize(
    ("blinds", "first", "price"),
    [((0, 0, 2), 0, 2), ((0, 2, 0), 2, 2), ((1, 2, -2), 2, 0), ((1, 2, 4), 0, 3)],
)
def test_unusual_blinds(blinds, first, price):
    state = holdem(DEAL, blinds=blinds).replay().state
    assert (state.actor, state.legal.call) == (first, price)


def test_house_options_do_not_make_a_hand_illegal():
    raises = ", ".join(f"p{(turn + 2) % 3 + 1} cbr {4 + 2 * turn}" for turn in range(8))
    assert (
        holdem(f"{DEAL}, {raises}", variant="FT", small_bet=2, big_bet=4).replay().state.pot == 48
    )
    assert holdem(f"{DEAL}, p1 cbr 6, p2 cbr 8", blinds=(1, 2, 4)).replay().state.pot == 18
    assert holdem(f"{DEAL}, p3 cbr 20, p1 cbr 25, p2 f", (100, 20, 25)).replay().state.actor == 2
    assert holdem(f"{DEAL}, p3 cc, p1 f, p2 cc, {RUN_OUT}", (100, 100, 2)).replay().stacks[1] == 103


def test_steps_give_each_decision_with_its_view():
    steps = list(holdem(f"{DEAL}, p3 f, p1 cbr 6 # big, p2 cc, d db 2c7d9h, p1 cc").steps())
    assert [(step.seat, step.action) for step in steps[:2]] == [
        (2, games.FOLD),
        (0, games.raise_to(6)),
    ]
    assert steps[2].view().hands == ((None, None), (47, 45), (None, None))
    assert (steps[2].view(0).board, len(steps[3].view().board)) == ((), 3)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ("p1 f", "action 4, ' p1 f': .* p3 is to act"),
        ("p3 cbr 3", "between 4 and 100"),
        ("p3 cbr 101", "between 4 and 100"),
        ("p3 cbr 1e99", "too large"),
        ("p3 raise 6", "not a PHH action"),
        ("p4 f", "only 3 players"),
        ("p3 pb", "no bring-in"),
        ("d db 2c3c4c", "not due"),
        ("p3 f, p1 cc, p2 cc, p1 cc", "not all been dealt"),
        ("p3 f, p1 cc, p2 cc, d db As3c4c", "As appears twice"),
        ("p3 f, p1 cc, p2 cc, d db Xs3c4c", "'xs' is not a card"),
        ("p3 f, p1 f, p2 cc", "betting is over"),
        ("p3 f, p1 f, p2 sm QsQd", "does not hold Qs"),
        ("p3 f, p1 f, p2 sm, p2 sm -", "already mucked"),
        ("p3 sm", "betting is not over"),
    ],
)
def test_illegal_actions(actions, message):
    with pytest.raises(pe.PokerError, match=message):
        holdem(f"{DEAL}, {actions}").replay()
