"""The formats of hand histories. Each turns its text into a `Hand`, and knows no replay."""

import io
from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO

from pokereval._checks.errors import PokerError
from pokereval.history._formats import sites
from pokereval.history._formats.acpc import reader as acpc
from pokereval.history._formats.phh import reader as phh
from pokereval.history._formats.phh.fields import HandWithFields
from pokereval.history._hand import Hand, HandWithText

# A reader yields the error of a bad hand, and does not raise it, so that the rest can be read.
Found = Hand | HandWithFields | HandWithText | PokerError

_CHARACTERS_IN_A_PIECE = 200_000


class Format(NamedTuple):
    """`recognizes` takes the start of a file. `read` takes all of it, and a name for messages.

    `cuts` takes that name and whole lines of the file, a stretch at a time. It yields each stretch,
    with a place in it where a hand surely starts. `read` then also takes the number of that line.
    """

    recognizes: Callable[[str], bool]
    read: Callable[..., Iterator[Found]]
    cuts: Callable[[str, Iterator[str]], Iterator[tuple[str, int | None]]] | None = None


PHH = Format(phh.is_phh, phh.read_hands, phh.cuts)
ACPC = Format(acpc.is_log, acpc.read_hands)
SITES = Format(sites.is_site_text, sites.read_hands, sites.cuts)
# PHH is first, because its comments and strings may quote a site's text.
FORMATS = [PHH, SITES, ACPC]


class Piece(NamedTuple):
    """Some whole hands of a file, which can be read without the rest."""

    read: Callable[..., Iterator[Found]]
    data: bytes  # in UTF-8
    name: str
    first_line: int

    def hands(self) -> Iterator[Found]:
        stream = io.TextIOWrapper(io.BytesIO(self.data), "utf-8", newline="\n")
        return self.read(stream, self.name, self.first_line)


class Document(NamedTuple):
    """A file of hands that is open."""

    format: Format
    stream: TextIO
    name: str

    def hands(self) -> Iterator[Found]:
        return self.format.read(self.stream, self.name)

    def pieces(self) -> Iterator["Piece | Document"]:
        """It is its own one piece, if its format cannot be cut."""
        (_, read, cuts), stream = self.format, self.stream
        if cuts is None:
            yield self
            return
        stretches = iter(lambda: stream.read(_CHARACTERS_IN_A_PIECE) + stream.readline(), "")
        line, held = 1, io.BytesIO()
        for stretch, cut in cuts(self.name, stretches):
            if cut is not None and held.tell():
                held.write(stretch[:cut].encode())
                yield Piece(read, data := held.getvalue(), self.name, line)
                line, held = line + data.count(b"\n"), io.BytesIO()
                held.write(stretch[cut:].encode())
            else:
                held.write(stretch.encode())
        yield Piece(read, held.getvalue(), self.name, line)


def format_of(head: str, name: str) -> Format | None:
    """The format of a file that starts with this text."""
    found = next((each for each in FORMATS if each.recognizes(head)), None)
    # PHH's own reader says best what is wrong with a file that is named as one.
    return found or (PHH if phh.is_named_phh(name) else None)
