import re

import pytest

import pokereval as pe
from pokereval import games
from pokereval.cli._decisions import read_decision
from pokereval.cli._table_rules import GAMES
from tests.games.playing import play


@pytest.mark.parametrize("game", GAMES)
def test_a_few_hands_of_each_game(run, game):
    arguments = ("play", game, "--seed", 1, "--hands", 3, "--players", 3, "--jokers", 1)
    outcome = run(*arguments, stdin=b"call\npat\n" * 199)
    assert (outcome.status, outcome.err) == (0, "")
    assert re.search(r"[Pp]ot: .*(wins|split) with", outcome.out)
    assert re.search(r"You leave with [\d,]+ chips\.\n$", outcome.out)
    assert outcome == run(*arguments, stdin=b"call\npat\n" * 199)


def test_a_typo_is_asked_again_and_the_end_of_input_leaves(run):
    outcome = run("play", "--seed", 1, stdin=b"cal\nraise 3\n\xff\n")
    assert outcome.status == 0
    assert "Sorry:" in outcome.out
    assert "You leave with 1,000 chips, and the last hand does not count." in outcome.out


@pytest.mark.parametrize(
    ("answer", "action"),
    [
        ("fold", games.FOLD),
        ("call", games.CALL),
        ("raise 60", games.raise_to(60)),
        ("raise to $1,000", games.raise_to(1000)),
        ("bet 20", games.raise_to(20)),
        ("pot", games.raise_to(35)),
        ("all in", games.raise_to(2000)),
        ("check", None),
        ("raise", None),
        ("raise 19", None),
        ("raise 20.5", None),
        ("", None),
    ],
)
def test_what_people_type(answer, action):
    view = games.holdem().deal([2000] * 3).view(2)
    if action:
        assert read_decision(answer, view) == action
    else:
        with pytest.raises(pe.PokerError):
            read_decision(answer, view)


def test_a_bare_draw_does_not_stand_pat():
    view = play(games.five_card_draw().deal([100] * 2), "c c").view(0)
    with pytest.raises(pe.PokerError, match="type the cards"):
        read_decision("draw", view)
    assert read_decision("pat", view) == games.draw()
