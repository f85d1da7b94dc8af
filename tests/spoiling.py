"""Strategies that spoil sound text, files and archives."""

import io
import zipfile

from hypothesis import strategies as st

PIECES = [
    *"\n\r\0\t \"'[](){},;:-+%@#=.?\\/0189AKTJaxsohcdp♠\ufeff\u0663\u00b2\ud800",
    *[
        "inf",
        "nan",
        "-1",
        "1e400",
        "1e-99",
        "9" * 50,
        "true",
        "[[",
        "'''",
        "??",
        "Jk",
        "10",
        "[1]\n",
    ],
    *[
        "p1",
        "p2",
        "p9",
        " sm",
        " sd",
        " pb",
        " cbr ",
        " cc",
        " f",
        "d db ",
        "d dh ",
        "variant",
        "FR",
    ],
]


def mangled(*texts):
    """One of the texts, with a few stretches replaced."""
    edit = st.tuples(
        st.floats(0, 1), st.integers(0, 4), st.sampled_from(["", *PIECES]) | st.text(max_size=2)
    )

    def apply(text, edits):
        for where, length, piece in edits:
            at = int(where * len(text))
            text = text[:at] + piece + text[at + length :]
        return text

    return st.builds(apply, st.sampled_from(texts), st.lists(edit, max_size=3))


def damaged(*files):
    """One of the files, with a few bytes changed, lost or added, or with its end cut off."""
    piece = st.binary(max_size=4) | st.sampled_from([b"\xff" * 4, b"\0" * 4, b"\0\0\x80\x7f"])
    # A length of None overwrites, which keeps an archive's offsets right.
    length = st.sampled_from([None, None, None, None, 0, 1, 10**6])

    def apply(content, edits):
        for where, length, piece in edits:
            at = where % (len(content) + 1)
            end = at + (len(piece) if length is None else length)
            content = content[:at] + piece + content[end:]
        return content

    # An archive's directory is at its end.
    edit = st.tuples(st.integers(0, 10**6) | st.integers(-300, -1), length, piece)
    return st.builds(apply, st.sampled_from(files), st.lists(edit, min_size=1, max_size=3))


def zipped(members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(content), compression)
    return stream.getvalue()


@st.composite
def repacked(draw, *archives):
    """An archive with one member spoilt, and a checksum that suits it."""
    with zipfile.ZipFile(io.BytesIO(draw(st.sampled_from(archives)))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = draw(st.just("solution.json") | st.sampled_from(list(members)))
    is_text = name.endswith(".json")
    members[name] = draw(mangled(members[name].decode()) if is_text else damaged(members[name]))
    return zipped(members)


def as_bytes(content):
    return content.encode(errors="surrogatepass") if isinstance(content, str) else content


def shuffled_lines(*texts):
    """One of the texts, with a few lines lost, repeated, moved or taken from another."""
    every = [line for text in texts for line in text.splitlines(keepends=True)]
    edit = st.tuples(st.floats(0, 1), st.integers(0, 1), st.sampled_from(["", *every]))

    def apply(text, edits):
        lines = text.splitlines(keepends=True)
        for where, length, line in edits:
            at = int(where * len(lines))
            lines[at : at + length] = [line]
        return "".join(lines)

    return st.builds(apply, st.sampled_from(texts), st.lists(edit, min_size=1, max_size=3))
