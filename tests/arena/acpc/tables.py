"""The two outside ends that the tests play against."""

import socket
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

PLAYER = Path(__file__).with_name("player.py")


def command(folder, how="call", seats=2):
    return [sys.executable, "-S", str(PLAYER), str(folder), str(seats), how]


def wait_until(is_so):
    deadline = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_no_process_is_left(folder):
    def is_running(pid):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE

    pids = [int(file.stem) for file in folder.glob("*.pid")]
    assert pids
    wait_until(lambda: not any(map(is_running, pids)))


@contextmanager
def scripted_dealer(*script):
    """Sends each line, and waits for an answer at each `...`. Gives its port and what it heard."""
    heard = []

    def deal():
        with suppress(OSError), listener.accept()[0] as player, player.makefile("rb") as lines:
            for line in (..., *script):
                if line is ...:
                    heard.append(lines.readline().decode())
                else:
                    player.sendall(f"{line}\r\n".encode())

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        dealer = threading.Thread(target=deal)
        dealer.start()
        try:
            yield listener.getsockname()[1], heard
        finally:
            dealer.join()


# The bot calls, wins 250 at a showdown, and then wins the small blind.
TWO_HANDS = [
    "# a comment",
    "MATCHSTATE:0:0::AsAd|",
    *("MATCHSTATE:0:0:r250:AsAd|", ...),
    *("MATCHSTATE:0:0:r250c/:AsAd|/2c7h9s", ...),
    "MATCHSTATE:0:0:r250c/c:AsAd|/2c7h9s",
    *("MATCHSTATE:0:0:r250c/cc/:AsAd|/2c7h9s/Jd", ...),
    "MATCHSTATE:0:0:r250c/cc/c:AsAd|/2c7h9s/Jd",
    *("MATCHSTATE:0:0:r250c/cc/cc/:AsAd|/2c7h9s/Jd/3h", ...),
    "MATCHSTATE:0:0:r250c/cc/cc/c:AsAd|/2c7h9s/Jd/3h",
    "MATCHSTATE:0:0:r250c/cc/cc/cc:AsAd|KsKd/2c7h9s/Jd/3h",
    "MATCHSTATE:0:1::8c3d|",
    "MATCHSTATE:0:1:f:8c3d|",
]
