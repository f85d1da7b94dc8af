"""Refuses a file that could not be written, before the work that is to fill it."""

import errno
import os
import stat
import tempfile
from pathlib import Path

from pokereval._checks.errors import PokerError, quoted


def check_writable(path: Path) -> None:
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
