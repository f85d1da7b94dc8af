"""Reads users' files in whatever encoding they were saved, and replaces them safely."""

import codecs
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from pokereval._checks.errors import PokerError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
    """Decode UTF-8, UTF-16 or UTF-32. Bytes that are not UTF-8 are read as Windows-1252."""
    stream = cast("io.BufferedReader", binary)
    start = stream.peek(4)[:4]
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if encoding is None and len(start) >= 2 and 0 in start[:2]:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    if encoding:
        return io.TextIOWrapper(stream, encoding, "replace")
    return io.TextIOWrapper(stream, "utf-8-sig", "pokereval-windows-text")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only if all goes well."""
    path = path.resolve()
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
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
