"""Tells workers that a match has ended, since an executor cannot stop a call that has begun."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_SECONDS_BETWEEN_LOOKS = 0.02


class MatchEndedError(Exception):
    """A worker gave up a stretch that nobody waits for."""


class Lease(NamedTuple):
    """An empty file that lasts as long as the match. `local` workers are sure to see it."""

    path: str
    local: bool

    def renew(self) -> None:
        """A long match must outlive a sweep of the temporary folder."""
        Path(self.path).touch()

    def watch(self) -> Callable[[], None] | None:
        """A check that raises once the match has ended, or None on another machine."""
        path, next_look = Path(self.path), 0.0
        if not self.local and not os.access(path, os.F_OK):
            return None

        def check() -> None:
            nonlocal next_look
            if (now := time.monotonic()) >= next_look:
                next_look = now + _SECONDS_BETWEEN_LOOKS
                if not path.exists():
                    raise MatchEndedError(f"the match has ended, or {path} was deleted")

        return check


@contextmanager
def new_lease(local: bool) -> Iterator[Lease | None]:
    """None where no temporary file can be made: the match is then only slower to stop."""
    path = None
    with suppress(OSError):
        handle, path = tempfile.mkstemp(prefix="pokereval-match-")
        os.close(handle)
    try:
        yield Lease(path, local) if path else None
    finally:
        if path:
            Path(path).unlink(missing_ok=True)
