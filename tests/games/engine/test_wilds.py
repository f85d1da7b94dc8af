import pickle
import random
from dataclasses import replace

import pytest

import pokereval as pe
from pokereval import games
from pokereval.games import FollowTheQueen, LowHoleWild, Rules, Street
from tests import oracle
from tests.games.playing import check_down, facts, play, random_action
from tests.games.wild_oracle import ranking_of


def deal(rules, *hands, board=None):
    return rules.deal([100] * len(hands), 1, hands, board)


def wild_lines(position):
    return [line for line in position.log.splitlines() if "wild" in line]


@pytest.mark.parametrize(
    ("ups", "wild"),
    [
        ("5h 6h 7h", "Q"),
        ("Qh 6h 7h", "6 Q"),
        ("Qh Qs 7h", "7 Q"),
        ("Qh 6h Qs", "Q"),
        ("Qh Jk 7h", "Q"),
    ],
)
def test_the_card_after_the_latest_up_queen_is_wild(ups, wild):
    downs = ["2c Qd", "3c 3d", "4c 4d"]
    hands = [f"{down} {up}" for down, up in zip(downs, ups.split(), strict=True)]
    state = deal(games.follow_the_queen(ranking="joker"), *hands)
    assert [state.view(seat).wild for seat in range(3)] == [wild] * 3


def test_a_queen_is_followed_on_the_next_street_and_the_last_up_card_by_nothing():
    state = deal(
        games.follow_the_queen(), "2c 3c 4h", "2d 3d 5h 8c 9c Tc 7d", "2h 3h Qh 6s Js Qs 7h"
    )
    play(state, "c f c c")
    assert (state.street, state.view(0).wild) == (1, "8 Q")
    assert check_down(state).ranking_of(1).wild == "Q"
    assert wild_lines(state) == [
        "Queens and eights are wild",
        "Queens are wild, and no rank follows",
    ]


def test_a_wild_event_numbers_its_rank_as_a_card_does():
    state = deal(games.follow_the_queen(), "3c 4c Qh 5s", "3d 4d 2h Qs")
    play(state, "c c")
    ranks = [event.amount for event in state.history if event.kind == "wild"]
    assert ranks == [pe.Card("2h").rank, -1]
    assert [line.startswith("Queens and ") for line in wild_lines(state)] == [True, False]
    state = deal(games.low_hole_wild(), "Ac Ad 3h", "2c 9d 3d")
    ranks = [event.amount for event in state.history if event.kind == "wild"]
    assert ranks == [pe.Card("Ac").rank, pe.Card("2c").rank]


def test_who_brings_in_and_speaks_goes_by_what_is_wild_for_all():
    hands = "2c 3c Qh 4s", "2d 3d 2h Ks", "9d 8d 9h 9s"
    state = deal(games.follow_the_queen(bring_in=2), *hands)
    assert state.actor == 2  # the deuce is wild
    assert play(state, "c c c").actor == 1  # a pair of kings
    state = deal(games.low_hole_wild(bring_in=2), *hands)
    assert state.actor == 1
    assert play(state, "c c c").actor == 2


def test_the_last_card_can_change_the_low_hole_card():
    state = deal(games.low_hole_wild(), "Ac 5c 5d 5h Kd 9s 2c", "8c 8d 8h Jc Js 3d Th")
    assert state.view(0).wild == "5"
    assert check_down(state).view(0).wild == "2"
    assert state.payoffs == (-1, 1)  # four fives lose to five jacks
    assert wild_lines(state.view(0)) == ["Seat 0 has fives wild", "Seat 0 has twos wild"]
    assert state.view(0).ranking_of(1).wild == "8"


def test_a_view_does_not_tell_that_another_low_hole_card_changed():
    def view(down, last):
        state = deal(games.low_hole_wild(), "Ac 5c 5d 5h Kd 9s 2c", f"{down} 8h Jc Js 3d {last}")
        while state.street < 4:
            play(state, "c")
        return state.view(0)

    one, other = view("8c 8d", "Th"), view("7c Kh", "2h")
    assert (facts(one), one.key) == (facts(other), other.key)
    assert pickle.dumps(one) == pickle.dumps(other)
    assert one.ranking_of(1) == pe.Ranking()


@pytest.mark.parametrize("game", [games.follow_the_queen, games.low_hole_wild])
@pytest.mark.parametrize("shared", ["Qc", "2c"])
def test_a_shared_last_card_changes_nothing_that_is_wild(game, shared):
    for seed in range(10):
        state = game().deal([100] * 8, seed, board=shared)
        while state.street < 3:
            play(state, "c")
        before = [state.ranking_of(seat) for seat in range(8)]
        assert check_down(state).board == (pe.Card(shared),)
        assert [state.ranking_of(seat) for seat in range(8)] == before


TWO_UP = Rules(
    "two up",
    [Street("deal", 1, down=1, up=2), Street("board", 1, board=2)],
    ante=1,
    wilds=FollowTheQueen(),
)


def test_several_up_cards_go_round_the_table_and_their_order_is_in_the_key():
    assert deal(TWO_UP, "2c Qh 5h", "3c 8s 9s").view(0).wild == "8 Q"
    one, other = (deal(TWO_UP, "2c 4h 5h", f"3c {ups}").view(0) for ups in ("Qs 9s", "9s Qs"))
    assert (one.wild, other.wild) == ("5 Q", "Q")
    assert one.key != other.key


@pytest.mark.parametrize(
    "rules",
    [
        replace(TWO_UP, runs=2),
        replace(games.five_card_draw(), wilds=LowHoleWild()),
        replace(games.pineapple(crazy=True, ranking="joker"), wilds=LowHoleWild()),
        replace(games.five_card_stud(ranking="deuces-wild"), wilds=FollowTheQueen("K")),
    ],
    ids=str,
)
def test_the_rules_combine_with_other_streets_and_rankings(rules):
    for seed in range(8):
        state, generator = rules.deal([100] * 3, seed), random.Random(seed)
        while not state.done:
            log = state.view(0).log
            state.apply(random_action(state, generator, 0, 0))
            assert state.view(0).log.startswith(log)
            assert state.view(0).ranking == ranking_of(state, 0)
        values = [
            oracle.value(state.hands[seat], ranking_of(state, seat), state.board)
            for seat in range(3)
        ]
        winners = {seat for seat in range(3) if values[seat] == max(values)}
        assert set(dict(state.pots[0].won)) == winners
        assert facts(pickle.loads(pickle.dumps(state))) == facts(state)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: FollowTheQueen("Qh"), "rank must be one of"),
        (lambda: replace(games.holdem(), wilds=FollowTheQueen()), "deals up cards"),
        (lambda: Rules("up", [Street("a", 1, up=5)], wilds=LowHoleWild()), "deals down cards"),
        (lambda: replace(TWO_UP, ranking="short-deck", wilds=FollowTheQueen("2")), "rank 2"),
    ],
)
def test_a_rule_that_could_do_nothing_is_refused(make, cause):
    with pytest.raises(pe.PokerError, match=cause):
        make()


def test_wilds_is_a_rule_and_not_a_list_of_cards():
    with pytest.raises(TypeError, match="FollowTheQueen"):
        replace(games.holdem(), wilds="2")


def wilds_by_street(rules, hands, seat=0):
    state, seen = rules.deal([100] * len(hands), 1, hands), {}
    while not state.done:
        seen[state.street] = state.view(seat).wild
        play(state, "c")
    return list(seen.values())


@pytest.mark.parametrize(
    ("first_ups", "second_ups", "wilds"),
    [
        ("Qs 8c 9c Tc", "7h 8d 9d Td", ["7 Q"] * 5),
        ("7h 8c 9c Tc", "Qs 8d 9d Td", ["Q", *["8 Q"] * 4]),  # it follows into the next street
        ("Qs 8c Qh Tc", "7h 8d 9d Td", ["7 Q", "7 Q", *["9 Q"] * 3]),
        ("Qs 8c 9c Tc", "Qh 8d 9d Td", ["Q", *["8 Q"] * 4]),
        ("Qs 8c 9c Tc", "7h 8d 9d Qd", [*["7 Q"] * 3, "Q", "Q"]),  # the last up card
    ],
)
def test_what_follows_the_queen(first_ups, second_ups, wilds):
    hands = [f"Qc 2c {first_ups} 3c", f"2d 3d {second_ups} 4d"]
    assert wilds_by_street(games.follow_the_queen(), hands) == wilds


def test_who_speaks_goes_by_shared_wilds_and_not_by_private_ones():
    assert (
        games.follow_the_queen().deal([100] * 3, 1, ["2c 3c Kh", "2d 3d Qs", "4h 5h 2s"]).actor == 1
    )
    assert games.low_hole_wild().deal([100] * 2, 1, ["2c 9c 2h", "4d 5d Ks"]).actor == 1


def test_a_log_tells_only_the_seat_s_own_wild_rank():
    state = games.low_hole_wild().deal([100] * 2, 1, ["9c 4d 2s", "Ah Kh 3c"])
    assert "Seat 1 has kings wild" in state.log
    assert "Seat 0 has fours wild" in state.view(0).log
    assert "kings" not in state.view(0).log


def test_a_rule_goes_with_any_streets_that_it_can_read():
    state = replace(games.holdem(), wilds=games.LowHoleWild()).deal(
        [9, 9], 1, ["2c 7d", "As Ks"], "2d 2h 9c Td 4s"
    )
    assert check_down(state).payoffs == (9, -9)
    with pytest.raises(pe.PokerError, match="needs a street that deals up cards"):
        replace(games.holdem(), wilds=games.FollowTheQueen())


@pytest.mark.parametrize(
    ("wilds", "same"), [(None, True), (games.LowHoleWild(), True), (games.FollowTheQueen(), False)]
)
def test_a_key_keeps_the_order_of_up_cards_only_where_it_can_decide_the_wilds(wilds, same):
    rules = games.Rules("two up", [games.Street("deal", bet=2, down=2, up=2)], ante=1, wilds=wilds)

    def key(mine):
        return rules.deal([9, 9], hands=[mine, "2d 3d 8c 9c"]).view(0).key

    assert key("2c 3c Qs 7h") == key("3c 2c Qs 7h")
    assert (key("2c 3c Qs 7h") == key("2c 3c 7h Qs")) == same
