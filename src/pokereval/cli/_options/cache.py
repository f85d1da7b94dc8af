"""Keeps solved games in the user's cache folder, so that the same request is solved only once."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

import pokereval as pe
from pokereval.cli._readers.settings import LIMITS, Settings
from pokereval.cli._terminal.output import write_note
from pokereval.solver._solution.header import fingerprint
from pokereval.solver._solution.solution import load_if_kept
from pokereval.solver._spots.heads_up import Method
from pokereval.solver._spots.locks import Lock

_MOST_BYTES = 5 * 10**9


def from_cache(
    game: "pe.solver.Preflop", locks: list[Lock], arguments: Settings
) -> tuple["pe.solver.Solution | None", Settings, Path]:
    """Any earlier work, the arguments for what is left of it, and where to keep that."""
    path = cache_path(game, locks, arguments)
    if (solution := load_if_kept(path, game)) is None:
        return None, arguments, path
    if solution.stopped != "interrupted":
        return solution, {}, path
    write_note(f"note: going on from {path}")
    left = {key: each for key, each in arguments.items() if key not in ("locks", "max_memory")}
    if "iterations" in left:
        left["iterations"] = max(left["iterations"] - solution.iterations, 0)
    return solution, {"threads": None} | left, path


def cache_folder(name: str) -> Path:
    return user_cache_path("pokereval", appauthor=False) / name


def cache_path(game: "pe.solver.Preflop", locks: list[Lock], arguments: Settings) -> Path:
    request = json.dumps([pe.__version__, *(arguments.get(key) for key in (*LIMITS, "seed"))])
    name = f"{fingerprint(game, locks, Method())}-{sha256(request.encode()).hexdigest()[:8]}"
    return cache_folder("preflop") / f"{name}.solution"


def write_cached(path: Path, solution: "pe.solver.Solution") -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        solution.save(path, overwrite=True)
    except (OSError, pe.PokerError) as error:
        write_note(f"note: this solution could not be cached: {error}")
    trim_cache()


def trim_cache() -> None:
    """The files that were used longest ago make room, but the latest stays."""
    with suppress(OSError):  # another run may be doing the same
        files = {each: each.stat() for each in cache_folder("").glob("*/*.solution")}
        total = 0
        for place, each in enumerate(sorted(files, key=lambda each: -files[each].st_mtime)):
            total += files[each].st_size
            if total > _MOST_BYTES and place:
                each.unlink()
