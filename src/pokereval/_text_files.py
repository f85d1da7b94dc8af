"""Opens users' text files in whatever encoding their editor or spreadsheet chose."""

import codecs
import io
from decimal import Decimal
from typing import Any, TextIO

from pokereval._errors import PokerError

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


def as_text(stream: "io.BufferedReader") -> TextIO:
    """Decode UTF-8, UTF-16 or UTF-32. Bytes that are not UTF-8 are read as Windows-1252."""
    start = stream.peek(4)[:4]
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if encoding is None and len(start) >= 2 and 0 in start[:2]:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    if encoding:
        return io.TextIOWrapper(stream, encoding, "replace")
    return io.TextIOWrapper(stream, "utf-8-sig", "pokereval-windows-text")
