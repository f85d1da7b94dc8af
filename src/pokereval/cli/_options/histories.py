"""Opens the hand histories that a command is given, and the processes that read them."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pokereval._checks.errors import PokerError
from pokereval._checks.resources import usable_cores
from pokereval.cli._options.common import option
from pokereval.cli._options.executors import open_executor
from pokereval.cli._terminal.output import printable, progress_bar, write_note

if TYPE_CHECKING:
    from pokereval.history._reading import Reader

HELP = "Hand histories: files, folders or zip archives."

Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help=HELP)]
Readers = Annotated[int | None, option("N", "Processes to read with. [default: one a core]")]

_WORTH_SHARING = 500_000  # bytes
_MOST_READERS = 16  # which is as many as the adding up keeps pace with
_SUMMARIES_NAMED = 3


@contextmanager
def open_histories(
    paths: Sequence[str | os.PathLike[str]],
    on_error: Callable[[PokerError], object],
    label: str,
    jobs: int | None = 1,
) -> Iterator[tuple["Reader", Executor | None]]:
    """A path that is not there is refused before any is read."""
    from pokereval.history._reading import Reader
    from pokereval.history._sources import Source, SummaryError

    sources, summaries = [], []
    for path in paths:
        try:
            sources.append(Source(Path(path)))
        except PokerError as error:
            if len(paths) == 1:
                raise
            # A shell's *.txt names tournament summaries and empty files too.
            if isinstance(error, SummaryError):
                summaries.append(str(error))
            else:
                on_error(error)
    if jobs is None and sum(each.size for each in sources) > _WORTH_SHARING:
        jobs = min(usable_cores(), _MOST_READERS)
    with open_executor(jobs) as executor, progress_bar(label) as progress:
        reader = Reader(sources, on_error, progress)
        yield reader, executor
    summaries += reader.summaries
    for summary in summaries[:_SUMMARIES_NAMED]:
        write_note(f"note: {printable(summary)}")
    if more := summaries[_SUMMARIES_NAMED:]:
        write_note(
            f"note: so are {len(more):,} more of the files"
            if more[1:]
            else f"note: {printable(more[0])}"
        )
