import math
import random
import tracemalloc
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games, history
from pokereval.games._rules.positions import big_blind_of, positions_of
from pokereval.history._identity import SeenHands
from tests.games.playing import play, random_action
from tests.history.real_hands import real_hands
from tests.history.statistics.session import NAMES, SESSION, hand, steal

RATES = ("vpip", "pfr", "three_bet", "c_bet", "went_to_showdown", "won_at_showdown")


def counts(player):
    return [(getattr(player, rate).count, getattr(player, rate).chances) for rate in RATES]


@pytest.mark.parametrize(
    ("name", "net", "showdown", "adjusted", "rates"),
    [
        (
            "Ann",
            -121,
            -98,
            -21 + 200 * 42 / 44 - 100,
            [(3, 6), (2, 6), (1, 3), (1, 2), (2, 3), (1, 2)],
        ),
        ("Bob", 98, 98, -2 + 200 * 2 / 44 - 100, [(3, 5), (0, 5), (0, 3), (0, 0), (2, 4), (1, 2)]),
        ("Cy", 23, 0, 23, [(3, 6), (3, 6), (0, 0), (1, 1), (0, 3), (0, 0)]),
    ],
)
def test_the_figures_are_those_counted_on_paper(name, net, showdown, adjusted, rates):
    player = history.stats(SESSION)[name]
    assert (player.hands, player.net, player.unit) == (6, net, "chips")
    assert (player.showdown_net, player.non_showdown_net) == (showdown, net - showdown)
    assert player.all_in_adjusted_net == pytest.approx(adjusted)
    assert player.bb_per_100 == pytest.approx(100 * net / 2 / 6)
    assert player.all_in_adjusted_bb_per_100 == pytest.approx(100 * adjusted / 2 / 6)
    assert counts(player) == rates


RAISE_THAT_NOBODY_CAN_CALL = """\
PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2024/03/09 21:05:00 ET
Table 'Io' 6-max Seat #1 is the button
Seat 1: Ann ($20 in chips)
Seat 2: Bob ($100 in chips)
Seat 3: Cy ($10 in chips)
Bob: posts small blind $1
Cy: posts big blind $2
*** HOLE CARDS ***
Ann: raises $18 to $20 and is all-in
Bob: raises $80 to $100 and is all-in
Cy: folds
Uncalled bet ($80) returned to Bob
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [Ks]
*** SHOW DOWN ***
Bob: shows [Kc Kd] (three of a kind, Kings)
Ann: shows [Ac Ad] (a pair of Aces)
Bob collected $42 from pot
*** SUMMARY ***
Total pot $42 | Rake $0
Board [2c 7d 9h Js Ks]
Seat 1: Ann (button) showed [Ac Ad] and lost
Seat 2: Bob (small blind) showed [Kc Kd] and won ($42)
Seat 3: Cy (big blind) folded before Flop
"""


def test_a_raise_that_nobody_can_call_is_no_three_bet(tmp_path):
    (tmp_path / "a.txt").write_text(RAISE_THAT_NOBODY_CAN_CALL)
    bob = history.stats(history.read(tmp_path))["Bob"]
    assert counts(bob)[:3] == [(1, 1), (1, 1), (0, 0)]


def test_a_rate_is_a_float():
    ann, _, cy = history.stats(SESSION).values()
    assert (ann.vpip, 100 * ann.vpip, f"{ann.vpip:.0%}", str(ann.vpip)) == (0.5, 50, "50%", "0.5")
    assert math.isnan(cy.three_bet)
    with pytest.raises(pe.PokerError, match="its 1 chances, not 2"):
        history.Rate(2, 1)


GAMES = [
    games.holdem(),
    games.holdem(limit="fixed"),
    games.holdem(ante=3, straddles=(20,)),
    games.omaha(),
    games.omaha(hi_lo=True, limit="fixed"),
    games.seven_card_stud(bring_in=2),
    games.razz(),
    games.deuce_to_seven(),
    games.deuce_to_seven(draws=3),
    games.badugi(),
]


def watched(state, generator):
    """Play a hand, and count as it goes from what is legal, with no look at the log."""
    seats = range(len(state.stacks))
    marks, raises, raiser, bet_on_flop, on_flop = set(), 0, None, False, set(seats)
    while not state.done:
        seat, legal, action = state.actor, state.legal, random_action(state, generator, 0.2, 0.25)
        raised = action.kind == "raise"
        if state.street == 0:
            called = action.kind == "call" and legal.call > 0 and legal.can_fold
            marks |= {(seat, "vpip", raised or called), (seat, "pfr", raised)}
            if raises == 1 and legal.raises:
                marks.add((seat, "three_bet", raised))
            if raised:
                raises, raiser = raises + 1, seat
            on_flop -= {seat} if action.kind == "fold" else set()
        elif state.street == 1 and not legal.draw:
            if seat == raiser and not bet_on_flop:
                marks.add((seat, "c_bet", raised))
            bet_on_flop |= raised
        state.apply(action)
    for seat in on_flop if state.street else ():
        marks.add((seat, "went_to_showdown", seat in state.shown))
    winners = {event.seat for event in state.history if event.kind == "win" and event.amount}
    marks |= {(seat, "won_at_showdown", seat in winners) for seat in state.shown}
    return [
        [
            ((seat, rate, True) in marks, any((seat, rate, did) in marks for did in (False, True)))
            for rate in RATES
        ]
        for seat in seats
    ]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(GAMES), st.integers(0, 10**6))
def test_rates_agree_with_watching_the_play(rules, seed):
    generator = random.Random(seed)
    # Two deep stacks keep the betting going in stud, whose early all-ins are slow.
    stacks = [generator.choice([8, 25, 35, 400]) for _ in range(generator.randint(1, 3))]
    stacks += [400, 400 if rules.is_stud else 30]
    generator.shuffle(stacks)
    state = rules.deal(stacks, seed)
    expected = watched(state, generator)
    found = history.stats(history.record(state))
    assert [counts(found[f"p{seat + 1}"]) for seat in range(len(stacks))] == expected
    assert tuple(player.net for player in found.values()) == state.payoffs
    assert sum(each.all_in_adjusted_net for each in found.values()) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("rules", "positions"),
    [
        (games.holdem(), "BB BTN"),
        (games.holdem(), "SB BB BTN"),
        (games.holdem(), "SB BB CO BTN"),
        (games.holdem(), "SB BB UTG CO BTN"),
        (games.holdem(straddles=(20,)), "SB BB UTG HJ CO BTN"),
        (games.holdem(), "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN"),
        (games.holdem(blinds=(10,)), "BB UTG CO BTN"),
        (replace(games.holdem(), blinds=(0, 0, 10), posts=(5, 10, 20)), "SB BB BTN"),
        (replace(games.holdem(), blinds=(0, 10), posts=(0, 20, 0, 10)), "UTG HJ CO BTN"),
        (games.holdem(blinds=(0, 0, 0, 10), ante=10), "UTG HJ CO BTN"),
    ],
)
def test_positions_and_the_big_blind(rules, positions):
    seats = len(positions.split())
    assert positions_of(rules, seats, None) == tuple(positions.split())
    assert big_blind_of(rules) == 10


def test_a_straddle_among_phhs_blinds_changes_neither():
    rows = list(history.rows(hand("p1 f, p2 f", blinds_or_straddles=[1, 2, 4])))
    assert [(row["position"], row["net_bb"]) for row in rows] == [
        ("SB", -0.5),
        ("BB", -1),
        ("BTN", 1.5),
    ]


def test_stud_is_measured_in_small_bets():
    rules = games.seven_card_stud(bring_in=2)
    state = play(rules.deal([100] * 3, 1, ["As Ks Qs", "3c 4c 2c", "9d 9h 9s"]), "c 5 f f")
    found = history.stats(history.record(state))
    assert [[*player.by_position] for player in found.values()] == [
        ["other"],
        ["bring-in"],
        ["other"],
    ]
    assert found["p3"].bb_per_100 == 100 * state.payoffs[2] / 5
    assert counts(found["p2"])[:3] == [(0, 1), (0, 1), (0, 1)]
    assert counts(found["p3"])[:3] == [(1, 1), (1, 1), (0, 0)]


def test_by_position():
    cy = history.stats([steal(), steal(), steal(players=["Cy", "Ann", "Bob"])])["Cy"]
    assert [(name, each.hands, each.net) for name, each in cy.by_position.items()] == [
        ("BTN", 2, 6),
        ("SB", 1, -1),
    ]


def test_units_are_never_added():
    cents = {"blinds_or_straddles": [0.1, 0.2, 0], "min_bet": 0.2, "currency": "EUR"}
    cy = history.stats([steal(currency="USD"), steal(**cents), steal(**cents)])["Cy"]
    assert {unit: each.net for unit, each in cy.by_unit.items()} == {
        "EUR": Decimal("0.6"),
        "USD": 3,
    }
    assert (cy.hands, cy.pfr, repr(cy)) == (
        3,
        1,
        "<PlayerStats of 'Cy': 3 hands, +0.6 EUR, +3 USD>",
    )
    amounts = "unit net showdown_net non_showdown_net all_in_adjusted_net bb_per_100"
    for amount in [*amounts.split(), "all_in_adjusted_bb_per_100"]:
        for mixed in (cy, cy.by_position["BTN"]):
            with pytest.raises(pe.PokerError, match=r"EUR and USD.*by_unit\['EUR'\]"):
                getattr(mixed, amount)


def test_one_name_on_two_sites_may_be_two_players():
    records = [steal(venue="A"), steal(venue="B", players=["Di", "Cy (A)", "Cy"])]
    found = history.stats(records, separate_sites=True)
    assert list(found) == ["Ann", "Bob", "Cy (A)", "Cy (A) (A)", "Cy (B)", "Di"]
    assert (found["Cy (B)"].name, found["Cy (B)"].sites, "Cy" in found) == ("Cy", ("B",), False)
    with pytest.raises(KeyError, match="separate_sites"):
        found["Cy"]
    pooled = history.stats(records, players="Cy")
    assert (list(pooled), pooled["Cy"].net, pooled["Cy"].sites) == (["Cy"], 6, ("A", "B"))


ANNS_COPY, BOBS_COPY = ["AsKs", "????", "????"], ["????", "2c2d", "????"]


@pytest.mark.parametrize(
    ("first", "second", "hands"),
    [
        ({"venue": "A", "hand": 1}, {"venue": "A", "hand": 1}, 1),
        (
            {"venue": "A", "hand": 1, "holes": ANNS_COPY},
            {"venue": "A", "hand": 1, "holes": BOBS_COPY},
            1,
        ),
        ({"venue": "A", "hand": 1}, {"venue": "B", "hand": 1}, 2),
        ({"venue": "A", "hand": 1}, {"venue": "A", "hand": 2}, 2),
        ({"venue": "A", "hand": 1}, {"venue": "A", "hand": 1, "stacks": [90, 90, 90]}, 2),
        ({"hand": 1, "holes": ANNS_COPY}, {"hand": 1, "holes": ANNS_COPY}, 1),
        ({"hand": 1, "holes": ANNS_COPY}, {"hand": 1, "holes": BOBS_COPY}, 2),
        ({"venue": "A"}, {"venue": "A"}, 2),
    ],
)
def test_which_records_are_one_hand(first, second, hands):
    records = [steal(**first), steal(**second)]
    found = history.stats(records)
    assert (found.hands, found.duplicates, found["Cy"].net) == (hands, 2 - hands, 3 * hands)
    assert len(list(history.rows(records))) == 3 * hands


@pytest.mark.slow
def test_a_hand_is_remembered_in_about_eight_bytes():
    seen = SeenHands()
    tracemalloc.start()
    assert all(seen.add(b"%d" % number) for number in range(30_000))
    before = tracemalloc.get_traced_memory()[0]
    assert all(seen.add(b"%d" % number) for number in range(30_000, 60_000))
    grown = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    assert grown < 30_000 * 12
    assert not any(seen.add(b"%d" % number) for number in range(0, 60_000, 7))


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (hand("p3 cbr 6, p1 f", venue="A", hand=1), "unfinished"),
        (hand("p1 f", venue="A", hand=1), "not legal"),
        (steal(finishing_stacks=[103, 98, 99], venue="A", hand=1), "but records"),
    ],
)
def test_a_bad_hand_is_reported_and_hides_no_good_copy(bad, why):
    records, errors = [bad, steal(venue="A", hand=1)], []
    with pytest.raises(pe.PokerError, match=f"the record: .*{why}"):
        history.stats(records)
    found = history.stats(records, on_error=errors.append)
    assert (found.hands, found.left_out, len(errors), found["Cy"].net) == (1, 1, 1, 3)
    rows = history.rows(records)
    with pytest.raises(pe.PokerError, match=why):
        next(rows)
    assert [row["player"] for row in rows] == NAMES


@pytest.mark.parametrize(
    "call",
    [
        lambda: history.stats("hands.phhs"),
        lambda: history.rows(None),
        lambda: history.stats([{}]),
        lambda: history.stats([], players=[1]),
        lambda: history.stats([], players=1),
        lambda: history.stats([], on_error="skip"),
    ],
)
def test_wrong_types(call):
    with pytest.raises(TypeError, match="must be"):
        call()


def test_real_nets_are_the_recorded_stacks():
    records = list(history.read(real_hands("phh/wsop-2023")))
    nets = Counter()
    for each in records:
        ends = zip(each.players, each.starting_stacks, each.finishing_stacks, strict=True)
        nets.update({name: end - start for name, start, end in ends})
    by_game = {name: each.by_game.values() for name, each in history.stats(records * 2).items()}
    assert {name: sum(each.net for each in parts) for name, parts in by_game.items()} == nets


@pytest.mark.slow
def test_in_real_site_hands_one_players_luck_is_anothers_loss():
    errors = []
    records = list(history.read(real_hands("sites/ggpoker"), on_error=errors.append))
    found = history.stats(records * 2, on_error=errors.append)
    assert found.hands + found.duplicates + found.left_out == 2 * len(records)
    assert (found.hands, found["Hero"].hands) == (185, 184)  # one hand has no Hero
    by_hand = defaultdict(list)
    for row in history.rows(records, on_error=errors.append):
        by_hand[row["hand"]].append(row)
    for rows in by_hand.values():
        if not any(row["cashed_out"] for row in rows):
            luck = sum(row["net"] - row["all_in_adjusted_net"] for row in rows)
            assert luck == pytest.approx(0, abs=1e-6)


def test_amounts_and_stakes_are_part_of_a_hand(tmp_path):
    def play(name, size, blinds):
        def bot(view):
            return games.FOLD if view.legal.call > blinds[1] else games.raise_to(size)

        rules = games.holdem(blinds=blinds)
        pe.arena.match(rules, [bot, bot], 102, seed=1, history=tmp_path / f"{name}.phhs")
        return history.stats(history.read(tmp_path)).hands

    assert play("a", 30, (5, 10)) == play("copy", 30, (5, 10)) == 102
    assert play("b", 300, (5, 10)) == 204
    assert play("c", 30, (4, 10)) == 306


def test_a_players_figures_say_which_call_makes_them():
    with pytest.raises(TypeError, match=r"history\.stats makes"):
        history.PlayerStats()
