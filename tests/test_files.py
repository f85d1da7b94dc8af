import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokereval._files import as_text

MARKED = ["utf-8-sig", "utf-16", "utf-32"]
UNMARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def read(data):
    return as_text(io.BufferedReader(io.BytesIO(data))).read()


@pytest.mark.parametrize("encoding", MARKED + UNMARKED)
@pytest.mark.parametrize("text", ["", "A", "AA", "A♥K♥", "A♠ K♠ Q♠ J♠ T♠\n", "José,AsKs\n"])
def test_short_files_in_each_unicode_encoding(text, encoding):
    assert read(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r")), st.sampled_from(UNMARKED))
def test_any_text_after_a_byte_order_mark(text, encoding):
    assert read(f"\ufeffA{text}".encode(encoding)) == f"A{text}"


@pytest.mark.parametrize("name", ["José", "Søren", "O’Neil", "€uro"])
def test_windows_text_however_late_it_comes(name):
    text = "As Ks\n" * 20_000 + name
    assert read(text.encode("cp1252")) == text


def test_lines_saved_in_two_encodings():
    assert read("Zoë\r\n".encode() + "José\r".encode("cp1252")) == "Zoë\nJosé\n"


def test_half_a_character_is_not_taken_for_a_letter():
    assert read("AsKs".encode("utf-16-le")[:-1]) == "AsK\ufffd"


def test_a_line_is_read_without_the_rest_of_the_file():
    source = io.BytesIO(b"As Ks\n" * 1_000_000)
    stream = as_text(io.BufferedReader(source))
    assert stream.readline() == "As Ks\n"
    assert source.tell() < 1_000_000
