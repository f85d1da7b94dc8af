"""The formats of hand histories. Each turns its text into a `Hand`, and knows no replay."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO

from pokereval._checks.errors import PokerError
from pokereval.history._formats.phh import reader as phh
from pokereval.history._formats.phh.fields import HandWithFields
from pokereval.history._hand import Hand

# A reader yields the error of a bad hand, and does not raise it, so that the rest can be read.
Found = Hand | HandWithFields | PokerError
Reader = Callable[[TextIO, Path], Iterator[Found]]

READERS: dict[str, Reader] = {".phh": phh.read_hands, ".phhs": phh.read_hands}


def reader_for(file: Path) -> Reader:
    """The reader of a file with this name."""
    if file.suffix.lower() not in READERS:
        raise PokerError(f"{file}: a hand history's name must end in {' or '.join(READERS)}")
    return READERS[file.suffix.lower()]
