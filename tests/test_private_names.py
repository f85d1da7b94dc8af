"""The check that keeps each subpackage out of the others' private names."""

import runpy
from pathlib import Path

import pytest

CHECK = runpy.run_path(str(Path(__file__).parents[1] / ".ci" / "check_private_names.py"))
LOWER = """
_LIMIT = 1
class State:
    _cache: dict
    def __init__(self):
        self._pot, self._board = 0, []
"""
SIBLING = """
_SIZE = 1
class Seat:
    def __init__(self):
        self._chips, self._board = 0, []
"""


def faults(tmp_path, source):
    files = {
        "lower/_state.py": LOWER,
        "upper/_seat.py": SIBLING,
        "upper/use.py": f"from poker.lower._state import State\n{source}",
    }
    for name, text in files.items():
        (tmp_path / "poker" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "poker" / name).write_text(text)
    return [fault.rpartition("use.py:")[2] for fault in CHECK["find_faults"](tmp_path / "poker")]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("from poker.lower._state import _LIMIT as LIMIT", "_LIMIT"),
        ("from poker.lower import _state; _state._LIMIT", "_LIMIT"),
        ("state._pot", "_pot"),
        ("state._pot = 1", "_pot"),
        ("self.state._cache", "_cache"),
        ("self._pot", "_pot"),
        ("either._board", "_board"),
    ],
)
def test_another_subpackage_s_private_name_is_refused(tmp_path, source, name):
    assert faults(tmp_path, source) == [f"2: {name} is private to lower"]


@pytest.mark.parametrize(
    "source",
    [
        "from poker.lower import _state",
        "from poker.upper._seat import _SIZE",
        "seat._chips",
        "self._board",
        "row._replace(), state.__dict__",
    ],
)
def test_a_subpackage_may_use_its_own(tmp_path, source):
    assert faults(tmp_path, source) == []
