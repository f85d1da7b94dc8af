"""The header of a saved solution, which tells what the file holds without reading its numbers."""

import hashlib
import json
import zipfile
from math import nan
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from pokereval._checks.arguments import flag, whole_number
from pokereval._checks.errors import PokerError
from pokereval.solver._spots.arguments import read_method
from pokereval.solver._spots.either import AnyGame, write_game
from pokereval.solver._spots.heads_up import Method
from pokereval.solver._spots.locks import Lock

FORMAT, VERSION = "pokereval-solution", 2
HEADER, TREE = "solution.json", "tree.json"
DAMAGE = (ValueError, LookupError, TypeError, EOFError, RuntimeError, OSError)

_LONGEST_HEADER = 10**7

Header = dict[str, Any]


class Contents(NamedTuple):
    """What a file keeps, besides the strategy before the river."""

    rivers: bool = True
    regrets: bool = True

    def has_all_of(self, other: "Contents") -> bool:
        return self.rivers >= other.rivers and self.regrets >= other.regrets


class State(NamedTuple):
    """How far a game has been solved, and how much of that is kept."""

    game: str  # its fingerprint
    contents: Contents
    method: Method
    iterations: int
    exploitability: float  # before any rounding. NaN before the flop, where it may not be known

    def holds_all_of(self, other: "State") -> bool:
        return self.game == other.game and self.contents.has_all_of(other.contents)

    def is_as_good_as(self, other: "State") -> bool:
        return self.holds_all_of(other) and self.exploitability <= other.exploitability

    def follows(self, other: "State") -> bool:
        """Solving is deterministic, so it passed through `other`, even if it is now worse."""
        is_later = self.method == other.method and self.iterations >= other.iterations
        return self.is_as_good_as(other) or (is_later and self.holds_all_of(other))


def read_contents(rivers: bool, strategy_only: bool) -> Contents:
    return Contents(flag("rivers", rivers), not flag("strategy_only", strategy_only))


def read_heading(file: Path | BinaryIO) -> tuple[State, Header] | None:
    """What a file's header says, or None if it has none that this release can read."""
    try:
        with zipfile.ZipFile(file) as archive:
            header = read_header(archive)
            locks = {name: archive.read(f"locks/{n}") for n, name in enumerate(header["locks"])}
            is_timed = "seconds" in archive.namelist()
            header["seconds"] = float(archive.read("seconds")) if is_timed else 0
        method = Method() if "preflop" in header else method_in(header)
        return State(
            _digest(header.get("preflop") or header["spot"], locks, method),
            contents_in(header),
            method,
            int(header["iterations"]),
            nan if "preflop" in header else float(header["solved_to"]),
        ), header
    except (zipfile.BadZipFile, *DAMAGE):
        return None


def method_in(header: Header) -> Method:
    return read_method(header["compress"], header["symmetry"], header["sample_rivers"])


def contents_in(header: Header) -> Contents:
    return Contents(flag("rivers", header["rivers"]), flag("regrets", header["regrets"]))


def read_state(path: Path) -> State | None:
    heading = read_heading(path)
    return heading[0] if heading else None


def fingerprint(spot: AnyGame, locks: list[Lock], method: Method) -> str:
    """The same for the same game, on any machine, and before and after saving."""
    stored = {lock.route.text: lock.strategy.astype("<f4").tobytes() for lock in locks}
    return _digest(write_game(spot), stored, method)


def _digest(spot: dict[str, Any], locks: dict[str, bytes], method: Method) -> str:
    digest = hashlib.sha256(json.dumps(spot, sort_keys=True).encode())
    for path in sorted(locks):
        digest.update(json.dumps(path).encode() + locks[path])
    if method.sample_rivers:  # which makes it another game
        digest.update(b"%d rivers" % method.sample_rivers)
    return digest.hexdigest()[:16]


def read_header(archive: zipfile.ZipFile) -> Header:
    is_there = HEADER in archive.namelist() and archive.getinfo(HEADER).file_size < _LONGEST_HEADER
    header = json.loads(archive.read(HEADER)) if is_there else None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise PokerError("this is not a saved solution")
    if whole_number("the version", header["version"], 1, 10**9) > VERSION:
        raise PokerError(
            f"this solution has format {header['version']}, which needs a newer pokereval"
        )
    # Nothing can then be larger than the file.
    if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
        raise PokerError("this archive has been packed again, and a solution's members are stored")
    if header["version"] == 1:
        total = sum(header["values"]) if header["spot"]["rake"] else 1
        header["solved_to"] = max(sum(header["best_responses"]) - total, 0.0) / 2
        least_sum = 1e-6 * whole_number("iterations", header["iterations"], 0, 10**6) ** 3
        header |= {"sample_rivers": None, "regrets": True, "least_sum": least_sum}
    return header
