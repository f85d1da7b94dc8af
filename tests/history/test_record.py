import json

import pytest

from pokereval import history
from tests.history.samples import HAND


def test_a_record_cannot_be_changed(tmp_path):
    notes = {"reads": [["tight"]]}
    record = history.record(HAND, _notes=notes)
    notes["reads"][0].append("loose")
    with pytest.raises(TypeError, match="cannot be changed"):
        record.fields["starting_stacks"][0] = 5000
    with pytest.raises(TypeError, match="cannot be changed"):
        record.fields["_notes"]["reads"][0].clear()
    with pytest.raises(TypeError):
        record.fields["variant"] = "FT"

    history.write(tmp_path / "a.phh", record)
    for each in (record, *history.read(tmp_path / "a.phh")):
        assert each.fields["starting_stacks"] == [100, 100]
        assert each.fields["_notes"] == {"reads": [["tight"]]}
        assert json.loads(json.dumps(dict(each.fields))) == each.fields


@pytest.mark.parametrize("public", [history.Record, history.Replay, history.Step])
def test_every_member_has_a_docstring(public):
    fields = getattr(public, "__dataclass_fields__", ())
    assert all(f"`{name}`" in public.__doc__ for name in fields)
    names = [name for name in vars(public) if not name.startswith("_") and name not in fields]
    members = [vars(public)[name] for name in names]
    assert members
    assert all(each.__doc__ for each in members)
