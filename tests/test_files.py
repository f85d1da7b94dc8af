import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval._files import as_text, read_bytes, writing

MARKED = ["utf-8-sig", "utf-16", "utf-32"]
UNMARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def read(data):
    return as_text(data).read()


@pytest.mark.parametrize("encoding", [*MARKED, "utf-8"])
@pytest.mark.parametrize("text", ["", "A", "AA", "A♥K♥", "A♠ K♠ Q♠ J♠ T♠\n", "José,AsKs\n"])
def test_short_files_in_each_unicode_encoding(text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNMARKED)
def test_files_without_a_byte_order_mark(encoding):
    text = "name,hand\nJosé,As Ks Qs Js Ts\nAnn,A♥ K♥\n"
    assert read(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r")), st.sampled_from(UNMARKED))
def test_any_text_after_a_byte_order_mark(text, encoding):
    assert read(f"\ufeffA{text}".encode(encoding)) == f"A{text}"


@pytest.mark.parametrize("name", ["José", "Søren", "O’Neil", "€uro"])
def test_windows_text_however_late_it_comes(name):
    text = "As Ks\n" * 20_000 + name
    assert read(text.encode("cp1252")) == text


def test_half_a_character_is_not_taken_for_a_letter():
    assert read("AsKs".encode("utf-16")[:-1]) == "AsK\ufffd"


def test_an_endless_stream_is_refused():
    class Zeros(io.RawIOBase):
        def read(self, size):
            return bytes(size)

    with pytest.raises(pe.PokerError, match=r"the most is 5\.0 MB"):
        read_bytes(Zeros(), 5_000_000)


def test_a_file_that_appears_during_the_work_loses_neither(tmp_path):
    with (
        pytest.raises(pe.PokerError, match=r"a-2\.txt"),
        writing(tmp_path / "a.txt", False) as ours,
    ):
        ours.write(b"ours")
        (tmp_path / "a.txt").write_text("theirs")
    assert [each.read_text() for each in sorted(tmp_path.iterdir())] == ["ours", "theirs"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_a_killed_writers_draft_is_private_and_does_not_pile_up(tmp_path):
    (path := tmp_path / "a.phhs").write_text("old")
    path.chmod(0o600)
    program = f"""
import os, pathlib
from pokereval._files import writing
with writing(pathlib.Path({str(path)!r}), True):
    os.kill(os.getpid(), 9)
"""
    for _ in range(3):
        assert subprocess.run([sys.executable, "-c", program], check=False).returncode == -9
        assert [each.stat().st_mode & 0o777 for each in tmp_path.iterdir()] == [0o600, 0o600]
    with writing(path, True) as stream:
        stream.write(b"new")
    assert [(each.read_text(), each.stat().st_mode & 0o777) for each in tmp_path.iterdir()] == [
        ("new", 0o600)
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_text_with_the_zeros_that_a_crash_leaves(encoding):
    text = "Zoë: bets €5\n" * 60 + "\0" * 501 + "José: folds\n"
    assert read(text.encode(encoding)) == text
