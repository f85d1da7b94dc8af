import re

import pytest

from pokereval.games._rules.catalogue import CATALOGUE


@pytest.mark.parametrize("game", CATALOGUE)
def test_a_few_hands_of_each_game(run, game):
    table = () if CATALOGUE[game].make().deck else ("--players", 3, "--jokers", 1)
    arguments = ("play", game, "--seed", 1, "--hands", 3, *table)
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
