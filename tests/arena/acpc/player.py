"""A small ACPC client that shares no code with the library: `player.py FOLDER SEATS HOW HOST PORT`.

It calls, and from hand 4 on does what HOW says. Its process numbers and lines go in FOLDER.
"""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

folder, seats, how, host, port = sys.argv[1:]
seats = int(seats)


def actor(betting):
    """With equal stacks, nobody acts again after an all-in but to call it or fold."""
    live = list(range(seats))
    for index, actions in enumerate(betting.split("/")):
        seat = live[0] if index else min(seats - 1, 2)
        for letter in re.findall("[fcr]", actions):
            following = live[(live.index(seat) + 1) % len(live)]
            if letter == "f":
                live.remove(seat)
            seat = following
    return seat if len(live) > 1 else None


def start_child(**options):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], **options)
    Path(folder, f"{child.pid}.pid").touch()


Path(folder, f"{os.getpid()}.pid").touch()
print("the player's own output", flush=True)
if how in ("die", "stay"):
    start_child()
    start_child(start_new_session=True)
if how == "exit at once":
    sys.exit(7)
if how == "never connect":
    time.sleep(60)

dealer = socket.create_connection((host, int(port)))
dealer.sendall(b"hello\r\n" if how == "no version" else b"VERSION:2.0.0\r\n")
with Path(folder, f"{os.getpid()}.lines").open("wb", buffering=0) as seen:
    for line in dealer.makefile("rb"):
        seen.write(line)
        state = line.decode().strip()
        _, position, hand, betting, cards = state.split(":")
        is_showdown = sum(map(bool, cards.split("/")[0].split("|"))) > 1
        if is_showdown or actor(betting) != int(position):
            continue
        if int(hand) < 4 or how in ("call", "stay"):
            dealer.sendall(f"# thinking\r\n{state}:c\r\n".encode())
        elif how == "die":
            os._exit(3)
        elif how == "slow":
            Path(folder, "stuck").touch()
            time.sleep(60)
        elif how.startswith("repeat "):
            while True:
                dealer.sendall(how.removeprefix("repeat ").encode() * 1000)
        else:
            dealer.sendall(f"{how.format(state)}\r\n".encode())
Path(folder, "left").touch()
if how == "stay":
    time.sleep(60)
