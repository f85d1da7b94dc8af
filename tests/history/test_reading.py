import gc
import pickle
import sysconfig
import tracemalloc
from decimal import Decimal

import pytest

import pokereval as pe
from pokereval import games, history
from pokereval.history._formats import FORMATS, Format
from pokereval.history._hand import Hand, RecordedAction
from pokereval.history._money import Chip
from tests.history.samples import HAND


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["A.PHH", "A.PHHS"])
def test_files_as_windows_saves_them(tmp_path, encoding, name):
    history.write(tmp_path / name, HAND)
    (tmp_path / name).write_text((tmp_path / name).read_text(), encoding, newline="\r\n")
    assert [record.replay().stacks for record in history.read(tmp_path)] == [HAND.stacks]


@pytest.mark.slow
def test_hands_are_parsed_one_at_a_time(tmp_path):
    def peak(hands):
        history.write(tmp_path / "a.phhs", [history.record(HAND)] * hands, overwrite=True)
        records = history.read(tmp_path / "a.phhs")
        next(records)  # which reads the bytes
        tracemalloc.start()
        for number, record in enumerate(records, 2):
            assert record.replay().done
            # Without the GIL, tomli leaves garbage, and Python lets megabytes of it gather.
            if number % 100 == 0 and sysconfig.get_config_var("Py_GIL_DISABLED"):
                gc.collect()
        assert number == hands
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(2000) < peak(200) + 200_000


def read_steals(stream, file):
    """A format of one hand a line: the button raises to that amount, and the blinds fold."""
    for number, line in enumerate(stream, 1):
        actions = (
            *(RecordedAction("deal", seat, (None, None)) for seat in range(3)),
            RecordedAction("raise", 2, amount=Decimal(line), text=f"Cy makes it {line.strip()}"),
            RecordedAction("fold", 0),
            RecordedAction("fold", 1),
        )
        yield Hand(
            rules=games.holdem(blinds=(25, 50)),
            players=("Al", "Bo", "Cy"),
            starting_stacks=(50, 50, 50),
            actions=actions,
            finishing_stacks=None,
            chip=Chip(decimals=2),
            source=f"{file}, line {number}",
        )


def test_another_format_is_one_more_reader(tmp_path, monkeypatch):
    steals = Format(lambda head: head[:1].isdigit(), read_steals)
    monkeypatch.setattr("pokereval.history._formats.FORMATS", [*FORMATS, steals])
    (tmp_path / "a.steals").write_text("1.50\n0.60\n")
    legal, illegal = history.read(tmp_path)
    assert legal.replay().payoffs == (Decimal("-0.25"), Decimal("-0.50"), Decimal("0.75"))
    assert next(legal.steps()).text == "Cy makes it 1.50"
    with pytest.raises(pe.PokerError, match=r"a\.steals, line 2: action 4, 'Cy makes it 0\.60'"):
        illegal.replay()

    history.write(tmp_path / "a.phh", legal)
    for copy in (*history.read(tmp_path / "a.phh"), pickle.loads(pickle.dumps(legal))):
        assert (copy.variant, copy.players) == ("NT", ("Al", "Bo", "Cy"))
        assert copy.actions[3] == "p3 cbr 1.50"
        assert copy.replay().stacks == legal.replay().stacks
