"""Starts an outside program, waits for it to connect, and ends it with all that it started."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from pokereval._checks.errors import PokerError, quoted
from pokereval.arena._acpc.connection import SECONDS_AT_ONCE, Connection
from pokereval.arena._acpc.program import Program, words_of

_STDERR = 2
_SECONDS_TO_DIE = 1.0


class Process:
    """One run of a program. `end` may be called at any stage."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._child: subprocess.Popen[bytes] | None = None
        self._descendants: set[psutil.Process] = set()
        self.connection: Connection | None = None

    def connect(self) -> Connection:
        program = self._program
        try:
            listener = socket.create_server((program.host, 0))
        except OSError as error:
            raise PokerError(f"cannot listen on {quoted(program.host)}: {error}") from None
        with listener:
            host, port = listener.getsockname()
            child = self._start("127.0.0.1" if host == "0.0.0.0" else host, port)
            listener.settimeout(SECONDS_AT_ONCE)
            deadline = time.monotonic() + program.connect_timeout
            while self.connection is None:
                has_ended = child.poll() is not None  # asked first, as it may connect and then end
                try:
                    self.connection = Connection(listener.accept()[0], "the program")
                except TimeoutError:
                    if has_ended:
                        raise PokerError(f"{self.fate()} before it connected") from None
                    if time.monotonic() > deadline:
                        raise PokerError(
                            f"the program did not connect within {program.connect_timeout:g} s"
                        ) from None
        self._note_descendants()
        return self.connection

    def fate(self) -> str:
        """Why the program is no longer there."""
        status = self._wait(_SECONDS_TO_DIE)
        if status is None:
            return "the program closed its connection"
        if status < 0:
            return f"the program was ended by signal {-status}"
        return f"the program exited with status {status}"

    def end(self, seconds_to_leave: float) -> None:
        """A closed connection is the protocol's only way to say that the match is over."""
        try:
            self._note_descendants()
            if self.connection:
                self.connection.close()
            self._wait(seconds_to_leave)
        finally:
            self._kill()

    def _start(self, host: str, port: int) -> subprocess.Popen[bytes]:
        words = words_of(self._program)
        try:
            # Its own session keeps Ctrl-C from it, and makes one group of it and its children.
            self._child = subprocess.Popen(
                [*words, host, str(port)],
                cwd=self._program.cwd,
                stdin=subprocess.DEVNULL,
                stdout=_STDERR,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise PokerError(f"cannot start {quoted(words[0])}: {error}") from None
        return self._child

    def _wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(seconds) if self._child else None
        return None

    def _note_descendants(self) -> None:
        """Some may leave the group, and none can be traced once its parent has gone."""
        if self._child and self._child.returncode is None:
            with suppress(psutil.Error):
                self._descendants.update(psutil.Process(self._child.pid).children(recursive=True))

    def _kill(self) -> None:
        if self._child is None:
            return
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # as macOS says of an empty group
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        for each in self._descendants:
            with suppress(psutil.Error):
                each.kill()
        self._child.wait()
