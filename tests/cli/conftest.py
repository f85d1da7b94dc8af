import io
import sys
from typing import NamedTuple

import pytest

import pokereval as pe
from pokereval.cli import main
from pokereval.cli._options import cache


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """No test may read or fill the user's own."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: folder)
    return folder


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["pokereval", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Outcome(stopped.value.code, *capsys.readouterr())

    before = pe.kernel()
    yield run
    pe.set_kernel(before)
