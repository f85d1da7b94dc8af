"""The formats of hand histories. Each turns its text into a `Hand`, and knows no replay."""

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


class Format(NamedTuple):
    """`recognizes` takes the start of a file. `read` takes all of it, and a name for messages."""

    recognizes: Callable[[str], bool]
    read: Callable[[TextIO, str], Iterator[Found]]


PHH = Format(phh.is_phh, phh.read_hands)
ACPC = Format(acpc.is_log, acpc.read_hands)
# PHH is first, because its comments and strings may quote a site's text.
FORMATS = [PHH, Format(sites.is_site_text, sites.read_hands), ACPC]


def format_of(head: str, name: str) -> Format | None:
    """The format of a file that starts with this text."""
    found = next((each for each in FORMATS if each.recognizes(head)), None)
    # PHH's own reader says best what is wrong with a file that is named as one.
    return found or (PHH if phh.is_named_phh(name) else None)
