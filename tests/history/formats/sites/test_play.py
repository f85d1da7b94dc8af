"""What the sites allow at the table. Each hand's result is worked out by hand."""

import pickle

import pytest

from tests.history.formats.sites.texts import (
    BLINDS,
    DRAW,
    GG,
    RUN_OUT,
    SHOWDOWN,
    STUD,
    TOURNAMENT,
    TWICE,
    hand,
    money,
    nets,
    only,
    stars,
)

FOUR = "Ann $100; Bob $100; Cy $100; Dee $100"
HOLDEM = TOURNAMENT.format("Hold'em No Limit", "50/100")
DEAL = "*** HOLE CARDS ***; "
ACES_WIN = RUN_OUT + "Ann: shows [As Ad]; Bob: shows [Ks Kd]; "

HANDS = {
    "cash drop, straddle, fees and two runs": (TWICE, money(Ann=-1, Bob=3, Cy=3)),
    "a tie in stud opens as the site says": (STUD, money(Ann=-11, Bob=-11, Cy=22)),
    "draw": (DRAW, money(Ann=-2, Bob=8, Cy=-6)),
    "a fold at the draw": (
        DRAW.replace("Ann: checks\n", "")
        .replace("Ann: folds\n", "")
        .replace("stands pat", "folds"),
        money(Ann=-2, Bob=8, Cy=-6),
    ),
    "dead and missed blinds": (
        hand(
            "Ann: posts small blind $1; Bob: posts big blind $2; Cy: posts small & big blinds $3; "
            f"Dee: posts small blind $1; {DEAL}Cy: checks; Dee: raises $6 to $8; Ann: folds; "
            "Bob: folds; Cy: folds; Uncalled bet ($6) returned to Dee; Dee collected $9 from pot",
            "$9 | Rake $0",
            stacks=FOUR,
            button=4,
        ),
        money(Ann=-1, Bob=-2, Cy=-3, Dee=6),
    ),
    "no small blind, a dead button and a player who sits out": (
        hand(
            f"Bob: posts big blind $2; {DEAL}Cy: raises $5 to $7; Dee: folds; Bob: folds; "
            "Cy collected $4 from pot",
            "$4 | Rake $0",
            stars("Omaha Pot Limit ($1/$2)"),
            FOUR.replace("; Bob", " is sitting out; Bob"),
            button=6,
        ),
        money(Bob=-2, Cy=2, Dee=0),
    ),
    "heads-up with the big blind on the button": (
        hand(
            f"{BLINDS}Ann: calls $1; Bob: checks; *** FLOP *** [2c 7d 9h]; Ann: bets $2; "
            "Bob: folds; Ann collected $4 from pot",
            "$4 | Rake $0",
            stacks="Ann $100; Bob $100",
            button=2,
        ),
        money(Ann=2, Bob=-2),
    ),
    "heads-up with a button blind": (
        hand(
            f"Ann: posts the ante $1; Bob: posts the ante $1; Bob: posts button blind $1; {DEAL}"
            "Ann: folds; Uncalled bet ($1) returned to Bob; Bob collected $2 from pot",
            "$2 | Rake $0",
            GG.format("ShortDeck No Limit ($1)"),
            "Ann $100; Bob $100",
            button=2,
        ),
        money(Ann=-1, Bob=1),
    ),
    "the uncalled bet is left in the pot": (
        hand(
            f"{BLINDS}Cy: raises $4 to $6; Ann: folds; Bob: folds; Cy collected $9 from pot",
            "$9 | Rake $0",
            GG.format("Hold'em No Limit ($1/$2)"),
        ),
        money(Ann=-1, Bob=-2, Cy=3),
    ),
    "a short big blind is called for what it is": (
        hand(
            f"Ann: posts small blind 50; Bob: posts big blind 70 and is all-in; {DEAL}Cy: folds; "
            f"Ann: calls 20; {ACES_WIN}Ann collected 140 from pot",
            "140 | Rake 0",
            HOLDEM,
            "Ann 500; Bob 70; Cy 500",
        ),
        money(Ann=70, Bob=-70, Cy=0),
    ),
    "the big blind is all-in for the ante": (
        hand(
            "Ann: posts the ante 10; Bob: posts the ante 4 and is all-in; Cy: posts the ante 10; "
            f"Ann: posts small blind 50; {DEAL}Cy: calls 100; Ann: folds; "
            f"Uncalled bet (50) returned to Cy; {RUN_OUT}Cy: shows [Qs Qd]; "
            "Cy collected 112 from side pot; Bob: shows [Ks Kd]; Bob collected 12 from main pot",
            "124 Main pot 12. Side pot 112. | Rake 0",
            HOLDEM,
            "Ann 500; Bob 4; Cy 500",
        ),
        money(Ann=-60, Bob=8, Cy=52),
    ),
    "an unmatched ante goes back": (
        hand(
            "Ann: posts the ante 10; Bob: posts the ante 4 and is all-in; "
            f"Ann: posts small blind 50; {DEAL}Uncalled bet (56) returned to Ann; "
            f"{RUN_OUT}Ann: shows [Qs Qd]; Bob: shows [Ks Kd]; Bob collected 8 from pot",
            "8 | Rake 0",
            HOLDEM,
            "Ann 500; Bob 4",
            button=1,
        ),
        money(Ann=-4, Bob=4),
    ),
    "a big-blind ante": (
        hand(
            f"Bob: posts the ante 100; Ann: posts small blind 50; Bob: posts big blind 100; {DEAL}"
            "Cy: folds; Ann: raises 100 to 200 and is all-in; Bob: calls 100; "
            f"{ACES_WIN}Ann collected 500 from pot",
            "500 | Rake 0",
            HOLDEM,
            "Ann 200; Bob 500; Cy 500",
        ),
        money(Ann=300, Bob=-300, Cy=0),
    ),
    "an all-in player who is away is folded": (
        hand(
            f"Ann: posts small blind 50; Bob: posts big blind 100 and is all-in; {DEAL}Cy: folds; "
            "Ann: calls 50; Bob: folds; Ann collected 200 from pot",
            "200 | Rake 0",
            HOLDEM,
            "Ann 500; Bob 100 is sitting out; Cy 500",
        ),
        money(Ann=100, Bob=-100, Cy=0),
    ),
    "a small blind who is away and covers is folded": (
        hand(
            f"Ann: posts small blind 50; Bob: posts big blind 30 and is all-in; {DEAL}Cy: folds; "
            "Ann: folds; Uncalled bet (20) returned to Ann; Bob collected 60 from pot",
            "60 | Rake 0",
            HOLDEM,
            "Ann 500 is sitting out; Bob 30; Cy 500",
        ),
        money(Ann=-30, Bob=30, Cy=0),
    ),
    "fixed limit completes a short all-in": (
        hand(
            f"{BLINDS}Cy: raises $0.50 to $2.50 and is all-in; Ann: raises $1.50 to $4; "
            f"Bob: folds; Uncalled bet ($1.50) returned to Ann; {RUN_OUT}Ann: shows [As Ad]; "
            "Cy: mucks hand; Ann collected $7 from pot",
            "$7 | Rake $0",
            stars("Hold'em Limit ($2/$4 USD)"),
            "Ann $100; Bob $100; Cy $2.50",
        ),
        money(Ann=4.5, Bob=-2, Cy=-2.5),
    ),
    "fixed limit with no cap": (
        hand(
            f"{BLINDS}Ann: raises $2 to $4; Bob: raises $2 to $6; Ann: raises $2 to $8; "
            "Bob: raises $2 to $10; Ann: folds; Bob collected $16 from pot",
            "$16 | Rake $0",
            stars("Hold'em Limit ($2/$4 USD)"),
            "Ann $100; Bob $100",
            button=1,
        ),
        money(Ann=-8, Bob=8),
    ),
    "a bomb pot": (
        hand(
            f"Ann: posts the ante $5; Bob: posts the ante $5; Cy: posts the ante $5; {DEAL}"
            "Dealt to Cy [As Ad]; *** FLOP *** [2c 7d 9h]; Ann: checks; Bob: bets $2; Cy: folds; "
            "Ann: folds; Uncalled bet ($2) returned to Bob; Bob collected $14.25 from pot",
            "$15 | Rake $0.75",
            GG.format("Hold'em No Limit ($1/$2)"),
        ),
        money(Ann=-5, Bob=9.25, Cy=-5),
    ),
    "Fusion": (
        hand(
            f"{BLINDS}Dealt to Bob [As Ad]; Cy: folds; Ann: calls $1; Bob: checks; "
            "*** FLOP *** [2c 7d 9h]; Dealt to Bob [As Ad] [Kc]; Ann: folds; "
            "Bob collected $4 from pot",
            "$4 | Rake $0",
            stars("Fusion Pot Limit ($1/$2 USD)"),
        ),
        money(Ann=-2, Bob=2, Cy=0),
    ),
    "a short bring-in, and a shared last card": (
        hand(
            "Ann: posts the ante 1; Bob: posts the ante 1; *** 3rd STREET ***; Dealt to Ann [2c]; "
            "Dealt to Bob [Kc]; Ann: brings in for 2 and is all-in; Bob: calls 3; "
            "Uncalled bet (1) returned to Bob; *** 4th STREET ***; *** 5th STREET ***; "
            "*** 6th STREET ***; *** RIVER *** [2d]; Ann: shows [2h 5d 2c 7h 9s Jc 2d]; "
            "Bob: shows [Kd 3d Kc 8h Ts Qc]; Ann collected 6 from pot",
            "6 | Rake 0",
            TOURNAMENT.format("7 Card Stud Limit", "10/20"),
            "Ann 3; Bob 500",
            summary="Board [2d]",
        ),
        money(Ann=3, Bob=-3),
    ),
}


@pytest.mark.parametrize("name", HANDS)
def test_results(name):
    text, expected = HANDS[name]
    assert nets(text) == expected
    for state in (only(text).replay().state, *(step.state for step in only(text).steps())):
        twin = pickle.loads(pickle.dumps(state))
        assert (twin.log, twin.actor, twin.legal) == (state.log, state.actor, state.legal)


def test_a_cap_keeps_the_rest_of_a_stack_out_of_the_hand():
    text = SHOWDOWN.replace("$2 USD", "$2 - $100 Cap -  USD").replace("Bob ($100", "Bob ($250")
    record = only(text.replace("$94 and is all-in", "$94 and has reached the $100 cap"))
    assert record.starting_stacks == (100, 250, 100)
    assert (record.replay().stacks, record.replay().mismatch) == ((99, 150, 198), None)


def test_a_cash_out_at_pokerstars_replaces_the_pot():
    text = SHOWDOWN.replace(
        "Cy collected $198 from pot",
        "Cy cashed out the hand for $170 | Cash Out Fee $1.72\nBob cashed out the hand for $20",
    )
    replay = only(text).replay()
    assert (replay.payoffs, replay.net) == ((-1, -100, 98), (-1, -80, 70))
    assert (replay.cashed_out, replay.rake, replay.mismatch) == ((1, 2), 3, None)
    swapped = text.replace("Ks Kd", "?").replace("As Ad", "Ks Kd").replace("?", "As Ad")
    assert "201.00 to Bob" in only(swapped).replay().mismatch


@pytest.mark.parametrize(
    ("lines", "net"),
    [
        ("Cy: Chooses to EV Cashout\nCy: Pays Cashout Risk ($12.5)", money(Bob=-100, Cy=85.5)),
        ("Bob: Receives Cashout ($17)", money(Bob=-83, Cy=98)),
        ("Cy: pay premium of all-in insurance ($4)", money(Bob=-100, Cy=94)),
        ("Bob: get compensation for all-in insurance ($40)", money(Bob=-60, Cy=98)),
        ("Cy wins the $10 bounty for eliminating Bob", money(Bob=-100, Cy=108)),
    ],
)
def test_deals_outside_the_pot_count_only_in_the_net(lines, net):
    text = SHOWDOWN.replace("*** SUMMARY", f"{lines}\n*** SUMMARY")
    assert nets(text) == {"Ann": -1, **net}
    assert only(text).replay().payoffs == (-1, -100, 98)


@pytest.mark.parametrize(("year", "is_sound"), [("2006", True), ("2020", False)])
def test_old_pots_were_split_into_large_chips(year, is_sound):
    text = hand(
        f"{BLINDS}Cy: folds; Ann: raises $98 to $100 and is all-in; Bob: calls $98 and is all-in; "
        f"{RUN_OUT}Ann: shows [As Kd]; Bob: shows [Ad Ks]; Ann collected $99.75 from pot; "
        "Bob collected $99.50 from pot",
        "$200 | Rake $0.75",
    )
    assert (only(text.replace("2020", year)).replay().mismatch is None) == is_sound


def test_each_run_must_go_to_the_player_whose_cards_win_it():
    """Each player wins one run either way, so the totals alone would agree."""
    swapped = TWICE.replace("Ks Kd", "??").replace("As Ad", "Ks Kd").replace("??", "As Ad")
    assert "gives run 1 to Cy, but the play awards" in only(swapped).replay().mismatch


def test_the_winners_of_both_runs_may_be_listed_together():
    together = TWICE.replace("*** SECOND SHOWDOWN ***\n", "")
    assert together != TWICE
    assert nets(together) == nets(TWICE)
