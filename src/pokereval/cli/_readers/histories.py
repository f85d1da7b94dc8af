"""Reads the hand histories at the paths that a command is given."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import pokereval as pe
from pokereval._checks.arguments import Progress

if TYPE_CHECKING:
    from pokereval.history import Record


def read_histories(
    paths: Sequence[str | os.PathLike[str]],
    on_error: Callable[[pe.PokerError], object],
    progress: Progress | None,
) -> Iterator[Record]:
    """A path that is not there is refused before any is read."""
    readers = []
    for path in paths:
        try:
            readers.append(pe.history.read(path, on_error=on_error, progress=progress))
        except pe.PokerError as error:
            if len(paths) == 1:
                raise
            on_error(error)  # a shell's *.txt names tournament summaries and empty files too
    return chain(*readers)
