"""Reads users' files in whatever encoding they were saved, and never replaces one unasked."""

import errno
import io
import os
import re
import stat
import tempfile
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import count, islice
from pathlib import Path
from typing import IO, Any, BinaryIO, TextIO

from pokereval._checks.errors import PokerError, quoted
from pokereval._checks.resources import in_units

# Whether a file that is already there may go: always, never, or by a look at it.
Replaceable = bool | Callable[[Path], bool]

MOST_BYTES = 2 * 10**9

_ENCODINGS = (
    *("ascii", "cp1252", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_BYTES_AT_ONCE = 1 << 20
_MOST_FILES_SWEPT = 10_000  # or filling a folder would take quadratic time


class AlreadyThereError(PokerError):
    """A file would be lost."""


def read_toml(text: str) -> dict[str, Any]:
    """Parse TOML, keeping decimals exact."""
    import tomli

    try:
        return tomli.loads(text, parse_float=Decimal)
    except RecursionError:
        raise PokerError("this TOML is nested too deeply") from None
    except (ValueError, ArithmeticError) as error:
        if "\xa0" in text:  # as when it is pasted from a web page
            return read_toml(text.replace("\xa0", " "))
        raise PokerError(f"this is not valid TOML: {error}") from None


def read_bytes(binary: IO[bytes], most: int = MOST_BYTES) -> bytes:
    """All that is left of a stream, which may be endless."""
    size, whole = 0, io.BytesIO()
    with suppress(OSError):  # not every stream is a file
        size = os.fstat(binary.fileno()).st_size
    while size <= most and whole.write(binary.read(_BYTES_AT_ONCE)):
        size = whole.tell()
    if size > most:
        raise PokerError(f"this is too long: the most is {in_units(most)}")
    return whole.getvalue()


def as_text(data: bytes, stream: IO[bytes] | None = None) -> TextIO:
    """The text of `data`, or of a `stream` that starts with it and cannot be read whole."""
    import chardet

    text = data.replace(bytes(8), b"")  # a crash leaves zeros, which would pass for a binary file
    found = chardet.detect(text, max_bytes=len(text) or 1, include_encodings=_ENCODINGS)["encoding"]
    encoding = "utf-8-sig" if found in (None, "ascii") else found
    return io.TextIOWrapper(stream or io.BytesIO(data), encoding, "replace")


def read_text(binary: IO[bytes], longest: int) -> str:
    """A stream's text, with one character more than `longest` if it has too many."""
    return as_text(binary.read(4 * longest + 8)).read(longest + 1)


def check_writable(path: Path, replaceable: Replaceable) -> None:
    """Refuse a file that cannot or should not be written, before the work that is to fill it."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        mode = stat.S_IFREG
    except ValueError as error:
        raise PokerError(f"{quoted(str(path))} cannot name a file: {error}") from None
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if not stat.S_ISREG(mode):
        raise PokerError(f"{path} is not an ordinary file")
    if _would_lose(path, replaceable):
        raise AlreadyThereError(
            f"{path} is already there, and what it holds would be lost: write elsewhere, or "
            "replace it with --force (overwrite=True in Python)"
        )
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def writing(path: Path, replaceable: Replaceable) -> Iterator[BinaryIO]:
    """Write a draft beside `path`, which takes its place only if all goes well."""
    check_writable(path, replaceable)
    target = path.resolve()
    draft, mode = _new_draft(target), 0o666
    with suppress(FileNotFoundError):
        mode = stat.S_IMODE(target.stat().st_mode)
    try:
        with open(draft, "x+b", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if _would_lose(target, replaceable):
            spare = draft.rename(free_name(target))
            raise PokerError(f"{path} was written by something else meanwhile, so this is {spare}")
        with suppress(FileNotFoundError):  # the umask may have narrowed it
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)


def free_name(like: Path) -> Path:
    """The first such as a-2.txt, where `like` is a.txt."""
    names = (like.with_stem(f"{like.stem}-{number}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


def _would_lose(path: Path, replaceable: Replaceable) -> bool:
    if replaceable is True or not path.exists() or not path.stat().st_size:
        return False
    return not (replaceable and replaceable(path))


def _new_draft(target: Path) -> Path:
    """A name for this thread's draft. Any that a killed process left of this file are deleted."""
    start = f".{zlib.crc32(os.fsencode(target.name)):08x}-"
    draft = target.with_name(f"{start}{os.getpid()}-{threading.get_native_id()}.part")
    draft.unlink(missing_ok=True)  # in a container, each run may have the same process number
    with suppress(OSError), os.scandir(target.parent) as files:
        for file in islice(files, _MOST_FILES_SWEPT):
            if file.name.startswith(start) and _is_abandoned(file.name.removeprefix(start)):
                Path(file).unlink()
    return draft


def _is_abandoned(ending: str) -> bool:
    import psutil

    found = re.fullmatch(r"([0-9]{1,9})-[0-9]+\.part", ending)
    return found is not None and not psutil.pid_exists(int(found[1]))
