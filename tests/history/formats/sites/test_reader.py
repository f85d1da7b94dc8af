"""Names, chat, the ways that files are saved, and text that is faulty."""

import pickle
import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokereval import PokerError
from pokereval.history._formats.sites import is_site_text
from tests.history.formats.sites.texts import (
    CASH,
    DRAW,
    SAMPLES,
    SHOWDOWN,
    STEAL,
    STUD,
    TWICE,
    money,
    nets,
    only,
    read,
)

NAMES = [
    *("Bob: folds", "Bob: raises $4 to $6", "Bob collected $9", "Dee ", "folds", "a: b: c"),
    *("Bob [As Kd]", "[2c]", "Seat 1", "Seat 9: Al (5 in chips)", "Dealt to Bob", "*** FLOP ***"),
    *('Bob said, "hi', '"Bob"', "Bob leaves the table", "Hand cancelled", "Total pot $5"),
    *("=1+1", "[b]é[/b]", "won ($7)", "mucked [2c 2d]", "Poker Hand #1:", "Uncalled bet ($4)"),
]


def renamed(text, **names):
    return re.sub("|".join(names), lambda found: names[found[0]], text)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_text(name):
    for text in (SHOWDOWN, STEAL, TWICE, STUD, DRAW):
        for old in ("Ann", "Cy"):
            expected = {name if each == old else each: net for each, net in nets(text).items()}
            assert nets(renamed(text, **{old: name})) == expected


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.text(':[]() "$,2cA*#', min_size=1).map(str.strip), min_size=3, max_size=3))
def test_names_that_begin_with_each_other(parts):
    names = {"Ann": f"x{parts[0]}", "Bob": f"x{parts[0]}:{parts[1]}"}
    names["Cy"] = f"x{parts[0]} [{parts[2]}]"
    assert list(nets(renamed(SHOWDOWN, **names)).values()) == [-1, -100, 98]


@pytest.mark.parametrize("speaker", ["Bob", "Dee [observer]"])
def test_chat_can_imitate_any_line(speaker):
    chat = "".join(f'{speaker} said, "{line}"\n' for line in SHOWDOWN.splitlines())
    for mark in ("*** HOLE", "Bob: checks", "*** SUMMARY", "Seat 3: Cy (button)"):
        assert nets(SHOWDOWN.replace(mark, chat + mark)) == nets(SHOWDOWN)


@pytest.mark.parametrize(
    "notice",
    [
        *("Dee 99 joins the table at seat #4", "Dee 99: sits out", "Bob has timed out"),
        *("Dee 99 will be allowed to play after the button", "Dee99 is feeling happy"),
        *("Bob takes the add-on and receives 2000 chips for $5.00", "Betting is capped"),
        *("Bob wins the $0.25 bounty for eliminating Cy", "Bob wins a 'Step 2' ticket"),
        "Bob wins ₹1,520 .35 for eliminating Cy and their own bounty increases by ₹1 to ₹2",
        "Bob finished the tournament in 2nd place and received $5.40.",
    ],
)
def test_notices_are_passed_over(notice):
    assert nets(STUD.replace("Ann: folds", f"{notice}\nAnn: folds")) == nets(STUD)


def test_details():
    record = only(SHOWDOWN)
    assert (record.site, record.hand_id, record.table) == ("PokerStars", "7", "Oak")
    assert (record.unit, record.hero, record.tournament) == ("USD", 2, None)
    assert (only(TWICE).site, only(TWICE).hand_id, only(TWICE).hero) == ("GGPoker", "HD7", 1)
    assert (only(STUD).unit, only(STUD).tournament, only(STUD).hero) == ("tournament chips", "9", 1)
    assert only(SHOWDOWN.replace("Dealt to Cy [As Ad]\n", "")).hero is None


@pytest.mark.parametrize(
    ("symbol", "code", "unit"),
    [
        *(("€", " EUR", "EUR"), ("£", "", "GBP"), ("Rs. ", " INR", "INR"), ("₹", "", "INR")),
        *(("", "", "play money"), ("\ufffd", " EUR", "EUR"), ("$", " CAD", "CAD")),
    ],
)
def test_units(symbol, code, unit):
    text = SHOWDOWN.replace(" USD", code).replace("$", symbol)
    assert only(text).unit == unit
    assert nets(text) == nets(SHOWDOWN)


@pytest.mark.parametrize("stack", ["$123456.5", "$123,456.50", "$1,23,456.50", "$123.456,50"])
def test_forms_of_number(stack):
    assert only(STEAL.replace("$100", stack)).starting_stacks[0] == Decimal("123456.5")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", " \r\n"),
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.replace("\n\n\n", "\n").rstrip(),
        lambda text: text.replace("Poker", "\ufeffPoker") + "\x1a",
        lambda text: text.replace("\n", "\n  "),
        lambda text: (
            "Transcript for your last 2 hands requested by Cy\n\n"
            + text.replace("PokerStars", "*********** # 1 **************\nPokerStars")
        ),
    ],
)
def test_ways_of_saving(save):
    records, errors = read(save(SHOWDOWN + STEAL))
    assert is_site_text(save(SHOWDOWN))
    assert (errors, [each.replay().payoffs for each in records]) == (
        [],
        [(-1, -100, 98), (-1, -2, 3)],
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "why"),
    [
        ("Ann: folds", "Ann: tips the dealer $1", 11, "not understood"),
        ("Ann: folds", "Ann: surrenders", 11, "not understood"),
        ("Ann: folds", "Ann takes $1 from the pot", 11, "not understood"),
        ("Ann: folds", "Dee: calls $6", 11, "not understood"),
        ("Ann: folds", "Ann: checks", 11, "there is 5.00 to call"),
        ("Ann: folds", "Ann: posts the ante $1", 11, "nothing can be posted"),
        ("calls $4", "calls $5", 12, "there is 4.00 to call"),
        ("calls $4", "calls €4", 12, "not in the money"),
        ("calls $4", "calls $4.001", 12, "not an amount"),
        ("calls $4", "calls $4 and is all-in", 12, "98.00 left"),
        ("raises $4 to", "raises $3 to", 10, "the bet that is raised is 2.00"),
        ("$84 to $94", "$85 to $95", 16, "94.00 left"),
        ("9h] [Js]", "9h] [2c]", 18, "4 different cards"),
        ("9h Js] [3d]", "9c Js] [3d]", 19, "starting with 2c 7d 9h Js"),
        ("*** TURN *** [2c 7d 9h] [Js]\n", "", 18, "not due"),
        ("Js 3d]", "Js 3h]", 26, "the streets deal [2c 7d 9h Js 3d]"),
        ("Rake $3", "Rake $3 | Tip $1", 25, "not understood"),
        ("of Aces\n\n", "of Aces, Bonus ($5)\n\n", 29, "cash-outs and insurance come to 0"),
        ("of Aces\n\n", "of Aces (cashed out).\n\n", 29, "no line says"),
        ("of Aces\n\n", "of Aces\nCy pays $5\n", 30, "not understood"),
        ("collected $198 from pot", "cashed out the hand for $1980", 23, "more than the pot"),
        ("Cy collected $198 from pot", "Hand cancelled", 23, "was cancelled"),
        ("Seat 2: Bob ($", "Seat 2: Ann ($", 4, "seated twice"),
    ],
)
def test_a_faulty_line_is_named_and_the_rest_is_read(old, new, line, why):
    records, (error,) = read(STEAL + SHOWDOWN.replace(old, new) + STEAL)
    assert error.startswith(f"a.txt, hand 7, line {line + STEAL.count(chr(10))}, ")
    assert why in error
    assert len(records) == 2


def test_an_uncalled_bet_is_checked():
    assert "is 4.00" in read(STEAL.replace("bet ($4)", "bet ($6)"))[1][0]
    assert "is 0.00" in read(STEAL.replace("returned to Cy", "returned to Bob"))[1][0]


def test_a_replay_names_the_line_of_an_illegal_action():
    text = SHOWDOWN.replace("Ann: folds\nBob: calls $4", "Bob: calls $4\nAnn: folds")
    (_, record), _ = read(STEAL + text)
    for each in (record, pickle.loads(pickle.dumps(record))):
        with pytest.raises(PokerError, match=r"a.txt, hand 7, line 33, 'Bob: calls \$4': .*Ann is"):
            each.replay()


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"Ks Kd": "As Ad", "As Ad": "Ks Kd"}, "the play awards 201.00 to Bob"),
        ({r"shows [Ks Kd": "shows [As Ad", "shows [As Ad": "shows [Ks Kd"}, "201.00 to Bob"),
        ({"to Cy [As Ad]": "to Cy [Ac Ah]"}, "Cy shows other cards than were dealt"),
        ({"showed [Ks Kd]": "showed [Qs Qd]"}, "the summary gives Bob other cards"),
        ({"$198": "$197"}, "197.00 is collected and 3.00 is raked"),
        ({"($198)": "($197)"}, "the summary says 197.00"),
        ({"pot $201": "pot $202"}, "the total pot is 202.00"),
        ({"pot $201": "pot $201 Main pot $100. Side pot $50."}, "do not add up"),
    ],
)
def test_mismatches(changes, why):
    text = re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], SHOWDOWN)
    assert why in only(text).replay().mismatch


def test_a_draw_of_unknown_cards_that_is_not_due_is_refused():
    assert "draw('??')" in [repr(step.action) for step in only(DRAW).steps()]
    with pytest.raises(PokerError, match="'Ann: discards 1 card': this is not legal"):
        only(DRAW.replace("Ann: checks", "Ann: discards 1 card")).replay()


def test_a_mucked_hand_that_would_win_is_a_mismatch():
    assert "14.00 to Cy" in only(DRAW.replace("Qd 2d]", "Qd Qh]")).replay().mismatch


def test_a_hand_cut_off_anywhere_is_reported_or_whole():
    for size in range(1, len(SHOWDOWN.rstrip())):
        records, errors = read(SHOWDOWN[:size] + "\n\n" + STEAL)
        assert records[-1].replay().payoffs == (-1, -2, 3)
        if not errors:
            assert size >= SHOWDOWN.rindex("Rake $3") + len("Rake $3")
            assert records[0].replay().payoffs == (-1, -100, 98)


def test_a_hand_may_start_in_the_middle_of_a_line():
    records, (error,) = read(SHOWDOWN[: SHOWDOWN.index(" bets")] + STEAL)
    assert error == "a.txt, hand 7, line 15, 'Cy:': the hand is cut off here"
    assert len(records) == 1


def test_text_that_is_no_hand_is_reported():
    headless = SHOWDOWN.removeprefix(CASH + "\n")
    records, errors = read("Dear Cy,\nhere they are.\n" + STEAL + headless + STEAL + "Bye\n")
    assert [error.split(", ")[1] for error in errors] == ["line 1", "line 25", "line 77"]
    assert all(error.endswith("no part of a hand") for error in errors)
    assert len(records) == 2


@pytest.mark.parametrize(
    ("filler", "why"),
    [("x" * 100_000 + "\n", "2,000 characters"), ('Bob said, "hi"\n' * 5000, "5,000 lines")],
    ids=["line", "hand"],
)
def test_limits(filler, why):
    records, (error,) = read(SHOWDOWN.replace("Ann: folds", filler + "Ann: folds") + STEAL)
    assert why in error
    assert len(records) == 1


def test_a_hand_at_the_end_of_a_long_line_is_read():
    records, (error,) = read(STEAL + "\0" * 100_000 + STEAL)
    assert error.startswith("a.txt, line 23, ")
    assert len(records) == 2


def test_what_is_site_text():
    assert all(map(is_site_text, SAMPLES))
    assert not is_site_text("PokerStars Tournament #9, No Limit Hold'em\nBuy-In: $1/$0.10")
    assert nets(STEAL) == money(Ann=-1, Bob=-2, Cy=3)
