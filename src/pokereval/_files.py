"""Reads users' files in whatever encoding they were saved, and replaces them safely."""

import codecs
import errno
import io
import json
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from pokereval._checks.errors import PokerError, quoted


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("pokereval-windows-text", _as_windows_text)


def read_toml(text: str) -> dict[str, Any]:
    """Parse TOML, keeping decimals exact."""
    import tomli

    try:
        return tomli.loads(text, parse_float=Decimal)
    except RecursionError:
        raise PokerError("this TOML is nested too deeply") from None
    except (ValueError, ArithmeticError) as error:
        raise PokerError(f"this is not valid TOML: {error}") from None


def as_text(binary: BinaryIO) -> TextIO:
    """Stream UTF-8, UTF-16 or UTF-32. Bytes that are not UTF-8 are read as Windows-1252.

    A statistical detector will not do here. It takes a short line of suit symbols for Chinese,
    and must choose one encoding for a file of hands that were saved in two.
    """
    # It goes by the byte-order mark or the zeros of an ASCII letter, so it suits more than JSON.
    encoding = json.detect_encoding(cast("io.BufferedReader", binary).peek(4)[:4])
    if encoding.startswith("utf-8"):
        return io.TextIOWrapper(binary, "utf-8-sig", "pokereval-windows-text")
    return io.TextIOWrapper(binary, encoding, "replace")


def check_writable(path: Path) -> None:
    """Refuse a file that could not be written, before the work that is to fill it."""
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
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only if all goes well."""
    path = path.resolve()
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("x+b") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)
