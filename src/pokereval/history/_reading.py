"""Streams records out of files, folders and archives, whatever their format."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pokereval._checks.arguments import Progress, progress_callback, wrong_type
from pokereval._checks.errors import PokerError
from pokereval.history._formats import Found
from pokereval.history._record import Record, record_of
from pokereval.history._sources import Source


def read(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[PokerError], object] | None = None,
    progress: Progress | None = None,
) -> Iterator[Record]:
    """Yield a `Record` for each hand of a file, a folder or a zip archive, one at a time.

    Each file may be PHH, or the text of PokerStars or GGPoker. Its content tells which.

    A malformed hand raises a `PokerError`. With `on_error`, such as `print`, the error is passed
    to that function instead. Either way the rest can be read. `progress` is called with the bytes
    read so far and their total. A `path` that is no history at all always raises.

    >>> import pathlib, tempfile
    >>> from pokereval import games, history
    >>> state = games.holdem().deal([1000, 1000], seed=7)
    >>> state.apply(games.FOLD)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     history.write(pathlib.Path(folder, "mine.phhs"), [state])
    ...     [record.replay().payoffs for record in history.read(folder, on_error=print)]
    [(5, -5)]
    """
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function", on_error)

    def deliver(found: Found) -> Record | None:
        if not isinstance(found, PokerError):
            return record_of(found)
        if on_error is None:
            raise found
        on_error(found)
        return None

    # Unlike a generator, these iterators can go on after raising.
    return filter(None, map(deliver, Source(Path(path)).hands(progress_callback(progress))))
