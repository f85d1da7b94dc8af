import io

import pytest

import pokereval as pe
from pokereval.cli._readers.hand_file import HandFile


def test_a_row_with_only_its_board_is_refused_at_its_line():
    hands = HandFile(io.StringIO("hole,board\nAsKs,2c3c4c5d9h\n,2c3c4c5d9h\n"), [], print)
    with pytest.raises(pe.PokerError, match="no hole cards"):
        list(hands)
    assert hands.line == 3


def test_a_file_of_boards_needs_no_hole_cards():
    hands = HandFile(io.StringIO("id,board\n1,2c3c4c5d9h\n"), [], print)
    assert [(len(hand), len(board)) for hand, board in hands] == [(0, 5)]
