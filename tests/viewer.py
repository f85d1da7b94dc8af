"""Runs `pokereval view`, and drives its page in the system's Chromium."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
LAPTOP, PHONE = {"width": 1440, "height": 800}, {"width": 390, "height": 800}


@contextmanager
def serving(path, *options):
    """Gives the address. Ctrl-C must then end it quietly."""
    command = [
        sys.executable,
        "-m",
        "pokereval",
        "view",
        path,
        "--no-browser",
        "--port=0",
        *options,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            found = next(
                filter(None, (re.search(r"http\S+", line) for line in server.stdout)), None
            )
            assert found, server.stderr.read()
            yield found[0]
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
        finally:
            server.kill()


@contextmanager
def browsing():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def settle(page):
    page.wait_for_selector("body[aria-busy=false]")


def visit(page, address, **state):
    page.goto("about:blank")
    page.goto(f"{address}#{urlencode(state)}")
    settle(page)
