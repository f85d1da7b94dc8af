"""Players who come, go, run short or share a bounty."""

import pytest

from tests.history.formats.sites.texts import (
    BLINDS,
    RUN_OUT,
    STEAL,
    TOURNAMENT,
    hand,
    money,
    nets,
    only,
    read,
    stars,
)

WALK = hand(
    "Ann: posts small blind 50; Bob: posts big blind 100; *** HOLE CARDS ***; Cy: folds; "
    "Ann: folds; Uncalled bet (50) returned to Bob; Bob collected 100 from pot; NOTICE",
    "100 | Rake 0",
    TOURNAMENT.format("Hold'em No Limit", "50/100"),
    "Ann 500; Bob 500; Cy 500",
)
TWO = "Ann $100; Bob $100"


@pytest.mark.parametrize(
    "notice",
    [
        "Bob, Ann split the $5 bounty for eliminating Dee",
        "Bob, Ann, Cy split the 1,000 bounty for eliminating Dee 2",
        "Dee 2 has disconnected",
    ],
)
def test_a_notice_moves_no_chips(notice):
    assert nets(WALK.replace("NOTICE", notice)) == money(Ann=-50, Bob=50, Cy=0)


def test_a_shared_bounty_in_a_cash_game_is_not_passed_over():
    line = "Ann, Cy split the $5 bounty for eliminating Bob\n"
    records, (error,) = read(STEAL.replace("*** SUMMARY", line + "*** SUMMARY"))
    assert not records and "not understood" in error


@pytest.mark.parametrize(
    "notice",
    [
        "Bob wins the tournament and receives $10.00 - congratulations!",
        "Bob finished the tournament in 2nd place and received $5.00.",
        "Bob re-buys and receives 1500 chips for $1.00",
        "Bob wins $1 of the bounty on Dee",
    ],
)
@pytest.mark.parametrize("length", [5, 8])
def test_a_name_may_be_the_start_of_a_notice_about_another_player(notice, length):
    name = notice[:length]
    text = WALK.replace("Cy", name).replace("NOTICE", notice)
    assert nets(text) == {"Ann": -50, "Bob": 50, name: 0}


def test_a_player_whom_only_the_summary_has_sitting_out_is_not_dealt_in():
    text = hand(
        BLINDS + "Ann: folds; Uncalled bet ($1) returned to Bob; Bob collected $2 from pot",
        "$2 | Rake $0",
        stacks="Cy $100; Ann $100; Bob $100",
        button=2,
        summary="Seat 1: Cy is sitting out",
    )
    assert nets(text) == money(Ann=-1, Bob=1)


@pytest.mark.parametrize(("first", "last"), [("Ann", "Bob"), ("Bob", "Ann")])
@pytest.mark.parametrize("is_draw", [False, True])
def test_either_of_two_players_may_open_behind_an_empty_button(first, last, is_draw):
    play = BLINDS + "Ann: calls $1; Bob: checks; "
    if is_draw:
        play = play.replace("HOLE CARDS", "DEALING HANDS")
        play += f"{first}: stands pat; {last}: discards 1 card; "
    else:
        play += "*** FLOP *** [2c 7d 9h]; "
    play += f"{first}: bets $2; {last}: folds; Uncalled bet ($2) returned to {first}; "
    game = "5 Card Draw" if is_draw else "Hold'em"
    header = stars(f"{game} No Limit ($1/$2 USD)")
    text = hand(play + f"{first} collected $4 from pot", "$4 | Rake $0", header, TWO, button=5)
    assert nets(text) == {first: 2, last: -2}


def test_otherwise_the_small_blind_of_two_stands_for_an_empty_button():
    play = BLINDS + "Ann: folds; Uncalled bet ($1) returned to Bob; Bob collected $2 from pot"
    assert only(hand(play, "$2 | Rake $0", stacks=TWO, button=5)).players == ("Bob", "Ann")


def test_a_player_who_is_short_of_both_blinds_pays_the_dead_one_first():
    text = hand(
        "Ann: posts small blind $1; Bob: posts big blind $2; "
        "Cy: posts small & big blinds $2.50 and is all-in; *** HOLE CARDS ***; Dee: folds; "
        f"Ann: folds; Uncalled bet ($0.50) returned to Bob; {RUN_OUT}"
        "Bob: shows [Ks Kd]; Cy: shows [As Ad]; Cy collected $5 from pot",
        "$5 | Rake $0",
        stacks="Ann $100; Bob $100; Cy $2.50; Dee $100",
        button=4,
    )
    assert nets(text) == money(Ann=-1, Bob=-1.5, Cy=2.5, Dee=0)
