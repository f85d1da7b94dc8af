from itertools import islice

import pytest

import pokereval as pe
from pokereval import games, history
from pokereval.history._formats.phh.fields import read_fields
from pokereval.history._formats.phh.writer import fields_of
from tests.history.real_hands import real_hands
from tests.history.samples import HAND


def test_names_and_user_fields_survive(tmp_path):
    names = ['O\'Neil "the\\Kid"\n[2]\nvariant = 1', "Zoë ♠\x1b"]
    written = history.record(HAND, players=names, _notes={"a": [{"b": 1}]})
    history.write(tmp_path / "a.phhs", [written, written])
    assert list(history.read(tmp_path / "a.phhs")) == [written, written]


@pytest.mark.parametrize(
    "rules",
    [
        games.five_card_stud(),
        games.holdem(ranking="joker"),
        games.omaha(cards=5),
        games.seven_card_stud(),
    ],
    ids=str,
)
def test_a_failed_write_leaves_the_file_intact(tmp_path, rules):
    (tmp_path / "a.phhs").write_text("precious")
    with pytest.raises(pe.PokerError, match="PHH cannot express"):
        history.write(tmp_path / "a.phhs", [HAND, rules.deal([100, 100])], overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_phh_file_holds_one_hand(tmp_path):
    with pytest.raises(pe.PokerError, match="exactly one hand"):
        history.write(tmp_path / "a.phh", [HAND, HAND])


@pytest.mark.parametrize("name", ["wsop-2023", "single", "online-2009.phhs"])
def test_the_typed_hand_alone_holds_all_that_decides_a_real_hand(name):
    for record in islice(history.read(real_hands(f"phh/{name}")), 200):
        again = history.Record(fields_of(read_fields(record.fields, "").hand))
        assert (again.variant, again.players) == (record.variant, record.players)
        assert again.finishing_stacks == record.finishing_stacks
        assert again.replay().stacks == record.replay().stacks
        assert again.replay().state.log == record.replay().state.log
