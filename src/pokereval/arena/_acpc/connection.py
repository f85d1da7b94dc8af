"""The protocol's lines over a socket, with limits on their length and on the wait for them."""

import re
import socket
import time

from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval.history._formats.acpc.notation import LONGEST_LINE

VERSION = "VERSION:2.0.0"
MOST_SECONDS = 10**6
# On Windows, Ctrl-C does not interrupt a wait on a socket.
SECONDS_AT_ONCE = 0.1
_HOST = re.compile(r"[\w:%-]{1,63}(\.[\w:%-]{1,63}){0,20}\.?", re.ASCII)


def read_host(host: object) -> str:
    """An empty one is refused too, as a socket would take it for every interface."""
    if not isinstance(host, str):
        raise wrong_type("host", "a str", host)
    if not _HOST.fullmatch(host):
        raise PokerError(
            f"host must be a name or an address, such as 127.0.0.1, not {quoted(host)}"
        )
    return host


class Connection:
    """`peer` names the other end in messages, such as "the dealer"."""

    def __init__(self, connected: socket.socket, peer: str) -> None:
        # Or a short line would wait for the last one to be acknowledged.
        connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket, self._peer, self._unread = connected, peer, b""

    def send(self, line: str, seconds: float) -> None:
        self._socket.settimeout(seconds)
        try:
            self._socket.sendall(f"{line}\r\n".encode())
        except TimeoutError:
            raise PokerError(f"{self._peer} read nothing for {seconds:g} s") from None

    def receive(self, seconds: float) -> str | None:
        """The next line that is no comment, or None if the other end has closed."""
        deadline = time.monotonic() + seconds
        self._socket.settimeout(min(seconds, SECONDS_AT_ONCE))
        while True:
            line, ending, rest = self._unread.partition(b"\n")
            text = line.decode("ascii", "backslashreplace").removesuffix("\r")
            if len(line) >= LONGEST_LINE:
                raise PokerError(
                    f"{self._peer} sent a line of over {LONGEST_LINE:,} bytes: {quoted(text)}"
                )
            if ending:
                self._unread = rest
                if not text.startswith(("#", ";")):
                    return text
                continue
            unfinished = f", after {quoted(text)} with no line ending" if text else ""
            if time.monotonic() > deadline:
                raise PokerError(f"{self._peer} took over {seconds:g} s to answer{unfinished}")
            try:
                more = self._socket.recv(LONGEST_LINE)
            except TimeoutError:
                continue
            if not more and text:
                raise PokerError(f"{self._peer} closed the connection{unfinished}")
            if not more:
                return None
            self._unread += more

    def close(self) -> None:
        self._socket.close()
