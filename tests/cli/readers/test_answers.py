import pytest

import pokereval as pe
from pokereval import games
from pokereval.cli._readers.answers import read_decision
from tests.games.playing import play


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


@pytest.mark.parametrize(
    ("rules", "answer", "message"),
    [
        (games.pineapple(), "ks", "^you cannot discard Ks: you hold As Ad 7c$"),
        (games.pineapple(), "as ad", "^type the 1 card to discard$"),
        (games.pineapple(), "pat", "^type the 1 card to discard$"),
        (games.five_card_draw(), "as as", "^you cannot discard As As: you hold As Ad 7c "),
    ],
)
def test_a_refused_discard_speaks_to_the_player(rules, answer, message):
    view = play(rules.deal([100] * 2, 1, ["As Ad 7c", None]), "c c").view(0)
    with pytest.raises(pe.PokerError, match=message):
        read_decision(answer, view)
    assert read_decision("discard 7c", view) == games.draw("7c")


def test_either_joker_can_be_discarded():
    rules = games.five_card_draw(ranking=pe.Ranking(jokers=2))
    for joker in (52, 53):
        state = play(rules.deal([100] * 2, 1, [[joker, 0, 1, 2, 3], None]), "c c")
        state.apply(read_decision("jk", state.view(0)))
        assert state.hands[0][:4] == (0, 1, 2, 3)
