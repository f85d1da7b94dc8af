from decimal import Decimal

import pytest

import pokereval as pe
from pokereval.games._engine.card_source import BOARD
from pokereval.history._formats.phh.notation import read_actions, write_action
from pokereval.history._hand import RecordedAction


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("d dh p2 As??", ("deal", 1, (pe.Card("As"), None), 0)),
        ("d db 2c", ("board", BOARD, (pe.Card("2c"),), 0)),
        ("p1 pb", ("bring-in", 0, (), 0)),
        ("p10 f", ("fold", 9, (), 0)),
        ("p1 cc", ("call", 0, (), 0)),
        ("p1 cbr 1.50", ("raise", 0, (), Decimal("1.50"))),
        ("p1 sd", ("draw", 0, (), 0)),
        ("p1 sd Kh", ("draw", 0, (pe.Card("Kh"),), 0)),
        ("p1 sm Kh", ("show", 0, (pe.Card("Kh"),), 0)),
        ("p1 sm -", ("show", 0, None, 0)),
        ("p1 sm", ("muck", 0, (), 0)),
    ],
)
def test_each_action_is_read_and_written(text, meaning):
    assert [*read_actions([text])] == [RecordedAction(*meaning, text)]
    assert write_action(RecordedAction(*meaning)) == text


def test_a_comment_stays_a_comment():
    (comment,) = read_actions([write_action(RecordedAction("comment", text="p1 f"))])
    assert comment.kind == "comment"
