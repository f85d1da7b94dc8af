import pytest

import pokereval as pe
from pokereval import arena, games
from pokereval.history._formats.acpc.game import Game
from pokereval.history._formats.acpc.gamedef import game_in_text, write_gamedef
from tests.history.formats.acpc.texts import LIMIT, NO_LIMIT


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "a.game").write_bytes(text.encode(encoding))
        return arena.read_gamedef(tmp_path / "a.game")

    return read


def test_no_limit(read):
    assert read(NO_LIMIT) == (games.holdem((1, 2)), (400, 400))


def test_limit_has_its_own_sizes_and_cap_and_endless_stacks(read):
    rules, stacks = read(LIMIT)
    assert (rules.limit, rules.blinds, rules.cap) == ("fixed", (1, 2), 3)
    assert [street.bet for street in rules.streets] == [2, 2, 4, 8]
    assert stacks == (2**31 - 1,) * 3


def test_case_comments_and_encoding_do_not_matter(read):
    typed = "# ours\n" + NO_LIMIT.upper().replace(" = ", "\t").replace("\n", " # why\r\n") + "more"
    assert read(typed, "utf-16") == read(NO_LIMIT)


@pytest.mark.parametrize("text", [LIMIT, NO_LIMIT])
def test_a_written_game_reads_back(read, text):
    game = Game(*read(text))
    assert game_in_text(write_gamedef(game)) == game


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (NO_LIMIT, "numRanks = 13", "numRanks = 3", "numRanks must be 13, not 3"),
        (NO_LIMIT, "blind = 2 1", "blind = 1 2", "blind must be 2 1, not 1 2"),
        (NO_LIMIT, "blind = 2 1", "blind = 0 0", "needs a big blind"),
        (NO_LIMIT, "blind = 2 1", "", "has no blind"),
        (NO_LIMIT, "firstPlayer = 2 1 1 1", "", "firstPlayer must be 2 1 1 1, not 1 1 1 1"),
        (NO_LIMIT, "400 400", "20 000 20 000", "stack needs 2 numbers, not 4"),
        (NO_LIMIT, "400 400", "20,000 20,000", "line 4, .* not a setting"),
        (NO_LIMIT, "400 400", "400 2", "above the big blind of 2"),
        (NO_LIMIT, "stack", "stcak", "line 4, 'stcak"),
        (NO_LIMIT, "nolimit", "nolimit\nlimit", "line 3, 'limit': this is set twice"),
        (NO_LIMIT, "numPlayers = 2", "numPlayers = 11", "from 2 to 10"),
        (NO_LIMIT, "nolimit", "#" * 100_000, "at most 100,000 characters"),
        (LIMIT, "2 3 3 3", "3 3 3 3", "maxRaises must be 2 3 3 3"),
        (LIMIT, "blind", "stack = 30 30 30\nblind", "no sound rule for an all-in"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read, text, old, new, cause):
    with pytest.raises(pe.PokerError, match=rf"a\.game: .*{cause}"):
        read(text.replace(old, new))
