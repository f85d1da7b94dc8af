import re

import pytest

import pokereval as pe
from pokereval.games._catalogue import CATALOGUE


@pytest.mark.slow
@pytest.mark.parametrize("game", CATALOGUE)
def test_a_few_hands_of_each_game(run, game):
    table = () if CATALOGUE[game]().deck else ("--players", 3, "--jokers", 1)
    arguments = ("play", game, "--seed", 1, "--hands", 3, *table)
    answers = b"call\npat\n" * 199
    if CATALOGUE[game]().discards:
        answers = "".join(f"call\n{card}\n" for card in pe.Ranking().deck).encode() * 9
    outcome = run(*arguments, stdin=answers)
    assert (outcome.status, outcome.err) == (0, "")
    assert re.search(r"[Pp]ot: .*(wins|split) with", outcome.out)
    assert re.search(r"You leave with [\d,]+ chips\.\n$", outcome.out)
    assert outcome == run(*arguments, stdin=answers)


def test_the_screen_says_what_is_wild_and_what_to_discard(run):
    assert re.search(r"Wild for you: [2-9TJQKA]\n", run("play", "low-hole-wild", "--seed", 1).out)
    outcome = run("play", "pineapple", "--seed", 1, stdin=b"call\n" * 9 + b"pat\n")
    assert "1 card to discard> pat\nSorry:" in outcome.out


def test_a_typo_is_asked_again_and_the_end_of_input_leaves(run):
    outcome = run("play", "--seed", 1, stdin=b"cal\nraise 3\n\xff\n")
    assert outcome.status == 0
    assert "Sorry:" in outcome.out
    assert "You leave with 1,000 chips, and the last hand does not count." in outcome.out


def test_every_run_is_shown_with_its_winner_and_then_the_rake(run):
    table = ("--players", 2, "--stack", 5, "--hands", 1, "--seed", 1)
    outcome = run("play", *table, "--runs", 3, "--rake", "30%", "--rake-cap", 2)
    runs = re.findall(r"^Run \d: (.*)\n.*\n.*\nPot: ", outcome.out, re.MULTILINE)
    assert len(set(" ".join(runs).split())) == 15
    assert re.search(r"\nPot: .*\nThe house rakes 2\n.* wins \d", outcome.out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--rake", "5"), '"0%" to "100%"'),
        (("--rake-cap", "5"), "needs a rake"),
        (("stud", "--runs", "2"), "has no board"),
    ],
)
def test_a_bad_rake_or_number_of_runs_gets_one_message(run, arguments, message):
    outcome = run("play", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_an_endless_line_is_refused(run):
    outcome = run("play", "holdem", "--seed", 1, stdin=b"x" * 100_000)
    assert (outcome.status, "an answer may have at most" in outcome.err) == (2, True)
