"""Real hands, read in place from beside the checkout."""

import os
from pathlib import Path

import pytest

DATA = Path(__file__).parents[3] / "shared" / "data"


def real_hands(name):
    """The path of such as "phh/single". If it is absent the test skips, but in CI it fails."""
    path = DATA / name
    if not (any(path.iterdir()) if path.is_dir() else path.exists()):
        stop = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
        stop(f"the real hands are not in {path}")
    return path
