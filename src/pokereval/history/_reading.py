"""Turns documents into records: one at a time, or shared out among workers."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from pokereval._checks.arguments import Progress, progress_callback, wrong_type
from pokereval._checks.errors import PokerError
from pokereval._checks.resources import usable_cores
from pokereval._executors import SentinelFile, dispatching
from pokereval.history._formats import Document, Found, Piece
from pokereval.history._record import Record, record_of
from pokereval.history._sources import Source, SummaryError

OnError = Callable[[PokerError], object] | None

_Result = TypeVar("_Result")
_Part = Piece | Record | PokerError

_LARGEST_SENT = 10**7  # bytes. More is a file that could not be cut, and is read where it lies
_BYTES_IN_A_TASK, _BYTES_IN_A_HAND = 200_000, 1000


def read(
    path: str | os.PathLike[str], *, on_error: OnError = None, progress: Progress | None = None
) -> Iterator[Record]:
    """Yield a `Record` for each hand of a file, a folder or a zip archive, one at a time.

    Each file may be PHH, the text of PokerStars or GGPoker, or the log of an ACPC dealer. Its
    content tells which. A tournament's summary holds no hands, and is passed over.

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
    check_on_error(on_error)
    return Reader([Source(Path(path))], on_error, progress_callback(progress))


def check_on_error(on_error: object) -> None:
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function", on_error)


def each_record(records: Record | Iterable[Record]) -> Iterator[Record]:
    """A path is iterable too, and would be refused only for its first letter."""
    if isinstance(records, Record):
        return iter([records])
    if isinstance(records, str | bytes) or not isinstance(records, Iterable):
        raise wrong_type("records", "Records, such as history.read(path) gives", records)
    return iter(records)


def check_record(record: object) -> None:
    if not isinstance(record, Record):
        raise wrong_type("each hand", "a Record", record)


class Reader(Iterator[Record]):
    """Unlike a generator, it can go on after raising. `summaries` has those that it has passed."""

    def __init__(
        self, sources: Sequence[Source], on_error: OnError, progress: Progress | None
    ) -> None:
        self.size, self.summaries = sum(each.size for each in sources), list[str]()
        self._on_error, self._progress = on_error, progress
        self._source: Source | None = None  # the one being read
        self._bytes_before = 0
        self._documents = self._documents_of(sources)
        self._found: Iterator[Found] = iter(())

    def __next__(self) -> Record:
        while True:
            if (found := next(self._found, None)) is None:
                document = next(self._documents)
                self._found = (
                    document.hands() if isinstance(document, Document) else iter([document])
                )
                continue
            self._report()
            if not isinstance(found, PokerError):
                return record_of(found)
            self.refuse(found)

    def parts(self) -> Iterator[_Part]:
        """All that is left, as text wherever a worker can read that."""
        yield from _records(self._found)
        for document in self._documents:
            if not isinstance(document, Document):
                yield document
                continue
            for piece in document.pieces():
                self._report()
                if isinstance(piece, Piece) and len(piece.data) <= _LARGEST_SENT:
                    yield piece
                else:
                    yield from _records(piece.hands())

    def refuse(self, error: PokerError) -> None:
        if isinstance(error, SummaryError):
            self.summaries.append(str(error))
        elif self._on_error is None:
            raise error
        else:
            self._on_error(error)

    def _documents_of(self, sources: Sequence[Source]) -> Iterator[Document | PokerError]:
        for source in sources:
            self._source = source
            yield from source.documents()
            self._bytes_before += source.size

    def _report(self) -> None:
        if self._progress and self._source and self.size:
            self._progress(self._bytes_before + self._source.bytes_read(), self.size)


def map_records(
    work: Callable[[Record], _Result], records: Iterator[Record], executor: Executor | None
) -> Iterator[_Result]:
    """In order. The workers also do the reading, if `records` is what `read` gave."""
    if executor is None:
        yield from map(work, records)
        return
    reader = records if isinstance(records, Reader) else None
    tasks = _tasks(reader.parts() if reader else records)
    with dispatching(executor, partial(_run, work), "it may have run out of memory") as dispatcher:
        for _, results in dispatcher.results(tasks, 4 * usable_cores(), in_order=True):
            for result, unread in results:
                if reader and unread:
                    reader.refuse(unread)
                else:
                    yield from result


def _tasks(parts: Iterable[_Part]) -> Iterator[list[_Part]]:
    task, size = [], 0
    for part in parts:
        if not isinstance(part, Piece | PokerError):
            check_record(part)
        task.append(part)
        size += len(part.data) if isinstance(part, Piece) else _BYTES_IN_A_HAND
        if size >= _BYTES_IN_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _run(
    work: Callable[[Record], _Result], task: list[_Part], _: SentinelFile | None
) -> list[tuple[list[_Result], PokerError | None]]:
    """Each hand's result, or why it could not be read."""
    parts = (_records(part.hands()) if isinstance(part, Piece) else [part] for part in task)
    return [
        ([], each) if isinstance(each, PokerError) else ([work(each)], None)
        for each in chain.from_iterable(parts)
    ]


def _records(found: Iterable[Found]) -> Iterator[Record | PokerError]:
    return (each if isinstance(each, PokerError) else record_of(each) for each in found)
