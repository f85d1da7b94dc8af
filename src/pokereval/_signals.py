"""Lets work be saved when the process is told to end, or its terminal closes."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def endings_as_interrupts() -> Iterator[None]:
    """Each unwinds as Ctrl-C does, and then ends the process. A program's own handler stays."""
    is_main = threading.current_thread() is threading.main_thread()
    ours = [each for each in _ENDINGS if is_main and signal.getsignal(each) is signal.SIG_DFL]
    process, sent = os.getpid(), list[int]()

    def restore() -> None:
        for each in ours:
            signal.signal(each, signal.SIG_DFL)
        if sent:
            signal.raise_signal(sent[0])

    def interrupt(number: int, _: object) -> None:
        sent.append(number)
        if os.getpid() != process:  # a forked worker inherits this handler
            restore()
        if len(sent) == 1:  # `timeout` sends it twice
            raise KeyboardInterrupt

    for each in ours:
        signal.signal(each, interrupt)
    try:
        yield
    finally:
        restore()
