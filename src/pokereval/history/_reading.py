"""Streams records out of files and folders, whatever their format."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pokereval._checks.arguments import Progress, progress_callback, wrong_type
from pokereval._checks.errors import PokerError
from pokereval._files import as_text
from pokereval.history._formats import READERS, Found, reader_for
from pokereval.history._record import Record, record_of


def read(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[PokerError], object] | None = None,
    progress: Progress | None = None,
) -> Iterator[Record]:
    """Yield each hand of a .phh file, a .phhs file or a folder of them, holding one at a time.

    A malformed hand is passed to `on_error`, or else raised. Either way the rest can be read.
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
    return filter(
        None, map(deliver, _read_files(_files_at(Path(path)), progress_callback(progress)))
    )


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        path.stat()
        reader_for(path)
        return [path]
    files = sorted(
        each for each in path.rglob("*") if each.suffix.lower() in READERS and not each.is_dir()
    )
    if not files:
        raise PokerError(f"{path}: this folder has no {' or '.join(READERS)} files")
    return files


def _read_files(files: list[Path], progress: Progress | None) -> Iterator[Found]:
    sizes = [file.stat().st_size if progress and file.exists() else 0 for file in files]
    done, total = 0, sum(sizes)
    for file, size in zip(files, sizes, strict=True):
        try:
            with file.open("rb") as binary, as_text(binary) as stream:
                for found in reader_for(file)(stream, file):
                    if progress:
                        progress(done + binary.tell(), total)
                    yield found
        except OSError as error:
            yield PokerError(f"{file}: {error.strerror}")
        done += size
