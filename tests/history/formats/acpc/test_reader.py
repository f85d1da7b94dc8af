import pickle
import shutil
from decimal import Decimal

import pytest

import pokereval as pe
from pokereval import games, history
from tests.history.formats.acpc.texts import LIMIT_LOG, LOGS, NO_LIMIT, NO_LIMIT_LOG

HALF, UNKNOWN = Decimal("2.5"), Decimal("inf")
SMALL_HAND = "STATE:0:r6c/cr14f:7c2d|AsKs/Kd8h3c:-6|6:Ann|Bob\n"


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "a.log").write_text(text)
        return list(history.read(tmp_path / "a.log", **options))

    return read


def payoffs(records):
    replays = [record.replay() for record in records]
    assert all(each.done and not each.mismatch for each in replays)
    return [each.payoffs for each in replays]


def test_no_limit(read):
    records = read(NO_LIMIT_LOG)
    assert payoffs(records) == [(-250, 250), (20000, -20000), (50, -50)]
    first = records[0]
    assert (first.players, first.hand_id) == (("Ann", "Bob"), "0")
    assert (first.rules, first.starting_stacks) == (games.holdem((50, 100)), (20000, 20000))
    assert first.actions[-3:] == ("p1 cc", "p2 cbr 450", "p1 f")


def test_limit_keeps_the_halves_of_a_split_pot(read):
    records = read(LIMIT_LOG)
    assert payoffs(records) == [(-30, -10, 40), (-5, HALF, HALF)]
    assert records[0].starting_stacks == (UNKNOWN,) * 3


def test_rounded_thirds_are_no_mismatch(read):
    hand = "STATE:0:ccfc/ccc/ccc/ccc:2c3d|2d3h|2h3s|2s3c/AsKsQs/Js/Ts"
    [(lost, *won)] = payoffs(read(f"{hand}:-5|1.666667|1.666667|1.666667:a|b|c|d\n"))
    assert (lost, sum(won)) == (-5, 5)
    assert all(abs(float(each) - 5 / 3) < 2e-6 for each in won)


@pytest.mark.parametrize("text", LOGS)
def test_records_pickle_and_convert(read, text, tmp_path):
    records = read(text)
    assert pickle.loads(pickle.dumps(records)) == records
    history.write(tmp_path / "a.phhs", records)
    assert payoffs(history.read(tmp_path / "a.phhs")) == payoffs(records)


@pytest.mark.parametrize(
    ("old", "new", "mismatch"),
    [
        ("-30|-10|40", "40|-10|-30", "the play awards 70 to Cat"),
        ("-5|2.5|2.5", "-5|2|3", "the play pays -5|2.5|2.5, but the log has -5|2|3"),
    ],
)
def test_wrong_payoffs_are_a_mismatch(read, old, new, mismatch):
    records = pickle.loads(pickle.dumps(read(LIMIT_LOG.replace(old, new))))
    [found] = filter(None, (record.replay().mismatch for record in records))
    assert found.startswith(mismatch)


@pytest.mark.parametrize("name", ["small.game", "holdem.nolimit.2p.reverse_blinds.game"])
def test_a_game_file_beside_the_log_comes_first_in_a_folder_or_a_zip(tmp_path, name):
    folder = tmp_path / "all" / "logs"
    folder.mkdir(parents=True)
    (folder / name).write_text(NO_LIMIT)
    (folder / "a.log").write_text(f"# name/game/hands/seed a /else/where/{name} 1 0\n{SMALL_HAND}")
    (folder / "notes.md").write_text(f"A hand looks like this:\n{SMALL_HAND}")
    (folder / "build.log").write_text("all done")
    for path in (folder, shutil.make_archive(tmp_path / "logs", "zip", folder.parent)):
        [record] = history.read(path)
        assert (record.rules.blinds, record.starting_stacks) == ((1, 2), (400, 400))


def test_each_match_of_a_log_has_its_own_game(read):
    limits = [record.rules.limit for record in read(NO_LIMIT_LOG + LIMIT_LOG)]
    assert limits == ["no"] * 3 + ["fixed"] * 2


def test_with_no_heading_only_an_all_in_shows_the_stacks(read):
    _, bet, all_in, fold, _ = NO_LIMIT_LOG.splitlines(keepends=True)
    assert read(bet + fold)[0].starting_stacks == (UNKNOWN, UNKNOWN)
    assert read(bet + fold + all_in.replace("20000", "9000"))[0].starting_stacks == (9000, 9000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SMALL_HAND, "line 1 does not fit no-limit Texas hold'em with blinds of 50/100"),
        (f"# name/game/hands/seed a small.game 1 0\n{SMALL_HAND}", "put 'small.game' beside"),
        ("STATE:0:f:9s9d|8c3h:1|-1:Ann|Bob\n", "but the log has 1.-1"),
        (NO_LIMIT_LOG.splitlines()[1], "no payoff shows the blinds"),
        ("STATE:0:", "no line is a whole hand"),
    ],
)
def test_a_log_that_does_not_show_its_game_is_refused(read, text, cause):
    with pytest.raises(pe.PokerError, match=f"the game is not known, .*{cause}"):
        read(text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cr700f", "cr700", "line 2: the betting 'r250c/cr700' stops before the end"),
        ("r700", "r30000", "line 2: 'r30000' is not legal.*put it beside the log"),
        ("-250|250", "nan|nan", "line 2: .* is not STATE:number"),
        ("250:Ann|Bob", "250:Ann", "line 2: .* same number of players"),
        ("250:Ann", "250:" + "n" * 5000, "line 2: a line may have at most 4,096"),
        ("ob\nSCORE:-20200|20200:Ann|Bob\n", "", "line 4: the log stops in the middle"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named_and_the_rest_are_read(read, old, new, cause):
    errors = []
    assert len(read(NO_LIMIT_LOG.replace(old, new), on_error=errors.append)) == 2
    with pytest.raises(pe.PokerError, match=cause):
        raise errors.pop()
    assert not errors
