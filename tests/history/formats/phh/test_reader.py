import pytest

import pokereval as pe
from pokereval import history
from tests.history.samples import HAND


def test_bad_hands_are_reported_and_the_rest_are_read(tmp_path):
    path = tmp_path / "a.phhs"
    history.write(path, [HAND] * 5)
    text = path.read_text().replace("[2]", "[2]\nx = [1,").replace("[3]", '[3]\n_a = """\n[9]\n"""')
    path.write_text(text.replace("[4]\nvariant", "[4]\nvariety"))
    errors = []
    assert [each.source[-6:] for each in history.read(path, on_error=errors.append)] == [
        *("hand 1", "hand 3", "hand 5")
    ]
    assert "a.phhs, hand 2 (from line" in str(errors[0])
    assert "a.phhs, hand 4: the field variant is missing" in str(errors[1])

    records = history.read(path)
    next(records)
    with pytest.raises(pe.PokerError, match="hand 2"):
        next(records)
    assert next(records).source.endswith("hand 3")
    with pytest.raises(pe.PokerError, match="hand 4"):
        next(records)
    assert [each.source[-6:] for each in records] == ["hand 5"]


def test_many_hands_in_a_file_named_phh_are_read(tmp_path):
    written = [history.record(HAND, hand=number, _notes={"a": 1}) for number in range(3)]
    history.write(tmp_path / "a.phhs", written)
    (tmp_path / "a.phh").write_text("# Tuesday\n\n" + (tmp_path / "a.phhs").read_text())
    assert list(history.read(tmp_path / "a.phh")) == written
    history.write(tmp_path / "a.phh", written[0], overwrite=True)
    assert list(history.read(tmp_path / "a.phh")) == written[:1]


def test_hands_pasted_with_no_break_spaces(tmp_path):
    history.write(tmp_path / "a.phhs", [HAND] * 2)
    (tmp_path / "a.txt").write_text((tmp_path / "a.phhs").read_text().replace(" ", "\xa0"), "utf-8")
    assert list(history.read(tmp_path / "a.txt")) == list(history.read(tmp_path / "a.phhs"))
