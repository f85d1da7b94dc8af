"""Lets work be saved when the process is told to end."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def sigterm_as_interrupt() -> Iterator[None]:
    """SIGTERM unwinds as Ctrl-C does, and then ends the process. A program's own handler stays."""
    is_ours = threading.current_thread() is threading.main_thread()
    if not is_ours or signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL:
        yield
        return
    process, was_sent = os.getpid(), False

    def end() -> None:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)

    def interrupt(*_: object) -> None:
        nonlocal was_sent
        if os.getpid() != process:  # a forked worker inherits this handler
            end()
        if not was_sent:  # `timeout` sends it twice
            was_sent = True
            raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if was_sent:
            end()
